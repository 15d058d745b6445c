package descry_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

func TestRefusalsOfferWhatResolves(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	b := browsertest.Browser(t)
	for name, opts := range map[string]descry.Options{"DOM": {Rungs: []string{"semantic"}}, "pixels": pixelsOnly()} {
		t.Run(name, func(t *testing.T) {
			ctx := t.Context()
			page := openHTML(t, b, opts, parityStyle+logClicks+parityOrders+`<section><h3>Profile</h3><p><button id=as>Save As</button></section>`)
			follow := func(description string) string {
				var e *descry.Error
				require.ErrorAs(t, page.Find(description).Click(ctx, briefly), &e)
				for _, offer := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(e.Hint, -1) {
					require.NoError(t, page.Find(offer[1]).Click(ctx), e.Hint)
				}
				return e.Hint
			}
			assert.Contains(t, follow("the Edit button"), `"Edit" in the row of "Order 1042"`)
			assert.NotContains(t, follow(`"Save"`), "in quotes")
			assert.Equal(t, []string{"e104", "e1042", "e1043", "as"}, clicked(t, page))
		})
	}
}

func TestWaitGoneOnceItHasGone(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<ul><li>walk the cat</ul>
		<div id=all><div class=spinner role=progressbar style="width: 30px; height: 30px; background: #ccc"></div><p>walk the dog</p><button>Edit</button><button>Edit</button></div>`)
	descriptions := []string{"the spinner", "the progress bar", "walk the dog", "the Edit buttons"}
	for _, description := range descriptions {
		assert.Error(t, page.Find(description).WaitGone(t.Context(), briefly), description)
	}
	eval[any](t, page, "all.remove()")
	for _, description := range descriptions {
		assert.NoError(t, page.Find(description).WaitGone(t.Context(), briefly), description)
	}
}
