// Package install tests the ways of getting descry from outside its checkout.
package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

const (
	root   = "../.."
	module = "github.com/descry/descry"
)

// TestImportFromGit runs the manual's own commands in an empty module.
func TestImportFromGit(t *testing.T) {
	browsertest.NeedOCR(t)
	corpus, err := filepath.Abs(root + "/testdata/screens/corpus")
	require.NoError(t, err)
	t.Setenv("CLONE", repository(t))

	app := t.TempDir()
	copyFile(t, "../screenshot/main.go", filepath.Join(app, "main.go"))
	run(t, app, "go", "mod", "init", "example.com/app")
	fetched := fetch(t, app, documented(t, "GOPRIVATE"))
	require.FileExists(t, filepath.Join(fetched, "descry.go"))
	require.NoDirExists(t, filepath.Join(fetched, "testdata/screens"), "go get downloads the screenshots")
	// Building in the throwaway cache would compile every dependency again.
	run(t, app, "go", "mod", "edit", "-replace", module+"="+fetched)
	run(t, app, "go", "build", "-o", "app", ".")

	const image, description = "konva@1.png", "the Save button"
	t.Setenv("DESCRY_DIR", t.TempDir())
	t.Setenv("DESCRY_RUNGS", "text")
	var x, y float64
	_, err = fmt.Sscan(run(t, app, "./app", filepath.Join(corpus, image), description), &x, &y)
	require.NoError(t, err)
	box := trueBox(t, corpus, image, description)
	require.InDelta(t, box.X+box.W/2, x, box.W/2)
	require.InDelta(t, box.Y+box.H/2, y, box.H/2)
}

// TestCommandCompilesElsewhere type-checks the command and all that it imports
// from source. Generating the code too, as make dist does, takes minutes for
// each system on a cold cache.
func TestCommandCompilesElsewhere(t *testing.T) {
	for system, arch := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		t.Run(system, func(t *testing.T) {
			command, err := packages.Load(&packages.Config{
				Context: t.Context(),
				Dir:     root,
				Mode:    packages.LoadAllSyntax,
				Env:     append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"),
			}, "./cmd/descry")
			require.NoError(t, err)
			var files []string
			for pkg := range packages.Postorder(command) {
				require.Empty(t, pkg.Errors, pkg.PkgPath)
				for _, file := range pkg.GoFiles {
					files = append(files, filepath.Base(file))
				}
			}
			require.Contains(t, files, "syscall_"+system+".go", "the check read another system's files")
		})
	}
}

// repository commits the tracked files to a new repository, since the checkout
// may be shallow, detached or ahead of its last commit.
func repository(t *testing.T) string {
	repo := t.TempDir()
	for name := range strings.SplitSeq(strings.TrimRight(run(t, root, "git", "ls-files", "-z"), "\x00"), "\x00") {
		if _, err := os.Stat(filepath.Join(root, name)); !errors.Is(err, fs.ErrNotExist) {
			copyFile(t, filepath.Join(root, name), filepath.Join(repo, name))
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull) // no signing, hooks or URL rewrites of the user's
	run(t, repo, "git", "init", "--quiet")
	run(t, repo, "git", "add", "--force", ".")
	run(t, repo, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Snapshot")
	return repo
}

// fetch runs commands in app and returns the folder that they fetched descry to.
// The throwaway version stays out of the user's module cache, which serves the
// dependencies, so that nothing needs a network.
func fetch(t *testing.T, app, commands string) string {
	run(t, root, "go", "mod", "download")
	cache := strings.TrimSpace(run(t, root, "go", "env", "GOMODCACHE"))
	t.Setenv("GOPROXY", "file://"+cache+"/cache/download")
	t.Setenv("GOSUMDB", "off") // they were verified on their way into that cache
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	t.Setenv("GOFLAGS", "-modcacherw -buildvcs=false")
	t.Setenv("GOWORK", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	defer t.Setenv("GOMODCACHE", cache)
	return strings.TrimSpace(run(t, app, "bash", "-ec", commands+"go list -m -f '{{.Dir}}' "+module))
}

// documented returns the shell block of docs/install.md that holds word.
func documented(t *testing.T, word string) string {
	doc, err := os.ReadFile(root + "/docs/install.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(doc), -1)
	i := slices.IndexFunc(blocks, func(block []string) bool { return strings.Contains(block[1], word) })
	require.NotEqual(t, -1, i, "docs/install.md has no commands with %s", word)
	return blocks[i][1]
}

func trueBox(t *testing.T, corpus, image, description string) descry.Box {
	type target struct {
		Image, Query string
		Box          descry.Box
	}
	text, err := os.ReadFile(filepath.Join(corpus, "cases.json"))
	require.NoError(t, err)
	var targets []target
	require.NoError(t, json.Unmarshal(text, &targets))
	i := slices.IndexFunc(targets, func(c target) bool { return c.Image == image && c.Query == description })
	require.NotEqual(t, -1, i, "the corpus has no %q in %s", description, image)
	return targets[i].Box
}

func copyFile(t *testing.T, from, to string) {
	data, err := os.ReadFile(from)
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Dir(to), 0o755))
	require.NoError(t, os.WriteFile(to, data, 0o644))
}

// run returns the command's standard output.
func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s", cmd, &stderr)
	return string(out)
}
