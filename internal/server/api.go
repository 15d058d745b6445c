package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"net/http"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/annotate"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/harness"
	"github.com/descry/descry/internal/loopback"
)

// request is the body of /v1/locate and /v1/check. Its fields are described in openapi.yaml.
type request struct {
	Description string          `json:"description"`
	Screenshot  []byte          `json:"screenshot"`
	Previous    []byte          `json:"previous"`
	Viewport    coords.Viewport `json:"viewport"`
	URL         string          `json:"url"`
	Masks       []coords.Box    `json:"masks"`
	Pointer     *coords.Point   `json:"pointer"`
	Picture     bool            `json:"picture"`

	Action    string     `json:"action"`
	Selector  string     `json:"selector"`
	Site      event.Site `json:"site"`
	Test      string     `json:"test"`
	Interim   bool       `json:"interim"`
	SkipModel bool       `json:"skip_model"`

	Proof []byte `json:"proof"`
}

type response struct {
	engine.Result
	Proof   []byte `json:"proof,omitempty"`
	Picture []byte `json:"picture,omitempty"`
}

func (s *server) setup(w http.ResponseWriter, _ *http.Request) {
	cfg := s.client.Config()
	loopback.Send(w, http.StatusOK, map[string]any{
		"script":     harness.Script(),
		"masks":      append([]string{}, cfg.MaskSelectors...),
		"heal":       cfg.Heal,
		"timeout_ms": cfg.Timeout.Milliseconds(),
	})
}

func (s *server) locate(ctx context.Context, req *request) (res response, err error) {
	start := time.Now()
	screen, release, err := s.screen(ctx, req)
	if err != nil {
		return res, err
	}
	defer release()
	var match fallback.Match
	found, err := screen.Locate(engine.WithTest(engine.WithSite(ctx, req.Site), req.Test), engine.Target{Description: req.Description})
	if err == nil {
		match = found.Match
	}
	if res.Result = engine.NewResult(req.Description, match, err, time.Since(start)); res.Outcome == fallback.Failed {
		return res, err
	} else if err == nil {
		if res.Proof, err = found.Proof.MarshalJSON(); err != nil {
			return res, err
		}
	}
	return illustrate(res, req, screen, match)
}

func (s *server) check(ctx context.Context, req *request) (res response, err error) {
	start := time.Now()
	var proof fingerprint.Proof
	if err := proof.UnmarshalJSON(req.Proof); err != nil {
		return res, fmt.Errorf(`%w: "proof" is not one that /v1/locate gave: %w`, engine.ErrInput, err)
	}
	screen, release, err := s.screen(ctx, req)
	if err != nil {
		return res, err
	}
	defer release()
	match, err := screen.Prove(&proof)
	if miss, ok := errors.AsType[*fingerprint.Miss](err); ok {
		err = &fallback.Error{Description: req.Description, Outcome: fallback.Unsure,
			Verdicts: []fallback.Verdict{{Rung: fallback.Cache, Reason: "it was found, but the screen changed before input: " + miss.Reason}}}
	} else if err != nil {
		return res, err
	}
	res.Result = engine.NewResult(req.Description, match, err, time.Since(start))
	return illustrate(res, req, screen, match)
}

// illustrate adds the annotated, masked picture if it was asked for.
func illustrate(res response, req *request, screen *engine.Screen, match fallback.Match) (response, error) {
	frame, err := screen.Frame()
	if req.Picture && err == nil {
		mark := annotate.Mark{Caption: string(res.Outcome), Candidates: res.Candidates}
		if res.Outcome == fallback.Found {
			mark.Match = &match
		}
		res.Picture, err = annotate.PNG(frame, mark)
	}
	return res, err
}

// screen decodes the request's screenshot once there is room for its pixels.
func (s *server) screen(ctx context.Context, req *request) (_ *engine.Screen, release func(), err error) {
	const most = 2000 // bytes of a text that is only logged
	if len(req.Action)+len(req.Selector)+len(req.Site.File) > 3*most || len(req.Masks) > most {
		return nil, nil, fmt.Errorf("%w: action, selector and site are over %d bytes, or there are over %d masks", engine.ErrInput, 3*most, most)
	}
	if slices.ContainsFunc(req.Masks, func(b coords.Box) bool { return b.W <= 0 || b.H <= 0 }) {
		return nil, nil, fmt.Errorf("%w: a mask needs a w and an h above 0", engine.ErrInput)
	}
	var weight int64
	for _, data := range [...][]byte{req.Screenshot, req.Previous} {
		header, _, _ := image.DecodeConfig(bytes.NewReader(data)) // decoding reports what is wrong
		weight = min(weight+int64(header.Width)*int64(header.Height), maxPixels)
	}
	if err := s.pixels.Acquire(ctx, weight); err != nil {
		return nil, nil, err
	}
	release = func() { s.pixels.Release(weight) }
	about := engine.Context{Address: req.URL, Masks: req.Masks, Pointer: req.Pointer, Action: req.Action, Broken: req.Selector, Interim: req.Interim, SkipModel: req.SkipModel}
	now, moving, err := harness.Decode(req.Screenshot, req.Previous)
	if err != nil {
		release()
		return nil, nil, err
	}
	about.Moving = moving
	return s.client.Screen(now, req.Viewport, about), release, nil
}
