package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A choice spells the values of an enumeration. The default is spelt by leaving
// its key out.
type choice[T ~uint8] struct {
	what   string
	names  map[T]string
	values map[string]T
}

func newChoice[T ~uint8](what string, names map[T]string) choice[T] {
	c := choice[T]{what, names, map[string]T{}}
	for value, name := range names {
		c.values[name] = value
	}
	return c
}

func (c choice[T]) name(f *fault, value T) string {
	name, ok := c.names[value]
	if !ok {
		f.fail(fmt.Errorf("unknown %s %d", c.what, value))
	}
	return name
}

func (c choice[T]) value(f *fault, name string) T {
	value, ok := c.values[name]
	if !ok {
		f.fail(fmt.Errorf("unknown %s %.40q", c.what, name))
	}
	return value
}

var (
	rules       = newChoice("fill rule", map[geom.FillRule]string{geom.NonZero: "", geom.EvenOdd: "even-odd"})
	caps        = newChoice("cap", map[paint.Cap]string{paint.ButtCap: "", paint.RoundCap: "round", paint.SquareCap: "square"})
	joins       = newChoice("join", map[paint.Join]string{paint.MiterJoin: "", paint.RoundJoin: "round", paint.BevelJoin: "bevel"})
	kinds       = newChoice("kind of gradient", map[paint.GradientKind]string{paint.LinearGradient: "", paint.ConicalGradient: "conical", paint.SweepGradient: "sweep"})
	spreads     = newChoice("spread", map[paint.Spread]string{paint.Pad: "", paint.Repeat: "repeat", paint.Reflect: "reflect"})
	fits        = newChoice("fit", map[paint.Fit]string{paint.Stretch: "", paint.Cover: "cover", paint.Contain: "contain"})
	samplings   = newChoice("sampling", map[paint.Sampling]string{paint.Smooth: "", paint.Nearest: "nearest"})
	maskModes   = newChoice("mask mode", map[paint.MaskMode]string{paint.AlphaMask: "", paint.LuminanceMask: "luminance"})
	snaps       = newChoice("snap", map[display.Snap]string{display.SnapWithNode: "", display.SnapEdges: "edges", display.SnapLine: "line"})
	colorSpaces = newChoice("colour space", map[imagequeue.ColorSpace]string{imagequeue.SRGB: "", imagequeue.Linear: "linear"})
	alphas      = newChoice("treatment of alpha", map[imagequeue.Alpha]string{imagequeue.Premultiply: "", imagequeue.Premultiplied: "premultiplied"})
	blends      = newChoice("blend mode", map[paint.Blend]string{
		paint.Normal: "", paint.Clear: "clear", paint.Src: "src", paint.Dst: "dst", paint.DstOver: "dst-over",
		paint.SrcIn: "src-in", paint.DstIn: "dst-in", paint.SrcOut: "src-out", paint.DstOut: "dst-out",
		paint.SrcAtop: "src-atop", paint.DstAtop: "dst-atop", paint.Xor: "xor", paint.Plus: "plus",
		paint.Multiply: "multiply", paint.Screen: "screen", paint.Overlay: "overlay", paint.Darken: "darken", paint.Lighten: "lighten",
		paint.ColorDodge: "color-dodge", paint.ColorBurn: "color-burn", paint.HardLight: "hard-light", paint.SoftLight: "soft-light",
		paint.Difference: "difference", paint.Exclusion: "exclusion",
		paint.Hue: "hue", paint.Saturation: "saturation", paint.Colorize: "color", paint.Luminosity: "luminosity",
	})
)

// The kinds of filter.
const (
	blurFilter   = "blur"
	shadowFilter = "drop-shadow"
	matrixFilter = "color-matrix"
)

var verbLetters = [...]byte{geom.Move: 'M', geom.Line: 'L', geom.Quad: 'Q', geom.Cubic: 'C', geom.Close: 'Z'}

// causes are what errors.Is still finds in an error that was saved.
var causes = map[string]error{
	"not-finite": geom.ErrNotFinite, "bad-font": textlayout.ErrFont, "bad-style": textlayout.ErrStyle, "text-too-long": textlayout.ErrTooLong,
	"freed": imagequeue.ErrFreed, "image-too-large": imagequeue.ErrTooLarge, "transient": imagequeue.ErrTransient,
	"not-found": fs.ErrNotExist, "no-permission": fs.ErrPermission,
}

// text returns s as CBOR's strings must be.
func text(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

func recordError(err error) *errorRecord {
	if err == nil {
		return nil
	}
	e := &errorRecord{Text: text(err.Error())}
	for _, name := range slices.Sorted(maps.Keys(causes)) {
		if errors.Is(err, causes[name]) {
			e.Causes = append(e.Causes, name)
		}
	}
	return e
}

// restore returns the error that e records, or nil.
func (e *errorRecord) restore() error {
	if e == nil {
		return nil
	}
	return e
}

func (e *errorRecord) Error() string { return e.Text }

// Is serves errors.Is. A cause that this version does not know matches nothing.
func (e *errorRecord) Is(target error) bool {
	return slices.ContainsFunc(e.Causes, func(name string) bool { return causes[name] == target })
}
