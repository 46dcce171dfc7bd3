package colrlayers

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A request is a glyph to be made, in whichever format.
type request struct {
	Options
	face   *textlayout.Face
	source *source
	id     int
	em     float64 // in font units
	// toEm maps font units, y upwards, to the space of a picture. All formats get
	// their slant from it.
	toEm geom.Affine
}

func (r *request) palette() records { return cpal(r.source.cpal).palette(r.Palette) }

func (r *request) outline() geom.Path { return r.face.Outline(textlayout.GlyphID(r.id)) }

// build makes a glyph from the first format that has it.
func (c *Cache) build(face *textlayout.Face, id textlayout.GlyphID, o Options) (g Glyph, err error) {
	defer rescue(&err)
	s, em := sourceOf(face.Font()), float64(face.Font().OpenType().Upem())
	r := &request{o, face, s, int(id), em, geom.Affine{A: 1 / em, C: face.Slant() / em, D: -1 / em}}
	if s.colr != nil {
		g = c.colrGlyph(r)
	}
	if g.Picture == nil && s.svg != nil {
		g = c.svgGlyph(r)
	}
	if g.Picture == nil {
		g = c.bitmapGlyph(r)
	}
	if err := g.Picture.Err(); err != nil {
		fail(ErrDamaged, "%w", err)
	}
	if g.Picture != nil {
		g.Picture = tightened(g.Picture)
	}
	return g, nil
}

// recorders are spare ones, kept for their buffers.
type recorders []*picture.Recorder

func (s *recorders) take() (r *picture.Recorder) {
	last := len(*s) - 1
	if last < 0 {
		return new(picture.Recorder)
	}
	r, (*s)[last], *s = (*s)[last], nil, (*s)[:last]
	return r
}

func (s *recorders) finish(r *picture.Recorder) *picture.Picture {
	*s = append(*s, r)
	return r.Finish()
}
