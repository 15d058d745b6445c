package main

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/apitest"
)

// TestAPI holds the commands, flags and routes to api/command.txt.
func TestAPI(t *testing.T) {
	var features []string
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		features = append(features, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { features = append(features, cmd.CommandPath()+" --"+f.Name+" "+f.Value.Type()) })
		for _, child := range cmd.Commands() {
			walk(child)
		}
	}
	walk(rootCommand())

	spec, err := os.ReadFile("../../internal/server/openapi.yaml")
	require.NoError(t, err)
	s := serve(t, "--dir", t.TempDir())
	for _, route := range regexp.MustCompile(`(?m)^  (/v\d\S+):\r?\n    (\w+):`).FindAllStringSubmatch(string(spec), -1) {
		req, err := http.NewRequest(strings.ToUpper(route[2]), s.URL+route[1], nil)
		require.NoError(t, err)
		req.Header.Set("Authorization", "Bearer "+s.Token)
		res, err := http.DefaultClient.Do(req)
		require.NoError(t, err)
		res.Body.Close()
		require.Contains(t, []int{http.StatusOK, http.StatusBadRequest}, res.StatusCode, route[1])
		features = append(features, req.Method+" "+route[1])
	}
	apitest.Hold(t, "../../api/command.txt", features)
}
