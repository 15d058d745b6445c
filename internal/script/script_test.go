package script

import (
	"go/format"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/engine"
)

func TestTextStaysInItsLiteral(t *testing.T) {
	const text = "a'b\"c`d\\${e}\n\u2028\x00%s 名"
	test := Test{Address: "http://localhost", Viewport: coords.Viewport{Width: 800, Height: 600}, DPR: 2, Steps: []Step{
		{Verb: Fill, Target: engine.Target{Description: text}, Text: text},
	}}
	source := goTest(test)
	formatted, err := format.Source([]byte(source))
	require.NoError(t, err)
	assert.Equal(t, string(formatted), source)
	assert.Contains(t, source, ".Fill(ctx, "+strconv.Quote(text)+")")
	assert.Contains(t, playwrightTest(test), ".fill('a\\'b\"c`d\\\\${e}\\n\\u{2028}\\u{0}%s 名');")
	assert.Contains(t, pytestTest(test), ".fill('a\\'b\"c`d\\\\${e}\\n\\U00002028\\U00000000%s 名')")
}

func TestDialogsAreAnsweredInOrder(t *testing.T) {
	click := Step{Verb: Click, Target: engine.Target{Description: "Go", Offset: coords.Point{X: -3}}}
	test := Test{Steps: []Step{click, click, {Verb: Dismiss}, {Verb: Answer, Variable: "TEST_PIN"}, {Verb: Checked, Target: click.Target}}}
	assert.Contains(t, playwrightTest(test), `  await descry.find('Go').offset(-3, 0).click();
  answers.push(false);
  answers.push(process.env.TEST_PIN!);
  await descry.find('Go').offset(-3, 0).click();
  await expect(descry.find('Go').offset(-3, 0)).not.toBeChecked();
`)
	assert.Contains(t, goTest(test), "Click(ctx))\n\t_, err = page.DismissDialog(ctx)\n\tmust(err)\n\t_, err = page.AnswerDialog(ctx, secret(\"TEST_PIN\"))")
}
