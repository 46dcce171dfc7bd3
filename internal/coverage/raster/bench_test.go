package raster

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// wave returns a line across 1,900 pixels whose points stray by noise.
func wave(points int, noise float64) geom.Path {
	var b geom.Builder
	random := rand.New(rand.NewPCG(1, 2))
	b.MoveTo(geom.Pt(10, 540))
	for i := range points {
		x := 1900 * float64(i+1) / float64(points)
		b.LineTo(geom.Pt(10+x, 540+300*math.Sin(x/200)+noise*random.NormFloat64()))
	}
	return b.Path()
}

// BenchmarkShapes goes from a path to its coverage.
func BenchmarkShapes(b *testing.B) {
	for _, job := range []struct {
		name   string
		path   geom.Path
		stroke *paint.Stroke
	}{
		{"chart", wave(10000, 20), &paint.Stroke{Width: 1.5}},
		{"round chart", wave(10000, 20), &paint.Stroke{Width: 1.5, Join: paint.RoundJoin}},
		{"area chart", wave(10000, 20), nil},
		{"dashed line", wave(100, 50), &paint.Stroke{Width: 2, Dashes: []float64{6, 4}}},
		{"dotted circle", circlePath(geom.Pt(900, 540), 500), &paint.Stroke{Width: 3, Cap: paint.RoundCap, Dashes: []float64{0, 6}}},
		{"small circle", circlePath(geom.Pt(20.3, 20.6), 5), nil},
		{"small ring", circlePath(geom.Pt(20.3, 20.6), 5), &paint.Stroke{Width: 1}},
		{"large circle", circlePath(geom.Pt(900, 540), 500), nil},
		{"large ring", circlePath(geom.Pt(900, 540), 500), &paint.Stroke{Width: 2}},
	} {
		b.Run(job.name, func(b *testing.B) {
			var (
				s Stroker
				p Polygon
				o Outline
				r Rasterizer
				c Coverage
			)
			view := frame.Rect{X1: 1920, Y1: 1080}
			for b.Loop() {
				p.Reset()
				c.Reset()
				if job.stroke != nil {
					s.Stroke(&p, job.path, job.stroke, geom.Identity(), view.Geom())
				} else {
					p.Fill(job.path, geom.Identity(), view.Geom())
				}
				o.Set(&p)
				if window := o.Bounds(Vertex{}).Intersect(view); window.Dx() > 48 {
					r.Strips(&c, &o, Vertex{}, geom.NonZero, window)
				} else {
					r.Mask(&c, &o, Vertex{}, geom.NonZero, window)
				}
			}
		})
	}
}
