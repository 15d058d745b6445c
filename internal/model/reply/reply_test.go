package reply

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const clean = `{"list":[{"label":"OK","box":[1,0.5],"sure":true}]}`

var untidy = []string{
	clean,
	"\ufeff```json\n" + clean + "\n```",
	"<think>Is it {\"list\":[]}? No.</think>\n" + clean,
	"Is it {\"list\":[]}?</think>" + clean,
	"Step [1]: I looked at {the page}. It's " + clean + ", see [2].",
	"<|begin_of_box|>" + clean + "<|end_of_box|>",
	clean + "\nThat is: " + clean,
	clean + "}",
	`{"list":[{"label":"OK","box":[1,0.5,],"sure":true,},],}`,
	`{'list':[{'label':'OK','box':(1, .5),'sure':True}]}`,
	"{list:[{label:\"OK\", // the button\n box:[1 0.50], sure:true}]}",
	`{"list":[{"label":"OK","box":[1,0.5},"sure":true}]}`,
	`{"list":[{"label":"OK","box":[1,0.5]],"sure":true}]}`,
	`{"list":[{"label":"OK","sure":true,"box":[1,0.5}]}`,
	`{"list":[{"label":"OK","box":[1,0.5],"sure":true}}`,
}

func TestUntidyRepliesReadAsCleanOnes(t *testing.T) {
	for _, text := range untidy {
		var got json.RawMessage
		if assert.NoError(t, JSON(text, &got), text) {
			assert.JSONEq(t, clean, string(got), text)
		}
	}
}

func TestStringsKeepTheirText(t *testing.T) {
	for text, want := range map[string]string{
		`{"label":"the "Save" button","n":1}`:  `the "Save" button`,
		`{"label":""Yes", "No" row","n":1}`:    `"Yes", "No" row`,
		`{'label':'it's \'on\'','n':1}`:        `it's 'on'`,
		`{"label":"C:\dir \u4fdd\n",}`:         "C:\\dir 保\n",
		`{"label":"a </think> [b] {c} // d"}`:  "a </think> [b] {c} // d",
		`{"label":"x\"],\"label\":\"y","n":1}`: `x"],"label":"y`,
	} {
		var got struct{ Label string }
		require.NoError(t, JSON(text, &got), text)
		assert.Equal(t, want, got.Label)
	}
}

func TestACutOffReplyIsNeverCompleted(t *testing.T) {
	for end := range len(clean) {
		assert.Error(t, JSON("```json\n"+clean[:end], new(any)), clean[:end])
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		" ":                             "empty",
		"I cannot help with that.":      "no JSON",
		"<think>" + clean:               "cut off",
		`{"n":1} or {"n":2}`:            "more than one",
		`{"n":oops,"inner":{"n":2}}`:    "malformed",
		`{"n":"two"}`:                   "wrong shape",
		strings.Repeat(`{"n":`, 1000):   "too deeply",
		strings.Repeat("[", MaxBytes):   "cut off",
		strings.Repeat(" ", MaxBytes+1): "1 MiB",
	} {
		assert.ErrorContains(t, JSON(text, new(struct{ N int })), want, "%.40s", text)
	}
	assert.Error(t, JSON(clean, nil))
}

func FuzzJSON(f *testing.F) {
	for _, text := range untidy {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want any
		err := JSON(text, &got)
		if json.Unmarshal([]byte(text), &want) != nil || strings.Count(text, "[")+strings.Count(text, "{") > maxDepth {
			return
		}
		switch want.(type) {
		case []any, map[string]any: // strict JSON means what it always means
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	})
}
