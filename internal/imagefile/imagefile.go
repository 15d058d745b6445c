// Package imagefile reads the screenshots that users hand to descry, and writes its own.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"
	"os"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // registers the format
)

const (
	maxBytes  = 64 << 20
	maxPixels = 100_000_000
)

var errTooLarge = errors.New("the image is over the limit of 64 MiB")

// Load reads the image file at path. See Decode.
func Load(path string) (image.Image, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > maxBytes {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	img, err := Decode(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}

// Decode reads a PNG, JPEG or WebP image, and turns a JPEG upright by its EXIF
// orientation. Format and size are checked before any pixel is decoded.
func Decode(r io.Reader) (image.Image, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, errors.New("the image is empty")
	case len(data) > maxBytes:
		return nil, errTooLarge
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("not a PNG, JPEG or WebP image")
	case format != "png" && format != "jpeg" && format != "webp":
		return nil, fmt.Errorf("%s images are not supported; save it as PNG, JPEG or WebP", format)
	case err != nil:
		return nil, damaged(format, err)
	case int64(config.Width)*int64(config.Height) > maxPixels:
		return nil, fmt.Errorf("the image is %dx%d, over the limit of 100 megapixels", config.Width, config.Height)
	}
	img, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(format == "jpeg"))
	if err != nil {
		return nil, damaged(format, err)
	}
	return img, nil
}

func damaged(format string, err error) error {
	return fmt.Errorf("the %s image is cut off or damaged: %w", format, err)
}
