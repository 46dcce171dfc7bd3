package colrlayers

import (
	"cmp"
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// brush returns a solid or gradient paint, moved by m in font units. Where the
// format leaves a degenerate gradient open, it does as Chromium does.
func (p *painter) brush(t table, m geom.Affine) paint.Paint {
	variable := isVariable(t)
	if isSolid(t) {
		return paint.Solid(p.color(t.u16(1), p.values(t.from(3), "f", variable)[0]))
	}
	// Browsers interpolate colour and alpha apart, as for the SVG that fonts are made from.
	g := paint.Gradient{Transform: m.Then(p.toEm), Straight: true}
	g.Stops, g.Spread = p.colorLine(child(t), variable)
	if _, ok := m.Invert(); !ok || len(g.Stops) == 0 {
		return paint.Paint{}
	}
	switch t.u8(0) &^ 1 {
	case paintLinear:
		v := p.values(t.from(4), "ssssss", variable)
		g.From = geom.Pt(v[0], v[1])
		// Lines of one colour run parallel to the third point's direction.
		axis, normal := geom.Pt(v[2], v[3]).Sub(g.From), geom.Pt(v[5]-v[1], v[0]-v[4])
		if axis.Dot(normal) == 0 {
			return paint.Solid(g.Stops[0].Color)
		}
		g.To = g.From.Add(normal.Mul(axis.Dot(normal) / normal.Dot(normal)))
	case paintRadial:
		v := p.values(t.from(4), "ssussu", variable)
		g.Kind, g.From, g.Start, g.To, g.End = paint.ConicalGradient, geom.Pt(v[0], v[1]), v[2], geom.Pt(v[3], v[4]), v[5]
		if g.From == g.To && g.Start == g.End {
			return paint.Paint{}
		}
	case paintSweep:
		v := p.values(t.from(4), "ssff", variable)
		g.Kind, g.From, g.To = paint.SweepGradient, geom.Pt(v[0], v[1]), geom.Pt(v[0], v[1])
		g.Start, g.End = (v[2]+1)*math.Pi, (v[3]+1)*math.Pi
		if g.Start == g.End { // every stop lies on one ray
			g.End++
			for i := range g.Stops {
				g.Stops[i].Offset = 0
			}
		}
	}
	return normalised(g)
}

// colorLine returns the stops of a gradient, in order, and its spread.
func (p *painter) colorLine(t table, variable bool) ([]paint.Stop, paint.Spread) {
	size := 6
	if variable {
		size = 10
	}
	p.spend(t.u16(1))
	stops := make([]paint.Stop, t.u16(1))
	for i := range stops {
		s := t.bytes(3+i*size, size)
		offset, alpha := float64(s.i16(0)), float64(s.i16(4))
		if variable {
			offset, alpha = offset+p.delta(s[6:], 0), alpha+p.delta(s[6:], 1)
		}
		stops[i] = paint.Stop{Offset: offset / (1 << 14), Color: p.color(s.u16(2), alpha/(1<<14))}
	}
	slices.SortStableFunc(stops, func(a, b paint.Stop) int { return cmp.Compare(a.Offset, b.Offset) })
	switch t.u8(0) {
	case 1:
		return stops, paint.Repeat
	case 2:
		return stops, paint.Reflect
	}
	return stops, paint.Pad
}

// normalised moves the ends of g to its first and last stops. In COLR those may
// lie anywhere, and the stretch between them is what repeats.
func normalised(g paint.Gradient) paint.Paint {
	first, last := g.Stops[0].Offset, g.Stops[len(g.Stops)-1].Offset
	if first == last && len(g.Stops) > 1 {
		if g.Spread != paint.Pad {
			return paint.Paint{}
		}
		last++
	}
	for i := range g.Stops {
		g.Stops[i].Offset = (g.Stops[i].Offset - first) / (last - first)
	}
	span := g.End - g.Start
	g.Start, g.End = g.Start+first*span, g.Start+last*span
	if g.From != g.To {
		g.From, g.To = g.From.Lerp(g.To, first), g.From.Lerp(g.To, last)
	}
	return g.Paint()
}
