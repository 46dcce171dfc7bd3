// Package frametest makes seeded random frames, for testing executors against
// each other and against the rules of package frame.
package frametest

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// Features is a set of things that a frame may hold besides plain instances.
type Features uint

// The features.
const (
	Clips     Features = 1 << iota
	Gradients          // with continuous colours
	HardStops          // lets rounding decide jumps: at coinciding stops, seams, rims of cones, and in Nearest
	Images             // Copy, Smooth and Nearest paints, of surfaces and of the target
	Matrices           // on Images
	Blends
	Scrolls
	Blurs
	Uploads          // fill a last surface, of any size, in place of a pass
	All     Features = 1<<iota - 1
)

// Options says what frame to make.
type Options struct {
	Size     frame.Size // of the target
	Features Features
	// Passes is how many passes follow those that fill the target and every
	// surface, and Draws is the most that one of them has.
	Passes, Draws int
}

type maker struct {
	// run collects the instances of a draw.
	run []frame.Instance
	*rand.Rand
	Options
	f *frame.Frame
}

// Random returns a frame that sets every pixel of its target, with all its
// instances and pages marked dirty. Its last pass is on the target.
func Random(seed uint64, o Options) *frame.Frame {
	m := maker{nil, rand.New(rand.NewPCG(seed, 1)), o, &frame.Frame{}}
	f := m.f
	f.Reset()
	f.Masks = []*frame.Page{m.page(1), nil, m.page(1)}
	f.Sprites = []*frame.Page{nil, m.page(4)}
	f.Surfaces = []frame.Size{{}}
	if m.has(Images | Blurs) {
		for range 3 {
			f.Surfaces = append(f.Surfaces, frame.Size{W: m.between(1, o.Size.W), H: m.between(1, o.Size.H)})
		}
	}
	for s := range f.Surfaces {
		m.fill(frame.Surface(s))
	}
	if m.has(Uploads) {
		m.uploads()
	}
	for i := o.Passes - 1; i >= 0; i-- {
		s := frame.Target
		if i > 0 {
			s = frame.Surface(m.IntN(len(f.Surfaces)))
		}
		m.pass(s)
	}
	return f
}

func (m *maker) has(f Features) bool { return m.Features&f != 0 }
func (m *maker) oneIn(n int) bool    { return m.IntN(n) == 0 }

// between returns a number from lo to hi, both included.
func (m *maker) between(lo, hi int32) int32 { return lo + m.Int32N(hi-lo+1) }

func (m *maker) real(lo, hi float32) float32 { return lo + m.Float32()*(hi-lo) }

// level returns a byte that is often 0 or 255.
func (m *maker) level() uint8 { return uint8(min(max(m.IntN(512)-96, 0), 255)) }

func (m *maker) color() frame.Color {
	if m.oneIn(6) {
		return 0xff000000
	}
	return frame.Premultiply(paint.Color{R: m.level(), G: m.level(), B: m.level(), A: m.level()})
}

// page returns noise, in runs so that whole vectors are sometimes alike.
func (m *maker) page(depth int) *frame.Page {
	const n = frame.PageSize
	p := &frame.Page{Pix: make([]byte, n*n*depth+frame.PageSlack), Dirty: frame.Rect{X1: n, Y1: n}}
	var c frame.Color
	for i, run := 0, 0; i < n*n*depth; i, run = i+depth, run-1 {
		if run <= 0 {
			c = frame.Color(m.level())
			if depth > 1 {
				c = m.color()
			}
			run = m.IntN(48) - 24
		}
		for j := range depth {
			p.Pix[i+j] = byte(c >> (8 * j))
		}
	}
	return p
}

func (m *maker) bounds(s frame.Surface) frame.Rect {
	size := m.f.Surfaces[s]
	if s == frame.Target {
		size = m.Size
	}
	return frame.Rect{X1: size.W, Y1: size.H}
}

// part returns a rectangle in r that often shares edges with it.
func (m *maker) part(r frame.Rect) frame.Rect {
	if m.oneIn(2) {
		r.X0 = m.between(r.X0, r.X1-1)
	}
	if m.oneIn(2) {
		r.X1 = m.between(r.X0+1, r.X1)
	}
	if m.oneIn(2) {
		r.Y0 = m.between(r.Y0, r.Y1-1)
	}
	if m.oneIn(2) {
		r.Y1 = m.between(r.Y0+1, r.Y1)
	}
	return r
}

// fill adds a pass that clears a surface and covers it with sprites.
func (m *maker) fill(s frame.Surface) {
	f, area := m.f, m.bounds(s)
	const side = 200
	for y := int32(0); y < area.Y1; y += side {
		for x := int32(0); x < area.X1; x += side {
			m.instance(frame.Rect{X0: x, Y0: y, X1: x + side, Y1: y + side}, frame.Sprite).Color = frame.White
		}
	}
	f.Passes = append(f.Passes, frame.Pass{Surface: s, Area: area, Items: frame.Span{First: uint32(len(f.Draws)), Count: 2}})
	f.Draws = append(f.Draws,
		frame.Draw{Scissor: area, Opaque: area, Color: m.color(), Blend: paint.Src},
		frame.Draw{Scissor: area, Instances: m.store()})
}

// uploads adds a surface, sets all its pixels, and then sets some again.
func (m *maker) uploads() {
	f, s := m.f, frame.Surface(len(m.f.Surfaces))
	f.Surfaces = append(f.Surfaces, frame.Size{W: m.between(1, 100), H: m.between(1, 100)})
	area := m.bounds(s)
	for range 3 {
		u := frame.Upload{Surface: s, Area: area, Stride: int(area.Dx())*4 + m.IntN(2)*m.IntN(300)}
		u.Pix = make([]byte, int(area.Dy()-1)*u.Stride+int(area.Dx())*4)
		for y := range int(area.Dy()) {
			for x := range int(area.Dx()) {
				binary.LittleEndian.PutUint32(u.Pix[y*u.Stride+x*4:], uint32(m.color()))
			}
		}
		f.Uploads, area = append(f.Uploads, u), m.part(area)
	}
}

func since[T any](first int, s []T) frame.Span {
	return frame.Span{First: uint32(first), Count: uint32(len(s) - first)}
}

func (m *maker) pass(s frame.Surface) {
	f, all := m.f, m.bounds(s)
	p := frame.Pass{Surface: s, Area: m.part(all)}
	switch {
	case m.has(Scrolls) && m.oneIn(5):
		p.Kind = frame.ScrollPass
		p.DX = m.between(1-all.X1, all.X1-1) / m.between(1, 30) * m.between(0, 1)
		p.DY = m.between(1-all.Y1, all.Y1-1) / m.between(1, 30)
		p.Area = m.part(all.Intersect(all.Add(p.DX, p.DY)))
	case m.has(Blurs) && m.oneIn(4):
		p.Kind, p.Source, p.Items = frame.BlurXPass+frame.PassKind(m.IntN(2)), m.image(s), m.weights()
		p.DX, p.DY = p.Area.X0-p.Source.Area.X0+m.between(-20, 20), p.Area.Y0-p.Source.Area.Y0+m.between(-20, 20)
	default:
		first := len(f.Draws)
		for range 1 + m.IntN(m.Draws) {
			f.Draws = append(f.Draws, m.draw(s, p.Area))
		}
		p.Items = since(first, f.Draws)
	}
	f.Passes = append(f.Passes, p)
}

func (m *maker) weights() frame.Span {
	first, radius := len(m.f.Weights), m.IntN(frame.MaxRadius+1)
	w := make([]uint16, 2*radius+1)
	w[radius] = 1 << frame.WeightBits
	for i := range radius {
		v := uint16(m.IntN(1 << frame.WeightBits / (2 * radius)))
		w[i], w[2*radius-i] = v, v
		w[radius] -= 2 * v
	}
	m.f.Weights = append(m.f.Weights, w...)
	return since(first, m.f.Weights)
}

// image returns a part of a surface other than s.
func (m *maker) image(s frame.Surface) frame.Image {
	n := len(m.f.Surfaces)
	from := frame.Surface((int(s) + 1 + m.IntN(n-1)) % n)
	return frame.Image{Surface: from, Area: m.part(m.bounds(from)), Clamp: m.oneIn(2)}
}

func (m *maker) draw(s frame.Surface, area frame.Rect) frame.Draw {
	d := frame.Draw{Scissor: m.part(area)}
	if m.has(Clips) && m.oneIn(2) {
		d.Clip = m.clip(d.Scissor)
	}
	if m.has(Images) && m.oneIn(4) {
		d.Paint = m.add(m.imagePaint(s, d.Scissor))
	} else if m.has(Gradients) && m.oneIn(2) {
		d.Paint = m.add(m.gradient(d.Scissor))
	}
	if m.oneIn(3) {
		d.Color = m.color()
		if m.has(Blends) && !m.oneIn(4) {
			d.Blend = paint.Blend(m.IntN(int(paint.Luminosity) + 1))
		} else if d.Clip == 0 && d.Color.Alpha() == 255 && (d.Paint == 0 || m.f.Paints[d.Paint].Opaque) {
			d.Opaque = m.part(d.Scissor)
		}
		return d
	}
	m.instances(&d)
	return d
}

func (m *maker) instances(d *frame.Draw) {
	d.X, d.Y = m.between(-9000, 9000), m.between(-9000, 9000)
	within, kinds := d.Scissor.Add(-d.X, -d.Y), int32(frame.Sprite)
	if d.Paint != 0 {
		kinds--
	}
	alike, color := m.oneIn(2), m.color()
	var bounds frame.Rect
	for i := range 1 + m.IntN(1<<m.IntN(6)) {
		w, h := m.between(1, 4<<m.IntN(7)), m.between(1, 4<<m.IntN(6))
		reach := int32(min(i, 4)) // all but the first may miss the scissor
		x, y := m.between(within.X0-w+1-reach, within.X1-1+reach), m.between(within.Y0-h+1-reach, within.Y1-1+reach)
		r := frame.Rect{X0: x, Y0: y, X1: x + w, Y1: y + h}
		in := m.instance(r, frame.Kind(m.between(0, kinds)))
		if alike {
			in.Color = color
		}
		bounds = bounds.Union(r)
		if in.Source == frame.SolidSource && in.Color.Alpha() == 255 && d.Clip == 0 && d.Paint == 0 && r.Overlaps(within) {
			d.Opaque = r.Intersect(within).Add(d.X, d.Y)
		}
	}
	d.Instances, d.Scissor = m.store(), bounds.Intersect(within).Add(d.X, d.Y)
}

func (m *maker) store() frame.Span {
	s := m.f.Instances.Append(m.run)
	m.run = m.run[:0]
	return s
}

func (m *maker) instance(r frame.Rect, kind frame.Kind) *frame.Instance {
	page := m.IntN(2) * 2
	if kind == frame.Sprite {
		page = 1
	}
	texels := m.part(frame.Rect{X1: frame.PageSize - r.Dx() + 1, Y1: frame.PageSize - r.Dy() + 1})
	source := frame.At(page, int(texels.X1-1), int(texels.Y1-1)).As(kind)
	if kind == frame.Solid {
		source = frame.SolidSource
	}
	all := &m.run
	*all = append(*all, frame.Instance{X0: int16(r.X0), Y0: int16(r.Y0), X1: int16(r.X1), Y1: int16(r.Y1), Color: m.color(), Source: source})
	return &(*all)[len(*all)-1]
}

func (m *maker) clip(near frame.Rect) uint32 {
	var c frame.Clip
	grid := 1.0
	if !m.oneIn(3) {
		grid = 256
	}
	snap := func(lo, hi float32) float32 { return float32(math.Floor(float64(m.real(lo, hi))*grid) / grid) }
	r := m.part(near.Outset(2, 2))
	c.Left, c.Top = float32(r.X0)+snap(-1, 0.5), float32(r.Y0)+snap(-1, 0.5)
	c.Right, c.Bottom = float32(r.X1)+snap(-0.4, 1)+1.0/256, float32(r.Y1)+snap(-0.4, 1)+1.0/256
	if grid == 1 {
		c.Right, c.Bottom = float32(r.X1), float32(r.Y1)
	}
	limit := float32(m.IntN(4)) / 3
	for i := range c.Radii {
		// Corners 1 and 3 neighbour 0 and 2, and take what those leave.
		at := [4]int{0, 2, 1, 3}[i]
		x, y := snap(0, (c.Right-c.Left-c.Radii[at^1][0])*limit), snap(0, (c.Bottom-c.Top-c.Radii[3-at][1])*limit)
		if m.oneIn(2) {
			x, y = min(x, y), min(x, y)
		}
		if x > 0 && y > 0 && !m.oneIn(6) {
			c.Radii[at] = [2]float32{x, y}
		}
	}
	m.f.Clips = append(m.f.Clips, c)
	return uint32(len(m.f.Clips) - 1)
}
