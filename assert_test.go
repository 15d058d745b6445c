package descry_test

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

const shop = `<!doctype html><meta charset=utf-8>
<style>body{font:15px Arial;margin:24px} table{border-collapse:collapse;margin:16px 0} td,th{border-bottom:1px solid #ccc;padding:9px 28px 9px 10px;text-align:left}
button{font:inherit;padding:5px 14px;margin-right:8px} label{margin-right:40px}</style>
<h2>Orders</h2>
<table>
<tr><th><th>Name<th>Total<th>Status<th>Action
<tr><td><input type=checkbox checked><td>Maria Lopez<td>1,204.50<td>Paid<td><a href=#>Edit</a>
<tr><td><input type=checkbox><td>Tom Baker<td>-38.25<td><td><a href=#>Edit</a>
<tr><td><input type=checkbox><td>Grace Chen<td>0.50<td>Pending<td><a href=#>Edit</a>
</table>
<p style="margin-top:48px">Score: 1250</p><p>High score: 9000</p>
<p><label><input type=checkbox checked> Music</label><label><input type=checkbox> Hints</label></p>
<p><button>Export</button><button disabled>Archive</button><button>Refresh</button></p>`

// TestAssertions asks the same of a page's DOM and, with each engine, of its picture.
func TestAssertions(t *testing.T) {
	page := openHTML(t, browsertest.Browser(t), descry.Options{Rungs: []string{"semantic"}}, shop)
	t.Run("dom", func(t *testing.T) { assertShop(t, page.Find) })
	shot, err := png.Decode(bytes.NewReader(page.Rod().MustScreenshot()))
	require.NoError(t, err)
	browsertest.EachEngine(t, func(t *testing.T, engine string) {
		browsertest.Slow(t)
		screen := newClient(t, descry.Options{OCR: engine}).Screen(shot, descry.Viewport{})
		assertShop(t, screen.Find)
		assert.ErrorContains(t, screen.Find("the Score value").WaitText(t.Context(), "1250"), "on a saved screen")
	})
}

func assertShop(t *testing.T, find func(string) descry.Locator) {
	ctx := t.Context()
	for description, want := range map[string]int{
		"the Edit links": 3, "all rows": 3, "the rows of the orders table": 3, "Edit in the row of Tom Baker": 1, "the Delete links": 0,
		"the checkboxes": 5, "the checked checkboxes": 2, "the second Edit link": 1, `"Paid"`: 1,
	} {
		n, err := find(description).Count(ctx)
		assert.NoError(t, err)
		assert.Equal(t, want, n, description)
	}
	_, err := find("the Edit links in the Invoices table").Count(ctx, briefly)
	assert.ErrorIs(t, err, descry.ErrUnsure, "a scope that is not there is not empty")
	_, err = find("the orders").Count(ctx)
	assert.ErrorContains(t, err, "no kind of thing")

	links, err := find("the Edit links").All(ctx)
	if assert.NoError(t, err) && assert.Len(t, links, 3) {
		assert.IsIncreasing(t, []float64{links[0].Point.Y, links[1].Point.Y, links[2].Point.Y})
	}
	for description, want := range map[string]string{
		"the Name in the first row": "Maria Lopez", "the Total in the last row": "0.50", "the Total of Tom Baker": "-38.25", "the Score value": "1250",
	} {
		text, err := find(description).Text(ctx)
		assert.NoError(t, err)
		assert.Equal(t, want, text, description)
	}
	for description, want := range map[string]bool{"the Music checkbox": true, "the Hints checkbox": false} {
		on, err := find(description).IsChecked(ctx)
		assert.NoError(t, err)
		assert.Equal(t, want, on, description)
	}
	_, err = find("the Export button").IsChecked(ctx)
	assert.ErrorIs(t, err, descry.ErrUnsure)
	for description, want := range map[string]bool{"the Export button": true, "the Archive button": false, "the Hints checkbox": true} {
		on, err := find(description).IsEnabled(ctx)
		assert.NoError(t, err)
		assert.Equal(t, want, on, description)
	}
	rows, err := find("the orders table").Table(ctx)
	assert.NoError(t, err)
	assert.Equal(t, [][]string{
		{"Name", "Total", "Status", "Action"},
		{"Maria Lopez", "1,204.50", "Paid", "Edit"}, {"Tom Baker", "-38.25", "", "Edit"}, {"Grace Chen", "0.50", "Pending", "Edit"},
	}, rows)
}

func TestWaitTextAndCount(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	ctx := t.Context()
	page := openHTML(t, browsertest.Browser(t), descry.Options{Mask: []string{"#pin"}}, browsertest.Canvas(
		`[{label: 'Score: 10', x: 40, y: 40, fill: '#fff'}, {label: 'Collect', x: 40, y: 140}]`,
		`<p><button>Collect</button> <label>Code <input id=pin value=4821></label></p>`))

	err := page.Find("the Score value").WaitText(ctx, "25", briefly)
	assert.Contains(t, refused(t, err, descry.ErrBlocked).Error(), `it reads "10", not "25"`)
	err = page.Find("the Collect buttons").WaitCount(ctx, 3, briefly)
	assert.Contains(t, refused(t, err, descry.ErrBlocked).Error(), "the count is 2, not 3", "one is an element, and one is drawn")
	err = page.Find("the Code field").WaitText(ctx, "1111", briefly)
	assert.NotContains(t, refused(t, err, descry.ErrBlocked).Error(), "4821")

	page.Rod().MustEval(`() => setTimeout(() => { things[0].label = 'Score: 25'; things.push({label: 'Collect', x: 300, y: 140}); draw(); }, 300)`)
	require.NoError(t, page.Find("the Score value").WaitText(ctx, " 25 "))
	require.NoError(t, page.Find("the Collect buttons").WaitCount(ctx, 3))
	require.NoError(t, page.Find("anything").Selector("button").WaitCount(ctx, 1))
	assert.ErrorContains(t, page.Find("the Collect buttons").WaitCount(ctx, -1), "cannot be -1")
}

func TestTablesOfTheDOM(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	b := browsertest.Browser(t)
	for name, c := range map[string]struct {
		html string
		want [][]string
	}{
		"spans": {`<table><tr><th rowspan=2>Team<th colspan=2>Goals<tr><th>For<th>Against<tr><td>Reds<td>3<td><input value=1><tr hidden><td>Blues<td>0<td>0</table>`,
			[][]string{{"Team", "Goals", ""}, {"", "For", "Against"}, {"Reds", "3", "1"}}},
		"a header of its own": {`<table><tr><th>A<th>B</table><table><tr><td>1<td>2</table>`, [][]string{{"A", "B"}, {"1", "2"}}},
		"a virtual grid": {`<div role=grid><div role=row><b role=columnheader>N</b></div><div style="position: relative; height: 60px; overflow: auto">
			<div role=row style="position: absolute; top: 30px"><i role=gridcell>2</i></div><div role=row style="position: absolute; top: 0"><i role=gridcell>1</i></div>
			<div role=row style="position: absolute; top: 90px"><i role=gridcell>4</i></div></div></div>`, [][]string{{"N"}, {"1"}, {"2"}}},
	} {
		page := openHTML(t, b, descry.Options{}, "<section id=it>"+c.html+"</section>")
		rows, err := page.Find("the results").Selector("#it").Table(t.Context())
		assert.NoError(t, err, name)
		assert.Equal(t, c.want, rows, name)
	}
}

// TestHardText finds labels that take PP-OCR, and underlined ones with either engine.
func TestHardText(t *testing.T) {
	browsertest.Slow(t)
	page := browsertest.HTML(t, browsertest.Browser(t), `<!doctype html><meta charset=utf-8><canvas width=900 height=500></canvas><script>
		const pen = document.querySelector('canvas').getContext('2d'), labels = {};
		let seed = 7;
		const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
		for (let i = 0; i < 4000; i++) {
			pen.fillStyle = 'hsl(' + (80 + 140 * random()) + ' 50% ' + (15 + 30 * random()) + '%)';
			pen.fillRect(500 + 380 * random(), 250 + 200 * random(), 4 + 14 * random(), 4 + 14 * random());
		}
		function write(text, x, y, degrees = 0, ink = '#222', font = '16px Arial') {
			Object.assign(pen, {font, fillStyle: ink, textAlign: 'center', textBaseline: 'middle'}).setTransform(new DOMMatrix().translate(x, y).rotate(degrees));
			pen.fillText(text, 0, 0);
			labels[text] = {x, y};
		}
		write('Revenue', 40, 200, -90); write('Quantity', 440, 200, 90); write('September', 150, 400, -45); write('Explore the forest', 690, 350, 0, '#fff', '20px Arial');
		write('ダウンロード', 200, 60, 0, '#222', '16px "Noto Sans CJK JP"'); write('Préférences', 400, 60); write('Größe ändern', 600, 60);
		write('Privacy policy', 250, 200, 0, '#00e', '14px Arial'); pen.fillRect(-43, 6, 86, 1);
		</script>`)
	labels := browsertest.Eval[map[string]descry.Point](t, page, "labels")
	browsertest.EachEngine(t, func(t *testing.T, engine string) {
		page := newClient(t, descry.Options{OCR: engine}).Page(page)
		for label, want := range labels {
			m, err := page.Find(`"`+label+`"`).Locate(t.Context(), briefly)
			if engine == "ppocr" || label == "Privacy policy" {
				assert.NoError(t, err)
			}
			if err == nil {
				const margin = 8 // the page's
				assert.InDelta(t, want.X+margin, m.Point.X, 8, label)
				assert.InDelta(t, want.Y+margin, m.Point.Y, 8, label)
			}
		}
	})
}
