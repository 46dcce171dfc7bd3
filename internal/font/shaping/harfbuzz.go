// Package shaping turns a run of text in one font, script and direction into
// glyphs, in font units.
//
// [Face.Shape] does so for any text, with HarfBuzz. [Face.ShapeFast] gives
// the same glyphs many times faster for text without marks or joining, and
// declines whatever it cannot do exactly.
package shaping

import (
	"errors"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/internal/font/gotext"
	"github.com/lamina-gfx/lamina/internal/font/sfnt"
)

// A Glyph is one shaped glyph. Y grows upwards.
type Glyph struct {
	ID uint16
	// UnsafeToBreak reports that the text on the two sides of the start of this
	// glyph's cluster may shape differently when it is shaped separately.
	UnsafeToBreak bool
	Cluster       int32 // byte offset, in the run, of the first rune that it stands for
	Advance       int32
	X, Y          int32 // offset from the pen
}

// Props is what, besides font and text, decides how a run is shaped.
type Props struct {
	Script   language.Script
	Language language.Language
	RTL      bool
	Features []harfbuzz.Feature
}

// A Font is a parsed font with the shapers that all its instances share. It is
// safe for concurrent use.
type Font struct {
	*font.Font
	source *sfnt.Font

	mu         sync.Mutex
	idle       []*shaper
	ruleCaches []*lookupRuleCache
}

// NewFont takes over the parsed tables of source.
func NewFont(source *sfnt.Font) *Font {
	repairLayout(source.Parsed)
	return &Font{Font: source.Parsed, source: source}
}

// A Face is a Font at one point of its design space. It is safe for concurrent
// use.
type Face struct {
	font   *Font
	coords []font.VarCoord
	// variant holds the feature variations of GSUB and GPOS that coords select.
	variant [2]int
	// Data gives outlines, advances and metrics. Of its methods, those that
	// write to a cache (NominalGlyph, and LineMetric of a height) are not safe.
	Data *font.Face

	mu          sync.Mutex
	fastShapers []*fastShaper
}

// Face returns f at the normalised coordinates, which are nil for the default.
func (f *Font) Face(coords []font.VarCoord) *Face {
	data := &font.Face{Font: f.Font} // not NewFace: that adds a cache of extents
	data.SetCoords(coords)
	return &Face{
		font: f, coords: coords, Data: data,
		variant: [2]int{f.GSUB.FindVariationIndex(coords), f.GPOS.FindVariationIndex(coords)},
	}
}

// A shaper holds HarfBuzz's working state for one font, for one goroutine.
type shaper struct {
	font *harfbuzz.Font
	// A Buffer caches plans without regard to feature variations, so each
	// variation has its own.
	buffers map[[2]int]*harfbuzz.Buffer
	runes   []rune
	offsets []int32
	uses    int
	meter   meter
	bounds  [][]byte // by glyph; see addExtents
}

const (
	maxIdle      = 4       // shapers kept for a font
	maxKeptRunes = 1 << 12 // a shaper that grew beyond this is not kept
	maxUses      = 1 << 12 // nor one this old, as its cache of plans only grows
)

func (f *Font) acquireShaper() *shaper {
	f.mu.Lock()
	if n := len(f.idle); n > 0 {
		s := f.idle[n-1]
		f.idle = slices.Delete(f.idle, n-1, n)
		f.mu.Unlock()
		return s
	}
	f.mu.Unlock()
	s := &shaper{buffers: map[[2]int]*harfbuzz.Buffer{}}
	s.font = newMeteredFont(f, &s.meter)
	return s
}

func (f *Font) releaseShaper(s *shaper) {
	s.uses++
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.idle) < maxIdle && len(s.runes) <= maxKeptRunes && s.uses < maxUses {
		f.idle = append(f.idle, s)
	}
}

// Shape appends the glyphs of text[start:end] to dst in logical order. The rest
// of text is context, of which HarfBuzz reads five runes on each side. A font
// whose tables break the shaper gives a [gotext.PanicError] or [ErrTooSlow].
func (f *Face) Shape(dst []Glyph, text string, start, end int, p Props) ([]Glyph, error) {
	out, err := f.shape(dst, text, start, end, p)
	if errors.Is(err, ErrTooSlow) {
		return dst, ErrTooSlow
	}
	if err != nil {
		return dst, err
	}
	return out, nil
}

func (f *Face) shape(dst []Glyph, text string, start, end int, p Props) (out []Glyph, err error) {
	defer gotext.Recover(&err) // the shaper is then not reused
	s := f.font.acquireShaper()
	if face := s.font.Face(); !slices.Equal(face.Coords(), f.coords) {
		face.SetCoords(f.coords)
		clear(s.bounds)
	}
	s.runes, s.offsets = s.runes[:0], s.offsets[:0]
	first, count := 0, 0
	for i, r := range text {
		s.runes, s.offsets = append(s.runes, r), append(s.offsets, int32(i-start))
		if i < start {
			first++
		} else if i < end {
			count++
		}
	}
	if count > longRun {
		s.shapeRunes(f, first, trialRunes, p)
	}
	buffer := s.shapeRunes(f, first, count, p)
	if s.needsExtents(f, p.Script) && s.addExtents(f) {
		buffer = s.shapeRunes(f, first, count, p)
	}

	out = slices.Grow(dst, len(buffer.Info))
	for i := range buffer.Info {
		info, pos := &buffer.Info[i], &buffer.Pos[i]
		unsafeToBreak := info.Mask&harfbuzz.GlyphUnsafeToBreak != 0
		out = append(out, Glyph{uint16(info.Glyph), unsafeToBreak, s.offsets[info.Cluster], pos.XAdvance, pos.XOffset, pos.YOffset})
	}
	if p.RTL {
		slices.Reverse(out[len(dst):])
	}
	f.font.releaseShaper(s)
	return out, nil
}

// shapeRunes shapes count of s.runes from the index first, and returns the buffer with the result.
func (s *shaper) shapeRunes(f *Face, first, count int, p Props) *harfbuzz.Buffer {
	buffer := s.buffers[f.variant]
	if buffer == nil {
		buffer = harfbuzz.NewBuffer()
		s.buffers[f.variant] = buffer
	}
	buffer.Clear()
	buffer.Props = harfbuzz.SegmentProperties{Script: p.Script, Language: p.Language, Direction: harfbuzz.LeftToRight}
	if p.RTL {
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.AddRunes(s.runes, first, count)
	s.meter.reset(buffer)
	buffer.Shape(s.font, p.Features)
	s.meter.charge(0) // the last lookup may have lengthened the text
	return buffer
}
