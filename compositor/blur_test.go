package compositor_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// A blurred rectangle is a product of error functions.
func TestBlursAreGaussian(t *testing.T) {
	const side = 160
	onStage(t, compositor.Options{}, side, side, func(t *testing.T, s *stage) {
		for _, sigma := range []float64{1, 1.7, 3, 4.1, 6, 9, 16, 40, 150} {
			// Part of the rectangle, and all of the box that casts the shadow, is out of view.
			r, away := geom.LTRB(-20, 51, 93, 60+math.Round(3*sigma)), geom.Pt(2000, 0)
			expected := newImage(side, side)
			for i := range side * side {
				along := func(v int, from, to float64) float64 {
					return (math.Erf((float64(v)+0.5-from)/sigma/math.Sqrt2) - math.Erf((float64(v)+0.5-to)/sigma/math.Sqrt2)) / 2
				}
				expected.Pix[4*i+3] = uint8(255*along(i%side, r.Min.X, r.Max.X)*along(i/side, r.Min.Y, r.Max.Y) + 0.5)
			}
			for name, draw := range map[string]func(*picture.Recorder){
				"blur": func(p *picture.Recorder) {
					p.PushFilter(paint.Blur(sigma))
					p.FillRect(r, black)
				},
				"drop shadow": func(p *picture.Recorder) {
					p.PushFilter(paint.DropShadow{Offset: away.Mul(-1), Sigma: sigma, Color: paint.Black})
					p.FillRect(r.Add(away), red)
				},
				"box shadow": func(p *picture.Recorder) {
					p.Shadow(geom.Box{Rect: r.Add(away)}, paint.Shadow{Offset: away.Mul(-1), Sigma: sigma, Color: paint.Black})
				},
			} {
				t.Run(fmt.Sprint(name, " ", sigma), func(t *testing.T) {
					got := s.show(t, drawing(draw))
					worst, _ := scenetest.Difference(got, expected)
					t.Logf("worst %d", worst)
					scenetest.Match(t, got, expected, 5)
				})
			}
		}
	})
}
