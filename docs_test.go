package descry_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func contents(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestSnippetsAreTheTestedOnes(t *testing.T) {
	for doc, c := range map[string]struct{ starts, source string }{
		"actions.md":    {"go\nfunc ", "apps_e2e_test.go"},
		"playwright.md": {"ts", "clients/playwright/test/canvas.spec.ts"},
		"python.md":     {"python", "clients/python/tests/test_harnesses.py"},
		"robot.md":      {"robotframework", "clients/python/tests/canvas.robot"},
	} {
		snippets := regexp.MustCompile("(?s)```"+c.starts+"(.*?)```").FindAllStringSubmatch(contents(t, "docs/"+doc), -1)
		require.NotEmpty(t, snippets, doc)
		for _, snippet := range snippets {
			assert.Contains(t, contents(t, c.source), strings.TrimSpace(snippet[1]), doc)
		}
	}
}

func TestTheREADMEShowsAWholeTestFile(t *testing.T) {
	source := contents(t, "canvasdemo/readme_test.go")
	_, body, found := strings.Cut(source, "\npackage ")
	require.True(t, found)
	assert.Contains(t, contents(t, "README.md"), "```go\npackage "+body+"```")
}

func TestLinksLeadSomewhere(t *testing.T) {
	docs, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	links := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for _, doc := range append(docs, "README.md") {
		for _, link := range links.FindAllStringSubmatch(contents(t, doc), -1) {
			target, heading := doc, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(doc), link[1])
			}
			_, err := os.Stat(target)
			assert.NoError(t, err, doc)
			if err == nil && heading != "" {
				assert.Contains(t, headings(contents(t, target)), heading, "%s links to %s", doc, target)
			}
		}
	}
}

// headings returns a page's headings as a link spells them.
func headings(markdown string) []string {
	punctuation := regexp.MustCompile(`[^\w -]`)
	var names []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.+)`).FindAllStringSubmatch(markdown, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}
