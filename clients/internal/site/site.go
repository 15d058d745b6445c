//go:build unix

// Package site serves, on loopback, the pages and apps that scenarios.json is played on.
package site

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

//go:embed pages
var embedded embed.FS

const (
	// starting is how long the Flutter app may take to start on a loaded machine.
	starting = time.Minute
	poll     = 50 * time.Millisecond
)

// Start serves the site until stop is called. Root is the repository's folder.
// The apps from npm are bundled, and the Flutter app started, when first asked for.
func Start(root string) (url string, stop func(), err error) {
	dir, err := os.MkdirTemp("", "descry-site")
	if err != nil {
		return "", nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var children sync.WaitGroup
	state := filepath.Join(dir, "state.json")
	flutter := sync.OnceValues(func() (string, error) { return startFlutter(ctx, &children, root, state) })
	bundles := map[string]func() error{}
	for _, name := range []string{"grid", "excalidraw"} {
		bundles[name] = sync.OnceValue(func() error { return bundle(ctx, root, name, dir) })
	}
	pages, _ := fs.Sub(embedded, "pages") // embedded, so it is there

	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(pages))
	mux.HandleFunc("/built/{file}", func(w http.ResponseWriter, r *http.Request) {
		name, _, _ := strings.Cut(r.PathValue("file"), ".")
		if build := bundles[name]; build != nil {
			if err := build(); err != nil {
				fail(w, err)
				return
			}
		}
		http.ServeFileFS(w, r, os.DirFS(dir), r.PathValue("file"))
	})
	mux.Handle("/node_modules/", http.FileServer(http.Dir(filepath.Join(root, "testdata/apps"))))
	var drawing atomic.Value // the last that Excalidraw's page has sent
	mux.HandleFunc("/drawing", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			drawing.Store(r.FormValue("state"))
		}
		fmt.Fprint(w, drawing.Load())
	})
	mux.HandleFunc("/flutter", func(w http.ResponseWriter, r *http.Request) {
		address, err := flutter()
		if err != nil {
			fail(w, err)
			return
		}
		_ = os.Remove(state) // an earlier visitor's
		http.Redirect(w, r, "http://"+address+"/?site="+r.Host, http.StatusFound)
	})
	mux.HandleFunc("/flutter/state", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		content, err := os.ReadFile(state)
		if err != nil {
			content = []byte("{}")
		}
		_, _ = w.Write(content)
	})
	server := httptest.NewServer(mux)
	return server.URL, func() {
		cancel()
		server.Close()
		children.Wait()
		_ = os.RemoveAll(dir)
	}, nil
}

func fail(w http.ResponseWriter, err error) {
	fmt.Fprintln(os.Stderr, "site:", err, "(make test installs the apps)")
	http.Error(w, err.Error(), http.StatusInternalServerError)
}

func bundle(ctx context.Context, root, name, out string) error {
	build := exec.CommandContext(ctx, "node_modules/.bin/esbuild", name+".jsx", "--bundle", "--outdir="+out, "--format=esm", "--splitting", "--loader:.woff2=file",
		"--jsx=automatic", "--conditions=production", `--define:process.env.NODE_ENV="production"`, "--log-level=error")
	build.Dir, build.Stderr = filepath.Join(root, "testdata/apps"), os.Stderr
	return build.Run()
}

// startFlutter returns the address of the app, which writes what it is told to the file state.
func startFlutter(ctx context.Context, children *sync.WaitGroup, root, state string) (string, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	address, port := l.Addr().String(), strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
	_ = l.Close() // it was opened only to find a free port
	cmd := exec.CommandContext(ctx, filepath.Join(root, ".tools/flet/bin/python"), filepath.Join(root, "testdata/steps/orders.py"), port, state)
	cmd.Env = append(os.Environ(), "FLET_FORCE_WEB_SERVER=true") // so that Flet opens no window
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return "", err
	}
	children.Go(func() { _ = cmd.Wait() }) // it ends by a signal
	for end := time.Now().Add(starting); ; time.Sleep(poll) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err == nil {
			return address, conn.Close()
		}
		if time.Now().After(end) || ctx.Err() != nil {
			return "", err
		}
	}
}
