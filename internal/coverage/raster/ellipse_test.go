package raster

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
)

// randomEllipse is on the lattice of shapes, and often at an end of its range.
func randomEllipse(random *rand.Rand) geom.Rect {
	steps := func(least, most int) float64 {
		return float64([4]int{least, most, least + random.IntN(most-least), least + random.IntN(most-least)}[random.IntN(4)]) / 128
	}
	return geom.XYWH(steps(0, 127), steps(0, 127), steps(1, 128*MaxEllipse), steps(1, 128*MaxEllipse))
}

func TestEllipseMatchesItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	var fastest, twin Ellipse
	for range 3000 {
		r := randomEllipse(random)
		got, w, h := fastest.Draw(r)
		twin.set(r)
		twin.drawGo()
		for y := range h {
			if a, b := got[y*EllipseStride:][:w], twin.pix[y*EllipseStride:][:w]; !bytes.Equal(a, b) {
				t.Fatalf("%v, row %d: got %v, expected %v", r, y, a, b)
			}
		}
	}
}

func TestEllipseHasItsExactArea(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	var e Ellipse
	for range 100 {
		r := randomEllipse(random)
		got, w, h := e.Draw(r)
		for i := range w * h {
			const slices = 400
			x, y, expected := float64(i%w), float64(i/w), 0.0
			from, to := max(x, r.Min.X), min(x+1, r.Max.X)
			for s := range slices {
				u := (from + (to-from)*(float64(s)+0.5)/slices - r.Center().X) / r.Dx() * 2
				half := math.Sqrt(1-u*u) * r.Dy() / 2
				expected += max(0, min(y+1, r.Center().Y+half)-max(y, r.Center().Y-half)) * (to - from) / slices
			}
			if v := got[i/w*EllipseStride+i%w]; !(math.Abs(float64(v)-255*expected) <= 0.7) {
				t.Fatalf("%v at %v, %v: got %d, expected %.2f", r, x, y, v, 255*expected)
			}
		}
	}
}

func BenchmarkEllipse(b *testing.B) {
	for name, draw := range map[string]func(*Ellipse){"fastest": (*Ellipse).draw, "go": (*Ellipse).drawGo} {
		b.Run(name, func(b *testing.B) {
			var e Ellipse
			for b.Loop() {
				e.set(geom.XYWH(0.3, 0.6, 6, 6))
				draw(&e)
			}
		})
	}
}
