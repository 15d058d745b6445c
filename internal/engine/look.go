package engine

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/ocr"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/vision"
)

const (
	// maxAsks is how often one lookup asks the model: once, and twice more if
	// the screen changed. The last time is kept for the end of the wait.
	maxAsks = 3
	// domGrace is how long a plain label may take to appear on a page with no
	// canvas before OCR or a model is spent on it.
	domGrace = time.Second
)

// pixels is what a lookup remembers of the screen between attempts, so that a
// wait on a still page costs one cheap capture a turn.
type pixels struct {
	// seen is the frame of the last full climb that found nothing, and said its pixel verdicts.
	seen *coords.Frame
	said []fallback.Verdict
	// seenAt is the path of the page at the last look.
	seenAt string
	// drawnNearest describes what came nearest to the target on seen.
	drawnNearest []func(context.Context) string
	// held is the last answer. While its proof holds, no rung is asked again.
	held        *Found
	heldVerdict fallback.Verdict
	// asked is the frame that the model last saw, and told its verdict.
	asked     *coords.Frame
	told      fallback.Verdict
	asks      int
	started   bool           // the engine has had its chance to start early
	read      bool           // OCR has run
	reading   sync.WaitGroup // OCR that runs ahead
	readFault error          // what it ended with; read only after waiting for it
	stirring  bool           // the cache has an answer, at a place that may not be final
}

// look climbs the rungs that come after the DOM's.
func (l *lookup) look(ctx context.Context) (*Found, error) {
	c := l.page.client
	if !c.uses(fallback.Cache) && !c.uses(fallback.Text) && !c.uses(fallback.Model) && !c.uses(fallback.Outline) {
		return nil, nil
	}
	if earlier := l.req.After; earlier != nil && earlier.still.masked != nil {
		l.req.After = nil
		return l.climbPixels(ctx, earlier.still, true)
	}

	if l.seenAt != l.trace.Path { // the cache has other answers for it
		l.seen, l.seenAt = nil, l.trace.Path
	}
	first, err := l.page.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	found, err := l.glance(ctx, first)
	if err != nil || l.settled() {
		return found, err
	}
	if l.absentFromDOM() && time.Since(l.trace.Time) < domGrace && !l.trace.last {
		return nil, nil
	}
	if l.seen != nil && !l.trace.last && len(pixel.Diff(l.seen.Image, l.inScope(first).Image)) == 0 {
		for _, v := range l.said {
			l.say(v)
		}
		return nil, nil
	}

	defer l.readAhead(ctx, first)()
	still, err := l.page.settle(ctx, first)
	if err != nil {
		return nil, err
	}
	if c.uses(fallback.Semantic) && !l.begun {
		found, err := l.climbDOM(ctx, fallback.Semantic)
		if found != nil {
			return l.unlessDrawnToo(ctx, found)
		}
		if err != nil || l.settled() {
			return nil, err
		}
	}
	return l.climbPixels(ctx, still, false)
}

// glance settles the lookup on one unsettled frame, if that proves an answer
// at the very place where it was. Such a frame is also the check before input.
func (l *lookup) glance(ctx context.Context, now shot) (*Found, error) {
	s := l.sight(now)
	if l.held != nil {
		hit, err := l.held.Proof.Find(s.frame, s.pointer)
		if err != nil || hit.Point != l.held.claim.Point {
			return nil, nil //nolint:nilerr // a miss
		}
		found := *l.held
		found.place(s.frame, hit.Claim)
		l.say(l.heldVerdict)
		return l.admit(ctx, &found)
	}
	if l.seen != nil || !l.page.client.uses(fallback.Cache) {
		return nil, nil
	}
	found, err := l.climb(ctx, rung{fallback.Cache, func(ctx context.Context) (*Found, fallback.Verdict, error) {
		found, v, err := s.cache(ctx)
		l.stirring = found != nil && found.moved
		if l.stirring {
			return nil, pass("an earlier answer may be moving"), nil
		}
		return found, v, err
	}})
	if found == nil {
		return nil, err
	}
	return l.admit(ctx, found)
}

// climbPixels runs the pixel rungs on a still frame, which is old if it was
// captured before this attempt.
func (l *lookup) climbPixels(ctx context.Context, still shot, old bool) (*Found, error) {
	s := l.sight(still)
	l.trace.Frame, l.trace.still, l.seen = still.masked, still, nil
	ask := func(ctx context.Context) (*Found, fallback.Verdict, error) { return l.ask(ctx, s) }
	found, err := l.climb(ctx, l.page.client.pixelRungs(s, l.textRung(s), l.outlineRung(s), ask)...)
	if found == nil {
		l.seen, l.drawnNearest = s.frame, s.nearest
		l.said = slices.DeleteFunc(slices.Clone(l.verdicts), func(v fallback.Verdict) bool {
			return v.Rung == fallback.Selector || v.Rung == fallback.Heal || v.Rung == fallback.Semantic
		})
		return nil, err
	}
	if found.Element != nil {
		l.trace.Frame, l.trace.still = nil, shot{} // it may have been scrolled to
		return found, nil
	}
	// The answer is right for its frame whatever the page does next, so it is
	// stored while the browser draws the next one.
	held := *found
	var storing sync.WaitGroup
	if !l.trace.secret() {
		storing.Go(func() { s.remember(ctx, &held) })
	}
	defer storing.Wait()
	l.held, l.heldVerdict = &held, l.verdicts[slices.IndexFunc(l.verdicts, fallback.Verdict.Settled)]
	if old || !found.stored() || overlapsAny(found.claim.Box, s.frame.Moving) {
		if err := l.recheck(ctx, found); err != nil {
			return nil, err
		}
	}
	return l.admit(ctx, found)
}

// pixelRungs returns the enabled rungs that follow the capture, cheapest first.
// Outline is nil for a screen.
func (c *Client) pixelRungs(s *sight, text, outline, model try) []rung {
	rungs := []rung{{fallback.Cache, s.cache}, {fallback.Text, text}, {fallback.Cache, s.recall()}, {fallback.Outline, outline}, {fallback.Model, model}}
	return slices.DeleteFunc(rungs, func(r rung) bool { return r.try == nil || !c.uses(r.name) })
}

// startEngine has OCR load while the DOM is searched and the page captured, if
// this is a canvas app with no stored answer. It does not wait.
func (l *lookup) startEngine(ctx context.Context) {
	c := l.page.client
	if l.started || !c.uses(fallback.Text) {
		return
	}
	l.started = true
	key := l.cacheKey()
	go func() {
		if !c.remembers(key) && l.page.tab.ShowsCanvas(ctx) {
			c.Reader().Start()
		}
	}()
}

// readAhead starts OCR on a frame while the page settles, if that is likely to
// be needed. Readings are remembered by their pixels, so what stays as it is
// need not be read again.
func (l *lookup) readAhead(ctx context.Context, now shot) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	if c := l.page.client; !l.read && !l.stirring && c.uses(fallback.Text) {
		frame := l.inScope(now)
		l.reading.Go(func() { _, l.readFault = c.reader.Read(ctx, frame, l.query) })
	}
	return stop
}

// textRung keeps the first OCR run out of the wait. Later ones count, or a page
// that never stops changing would stretch the wait without end.
func (l *lookup) textRung(s *sight) try {
	return func(ctx context.Context) (*Found, fallback.Verdict, error) {
		if !l.read {
			l.read = true
			defer l.trace.excuse(time.Now())
			l.reading.Wait()
			if errors.Is(l.readFault, ocr.ErrHung) { // any other failure is quick to meet again
				return nil, fallback.Verdict{}, l.readFault
			}
		}
		found, v, err := s.text(ctx)
		if l.absentFromDOM() && v.Outcome != fallback.Found {
			v.Outcome = fallback.Pass // the DOM knows its own text better
		}
		return found, v, err
	}
}

// ask runs the model rung, if the screen has changed since it last ran.
func (l *lookup) ask(ctx context.Context, s *sight) (*Found, fallback.Verdict, error) {
	switch {
	case l.trace.model == nil:
		return nil, noModel(), nil
	case l.req.Advance != nil && l.judged(s):
		return nil, pass("not asked while scrolling, since the text on the screen can tell"), nil
	case l.asked != nil && !Changed(l.asked, s.frame) && l.told.Outcome != fallback.Found:
		return nil, l.told, nil
	case l.asks == maxAsks, l.asks == maxAsks-1 && !l.trace.last:
		return nil, fallback.Verdict{Outcome: fallback.Unsure, Reason: "the screen kept changing after it was asked"}, nil
	}
	defer l.trace.excuse(time.Now())
	found, v, err := s.model(ctx, l.trace.model)
	l.asks++
	l.asked, l.told = s.frame, v
	l.told.Usage = vision.Usage{} // repeating the verdict costs nothing
	return found, v, err
}

// judged reports whether rungs without a model can tell if the target is there.
func (l *lookup) judged(s *sight) bool {
	return l.absentFromDOM() || s.legible && len(l.query.Unjudged) == 0 && l.query.Main.Kind.OnLabel()
}

func noModel() fallback.Verdict { return pass("no model is set") }

// sight returns the pixel rungs for a shot.
func (l *lookup) sight(now shot) *sight {
	frame := l.inScope(now)
	var scope image.Rectangle
	if l.parent != nil {
		scope = frame.Rect(l.scope.Box)
	}
	return &sight{
		client: l.page.client, query: l.query, frame: frame, scope: scope, masks: now.masks, pointer: l.pointer(frame), veto: l.veto,
		acceptDimmed: l.req.Dimmed, hide: l.trace.hide, key: l.cacheKey(),
	}
}

func (l *lookup) cacheKey() fingerprint.Key {
	return fingerprint.Key{Description: scopedKey(l.query.Key, l.req.Within), Page: l.trace.Path}
}

func (l *lookup) inScope(now shot) *coords.Frame {
	if l.scope == nil {
		return now.masked
	}
	return confine(now.masked, l.scope.Box)
}

func (l *lookup) pointer(frame *coords.Frame) *image.Point {
	p, ok := l.page.tab.Pointer()
	if !ok {
		return nil
	}
	return new(frame.Pixel(p))
}

// scopedKey keeps the answers for one description in different scopes apart.
func scopedKey(key string, within *Target) string {
	for ; within != nil; within = within.Within {
		q, _ := within.parse() // it parsed when the lookup began
		key += " < " + q.Key
	}
	return key
}

func overlapsAny(r image.Rectangle, others []image.Rectangle) bool {
	return slices.ContainsFunc(others, r.Overlaps)
}
