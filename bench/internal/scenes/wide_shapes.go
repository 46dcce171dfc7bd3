package scenes

import (
	"bytes"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/svg"
)

var panel = geom.Rounded(geom.XYWH(0, 0, 180, 110), 12)

// panels moves translucent boxes with borders.
func panels(s *stage) step {
	return s.items(panel.Rect.Max, func(i int) {
		s.r.FillBox(panel, ink(i, 128))
		s.r.Border(panel, geom.Uniform(1), ink(i+1, 255))
	}, nil)
}

// blob returns a closed curve about a centre, another for each seed.
func blob(seed int, center geom.Point, radius float64) geom.Path {
	const corners = 7
	at := func(j int) geom.Point {
		sin, cos := math.Sincos(2 * math.Pi * float64(j) / corners)
		return center.Add(geom.Pt(cos, sin).Mul(radius * (0.5 + 0.5*noise(seed*corners+j%corners))))
	}
	var b geom.Builder
	b.MoveTo(at(0).Lerp(at(1), 0.5))
	for j := 1; j <= corners; j++ {
		b.QuadTo(at(j), at(j).Lerp(at(j+1), 0.5))
	}
	b.Close()
	return b.Path()
}

// shapes moves small paths, no two alike.
func shapes(s *stage) step {
	return s.items(geom.Pt(20, 20), func(i int) { s.r.FillPath(blob(i, geom.Pt(10, 10), 10), geom.NonZero, ink(i, 255)) }, nil)
}

// dots is a scatter plot that is recorded anew in each frame.
func dots(s *stage) step {
	return s.redraw(func(f float64) {
		for i := range s.N {
			p, d := position(i, int(f), s.view.Max), 3+6*noise(i)
			s.r.FillEllipse(geom.XYWH(p.X, p.Y, d, d), ink(i, 160))
		}
	})
}

// dashes marches the dashes of waves that have N points and cross the view.
func dashes(s *stage) step {
	var waves []geom.Path
	for y := 10.0; y < s.view.Dy(); y += 20 {
		var b geom.Builder
		s.plot(&b, func(_ int, x float64) float64 { return y + 8*math.Sin(x/30+y) })
		waves = append(waves, b.Path())
	}
	stroke := paint.Stroke{Width: 2, Dashes: []float64{9, 5}}
	return s.redraw(func(f float64) {
		stroke.DashOffset = 0.37 * f
		for i, wave := range waves {
			s.r.StrokePath(wave, stroke, ink(i, 255))
		}
	})
}

// plot adds a line of N points across the view.
func (s *stage) plot(b *geom.Builder, y func(j int, x float64) float64) {
	b.MoveTo(geom.Pt(0, y(0, 0)))
	for j := 1; j < s.N; j++ {
		x := s.view.Dx() * float64(j) / float64(s.N-1)
		b.LineTo(geom.Pt(x, y(j, x)))
	}
}

// chart has four noisy series of N samples, each a line over a tinted area, and
// gains a sample in each frame.
func chart(s *stage) step {
	var b geom.Builder
	band := s.view.Dy() / 4
	return s.redraw(func(f float64) {
		for k := range 4 {
			floor := band * float64(k+1)
			s.plot(&b, func(j int, _ float64) float64 {
				t := j + int(f)
				return floor - band*(0.4+0.3*math.Sin(float64(t)/40+float64(k))+0.15*noise(4*t+k))
			})
			series := b.Path()
			b.AddPath(series, geom.Identity())
			b.LineTo(geom.Pt(s.view.Dx(), floor))
			b.LineTo(geom.Pt(0, floor))
			s.r.FillPath(b.Path(), geom.NonZero, ink(k+1, 64))
			s.r.StrokePath(series, paint.Stroke{Width: 1.5, Join: paint.BevelJoin}, ink(k+1, 255))
		}
	})
}

// gradients fills a third of the view each with a moving linear, radial and sweep gradient.
func gradients(s *stage) step {
	stops := []paint.Stop{{Color: color(1, 255)}, {Offset: 0.4, Color: paint.White}, {Offset: 1, Color: color(5, 255)}}
	w, h := math.Ceil(s.view.Dx()/3), s.view.Dy()
	return s.redraw(func(f float64) {
		y := h * (0.5 + 0.2*math.Sin(f/10))
		s.r.FillRect(geom.XYWH(0, 0, w, h), paint.Linear(geom.Pt(0, 0), geom.Pt(w, y), stops...))
		s.r.FillRect(geom.XYWH(w, 0, w, h), paint.Radial(geom.Pt(1.5*w, y), h/2, stops...))
		s.r.FillRect(geom.XYWH(2*w, 0, w, h), paint.Sweep(geom.Pt(2.5*w, y), 0, stops...))
	})
}

// drawing zooms an SVG file that is fitted to the height.
func drawing(s *stage) step {
	doc, err := svg.Parse(bytes.NewReader(s.data))
	if !s.check(err) {
		return nil
	}
	fitted := doc.Size().Mul(s.view.Dy() / doc.Size().Y)
	drawn, err := doc.Draw(svg.Options{Size: fitted})
	s.check(err)
	n := s.root.NewChild()
	n.SetPicture(drawn.Picture)
	return func(f int) { n.SetTransform(geom.Translate((s.view.Dx()-fitted.X)/2, 0).Then(s.zoomed(f))) }
}
