package main

import (
	"context"
	"fmt"
	"image"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/pixel"
)

// cacheEntries times fingerprint.Cache alone, as the rest of a lookup would hide any growth.
func (b *bench) cacheEntries(ctx context.Context) (round, error) {
	img, err := imagefile.Load("testdata/screens/corpus/spreadsheet@1.png")
	if err != nil {
		return nil, err
	}
	frame, err := coords.NewFrame(img, coords.Viewport{})
	if err != nil {
		return nil, err
	}
	box := image.Rect(60, 665, 160, 688) // an order's number
	key, claim := fingerprint.Key{Description: "the order"}, fingerprint.Claim{Box: box, Point: pixel.Center(box)}
	// The other entries are learned on a small crop, which is quicker.
	crop, err := coords.NewFrame(frame.Image.SubImage(box.Inset(-4)), coords.Viewport{})
	if err != nil {
		return nil, err
	}
	other := fingerprint.Claim{Box: crop.Image.Rect.Inset(4), Point: pixel.Center(crop.Image.Rect)}

	var lookups []func() (float64, error)
	for _, entries := range []int{10_000, 100} {
		cache := &fingerprint.Cache{Dir: b.emptyDir()}
		err := cache.Put(ctx, key, frame, claim)
		for i := 1; i < entries && err == nil; i++ {
			err = cache.Put(ctx, fingerprint.Key{Description: fmt.Sprint("order ", i)}, crop, other)
		}
		if err != nil {
			return nil, err
		}
		lookups = append(lookups, func() (float64, error) {
			times := make([]float64, 100)
			for i := range times {
				start := time.Now()
				hit, err := cache.Get(ctx, key, frame, nil)
				if times[i] = since(start); err != nil {
					return 0, err
				}
				if hit.Point != claim.Point {
					return 0, fmt.Errorf("the cache answered %v, not %v", hit.Point, claim.Point)
				}
			}
			return median(times), nil
		})
	}
	return func() error {
		many, few, err := inTurn(b, lookups[0], lookups[1])
		b.record(row{"cache lookup, 10,000 entries", milliseconds, "100 entries", within(1.2)}, many, few)
		return err
	}, nil
}
