package imagequeue

import (
	"image"

	"github.com/lamina-gfx/lamina/internal/image/imagefile"
	"github.com/lamina-gfx/lamina/internal/image/imagepix"
	"github.com/lamina-gfx/lamina/paint"
)

// A ColorSpace says whether a file's values are colours or data.
type ColorSpace uint8

// The colour spaces.
const (
	SRGB   ColorSpace = iota // converted from the file's colour profile to sRGB, and averaged in linear light
	Linear                   // neither converted nor linearised: masks, height maps, other data
)

// An Alpha says how a file's colours become premultiplied.
type Alpha uint8

// The treatments of alpha.
const (
	Premultiply   Alpha = iota // multiply them by alpha, as the formats intend
	Premultiplied              // the file was saved with them multiplied
)

// Defaults and limits.
const (
	DefaultRetries       = 5
	DefaultDecodedBytes  = 128 << 20
	DefaultInFlightBytes = 256 << 20
	DefaultMaxPixels     = 16384 * 16384
)

// Placeholder colours.
var (
	// DefaultPlaceholder is a grey that shows on light and on dark.
	DefaultPlaceholder = paint.Color{R: 128, G: 128, B: 128, A: 48}
	// NoPlaceholder is transparent, but not the zero colour.
	NoPlaceholder = paint.Color{R: 255, G: 255, B: 255}
)

// Options say how a source is decoded. With the source they are an image's key,
// in which an omitted option equals its explicit default.
type Options struct {
	ColorSpace ColorSpace
	Alpha      Alpha
	// Fit reduces the upright image to fit in this size, keeping its shape. A
	// zero side sets no limit. Nothing is enlarged.
	Fit image.Point
	// NoMips leaves out the levels after 0.
	NoMips bool
	// Placeholder is drawn until the image is ready. Zero means DefaultPlaceholder.
	Placeholder paint.Color
	// Retries is how often a read that fails with a transient error (see
	// [ErrTransient]) is tried again. Zero means DefaultRetries; negative, never.
	Retries int
}

// A key identifies an image. Defaults are spelt as zero in it, so a look-up
// resolves none.
type key struct {
	source  sourceID
	options Options
}

func keyOf(s Source, o Options) key {
	if o.Retries == DefaultRetries {
		o.Retries = 0
	}
	if o.Placeholder == DefaultPlaceholder {
		o.Placeholder = paint.Color{}
	}
	return key{s.id, o}
}

func (o Options) toDecodeOptions() imagefile.Options {
	curve := imagepix.SRGB
	if o.ColorSpace == Linear {
		curve = imagepix.Identity
	}
	return imagefile.Options{
		Curve: curve(), Fit: o.Fit, Mips: !o.NoMips,
		Premultiplied: o.Alpha == Premultiplied, IgnoreProfile: o.ColorSpace == Linear,
	}
}

// positiveOr returns v if it is positive, and otherwise its default.
func positiveOr(v, fallback int64) int64 {
	if v > 0 {
		return v
	}
	return fallback
}
