package descrytest_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/browsertest"
)

func TestMain(m *testing.M) { os.Exit(descrytest.Main(m)) }

// The test runs itself in another process, where it passes by healing.
func TestMainFailsARunThatHealed(t *testing.T) {
	if url := os.Getenv("PAGE_TO_HEAL"); url != "" {
		require.NoError(t, descrytest.Open(t, url).Find("Save").Selector("#save").Click(t.Context()))
		return
	}
	browsertest.Browser(t) // skips without one
	cmd := exec.Command(os.Args[0], "-test.run", t.Name())
	cmd.Env = append(os.Environ(), "DESCRY_HEAL=on", "DESCRY_DIR="+t.TempDir(), "PAGE_TO_HEAL="+browsertest.Serve(t, map[string]string{"/": "<button>Save</button>"}).URL)
	output, err := cmd.CombinedOutput()
	require.Error(t, err)
	assert.Regexp(t, `(?s)^PASS\n.*FAIL: descry.*descrytest/main_test.go:20: healed "Save"`, string(output))
}
