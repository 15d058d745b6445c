// Package event is the log of lookups that the summary and the report read.
package event

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/vision"
)

const version = 1

// Outcomes that only events have.
const (
	// Gone is a target that was waited for to go, and went.
	Gone fallback.Outcome = "gone"
	// Done is a step of a goal that succeeded.
	Done fallback.Outcome = "done"
)

// Event is one lookup, or one step of a goal. It never holds typed text or keys.
type Event struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Run     string    `json:"run,omitempty"`
	// Test names the test that made the lookup, if that is known.
	Test string `json:"test,omitempty"`

	Description string `json:"description"`
	Action      string `json:"action"`
	Selector    string `json:"selector,omitempty"`
	Site        Site   `json:"site,omitzero"`
	// Page is the path of the page's address, without its query.
	Page string `json:"page,omitempty"`

	// Goal is set on the steps of an agent, which are numbered from 1. Reason is
	// why it chose the step, and Review marks a run for a person to read.
	Goal   string `json:"goal,omitempty"`
	Step   int    `json:"step,omitempty"`
	Reason string `json:"reason,omitempty"`
	Review bool   `json:"review,omitempty"`

	Outcome fallback.Outcome `json:"outcome"`
	// Heals are the target's, and those of its scopes and destination.
	Heals []Heal `json:"heals,omitempty"`
	// Drifts are the selectors among those that match another element than they used to.
	Drifts []Drift `json:"drifts,omitempty"`
	// Message is the cause of a failure, or what to try after a refusal.
	Message string `json:"message,omitempty"`
	// OCR names the engine that reads the client's screenshots.
	OCR    string          `json:"ocr,omitempty"`
	Source fallback.Source `json:"source,omitempty"`
	Point  *coords.Point   `json:"point,omitempty"`
	Box    *coords.Box     `json:"box,omitempty"`
	// Verdicts hold each rung's time, candidates and reasons, the model's included.
	Verdicts []fallback.Verdict `json:"verdicts,omitempty"`
	Sent     []Call             `json:"sent,omitempty"`
	Usage    vision.Usage       `json:"usage,omitzero"`
	Elapsed  time.Duration      `json:"elapsed_ns"`
	Picture  *Picture           `json:"picture,omitempty"`
}

// Heal is a broken selector and what stood in for it.
type Heal struct {
	// ID names the heal, for "descry cache reject".
	ID          string `json:"id"`
	Description string `json:"description"`
	Old         string `json:"old"`
	// New is empty if the target was found in pixels and has no selector.
	New string `json:"new,omitempty"`
	// By is the rung that found the replacement.
	By fallback.Source `json:"by"`
	// Applied is false if the heal was only reported, in warn mode.
	Applied bool `json:"applied"`
}

// Drift is a selector whose match is not the element that last worked, and does not fit the description.
type Drift struct {
	Description string `json:"description"`
	Selector    string `json:"selector"`
	// Was and Now word the two elements.
	Was string `json:"was"`
	Now string `json:"now"`
	// Followed is set if the match was used all the same, as it is with healing off.
	Followed bool `json:"followed"`
}

func (d Drift) String() string {
	return fmt.Sprintf("%#q has drifted from %s to %s", d.Selector, d.Was, d.Now)
}

// Site is a line of the caller's code.
type Site struct {
	// File has forward slashes, and is relative if it is under the project's root.
	File string `json:"file"`
	Line int    `json:"line"`
}

func (s Site) String() string {
	if s.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

// Call is one request to a model. Long texts are cut short.
type Call struct {
	Purpose string `json:"purpose"`
	Prompt  string `json:"prompt"`
	// Images are sizes in pixels, such as "1280x800".
	Images []string     `json:"images,omitempty"`
	Reply  string       `json:"reply,omitempty"`
	Usage  vision.Usage `json:"usage,omitzero"`
}

// Picture names a masked screenshot. Its file is missing once it has made room
// for newer ones.
type Picture struct {
	File     string          `json:"file"`
	Viewport coords.Viewport `json:"viewport"`
}

// Attrs returns the event for log/slog, under the names that its JSON has.
func (e Event) Attrs() []slog.Attr {
	attrs := []slog.Attr{
		slog.String("description", e.Description), slog.String("action", e.Action),
		slog.String("outcome", string(e.Outcome)), slog.Duration("elapsed_ns", e.Elapsed),
	}
	add := func(set bool, key string, value any) {
		if set {
			attrs = append(attrs, slog.Any(key, value))
		}
	}
	for _, text := range [...][2]string{
		{"run", e.Run}, {"test", e.Test}, {"selector", e.Selector}, {"site", e.Site.String()}, {"page", e.Page},
		{"source", string(e.Source)}, {"ocr", e.OCR}, {"message", e.Message}, {"goal", e.Goal}, {"reason", e.Reason},
	} {
		add(text[1] != "", text[0], text[1])
	}
	add(e.Step > 0, "step", e.Step)
	add(e.Review, "review", e.Review)
	add(e.Heals != nil, "heals", e.Heals)
	add(e.Drifts != nil, "drifts", e.Drifts)
	add(e.Point != nil, "point", e.Point)
	add(e.Box != nil, "box", e.Box)
	add(e.Verdicts != nil, "verdicts", e.Verdicts)
	add(e.Sent != nil, "sent", e.Sent)
	add(e.Usage.Calls > 0, "usage", e.Usage)
	add(e.Picture != nil, "picture", e.Picture)
	return attrs
}
