// Package inspector serves a page on which a person sees what descry sees, tries
// descriptions, and records a test.
package inspector

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/loopback"
	"github.com/descry/descry/internal/script"
	"github.com/descry/descry/internal/tree"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed view.js
	viewJS string
	//go:embed record.js
	recordJS string
)

// maxBody bounds a request, in bytes.
const maxBody = 1 << 20

// Config says what is inspected: a live page, or else a screen.
type Config struct {
	Page   *engine.Page
	Screen *engine.Screen
	// Token lets a request in.
	Token string
	// Save, if set, is given the test after each change.
	Save func(script.Test) error
}

// inspector is the state of one session. Requests take turns.
type inspector struct {
	Config

	mu sync.Mutex
	// shown is the last view that the page was sent, or nil, and seen counts all that there have been.
	shown *view
	seen  int
	// past has the elements of the last views by number, since steps that wait their turn refer to those.
	past map[int][]*tree.Element
	recording
}

// Handler returns the inspector's page, at "/?token=" and the token, and the routes that the page calls.
func Handler(cfg Config) http.Handler {
	in := &inspector{Config: cfg, past: map[int][]*tree.Element{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.Handle("POST /see", route(in, in.see))
	mux.Handle("POST /changed", route(in, in.changed))
	mux.Handle("POST /describe", route(in, in.describe))
	mux.Handle("POST /find", route(in, in.find))
	mux.Handle("POST /step", route(in, in.step))
	mux.Handle("POST /forget", route(in, in.forget))
	guarded := loopback.Guard(cfg.Token, mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// An address bar can send no header.
		if token := r.URL.Query().Get("token"); token != "" && r.URL.Path == "/" {
			r.Header.Set("Authorization", "Bearer "+token)
		}
		w.Header().Set("Cache-Control", "no-store")
		guarded.ServeHTTP(w, r)
	})
}

// servePage sends the whole page as one document, which may load nothing and run only its own script.
func servePage(w http.ResponseWriter, _ *http.Request) {
	js := viewJS + recordJS
	hash := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	w.Header().Set("Content-Security-Policy", fmt.Sprintf(
		"default-src 'none'; script-src %s; style-src %s; img-src data:; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'", hash(js), hash(pageCSS)))
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	page := strings.NewReplacer("<style></style>", "<style>"+pageCSS+"</style>", "<script></script>", "<script>"+js+"</script>").Replace(pageHTML)
	_, _ = io.WriteString(w, page) // fails only if the browser has gone
}

func route[In, Out any](in *inspector, handle func(context.Context, In) (Out, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req In
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&req); err != nil {
			loopback.Fail(w, http.StatusBadRequest, fmt.Errorf("the request cannot be read: %w", err))
			return
		}
		in.mu.Lock()
		defer in.mu.Unlock()
		res, err := handle(r.Context(), req)
		if err != nil {
			loopback.Fail(w, http.StatusUnprocessableEntity, err)
			return
		}
		loopback.Send(w, http.StatusOK, res)
	})
}
