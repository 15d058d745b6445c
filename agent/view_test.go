package agent_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/vision"
)

func TestTheModelIsToldWhatIsShown(t *testing.T) {
	t.Parallel()
	site := browsertest.Serve(t, map[string]string{"/": `<button hidden>Ghost</button>
		<table><tr><th>Order<th>Total<tr><td>1042<span hidden>draft</span><td>89.50 <button>Edit</button></table>
		<label>City <input value=Lisbon></label><label>Size <select><option>S<option>L</select></label>`})
	dir, model := t.TempDir(), says(done)
	_, err := agent.Run(t.Context(), open(t, browsertest.Browser(t), site.URL, descry.Options{Dir: dir, Vision: model}), "look around")
	require.NoError(t, err)
	assert.Equal(t, `Page: "/"
table
  row
    5 header "Order"
    6 header "Total"
  row
    7 cell "1042"
    8 cell "89.50"
      2 button "Edit"
3 textbox "City" = "Lisbon"
4 combobox "Size" = "S" of ["S" "L"]
Goal: look around
What is step 1?`, model.asked[0].Prompt)

	logs, err := filepath.Glob(filepath.Join(dir, "runs", "*.jsonl"))
	require.NoError(t, err)
	log, err := os.ReadFile(logs[0])
	require.NoError(t, err)
	assert.Contains(t, string(log), "City")
	assert.NotContains(t, string(log), "Lisbon", "the log holds no field's value")
}

func TestADrawnIconHasANumber(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	html, err := os.ReadFile("../canvasdemo/pages/flowchart.html")
	require.NoError(t, err)
	wanted := []string{"zoom in icon", "trash icon"}
	model := &scripted{decide: func(_ context.Context, prompt string) string {
		number := regexp.MustCompile(`(\d+) ` + wanted[0]).FindStringSubmatch(prompt)[1]
		wanted = wanted[1:]
		return do("click", number, "")
	}}
	site := browsertest.Serve(t, map[string]string{"/": string(html)})
	page := open(t, browsertest.Browser(t), site.URL, descry.Options{Vision: model, Rungs: []string{"semantic", "text"}})
	result, err := agent.Run(t.Context(), page, "zoom, then tidy up")
	require.ErrorIs(t, err, agent.ErrRefused)
	assert.Equal(t, "the zoom in icon", result.Steps[0].Target)
	assert.Equal(t, "zoomed", state(t, page, "state()"))
}

// The prompts are those that the first release sent, which its recordings are filed under.
func TestRecordingsOfTheFirstReleaseStillPlay(t *testing.T) {
	t.Parallel()
	const page = "Page: \"/\"\nHeadings and messages: [\"Shop\"]\nControls:\n1 button \"Ghost\" in \"Shop\" hidden\n2 button \"Help\" in \"Shop\"\nGoal: get help\n"
	replies := t.TempDir()
	recorder := vision.Record(says(do("click", "2", ""), done), replies, "scripted")
	for purpose, prompt := range [...]string{1: "What is step 1?", 2: "Step 1 was: click \"the button \\\"Help\\\"\" \"\": done\nWhat is step 2?"} {
		if prompt != "" {
			_, err := recorder.Complete(t.Context(), vision.Request{Subject: "get help", Purpose: fmt.Sprint("decide-", purpose), Prompt: page + prompt})
			require.NoError(t, err)
		}
	}
	site := browsertest.Serve(t, map[string]string{"/": `<div><h1>Shop</h1><button hidden>Ghost</button><button onclick="helped = true">Help</button></div>`})
	tab := open(t, browsertest.Browser(t), site.URL, descry.Options{Replay: replies})
	_, err := agent.Run(t.Context(), tab, "get help")
	require.NoError(t, err)
	assert.Equal(t, "true", state(t, tab, "helped"))
}

func TestAFormattedSecretStaysHidden(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	site := browsertest.Serve(t, map[string]string{"/": `<p id=echo></p>
		<label>Card <input oninput="echo.textContent = value = value.replace(/\D/g, '').replace(/\d{4}(?=\d)/g, '$& ')"></label>`})
	model := says(do("fill", "the Card field", "{{card}}"), done)
	page := open(t, browsertest.Browser(t), site.URL, descry.Options{Vision: model})
	_, err := agent.Run(t.Context(), page, "enter {{card}}", agent.Secret("card", "4111222233334444"))
	require.NoError(t, err)
	assert.Equal(t, "4111 2222 3333 4444", state(t, page, "echo.textContent"))
	assert.Contains(t, model.asked[1].Prompt, `textbox "Card" filled`)
	assert.NotContains(t, model.asked[1].Prompt, "2222")
}
