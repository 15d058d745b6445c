//go:build e2e && unix

package steps_test

import (
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// This file starts the apps, on loopback.

const (
	root = "../.."
	// starting is how long an app may take to start on a loaded machine.
	starting = 2 * time.Minute
	poll     = 50 * time.Millisecond
)

// need skips the test if a file that make test installs is missing, or fails it if CI is set.
func need(t *testing.T, path string) {
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s is missing; make test installs it", path)
	}
	_, err := os.Stat(path)
	require.NoError(t, err)
}

// freePorts returns two ports that nothing listens on.
func freePorts(t *testing.T) (ports [2]string) {
	for i := range ports {
		l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer l.Close()
		ports[i] = strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
	}
	return ports
}

// start runs a command and its children until the test ends, and waits until it listens on port.
func start(t *testing.T, port, name string, args ...string) {
	log, err := os.Create(filepath.Join(t.ArtifactDir(), "server.log"))
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.Env = append(os.Environ(), "FLET_FORCE_WEB_SERVER=true") // so that Flet opens no window
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // it ends by a signal
		// x11vnc sometimes outlives that signal.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		if said, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the server said:\n%.2000s", said)
		}
		require.NoError(t, log.Close())
	})
	require.Eventually(t, func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+port)
		return err == nil && conn.Close() == nil
	}, starting, poll)
}

// readState waits for a file, and returns the state in it.
func readState(t *testing.T, path string) (s state) {
	var content []byte
	require.Eventually(t, func() bool {
		content, _ = os.ReadFile(path)
		return content != nil
	}, starting, poll/5)
	require.NoError(t, json.Unmarshal(content, &s))
	return s
}

// serveFlutter returns the address of the Flutter app, and a function that asks for its state.
func serveFlutter(t *testing.T) (string, func() state) {
	python := filepath.Join(root, ".tools/flet/bin/python")
	need(t, python)
	port, file := freePorts(t)[0], filepath.Join(t.TempDir(), "state.json")
	start(t, port, python, filepath.Join(root, "testdata/steps/orders.py"), port, file)
	return "http://127.0.0.1:" + port, func() state { return readState(t, file) }
}

// serveDesktop is serveFlutter for Mousepad through noVNC.
func serveDesktop(t *testing.T) (string, func() state) {
	if _, err := exec.LookPath("apt-get"); err != nil {
		t.Skip("the desktop is made of Debian's packages")
	}
	need(t, "/usr/share/novnc/vnc.html")
	home, err := os.MkdirTemp("", "desktop") // a socket's path must be short
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) }) // the desktop may still be writing there as it ends
	ports, file := freePorts(t), filepath.Join(home, "state.json")
	start(t, ports[0], "bash", filepath.Join(root, "testdata/steps/desktop.sh"), ports[0], ports[1], home)
	return "http://127.0.0.1:" + ports[0] + "/vnc.html?autoconnect=1", func() state {
		_ = os.Remove(file) // which asks for a fresh one
		return readState(t, file)
	}
}

// servePage returns the address of a page in testdata/apps.
func servePage(t *testing.T, name string) string {
	dir := filepath.Join(root, "testdata/apps")
	need(t, filepath.Join(dir, "node_modules"))
	site := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(site.Close)
	return site.URL + "/" + name
}
