package scenes

import (
	"errors"
	"math"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

func wavePoint(x int) geom.Point { return geom.Pt(float64(x), 300+200*math.Sin(float64(x)*0.07)) }

// addWave adds a node with a stroked polyline of N points, one for each unit of x.
func (s *stage) addWave() *compositor.Node {
	var b geom.Builder
	b.MoveTo(wavePoint(0))
	for x := 1; x < s.N; x++ {
		b.LineTo(wavePoint(x))
	}
	s.r.StrokePath(b.Path(), paint.Stroke{Width: 2, Join: paint.RoundJoin}, ink(1, 255))
	node := s.root.NewChild()
	node.SetPicture(s.r.Finish())
	return node
}

// pickPolyline picks 100 points on a polyline of N.
func pickPolyline(s *stage) step {
	s.addWave()
	return func(f int) {
		for i := range 100 {
			if _, ok := s.c.Pick(wavePoint(1 + int(noise(100*f+i)*float64(s.N-2)))); !ok {
				s.check(errors.New("a pick missed the polyline"))
			}
		}
	}
}

// scrollPolyline scrolls along a polyline of N points, with equally many in view for any N.
func scrollPolyline(s *stage) step {
	node := s.addWave()
	return func(f int) { node.SetScroll(geom.Pt(float64(f*200%(s.N-s.Width)), 0)) }
}

// strokePolyline strokes a noisy polyline of N points, all in view, at a new width in each frame.
func strokePolyline(s *stage) step {
	var b geom.Builder
	s.plot(&b, func(j int, x float64) float64 { return 300 + 200*math.Sin(x/40) + 40*noise(j) })
	path := b.Path()
	return s.redraw(func(f float64) {
		s.r.StrokePath(path, paint.Stroke{Width: 8 + f/1e4, Join: paint.RoundJoin}, ink(1, 255))
	})
}
