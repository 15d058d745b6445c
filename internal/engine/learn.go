package engine

import (
	"context"
	"regexp"
	"slices"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/learned"
	"github.com/descry/descry/internal/model/ground"
	"github.com/descry/descry/internal/store"
)

// numberedPart matches what differs between /pr-123/app and /pr-124/app.
var numberedPart = regexp.MustCompile(`[^/_.-]*\d[^/_.-]*`)

// shared returns the key that new answers are filed under, which pages that differ only by numbers share.
// It is for the screen to prove an answer, and not for the address.
func shared(key fingerprint.Key) fingerprint.Key {
	return fingerprint.Key{Description: key.Description, Page: numberedPart.ReplaceAllString(key.Page, "*")}
}

// recall is the rung that finds what a model once chose, by what that is and not by its pixels.
// It is nil if nothing was learned.
func (s *sight) recall() try {
	c, key := s.client, shared(s.key)
	files, _ := c.learned.Load(key.Description, key.Page) // the pixel cache reports a folder that cannot be read
	if len(files) == 0 || !c.uses(fallback.Text) {
		return nil
	}
	return func(ctx context.Context) (*Found, fallback.Verdict, error) {
		things, err := s.things(ctx)
		if err != nil || !s.legible {
			return nil, pass("a model's answer is stored, but the screen cannot be read"), err
		}
		t, answer, miss := c.learned.Recall(files, learned.Screen{Frame: s.frame, Things: things})
		if miss != nil {
			return nil, pass("%v", miss), nil
		}
		if v, under := s.underFloor(answer.Confidence); under {
			return nil, v, nil
		}
		if against, err := s.contradict(ctx, t.Box); against != "" || err != nil {
			return nil, pass("a model's answer is stored, but %s", against), err
		}
		mentions, err := s.mentions(ctx)
		if err != nil {
			return nil, fallback.Verdict{}, err
		}
		chosen := ground.Candidate{Label: t.Label + t.Icon, Box: s.frame.Rect(t.Box).Intersect(s.frame.Image.Rect), Confidence: answer.Confidence}
		claim := s.claim(chosen, mentions, things)
		claim.Point = s.frame.Pixel(t.Point)
		found, v, err := s.take(fallback.Cache, claim, fallback.Verdict{Reason: "it is what a model once chose"})
		if found != nil {
			found.recalled = true
		}
		return found, v, err
	}
}

// remembers reports whether an answer is stored under key.
func (c *Client) remembers(key fingerprint.Key) bool {
	key = shared(key)
	files, _ := store.List(store.Folder(c.cache.Dir, key.Description, key.Page)) // the rung reports a folder that cannot be read
	return len(files) > 0
}

// mayRemember reports whether an answer of any sort may be stored for a description, on any page.
func (c *Client) mayRemember(description string) bool {
	dirs := []string{c.cache.Dir, c.learned.Dir, c.heals.Dir}
	return slices.ContainsFunc(dirs, func(dir string) bool { return store.Mentions(dir, description) })
}

// learn stores a model's answer in the terms of the scene.
func (s *sight) learn(ctx context.Context, found *Found) error {
	if found.Source != fallback.Model || !s.legible {
		return nil
	}
	things, err := s.things(ctx)
	if err != nil {
		return err
	}
	on, key := learned.Screen{Frame: s.frame, Things: things}, shared(s.key)
	answer, ok := learned.Learn(on, s.query, s.frame.Box(found.claim.Box), s.frame.Point(found.claim.Point))
	if !ok {
		return nil
	}
	answer.Description, answer.Page, answer.Confidence = key.Description, key.Page, found.Confidence
	return s.client.learned.Put(answer, on)
}

// stored reports whether f came from the cache with no reading, so that it is both fresh and kept already.
func (f *Found) stored() bool { return f.Source == fallback.Cache && !f.recalled }
