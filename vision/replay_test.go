package vision

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/descry/descry/internal/imagefile"
)

// echo replies with the prompt.
type echo struct{}

func (echo) Complete(_ context.Context, req Request) (Reply, error) {
	return Reply{Text: req.Prompt, Usage: Usage{Calls: 1}}, nil
}

var (
	blue, green = color.RGBA{37, 99, 235, 255}, color.RGBA{22, 130, 74, 255}
	paleBlue    = color.RGBA{57, 119, 245, 255}
)

// form draws two buttons with 13 px labels, which are shifted by 64ths of a pixel.
func form(t *testing.T, fill color.Color, shift fixed.Int26_6, labels ...string) image.Image {
	ttf, err := opentype.Parse(goregular.TTF)
	require.NoError(t, err)
	face, err := opentype.NewFace(ttf, &opentype.FaceOptions{Size: 13, DPI: 72})
	require.NoError(t, err)
	img := image.NewRGBA(image.Rect(0, 0, 322, 201))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for i, label := range labels {
		box := image.Rect(21, 51, 131, 83).Add(image.Pt(150*i, 0))
		draw.Draw(img, box, image.NewUniform(fill), image.Point{}, draw.Src)
		dot := fixed.P(box.Min.X+12, box.Min.Y+21).Add(fixed.Point26_6{X: shift})
		(&font.Drawer{Dst: img, Src: image.White, Face: face, Dot: dot}).DrawString(label)
	}
	return img
}

func compressed(t *testing.T, img image.Image, quality int) image.Image {
	var buf bytes.Buffer
	require.NoError(t, jpeg.Encode(&buf, img, &jpeg.Options{Quality: quality}))
	out, err := imagefile.Decode(&buf)
	require.NoError(t, err)
	return out
}

func about(img image.Image, prompt string) Request {
	return Request{Subject: "save", Purpose: "locate", Prompt: prompt, Images: []image.Image{img}}
}

func record(t *testing.T, dir string, req Request) {
	_, err := Record(echo{}, dir, "echo").Complete(t.Context(), req)
	require.NoError(t, err)
}

func TestReplayGoesByWhatTheScreenShows(t *testing.T) {
	dir, base := t.TempDir(), form(t, blue, 0, "Save", "Order 1042")
	record(t, dir, about(base, "first wording"))

	for name, img := range map[string]image.Image{
		"same": base, "JPEG 90": compressed(t, base, 90), "JPEG 60": compressed(t, base, 60),
		"anti-aliasing": form(t, blue, 16, "Save", "Order 1042"),
	} {
		rep, err := Replay(dir).Complete(t.Context(), about(img, "second wording"))
		assert.NoError(t, err, name)
		assert.Equal(t, "first wording", rep.Text, name)
	}
	for name, img := range map[string]image.Image{
		"swapped":      form(t, blue, 0, "Order 1042", "Save"),
		"relabelled":   form(t, blue, 0, "Sane", "Order 1042"),
		"one digit":    form(t, blue, 0, "Save", "Order 1047"),
		"removed":      form(t, blue, 0, "Save"),
		"recoloured":   form(t, green, 0, "Save", "Order 1042"),
		"paler":        form(t, paleBlue, 0, "Save", "Order 1042"),
		"another size": image.NewGray(image.Rect(0, 0, 10, 10)),
	} {
		_, err := Replay(dir).Complete(t.Context(), about(img, ""))
		assert.ErrorIs(t, err, ErrReplayMiss, name)
		assert.ErrorContains(t, err, "the screen differs", name)
	}
}

func TestReplayTellsSimilarCharactersApart(t *testing.T) {
	for _, before := range []string{"S", "Sa", "Ord"} { // each puts the character elsewhere in its cells
		for _, pair := range []string{"vn", "nu", "ce", "ao", "38", "68", "56", "08", "89", "17"} {
			dir := t.TempDir()
			record(t, dir, about(form(t, blue, 0, before+pair[:1]), ""))
			_, err := Replay(dir).Complete(t.Context(), about(form(t, blue, 0, before+pair[1:]), ""))
			assert.ErrorIs(t, err, ErrReplayMiss, before+pair)
		}
	}
}

func TestReplayTakesTheNearestScreenAndTheLatestReply(t *testing.T) {
	dir := t.TempDir()
	screens := map[string]image.Image{"a": form(t, blue, 0, "Save"), "b": form(t, blue, 16, "Save")}
	for name, img := range screens {
		record(t, dir, about(img, "old"))
		record(t, dir, about(img, name))
	}
	for name, img := range screens {
		rep, err := Replay(dir).Complete(t.Context(), about(img, ""))
		require.NoError(t, err)
		assert.Equal(t, name, rep.Text)
	}
}

func TestAMissSaysWhatToDo(t *testing.T) {
	dir := t.TempDir()
	text := Request{Subject: "save", Purpose: "outline", Prompt: "1. Save"}
	miss := func(dir string, req Request, want string) {
		t.Helper()
		_, err := Replay(dir).Complete(t.Context(), req)
		require.ErrorIs(t, err, ErrReplayMiss)
		assert.Regexp(t, `"save".*`+want+".*DESCRY_RECORD=1", err.Error())
	}
	miss(filepath.Join(dir, "none"), text, "does not exist")

	record(t, dir, text)
	_, err := Replay(dir).Complete(t.Context(), text)
	require.NoError(t, err)
	miss(dir, Request{Subject: "save", Purpose: "outline", Prompt: "1. Delete"}, "never recorded")

	files, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	for content, want := range map[string]string{"{": "damaged", `{"version":99}`: "newer"} {
		require.NoError(t, os.WriteFile(files[0], []byte(content), 0o644))
		miss(dir, text, want)
	}
}

// The sample is in format 1. Never record it again: users have files like it.
func TestTheSampleRecordingStillReplays(t *testing.T) {
	img, err := imagefile.Load("testdata/form.png")
	require.NoError(t, err)
	req := about(compressed(t, img, 90), "any wording")
	req.Subject = "the Save button"
	rep, err := Replay("testdata/recordings").Complete(t.Context(), req)
	require.NoError(t, err)
	assert.Contains(t, rep.Text, `"candidates"`)
	assert.Equal(t, "unit", rep.Dialect)
	assert.Equal(t, image.Pt(320, 200), rep.ImageSize)
}
