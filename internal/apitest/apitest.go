// Package apitest holds what descry exposes to the listings in api/.
package apitest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Hold fails the test if a line of the listing at path is not among the
// features, or a feature is not listed. With UPDATE_API set it adds the new
// ones. It never removes a line, since what is released is supported for good.
func Hold(t *testing.T, path string, features []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	listed := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range listed {
		if !slices.Contains(features, line) {
			t.Errorf("incompatible change: %s promises %s", path, line)
		}
	}
	added := slices.DeleteFunc(slices.Clone(features), func(line string) bool { return slices.Contains(listed, line) })
	if os.Getenv("UPDATE_API") == "" {
		require.Empty(t, added, "these are not in %s; if they are to be supported for good, run the test with UPDATE_API=1", path)
		return
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(listed, added...))))
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666))
}
