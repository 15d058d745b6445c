package script

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// playwrightTest is for Playwright Test.
func playwrightTest(t Test) string {
	d := dialect{
		page: "descry", literal: scriptString(`\u{%x}`),
		method:   func(name string) string { return name[:1] + capitalised(name)[1:] },
		variable: func(name string) string { return "process.env." + name + "!" },
	}
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("import {expect, test} from 'descry-playwright';\n")
	line("test.use({viewport: {width: %.0f, height: %.0f}, deviceScaleFactor: %s});", t.Viewport.Width, t.Viewport.Height, number(t.DPR))
	if t.NoFlutterSemantics {
		line("test.use({descryServe: {flags: ['--no-flutter-semantics']}});")
	}
	line("\ntest('recorded', async ({page, descry}) => {")
	line("  test.setTimeout(%d_000);", loading+perStep*len(t.Steps))
	for _, name := range t.variables() {
		line("  expect(Boolean(process.env.%s), 'set %[1]s').toBe(true);", name)
	}
	if slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Verb.Answers() }) {
		line("  const answers: (boolean | string)[] = [];")
		line("  page.on('dialog', (dialog) => {\n    const answer = answers.shift() ?? false;")
		line("    return answer === false ? dialog.dismiss() : dialog.accept(answer === true ? dialog.defaultValue() : answer);\n  });")
	}
	line("  await page.goto(%s);", d.literal(t.Address))
	if first, ok := t.first(); ok {
		line("  await %s.waitVisible({timeout: %d_000});\n", d.locator(first), loading)
	}
	matchers := map[Verb]string{Visible: "toBeVisible", Gone: "toBeHidden", HasText: "toHaveText", Checked: "toBeChecked"}
	for _, s := range answersFirst(t.Steps) {
		arguments := d.arguments(s)
		switch {
		case s.Verb.Answers():
			line("  answers.push(%s);", append(arguments, strconv.FormatBool(s.Verb == Accept))[0])
		case s.Verb == Checked && !s.On:
			line("  await expect(%s).not.toBeChecked();", d.locator(s.Target))
		case s.Verb.Asserts():
			line("  await expect(%s).%s(%s);", d.locator(s.Target), matchers[s.Verb], strings.Join(arguments, ""))
		default:
			line("  await %s;", d.call(s, arguments))
		}
	}
	return b.String() + "});\n"
}

// perStep is how many seconds each step adds to the time that Playwright allows a test.
const perStep = 10

// pytestTest is for Playwright's sync API, with a fixture "browser" such as pytest-playwright has.
func pytestTest(t Test) string {
	d := dialect{
		page: "app", literal: scriptString(`\U%08x`),
		method:   func(name string) string { return name },
		variable: func(name string) string { return "os.environ['" + name + "']" },
	}
	truth := map[bool]string{true: "True", false: "False"}
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	if t.variables() != nil {
		line("import os\n")
	}
	if t.NoFlutterSemantics {
		line("import pytest\nfrom descry import Server\n\n\n@pytest.fixture\ndef descry_server():")
		line("    with Server('--no-flutter-semantics') as server:\n        yield server\n")
	}
	line("\ndef test_recorded(browser, descry):")
	line("    page = browser.new_page(viewport={'width': %.0f, 'height': %.0f}, device_scale_factor=%s)", t.Viewport.Width, t.Viewport.Height, number(t.DPR))
	if slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Verb.Answers() }) {
		line("    answers = []\n\n    def answer(dialog):\n        given = answers.pop(0) if answers else False")
		line("        return dialog.dismiss() if given is False else dialog.accept(dialog.default_value if given is True else given)\n")
		line("    page.on('dialog', answer)")
	}
	line("    page.goto(%s)\n    app = descry(page)", d.literal(t.Address))
	if first, ok := t.first(); ok {
		line("    %s.wait_visible(timeout=%d)\n", d.locator(first), loading)
	}
	for _, s := range answersFirst(t.Steps) {
		arguments := d.arguments(s)
		switch {
		case s.Verb.Answers():
			line("    answers.append(%s)", append(arguments, truth[s.Verb == Accept])[0])
		case s.Verb == Checked:
			line("    %s", d.call(s, []string{truth[s.On]}))
		default:
			line("    %s", d.call(s, arguments))
		}
	}
	return strings.TrimPrefix(b.String(), "\n") + "    page.close()\n"
}

// scriptString returns what spells a string in single quotes, given the format of an escaped character.
func scriptString(escape string) func(string) string {
	return func(text string) string {
		var b strings.Builder
		for _, r := range text {
			switch {
			case r == '\'' || r == '\\':
				b.WriteString(`\` + string(r))
			case r == '\n':
				b.WriteString(`\n`)
			case !unicode.IsPrint(r):
				fmt.Fprintf(&b, escape, r)
			default:
				b.WriteRune(r)
			}
		}
		return "'" + b.String() + "'"
	}
}
