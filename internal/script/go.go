package script

import (
	"fmt"
	"strconv"
	"strings"
)

// goTest needs only descry and the standard library.
func goTest(t Test) string {
	d := dialect{page: "page", method: capitalised, literal: goString, variable: func(name string) string { return "secret(" + goString(name) + ")" }}
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	first, waits := t.first()
	line("package recorded_test\n\nimport (")
	if t.variables() != nil {
		line("\t\"os\"")
	}
	line("\t\"testing\"")
	if waits {
		line("\t\"time\"")
	}
	line("\n\t\"github.com/descry/descry\"\n\t\"github.com/descry/descry/descrytest\"\n)\n")
	line("func TestRecorded(t *testing.T) {\n\tctx := t.Context()")
	line("\tmust := func(err error) {\n\t\tt.Helper()\n\t\tif err != nil {\n\t\t\tt.Fatal(err)\n\t\t}\n\t}")
	if t.variables() != nil {
		line("\tsecret := func(name string) string {\n\t\tif os.Getenv(name) == \"\" {\n\t\t\tt.Fatal(\"set \" + name)\n\t\t}\n\t\treturn os.Getenv(name)\n\t}")
	}
	options := fmt.Sprintf("Viewport: descry.Viewport{Width: %s, Height: %s}, DPR: %s", number(t.Viewport.Width), number(t.Viewport.Height), number(t.DPR))
	if t.NoFlutterSemantics {
		options += ", NoFlutterSemantics: true"
	}
	line("\tclient := descrytest.New(t, descry.Options{%s})", options)
	line("\tpage, err := client.Open(ctx, %s)\n\tmust(err)", goString(t.Address))
	if waits {
		line("\tmust(%s.WaitVisible(ctx, descry.Timeout(%d*time.Second)))\n", d.locator(first), loading)
	}
	for _, s := range t.Steps {
		call := d.call(s, append([]string{"ctx"}, d.arguments(s)...))
		switch {
		case s.Verb == Checked:
			line("\tmust(%s)", d.call(s, []string{"ctx", strconv.FormatBool(s.On)}))
		case s.Verb.Answers():
			line("\t_, err = %s\n\tmust(err)", call)
		default:
			line("\tmust(%s)", call)
		}
	}
	return b.String() + "}\n"
}

func goString(text string) string {
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
