package main

import (
	"fmt"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/descry/descry/internal/apitest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/eval"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/tools"
	"github.com/descry/descry/internal/tree"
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

	s := serve(t, "--dir", t.TempDir())
	for route := range operationsOf(openAPI(t)) {
		method, path, _ := strings.Cut(route, " ")
		req, err := http.NewRequest(method, s.URL+path, nil)
		require.NoError(t, err)
		req.Header.Set("Authorization", "Bearer "+s.Token)
		res, err := http.DefaultClient.Do(req)
		require.NoError(t, err)
		res.Body.Close()
		require.Contains(t, []int{http.StatusOK, http.StatusBadRequest}, res.StatusCode, route)
		features = append(features, route)
	}
	apitest.Hold(t, "../../api/command.txt", features)
}

// TestAPIOfOutput holds the exit statuses, and the fields that --json prints and that events have, to api/output.txt.
func TestAPIOfOutput(t *testing.T) {
	apitest.Hold(t, "../../api/output.txt", slices.Concat(
		[]string{fmt.Sprint("exit refused ", exitRefused), fmt.Sprint("exit usage ", exitUsage), fmt.Sprint("exit failed ", exitFailed)},
		apitest.Fields("locate", reflect.TypeFor[engine.Result]()),
		apitest.Fields("see", reflect.TypeFor[tree.Entry]()),
		apitest.Fields("run", reflect.TypeFor[runLine]()),
		apitest.Fields("eval", reflect.TypeFor[eval.Result]()),
		apitest.Fields("summary", reflect.TypeFor[event.Summary]()),
		apitest.Fields("event", reflect.TypeFor[event.Event]()),
	))
}

func openAPI(t *testing.T) (spec map[string]any) {
	data, err := os.ReadFile("../../internal/server/openapi.yaml")
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(data, &spec))
	return spec
}

// operationsOf returns a specification's operations by their routes, such as "POST /v1/act".
func operationsOf(spec map[string]any) map[string]map[string]any {
	operations := map[string]map[string]any{}
	for path, methods := range spec["paths"].(map[string]any) {
		for method, operation := range methods.(map[string]any) {
			operations[strings.ToUpper(method)+" "+path] = operation.(map[string]any)
		}
	}
	return operations
}

// TestAPIOfServer holds what each route takes and gives to api/http.txt. Package server's tests hold it to its specification.
func TestAPIOfServer(t *testing.T) {
	spec := openAPI(t)
	in, out := apitest.Schema{Root: spec, Input: true}, apitest.Schema{Root: spec}
	var features []string
	addBody := func(s apitest.Schema, path string, message any) {
		content, _ := s.Resolve(message)["content"].(map[string]any)
		if body, ok := content["application/json"].(map[string]any); ok {
			features = append(features, s.Lines(path, body["schema"])...)
		}
	}
	for route, operation := range operationsOf(spec) {
		parameters, _ := operation["parameters"].([]any)
		for _, parameter := range parameters {
			p := in.Resolve(parameter)
			features = append(features, in.Lines(fmt.Sprint(route, " ", p["in"], ".", p["name"]), p["schema"])...)
		}
		addBody(in, route+" request", operation["requestBody"])
		for status, response := range operation["responses"].(map[string]any) {
			addBody(out, route+" "+status, response)
		}
	}
	apitest.Hold(t, "../../api/http.txt", features)
}

// TestAPIOfTools holds the MCP tools and their arguments to api/mcp.txt.
func TestAPIOfTools(t *testing.T) {
	near, far := mcp.NewInMemoryTransports()
	_, err := tools.NewServer(tools.Config{}).Connect(t.Context(), far, nil)
	require.NoError(t, err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	require.NoError(t, err)
	defer session.Close()
	var features []string
	for tool, err := range session.Tools(t.Context(), nil) {
		require.NoError(t, err)
		features = append(features, apitest.Schema{Input: true}.Lines(tool.Name, tool.InputSchema)...)
		if tool.Annotations.ReadOnlyHint {
			features = append(features, tool.Name+" reads only")
		}
	}
	apitest.Hold(t, "../../api/mcp.txt", features)
}
