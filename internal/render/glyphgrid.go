package render

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/glyphcache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/textlayout"
)

const (
	// maxAtlasEm is the largest text, in pixels, kept in the glyph atlas. Above it strips take less
	// memory than masks.
	maxAtlasEm = 128
	// A glyph drawn as a path keeps scaleBits of its scale, so that nearly equal sizes share
	// entries, up to maxRoundedEm, at which that would show.
	scaleBits    = 10
	maxRoundedEm = 512
)

// A glyphGrid positions the glyphs of a run on the device.
type glyphGrid struct {
	// origin maps pen positions, and em outlines.
	origin, em geom.Affine
	fitsAtlas  bool
	pens       glyphcache.PenQuantizer
}

// set makes the zero grid g that of run under m. animating lets baselines leave the pixel grid.
func (g *glyphGrid) set(run *textlayout.GlyphRun, m *geom.Affine, animating bool) {
	g.origin = *m
	g.origin.E, g.origin.F = m.A*run.Origin.X+m.C*run.Origin.Y+m.E, m.B*run.Origin.X+m.D*run.Origin.Y+m.F
	em := &g.em
	em.A, em.B, em.C, em.D = run.Size*m.A, run.Size*m.B, run.Size*m.C, run.Size*m.D
	// The margin keeps text of the very largest size on one route as it turns.
	const limit = maxAtlasEm * maxAtlasEm * (1 + 1e-9)
	g.fitsAtlas = em.A*em.A+em.B*em.B <= limit && em.C*em.C+em.D*em.D <= limit
	const phases, half = glyphcache.Phases, 0.5 + 1.0/4096 // as in display.RoundTo
	o, to := &g.origin, &g.pens.Transform
	to.A, to.B, to.C, to.D, to.E, to.F = phases*o.A, phases*o.B, phases*o.C, phases*o.D, phases*o.E+half, phases*o.F+half
	if !animating && m.B == 0 && m.C == 0 && em.A > 0 && em.D > 0 {
		// Upright text at rest has its baselines on pixels.
		to.F, g.pens.SnapMask = phases*(o.F+half), phases-1
	}
}

// pen returns the exact device position of glyph.
func (g *glyphGrid) pen(glyph *textlayout.Glyph) geom.Point {
	m, x, y := &g.origin, float64(glyph.X), float64(glyph.Y)
	return geom.Point{X: m.A*x + m.C*y + m.E, Y: m.B*x + m.D*y + m.F}
}

// roundedEm returns g.em with scaleBits left of its largest coefficient, and no more of the others.
func (g *glyphGrid) roundedEm() geom.Affine {
	m := &g.em
	largest := max(math.Abs(m.A), math.Abs(m.B), math.Abs(m.C), math.Abs(m.D))
	if largest > maxRoundedEm {
		return *m
	}
	_, exponent := math.Frexp(largest)
	steps := math.Ldexp(1, scaleBits+1-exponent)
	round := func(v float64) float64 { return display.RoundTo(v, steps) }
	return geom.Affine{A: round(m.A), B: round(m.B), C: round(m.C), D: round(m.D)}
}
