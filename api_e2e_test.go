//go:build e2e && unix

package descry_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/apitest"
	"github.com/descry/descry/internal/browsertest"
)

// TestAPIOfClients holds the clients to api/playwright.txt and api/python.txt.
func TestAPIOfClients(t *testing.T) {
	t.Parallel()
	for client, lister := range map[string][]string{
		"playwright": {"node", "api/playwright.mjs"},
		"python":     {filepath.Join(browsertest.Tools(), "python", "bin", "python"), "api/python.py"},
	} {
		t.Run(client, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), lister[0], lister[1], filepath.Join("clients", client))
			cmd.Stderr = os.Stderr
			listed, err := cmd.Output()
			require.NoError(t, err, "make install-clients sets up what this needs")
			apitest.Hold(t, "api/"+client+".txt", strings.Split(strings.TrimSpace(string(listed)), "\n"))
		})
	}
}
