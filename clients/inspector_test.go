//go:build e2e && unix

package clients_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

// This file uses "descry inspect" as a person does, in a browser of their own.

const poll = 50 * time.Millisecond

// person is at the inspector's page.
type person struct {
	t     *testing.T
	page  *descry.Page
	tab   *browser.Tab
	steps int
}

// inspect starts the command, and opens the address that it prints.
func inspect(t *testing.T, env []string, args ...string) *person {
	cmd := exec.CommandContext(t.Context(), built(t, "../bin/descry"), append([]string{"inspect", "--timeout", "30s"}, args...)...)
	cmd.Env, cmd.Stderr = env, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it ends by a signal
	address, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	tab := browsertest.Open(t, browsertest.Browser(t), strings.TrimSpace(address), 1)
	client := descrytest.New(t, descry.Options{Dir: t.TempDir(), Rungs: []string{"semantic"}, Timeout: patience})
	return &person{t: t, page: client.Page(tab), tab: browsertest.Tab(t, tab)}
}

// built returns the whole path of a file that make test builds. Without it the test is skipped, or fails if CI is set.
func built(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	require.NoError(t, err)
	if _, err = os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s is missing; make test builds it", path)
	}
	require.NoError(t, err)
	return path
}

func (p *person) text(id string) string {
	return browsertest.Eval[string](p.t, p.page.Rod(), fmt.Sprintf("document.getElementById(%q).innerText", id))
}

// await waits until the page is at rest, and the element with an id shows a text.
func (p *person) await(id, want string) {
	p.t.Helper()
	for end := time.Now().Add(2 * patience); ; time.Sleep(poll) {
		busy := browsertest.Eval[bool](p.t, p.page.Rod(), "document.body.matches('.busy')")
		if !busy && strings.Contains(p.text(id), want) {
			return
		}
		failed := browsertest.Eval[bool](p.t, p.page.Rod(), "document.querySelector('.failed') !== null")
		if time.Now().After(end) || failed && !busy {
			p.keepPicture("failed")
			require.Failf(p.t, "the inspector does not show "+want, "it shows %s\nand says %s", p.text(id), p.text("status"))
		}
	}
}

// recorded waits for one more step.
func (p *person) recorded() {
	p.t.Helper()
	p.steps++
	p.await("test-title", fmt.Sprint(": ", p.steps, " step"))
}

// onPicture returns where a point of the app is in the inspector.
func (p *person) onPicture(x, y float64) descry.Point {
	return browsertest.Eval[descry.Box](p.t, p.page.Rod(), `(({x, y, width: w, height: h}) => ({x, y, w, h}))(picture.getBoundingClientRect())`).At(x/1280, y/800)
}

func (p *person) click(x, y float64, how browser.Pointer) {
	how.Brief = true
	require.NoError(p.t, p.tab.Click(p.t.Context(), p.onPicture(x, y), how))
}

func (p *person) drag(x, y, toX, toY float64) {
	require.NoError(p.t, p.tab.Drag(p.t.Context(), p.onPicture(x, y), p.onPicture(toX, toY), browser.Pointer{}))
}

func (p *person) press(keys ...string) {
	for _, key := range keys {
		require.NoError(p.t, p.page.Press(p.t.Context(), key))
	}
}

// answer types into the box that asks for a text.
func (p *person) answer(text string) {
	require.NoError(p.t, p.page.Find("the OK button").WaitVisible(p.t.Context()))
	require.NoError(p.t, p.page.Type(p.t.Context(), text))
	p.press("Enter")
}

// will says what the next click does.
func (p *person) will(action string) {
	require.NoError(p.t, p.page.Find("the dropdown").Selector("#action").Select(p.t.Context(), action))
}

// walkTo goes down the list, by keys alone, to the first element whose line has a text.
func (p *person) walkTo(line string) {
	require.NoError(p.t, p.page.Find("the list").Selector("#tree").Press(p.t.Context(), "Home"))
	for range strings.Count(p.text("tree"), "\n") {
		if !strings.Contains(p.text("line"), line) {
			p.press("ArrowDown")
		}
	}
	require.Contains(p.t, p.text("line"), line)
}

// keepPicture saves the inspector, at two widths, where "go test -artifacts" keeps it.
func (p *person) keepPicture(name string) {
	for _, size := range [][2]int{{1920, 1080}, {1280, 800}} {
		page := p.page.Rod()
		require.NoError(p.t, page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: size[0], Height: size[1], DeviceScaleFactor: 1}))
		require.False(p.t, overflows(p.t, page), "it fits in %v", size)
		picture, err := page.Screenshot(false, nil)
		require.NoError(p.t, err)
		require.NoError(p.t, os.WriteFile(filepath.Join(p.t.ArtifactDir(), fmt.Sprintf("%s-%d.png", name, size[0])), picture, 0o666))
	}
}

func overflows(t *testing.T, page *rod.Page) bool {
	return browsertest.Eval[bool](t, page, "document.documentElement.scrollWidth > innerWidth || document.documentElement.scrollHeight > innerHeight")
}
