// Package loopback has what descry's HTTP servers share: who is let in, and how they answer.
package loopback

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/descry/descry/internal/browser"
)

// Server returns one for handler, whose requests end with ctx.
func Server(ctx context.Context, handler http.Handler) *http.Server {
	const headerPatience, idlePatience = 10 * time.Second, 2 * time.Minute
	return &http.Server{Handler: handler, ReadHeaderTimeout: headerPatience, IdleTimeout: idlePatience, BaseContext: func(net.Listener) context.Context { return ctx }}
}

// Guard keeps out web pages, which can reach loopback too, and other users.
func Guard(want string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch origin := r.Header.Get("Origin"); {
		case !browser.IsLoopback(r.Host):
			Fail(w, http.StatusForbidden, errors.New("the Host header is not this machine"))
		case origin != "" && origin != "http://"+r.Host:
			Fail(w, http.StatusForbidden, errors.New("requests from web pages are refused"))
		case !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(token), []byte(want)) != 1:
			w.Header().Set("WWW-Authenticate", "Bearer")
			Fail(w, http.StatusUnauthorized, errors.New(`send "Authorization: Bearer" and the token that descry printed`))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// Fail answers with an error.
func Fail(w http.ResponseWriter, status int, err error) {
	Send(w, status, map[string]string{"outcome": "error", "message": err.Error()})
}

// Send answers with v as JSON.
func Send(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // fails only if the client has gone
}
