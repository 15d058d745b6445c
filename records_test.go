package descry_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

// stored returns the text of each record, by the name of its file.
func stored(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, err := fs.Glob(os.DirFS(dir), "cache/heals/*")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file))
		require.NoError(t, err)
		texts[file] = string(data)
	}
	require.NotEmpty(t, texts)
	return texts
}

func TestRecordsStayQuiet(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, stillPage)
	run := func(dir, style, label string, load int, extra string) map[string]string {
		redesign(t, page, fmt.Sprintf(`<div id=app-%[2]d><button id=mui-%[2]d name=save class=%[1]s data-v-%[2]d=x aria-controls="k%[2]d=" style="margin: %[2]dpx">%[3]s</button>
			<a id=ember%[2]d class=%[1]s href=/inbox>Inbox <b class=badge>%[2]d</b></a>%[4]s</div>`, style, load, label, extra))
		p := newClient(t, descry.Options{Dir: dir, Heal: "on", Rungs: []string{"semantic"}}).Page(page.Rod())
		require.NoError(t, p.Find("Save").Selector("[name=save]").Click(t.Context()))
		require.NoError(t, p.Find("the Inbox link").Selector("#broken").Click(t.Context(), once))
		return stored(t, dir)
	}
	dir := t.TempDir()
	first := run(dir, "blue", "Save", 1, "")
	assert.Len(t, first, 2)
	assert.Equal(t, first, run(t.TempDir(), "green", "Save", 2, ""), "another branch, with another style")
	assert.Equal(t, first, run(dir, "red", "Save", 3, "<a href=/me>Jo Random</a>"), "a rerun, with other data around it")
	renamed := run(dir, "red", "Keep", 3, "")
	assert.NotEqual(t, first, renamed, "a new label is worth a change")
	assert.Equal(t, renamed, run(dir, "red", "Save", 4, ""), "but only once")
	assert.Equal(t, renamed, run(dir, "red", "Keep", 5, ""))

	for _, u := range []upgrade{
		{"the order link", "#it", `<a id=it href=#>Order KQZ</a>`, `<a id=it href=#>Order PWM</a>`},
		{"Show details", "#it", `<button id=it>Show details</button>`, `<button id=it>Hide details</button>`},
		{"Save", "#it", `<button id=it lang=en>Save</button>`, `<button id=it lang=de>Speichern</button>`},
		{"Open", "#it", `<a id=it data-csrf=hush data-look=hush href="/a?tab=mail&key=hush#token=hush">Open</a>`, `<a id=it href="/a?tab=mail">Open</a>`},
	} {
		opts := descry.Options{Dir: t.TempDir(), Heal: "warn"}
		var records []map[string]string
		for _, html := range []string{u.before, u.after} {
			redesign(t, page, html)
			require.NoError(t, newClient(t, opts).Page(page.Rod()).Find(u.description).Selector(u.selector).Click(t.Context(), once))
			records = append(records, stored(t, opts.Dir))
		}
		assert.Equal(t, records[0], records[1])
		assert.NotContains(t, fmt.Sprint(records), "hush")
	}

	old := t.TempDir()
	require.NoError(t, os.CopyFS(old, os.DirFS("testdata/stored/v1")))
	before := stored(t, old)
	redesign(t, page, `<button id=store name=save>Save</button>`)
	require.NoError(t, newClient(t, descry.Options{Dir: old}).Page(page.Rod()).Find("Save").Selector("#store").Click(t.Context()))
	assert.Equal(t, before, stored(t, old), "version 1 is left as it is")
}
