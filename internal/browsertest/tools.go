package browsertest

import (
	"os"
	"os/exec"
	"testing"
)

// NeedOCR skips the test if Tesseract is not installed, or fails it if CI is set.
func NeedOCR(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("tesseract"); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("Tesseract is not installed; make test installs it")
	}
}

// Canvas returns a page that draws things, a JavaScript array of
// {label, x, y, w, h, fill, ink, id}, on a canvas. The page lists the id or
// label of each that was clicked in `clicked`, and "nothing" for a miss. After
// changing `things`, call draw(). More is added to the page as HTML.
func Canvas(things, more string) string {
	return `<!doctype html><meta charset=utf-8><body style="margin: 0">
<canvas width=2400 height=1400 style="display: block; width: 1200px; height: 700px"></canvas>
<script>
var things = ` + things + `, clicked = [], canvas = document.querySelector('canvas'), pen = canvas.getContext('2d');
pen.scale(2, 2);
function draw() {
	pen.fillStyle = '#fff';
	pen.fillRect(0, 0, 1200, 700);
	for (const {label = '', x, y, w = 120, h = 40, fill = '#dde3ec', ink = '#111'} of things) {
		pen.fillStyle = fill;
		pen.fillRect(x, y, w, h);
		Object.assign(pen, {fillStyle: ink, font: '16px Arial', textAlign: 'center', textBaseline: 'middle'}).fillText(label, x + w / 2, y + h / 2);
	}
}
canvas.addEventListener('click', (e) => {
	const r = canvas.getBoundingClientRect(), px = (e.clientX - r.x) * 1200 / r.width, py = (e.clientY - r.y) * 700 / r.height;
	const thing = things.findLast(({x, y, w = 120, h = 40}) => px >= x && px <= x + w && py >= y && py <= y + h);
	clicked.push(thing?.id ?? thing?.label ?? 'nothing');
});
draw();
</script>` + more
}
