package descry_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/apitest"
)

// TestAPI holds the exported Go API to api/go.txt.
func TestAPI(t *testing.T) {
	t.Parallel()
	listed, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "./...").Output()
	require.NoError(t, err)
	exports := map[string]string{}
	var public []string
	for line := range strings.Lines(string(listed)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		path, name := fields[0], fields[1]
		exports[path] = fields[2]
		if strings.HasPrefix(path, "github.com/descry/descry") && name != "main" && !strings.Contains(path, "/internal/") {
			public = append(public, path)
		}
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var features []string
	for _, path := range public {
		pkg, err := packages.Import(path)
		require.NoError(t, err)
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				features = append(features, featuresOf(pkg.Scope().Lookup(name))...)
			}
		}
	}
	apitest.Hold(t, "api/go.txt", features)
}

// TestAPIOfSettings holds the environment variables that the command and descrytest read to api/settings.txt.
func TestAPIOfSettings(t *testing.T) {
	t.Parallel()
	const ownFiles = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}{{end}}`
	listed, err := exec.Command("go", "list", "-deps", "-f", ownFiles, "./cmd/descry", "./descrytest").Output()
	require.NoError(t, err)
	variable := regexp.MustCompile(`^"((DESCRY|OPENAI)_\w+)"$`)
	var features []string
	for path := range strings.FieldsFuncSeq(string(listed), func(r rune) bool { return r == '\n' }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			for _, arg := range call.Args {
				if m := variable.FindStringSubmatch(types.ExprString(arg)); m != nil {
					features = append(features, m[1])
				}
			}
		}
	}
	apitest.Hold(t, "api/settings.txt", features)
}

// featuresOf returns a line for each thing about o that a program can rely on.
func featuresOf(o types.Object) (lines []string) {
	add := func(format string, args ...any) {
		lines = append(lines, o.Pkg().Name()+"."+o.Name()+fmt.Sprintf(format, args...))
	}
	named, isNamed := o.Type().(*types.Named)
	switch o := o.(type) {
	case *types.Const:
		add(" const %s = %s", typeText(o.Type()), o.Val())
	case *types.TypeName:
		if !isNamed {
			add(" = %s", typeText(types.Unalias(o.Type())))
			break
		}
		if fields, ok := named.Underlying().(*types.Struct); ok {
			add(" struct")
			for i := range fields.NumFields() {
				if f := fields.Field(i); f.Exported() {
					add(".%s %s", f.Name(), strings.TrimSpace(typeText(f.Type())+" "+fields.Tag(i)))
				}
			}
		} else { // an interface is one line, since a new method breaks those who implement it
			add(" type %s", typeText(named.Underlying()))
		}
		if types.Comparable(named) {
			add(" comparable")
		}
		for _, receiver := range []types.Type{named, types.NewPointer(named)} {
			for m := range types.NewMethodSet(receiver).Methods() {
				if m.Obj().Exported() && (receiver == types.Type(named) || types.NewMethodSet(named).Lookup(nil, m.Obj().Name()) == nil) {
					add(".%s (%s) %s", m.Obj().Name(), typeText(receiver), typeText(m.Type()))
				}
			}
		}
	default:
		add(" %s", typeText(o.Type()))
	}
	return lines
}

// typeText leaves out the names of parameters, which may change.
func typeText(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		bare := func(vars *types.Tuple) *types.Tuple {
			var out []*types.Var
			for v := range vars.Variables() {
				out = append(out, types.NewParam(0, nil, "", v.Type()))
			}
			return types.NewTuple(out...)
		}
		t = types.NewSignatureType(nil, nil, nil, bare(s.Params()), bare(s.Results()), s.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}
