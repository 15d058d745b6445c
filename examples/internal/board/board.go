// Package board is the examples' app under test, a canvas with four buttons,
// and what they need to start a browser for it.
package board

import (
	_ "embed"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"

	"github.com/descry/descry/internal/browser"
)

//go:embed board.html
var page []byte

// Serve serves the board on loopback. In the page, `clicked` lists the buttons
// that were clicked, and state() returns that and the tab's set-up as JSON.
func Serve() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(page)
	}))
}

// Chrome returns the path of the installed browser.
func Chrome() (string, error) {
	return browser.Find(os.Getenv("DESCRY_CHROME"))
}

// FreePort returns a port to debug on. A fixed one could belong to another browser.
func FreePort() (string, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(l.Addr().(*net.TCPAddr).Port), l.Close()
}
