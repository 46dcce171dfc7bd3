package frametest

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

func (m *maker) add(p frame.Paint) uint32 {
	m.f.Paints = append(m.f.Paints, p)
	return uint32(len(m.f.Paints) - 1)
}

// turned returns a rotation with a scale.
func (m *maker) turned(scale float32) [6]float32 {
	sin, cos := math.Sincos(m.Float64() * 2 * math.Pi)
	s, c := float32(sin)*scale, float32(cos)*scale
	return [6]float32{c, s, -s, c, m.real(-0.5, 0.5), m.real(-0.5, 0.5)}
}

func (m *maker) imagePaint(s frame.Surface, near frame.Rect) frame.Paint {
	p := frame.Paint{Kind: frame.Copy, Image: m.image(s)}
	from := p.Image.Area
	p.X, p.Y = near.X0-from.X0, near.Y0-from.Y0
	if m.oneIn(2) {
		p.X, p.Y = p.X+m.between(-12, 12), p.Y+m.between(-12, 12)
	}
	if !m.oneIn(4) {
		m.sample(&p, near)
	}
	if p.Kind != frame.Copy && from.X0 > 1 && m.oneIn(2) {
		// The same pixels, found by a shift.
		x, y := from.X0&^1%frame.MaxShift, from.Y0&^1%frame.MaxShift
		p.ShiftX, p.ShiftY, p.Image.Area, p.Tile = x, y, from.Add(-x, -y), p.Tile.Add(-x, -y)
		p.M[4], p.M[5] = p.M[4]-float32(x), p.M[5]-float32(y)
	}
	if m.has(Matrices) && m.oneIn(3) {
		matrix := paint.Saturate(m.real(0, 2))
		for range m.IntN(6) {
			matrix[m.IntN(4)][m.IntN(5)] = m.real(-0.5, 1)
		}
		p.Matrix = uint32(len(m.f.Matrices))
		m.f.Matrices = append(m.f.Matrices, matrix)
	}
	return p
}

// sample turns p into a Smooth or Nearest paint.
func (m *maker) sample(p *frame.Paint, near frame.Rect) {
	p.Kind, p.X, p.Y, p.M = frame.Smooth, near.X0, near.Y0, m.turned(m.real(0.1, 2))
	switch m.IntN(6) {
	case 0:
		p.M = [6]float32{0: 2, 3: 2}
	case 1:
		p.M = [6]float32{0: 1, 3: 1}
	case 2, 3:
		p.M[1], p.M[2] = 0, 0
	}
	from := p.Image.Area
	centre := m.part(from)
	p.M[4] += float32(centre.X0 - 2)
	p.M[5] += float32(centre.Y0 - 2)
	if m.oneIn(3) {
		p.Kind = frame.Nearest
		if !m.has(HardStops) {
			for i, v := range p.M {
				p.M[i] = float32(math.Round(float64(v)*64) / 64)
			}
		}
	}
	p.Spread = paint.Spread(m.IntN(3))
	switch m.IntN(5) {
	case 0, 1:
		p.Tile = from
	case 2:
		p.Tile = m.part(from)
	case 3:
		p.Tile, p.Image.Clamp = m.part(from.Outset(m.between(0, 20), m.between(0, 20))), false
	}
}

func (m *maker) gradient(near frame.Rect) frame.Paint {
	p := frame.Paint{
		Kind: frame.PaintKind(m.IntN(int(frame.Sweep) + 1)), M: m.turned(1 / m.real(20, 150)),
		X: m.between(near.X0, near.X1), Y: m.between(near.Y0, near.Y1),
		Spread: paint.Spread(m.IntN(3)), Straight: m.oneIn(2), Opaque: m.oneIn(2),
	}
	hard := m.has(HardStops)
	switch p.Kind {
	case frame.Linear:
		if axis := m.IntN(3); axis < 2 {
			p.M[axis*2] = 0
		}
	case frame.Radial:
		p.K = [4]float32{m.real(0.5, 2), m.real(-0.5, 0)}
	case frame.Conical:
		p.K = [4]float32{m.real(0, 0.7), m.real(0, 0.3), 1}
		if hard {
			p.K[0], p.K[2] = m.real(0.2, 1), m.real(-1, 1)
			if m.oneIn(4) {
				p.K[2] = p.K[0]
			}
		}
		p.K[3] = (p.K[0] - p.K[2]) * (p.K[0] + p.K[2])
	case frame.Sweep:
		p.K[0] = 1
		if hard {
			p.K = [4]float32{m.real(0.5, 3), m.real(-1, 0)}
		}
	}
	p.Intervals = m.intervals(&p, !hard && (p.Spread == paint.Repeat || p.Kind == frame.Sweep))
	p.Opaque = p.Opaque && p.Kind != frame.Conical
	return p
}

// intervals returns stops for p, which end as they begin if closed.
func (m *maker) intervals(p *frame.Paint, closed bool) frame.Span {
	n := 2 + m.IntN(1<<m.IntN(5))
	offsets, colors := make([]float32, n), make([][4]float32, n)
	for i := range n {
		offsets[i] = (float32(i) + m.real(0.2, 0.8)) / float32(n)
		if i > 0 && m.has(HardStops) && m.oneIn(4) {
			offsets[i] = offsets[i-1]
		}
		c := [4]float32{float32(m.level()), float32(m.level()), float32(m.level()), float32(m.level())}
		if p.Opaque {
			c[3] = 255
		}
		if k := c[3] / 255; !p.Straight {
			c[0], c[1], c[2] = c[0]*k, c[1]*k, c[2]*k
		}
		colors[i] = c
	}
	if closed {
		colors[n-1] = colors[0]
	}
	all := []frame.Interval{{Start: offsets[0] - 1, Base: colors[0]}}
	for i := range n {
		in := frame.Interval{Start: offsets[i], Base: colors[i]}
		if i+1 < n {
			if offsets[i+1] == offsets[i] {
				continue
			}
			for c := range in.Slope {
				in.Slope[c] = (colors[i+1][c] - colors[i][c]) / (offsets[i+1] - offsets[i])
			}
		}
		all = append(all, in)
	}
	first := len(m.f.Intervals)
	m.f.Intervals = slices.Concat(m.f.Intervals, all)
	return since(first, m.f.Intervals)
}
