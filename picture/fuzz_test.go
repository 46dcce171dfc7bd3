package picture_test

import (
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// FuzzRecorder takes its input as a script of calls and their numbers.
func FuzzRecorder(f *testing.F) {
	fonts := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	fonts.Add(colrtest.Sample().Parse(f))
	img := imagequeue.FromImage(image.NewGray(image.Rect(0, 0, 5, 7)))
	random := rand.New(rand.NewPCG(1, 2))
	for call := range 4 * calls {
		seed := []byte{byte(call % calls)}
		for range 48 {
			seed = append(seed, byte(random.IntN(ordinary+call/calls*8)))
		}
		f.Add(seed)
	}
	f.Add([]byte("+00009000000\xc9\xe5"))                            // an inset shadow with a huge hole
	f.Add([]byte("A0\xdc7C000001000000000\xda70001000000000000000")) // as many dashes as a stroke may have
	f.Add([]byte("0z0\x80\x10000\xe6\x17100200\x171+0"))             // the same, with round caps
	f.Add([]byte(" 100\xd9000A000$000\x1100X000\xb8\xb8\xb80000"))   // and too far out for fixed point
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Frugal(t)
		s := script{data: data[:min(len(data), 256)], fonts: fonts, image: img}
		// Many layers within a wide blur rightly take much memory.
		for n := 0; n < 8 && len(s.data) > 0; n++ {
			s.call()
		}
		s.FillRect(geom.XYWH(2, 2, 20, 20), paint.Solid(paint.Black)) // for what is still pushed
		_ = fuzztest.Draw(t, s.Finish(), geom.Identity())             // rejecting a call is right
	})
}

type script struct {
	picture.Recorder
	data    []byte
	fonts   *textlayout.Fonts
	image   *imagequeue.Image
	filters int
}

func (s *script) pick(n int) (i int) {
	if len(s.data) > 0 {
		i, s.data = int(s.data[0])%n, s.data[1:]
	}
	return i
}

// Bytes below ordinary stand for numbers that lie about the target.
const ordinary = 160

var extremes = [...]float64{
	math.NaN(), math.Inf(1), math.MaxFloat64, math.SmallestNonzeroFloat64, math.MaxFloat32, 0, 1, math.Pi / 2,
	1e-300, 1e-150, 1e-30, 1e-15, 1e-9, 1e-6, 1e-3, 0.03, 100, 257, 1e3, 4e3, 1 << 14, 1 << 15, 1 << 16, 1e6,
	1 << 23, 1e8, 1 << 31, 1 << 32, 1e12, 1 << 53, 1 << 63, 1e30, 1e100, 1e154, 1e200, 1e300,
}

func (s *script) number() float64 {
	switch i := s.pick(256); {
	case i < ordinary:
		return float64(i)/4 - 4
	case i < ordinary+2*len(extremes):
		return extremes[(i-ordinary)/2] * float64(1-i%2*2)
	}
	var bits [8]byte
	s.data = s.data[copy(bits[:], s.data):]
	return math.Float64frombits(binary.BigEndian.Uint64(bits[:]))
}

func (s *script) point() geom.Point { return geom.Pt(s.number(), s.number()) }
func (s *script) rect() geom.Rect   { return geom.XYWH(s.number(), s.number(), s.number(), s.number()) }

func (s *script) insets() geom.Insets {
	return geom.Insets{Top: s.number(), Right: s.number(), Bottom: s.number(), Left: s.number()}
}

func (s *script) box() geom.Box {
	b := geom.Box{Rect: s.rect()}
	for i := range s.pick(5) {
		b.Radii[i] = s.point()
	}
	return b
}

func (s *script) affine() geom.Affine {
	switch s.pick(5) {
	case 0:
		return geom.Identity()
	case 1:
		return geom.Translate(s.number(), s.number())
	case 2:
		return geom.Scale(s.number(), s.number())
	case 3:
		return geom.Rotate(s.number())
	}
	return geom.Affine{A: s.number(), B: s.number(), C: s.number(), D: s.number(), E: s.number(), F: s.number()}
}

func (s *script) path() geom.Path {
	var b geom.Builder
	b.MoveTo(s.point())
	for range 1 + s.pick(4) {
		switch s.pick(8) {
		case 0:
			b.MoveTo(s.point())
		case 1:
			b.LineTo(s.point())
		case 2:
			b.QuadTo(s.point(), s.point())
		case 3:
			b.CubicTo(s.point(), s.point(), s.point())
		case 4:
			b.Arc(s.point(), s.point(), s.number(), s.number())
		case 5:
			b.ArcTo(s.point(), s.number(), s.pick(2) == 0, s.pick(2) == 0, s.point())
		case 6:
			b.AddBox(s.box())
		default:
			b.Close()
		}
	}
	return b.Path()
}

func (s *script) paint() paint.Paint {
	switch s.pick(4) {
	case 1:
		return paint.Gradient{
			Kind: paint.GradientKind(s.pick(3)), From: s.point(), To: s.point(), Start: s.number(), End: s.number(),
			Stops:  []paint.Stop{{Offset: s.number() / 32, Color: paint.White}, {Offset: s.number() / 32}},
			Spread: paint.Spread(s.pick(3)), Transform: s.affine(),
		}.Paint()
	case 2:
		return paint.Pattern{
			Image: s.image, Rect: s.rect(), Fit: paint.Fit(s.pick(3)), Sampling: paint.Sampling(s.pick(3)),
			Spread: paint.Spread(s.pick(4)), Transform: s.affine(),
		}.Paint()
	}
	return paint.Solid(paint.Black).Fade(s.number())
}

func (s *script) stroke() paint.Stroke {
	k := paint.Stroke{Width: s.number(), Hairline: s.pick(4) == 3, Cap: paint.Cap(s.pick(3)), Join: paint.Join(s.pick(3)), MiterLimit: s.number()}
	for range s.pick(3) {
		k.Dashes, k.DashOffset = append(k.Dashes, s.number()), s.number()
	}
	return k
}

func (s *script) filter() paint.Filter {
	switch s.pick(3) {
	case 0:
		return paint.Blur(s.number())
	case 1:
		return paint.DropShadow{Offset: s.point(), Sigma: s.number(), Color: paint.Black}
	}
	return paint.Saturate(float32(s.number()))
}

func (s *script) layout() *textlayout.Layout {
	style := textlayout.Style{Size: s.number(), LetterSpacing: s.number(), Underline: s.pick(2) == 0}
	return s.fonts.LayoutSpans([]textlayout.Span{{Text: "A g", Style: style}}, textlayout.Paragraph{Width: s.number(), LineHeight: s.number() / 16})
}

const calls = 20

func (s *script) call() {
	switch s.pick(calls) {
	case 0:
		s.FillBox(s.box(), s.paint())
	case 1:
		s.FillEllipse(s.rect(), s.paint())
	case 2:
		s.Border(s.box(), s.insets(), s.paint())
	case 3:
		s.Shadow(s.box(), paint.Shadow{Offset: s.point(), Sigma: s.number(), Spread: s.number(), Color: paint.Black, Inset: s.pick(2) == 0})
	case 4:
		s.FillPath(s.path(), geom.FillRule(s.pick(2)), s.paint())
	case 5:
		s.StrokePath(s.path(), s.stroke(), s.paint())
	case 6:
		s.Text(s.layout(), s.point(), s.paint())
	case 7:
		s.VectorText(s.layout(), s.point(), s.paint())
	case 8:
		s.StrokeText(s.layout(), s.point(), s.stroke(), s.paint())
	case 9:
		glyph := textlayout.Glyph{ID: textlayout.GlyphID(s.pick(6)), X: float32(s.number()), Y: float32(s.number())}
		s.Glyphs(textlayout.GlyphRun{Face: s.fonts.Face(textlayout.Style{}), Size: s.number(), Origin: s.point(), Glyphs: []textlayout.Glyph{glyph}}, s.paint())
	case 10:
		s.NinePatch(s.image, s.insets(), s.rect(), s.insets())
	case 11:
		s.Backdrop(s.box(), s.filter())
	case 12:
		s.PushTransform(s.affine())
	case 13:
		s.PushClip(s.box())
	case 14:
		s.PushClipPath(s.path(), geom.NonZero)
	case 15:
		s.PushOpacity(s.number() / 32)
	case 16:
		s.PushBlend(paint.Blend(s.pick(30)))
	case 17:
		if s.filters++; s.filters <= 2 { // more make layers that are rightly large
			s.PushFilter(s.filter())
		}
	case 18:
		s.PushMask(s.Finish(), paint.MaskMode(s.pick(2)))
	default:
		s.Pop()
	}
}
