package fingerprint

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"

	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/store"
)

// version is that of proofs and of the entries that hold them.
const version = 1

// Limits on a stored proof, which anyone may have edited.
const (
	maxBytes   = 4 << 20
	maxPicture = 600_000 // pixels
	maxListed  = 2_000   // look-alikes, lines or moving regions in one list
	maxSide    = 1 << 20 // pixels
)

// record is the JSON form of a Proof.
type record struct {
	Version int `json:"version"`
	Claim   Claim
	Digest  uint64 `json:",string"`
	Scale   float64
	// The patches are counted before any of their pictures is decoded.
	Patches  []json.RawMessage
	Spot     [3]uint8
	Backdrop picture
	Survey   *survey `json:",omitempty"`
}

// MarshalJSON gives the same bytes for the same claim on the same screen.
func (p *Proof) MarshalJSON() ([]byte, error) {
	if p.evidence == nil {
		return nil, errors.New("the proof is empty; make one with Prove")
	}
	e := p.evidence()
	r := record{version, p.claim, p.digest, p.scale, nil, e.Spot, e.Backdrop, e.Survey}
	for _, patch := range e.Patches {
		data, err := json.Marshal(patch)
		if err != nil {
			return nil, err
		}
		r.Patches = append(r.Patches, data)
	}
	data, err := json.Marshal(r)
	if len(data) > maxBytes {
		return nil, errors.New("the proof is over the limit of 4 MiB")
	}
	return data, err
}

// UnmarshalJSON reads what MarshalJSON wrote. It refuses anything over 4 MiB
// or malformed, so data from a client is safe to pass.
func (p *Proof) UnmarshalJSON(data []byte) error {
	if len(data) > maxBytes {
		return fmt.Errorf("%w: the proof is over the limit of 4 MiB", store.ErrDamaged)
	}
	var r record
	if err := store.Decode(data, version, &r); err != nil {
		return err
	}
	e, err := r.evidence()
	if err != nil {
		return fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	*p = Proof{r.Claim, r.Digest, r.Scale, func() *evidence { return e }}
	return nil
}

// evidence decodes the patches, and checks all that a trial relies on.
func (r *record) evidence() (*evidence, error) {
	bounds := image.Rect(0, 0, maxSide, maxSide)
	if err := r.Claim.validate(bounds); err != nil {
		return nil, err
	}
	if r.Scale <= 0 || r.Backdrop.RGBA == nil || pixel.Area(r.Backdrop.Rect) > 1024 {
		return nil, errors.New("it has no scale or no backdrop")
	}
	if n := len(r.Patches); n < 1 || n > 1+maxAnchors {
		return nil, fmt.Errorf("it has %d patches", n)
	}
	if v := r.Survey; v != nil {
		if !v.Size.In(bounds) || v.Cell < 1 || v.Cell > maxSide || len(v.Moving) > maxListed ||
			!v.Light.is(cells(v.Size, v.Cell).Size()) || !v.Colour.is(cells(v.Size, v.Cell*colourCells).Size()) {
			return nil, errors.New("its survey does not fit its screen")
		}
	}
	e := &evidence{Spot: r.Spot, Backdrop: r.Backdrop, Survey: r.Survey}
	for _, data := range r.Patches {
		p := new(patch)
		if err := json.Unmarshal(data, p); err != nil {
			return nil, err
		}
		inCore := func(r image.Rectangle) bool { return r == r.Intersect(p.Core) }
		if p.Core.Empty() || !p.Core.In(bounds) || pixel.Area(p.Core) > maxPatch || !p.Pixels.is(p.Core.Inset(-margin).Size()) ||
			!inCore(p.Line) || !inCore(p.Phrase) || len(p.Between) > maxListed || len(p.Company.Kin) > maxListed {
			return nil, errors.New("a patch does not fit its box")
		}
		e.Patches = append(e.Patches, p)
	}
	return e, nil
}

// picture is an opaque image at the origin, stored as a PNG in base64.
type picture struct{ *image.RGBA }

func (p picture) is(size image.Point) bool { return p.RGBA != nil && p.Rect.Size() == size }

func (p picture) MarshalText() ([]byte, error) {
	var img image.Image = p.RGBA
	grey := image.NewGray(p.Rect)
	for i := range grey.Pix {
		c := p.Pix[4*i:]
		if grey.Pix[i] = c[0]; c[0] != c[1] || c[0] != c[2] {
			grey = nil
			break
		}
	}
	if grey != nil {
		img = grey // half the size
	}
	var buf bytes.Buffer
	err := png.Encode(&buf, img)
	return base64.StdEncoding.AppendEncode(nil, buf.Bytes()), err
}

func (p *picture) UnmarshalText(text []byte) error {
	// A repeated key would have one small file decode pictures without end.
	if p.RGBA != nil {
		return errors.New("a picture is given twice")
	}
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return err
	}
	if size.Width > maxPicture/size.Height {
		return fmt.Errorf("a picture of %dx%d is too large", size.Width, size.Height)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	p.RGBA = image.NewRGBA(img.Bounds())
	draw.Draw(p.RGBA, p.Rect, img, image.Point{}, draw.Src)
	return nil
}

// kinList is stored in base64, six bytes to a line, as a dense table has hundreds.
type kinList []kin

func (l kinList) MarshalText() ([]byte, error) {
	var data []byte
	for _, k := range l {
		data = binary.BigEndian.AppendUint16(data, k.width)
		data = binary.BigEndian.AppendUint16(data, k.height)
		data = append(data, k.likeness, k.weight)
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

func (l *kinList) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(data)%6 != 0 {
		return errors.New("the list of look-alikes is cut short")
	}
	for b := range slices.Chunk(data, 6) {
		*l = append(*l, kin{width: binary.BigEndian.Uint16(b), height: binary.BigEndian.Uint16(b[2:]), likeness: b[4], weight: b[5]})
	}
	return nil
}
