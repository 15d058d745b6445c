package descrytest

import (
	"fmt"
	"os"
	"testing"

	"github.com/descry/descry/internal/event"
)

// Main runs the tests, and fails them if a selector healed or would have:
//
//	func TestMain(m *testing.M) { os.Exit(descrytest.Main(m)) }
//
// It counts the heals of this test binary and of the processes that it starts,
// whatever their Dir and RunID, and none from an earlier or a parallel run.
func Main(m *testing.M) int {
	dir, err := os.MkdirTemp("", "descry-heals-")
	if err != nil {
		return unwatched(err)
	}
	defer os.RemoveAll(dir)
	if err := os.Setenv(event.WatchVariable, dir); err != nil {
		return unwatched(err)
	}
	defer os.Unsetenv(event.WatchVariable)
	status := m.Run()
	run, err := event.Read(dir, "")
	if err != nil {
		return unwatched(err)
	}
	if len(run.Events) == 0 {
		return status
	}
	fmt.Println("FAIL: descry: selectors need fixing; descry report shows each, with a patch")
	run.Summary().PrintHeals(os.Stdout)
	return max(status, 1)
}

func unwatched(err error) int {
	fmt.Println("FAIL: descry: cannot tell whether anything healed:", err)
	return 1
}
