package descry_test

import (
	"bytes"
	"fmt"
	"image"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/imagefile"
)

// see lists a page, and checks that each description leads into its element's box.
func see(t *testing.T, page *descry.Page) []descry.Element {
	t.Helper()
	elements, err := page.See(t.Context())
	require.NoError(t, err)
	for _, e := range elements {
		if e.Description != "" && !e.Offscreen {
			match, err := page.Find(e.Description).Locate(t.Context())
			require.NoError(t, err)
			scrolledTo := match.Label == e.Label && math.Abs(match.Box.W-e.Box.W) < 1 && eval[bool](t, page, "[...document.querySelectorAll('*')].some((e) => e.scrollTop || e.scrollLeft)")
			assert.True(t, e.Box.Contains(match.Point) || scrolledTo, "%s is at %v, not %v", e.Description, e.Box, match.Point)
		}
	}
	return elements
}

// outlineOf words elements without their geometry.
func outlineOf(elements []descry.Element) (lines string) {
	for _, e := range elements {
		line := fmt.Sprintf("%s%s %q", strings.Repeat("  ", e.Depth), e.Kind, e.Label)
		if e.Value != "" || e.Options != nil {
			line += fmt.Sprintf(" = %q%q", e.Value, e.Options)
		}
		for _, state := range []struct {
			holds bool
			word  string
		}{{e.Checked != nil && *e.Checked, " checked"}, {e.Disabled, " disabled"}, {e.Selected, " selected"}, {e.Covered, " covered"}, {e.Offscreen, " offscreen"}, {e.Drawn, " drawn"}} {
			if state.holds {
				line += state.word
			}
		}
		lines += line + ": " + e.Description + "\n"
	}
	return lines
}

func TestSeeListsTheDOMAsATree(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<nav aria-label=Main><a href=#a aria-current=page>Home</a> <a href=#b>Shop</a></nav>
		<p>Read the <a href=#t>Terms</a> first.</p><p hidden>A secret plan</p><button hidden>Ghost</button>
		<table><tr><th>Order<th>Status<th>Action
		<tr><td>1041<td>Paid<td><button>Edit</button><tr><td>1042<td>Paid<td><button>Edit</button></table>
		<fieldset><legend>Sound</legend><label><input type=checkbox checked> Music</label>
		<label>Device <select><option>Speaker<option selected>Phones</select></label>
		<label>Name <input value="Ann"></label><button disabled>Apply</button></fieldset>
		<iframe title=Help srcdoc="<button>Apply</button>"></iframe><div id=host></div>
		<button style="margin-top: 900px">Say "hi"</button>
		<script>host.attachShadow({mode: 'closed'}).innerHTML = '<button>Deep</button>'</script>`)
	assert.Equal(t, `menu "Main": the Main menu
  link "Home" selected: the Home link
  link "Shop": the Shop link
text "Read the Terms first.": "Read the Terms first."
  link "Terms": the Terms link
table "": the table
  row "": 
    header "Order": the Order header
    header "Status": the Status header
    header "Action": the Action header
  row "": the "1041" row
    cell "1041": "1041"
    cell "Paid": the Status cell in the row of "1041"
    button "Edit": the Edit button in the row of "1041"
  row "": the "1042" row
    cell "1042": "1042"
    cell "Paid": the Status cell in the row of "1042"
    button "Edit": the Edit button in the row of "1042"
panel "Sound": the Sound panel
  text "Sound": "Sound"
  checkbox "Music" checked: the Music checkbox
  dropdown "Device" = "Phones"["Speaker" "Phones"]: the Device dropdown
  field "Name" = "Ann"[]: the Name field
  button "Apply" disabled: the Apply button in the Sound panel
frame "Help": the Help frame
  button "Apply": the Apply button in the Help frame
button "Deep": the Deep button
button "Say \"hi\"" offscreen: the 「Say "hi"」 button
`, outlineOf(see(t, page)))
	assert.Zero(t, eval[int](t, page, "scrollY"))
}

func TestSeeJoinsWhatIsDrawnToTheDOM(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	const trash = `<svg width=22 height=22 viewBox="7 6 22 24" fill=none stroke=black stroke-width=1.6><path d="M9 11h18M15 11V8h6v3M11 11l1 17h12l1-17M16 15v9M20 15v9"/></svg>`
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, browsertest.Canvas(`[{label: 'Review', x: 100, y: 300}, {label: 'Export', x: 500, y: 300}]`,
		`<p style="position: fixed; left: 300px; top: 500px"><button onclick="clicked.push('own')">Export</button>
		<button style="margin-left: 60px; padding: 8px" onclick="clicked.push('trash')">`+trash+`</button>`))
	elements := see(t, page)
	var told []string
	for _, e := range elements {
		told = append(told, fmt.Sprint(e.Label, " ", e.Drawn, " ", e.Depth))
		if e.Label != "" {
			require.NoError(t, page.Find(e.Description).Click(t.Context()), outlineOf(elements))
		}
	}
	assert.Equal(t, []string{" false 0", "Review true 1", "Export true 1", "Export false 0", "trash false 0"}, told)
	assert.Equal(t, []string{"Review", "Export", "own", "trash"}, clicked(t, page))
}

func TestSeeMarksWhatADialogCovers(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<button>Delete</button>
		<dialog id=d><h2>Sure?</h2><button>Delete</button></dialog><script>d.showModal()</script>`)
	lines := outlineOf(see(t, page))
	assert.Contains(t, lines, `button "Delete" covered:`)
	assert.Contains(t, lines, "dialog \"Sure?\": the \"Sure?\" dialog\n")
	assert.Contains(t, lines, "  button \"Delete\": the Delete button\n")
}

func TestSeeTakesNoAppForABackdrop(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{Rungs: []string{"semantic"}}, `<canvas style="position: fixed; inset: 0; width: 100vw; height: 100vh"></canvas>
		<footer style="position: absolute; inset: 0; pointer-events: none"><button style="pointer-events: auto">Undo</button>
		<button style="pointer-events: auto; position: absolute; top: 99px">Redo</button>
		<p style="pointer-events: auto; position: absolute; top: 70px; width: 300px; height: 99px; background: white">A menu</footer>
		<div role=dialog aria-modal=true style="position: absolute; right: 0">Colours</div>`)
	lines := outlineOf(see(t, page))
	assert.Contains(t, lines, `button "Undo":`)
	assert.Contains(t, lines, `footer "":`)
	assert.Contains(t, lines, `button "Redo" covered:`)
}

func TestSeeTellsNoSecret(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{Mask: []string{".card", "0,400,600,100"}}, `<label>Password <input type=password value=hush1></label>
		<label>Card <input class=card value=hush2></label><select class=card aria-label=Account><option>hush3</select>
		<table><tr><td class=card>hush4<td>Ann<td><button>Pay</button><tr><td>open<td>Bob<td><button>Pay</button></table>
		<p>Your key is <b class=card>hush5</b></p><p style="position: absolute; top: 420px">hush6</p>`)
	lines := outlineOf(see(t, page))
	assert.NotContains(t, lines, "hush")
	assert.Contains(t, lines, `the Pay button in the row of "Ann"`)
	assert.Contains(t, lines, `field "Password": the Password field`)
}

func TestSeeKeepsWhatIsInViewOfALargePage(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	var log bytes.Buffer
	page := openHTML(t, browsertest.Browser(t), descry.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))},
		`<script>for (let i = 1; i <= 1200; i++) document.write('<p>Line ' + i + '</p>'); onload = () => scrollTo(0, 1e6)</script>`)
	elements, err := page.See(t.Context())
	require.NoError(t, err)
	assert.Len(t, elements, 1000)
	assert.Equal(t, `"Line 1200"`, elements[len(elements)-1].Description)
	assert.Contains(t, log.String(), "200 more elements are not listed")
}

func TestSeeOnAScreenshot(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	img, err := imagefile.Load("testdata/screens/twins/screens/adminlte-modal@1.png")
	require.NoError(t, err)
	elements, err := newClient(t, descry.Options{}).Screen(img, descry.Viewport{}).See(t.Context())
	require.NoError(t, err)
	assert.Contains(t, outlineOf(elements), "  button \"Save changes\" drawn: the Save changes button\n")
	assert.False(t, slices.ContainsFunc(elements, func(e descry.Element) bool { return e.Covered && e.Description != "" }))

	_, err = newClient(t, descry.Options{Rungs: []string{"model"}}).Screen(img, descry.Viewport{}).See(t.Context())
	assert.ErrorContains(t, err, "the text rung is off", "an empty list would say that nothing is there")
	_, err = newClient(t, descry.Options{}).Screen(image.NewRGBA(image.Rectangle{}), descry.Viewport{}).See(t.Context())
	assert.Error(t, err)
	_, err = (*descry.Screen)(nil).See(t.Context())
	assert.Error(t, err)
	_, err = (*descry.Page)(nil).See(t.Context())
	assert.Error(t, err)
}

func TestSeeCountsOnlyWhatScrollsTogether(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<button style="position: fixed; top: 300px; left: 600px">Top</button>
		<div style="margin: 500px 0 2000px"><button>Top</button></div>
		<p>Failed <span style="display: inline-block"><div>twice</div></span></p>`)
	var told []string
	for _, e := range see(t, page) {
		told = append(told, e.Label)
		assert.NotRegexp(t, "first|second|last", e.Description)
	}
	assert.Equal(t, []string{"Top", "Top", "Failed", "twice"}, told)
}
