package pathcache

import (
	"image"
	"math"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
)

// An areaSink sums the coverage of each shape.
type areaSink struct {
	atlas *Cache
	sums  [4]float64
}

func (s *areaSink) AddCoverage(b Batch) {
	for _, span := range b.Spans {
		mask := s.atlas.Mask(span)
		for y := range mask.Rect.Dy() {
			for _, v := range mask.Pix[y*mask.Stride:][:mask.Rect.Dx()] {
				s.sums[b.ShapeID] += float64(v) / 255
			}
		}
	}
}

// collidingTriangles returns two paths with one hash, whose areas are about 200
// and 100. The last y of the second cancels the difference in the one before.
func collidingTriangles(t *testing.T) (a, b Shape) {
	triangle := func(height, x, y float64) Shape {
		var p geom.Builder
		p.LineTo(geom.Pt(0, height))
		p.LineTo(geom.Pt(x, y))
		return Shape{Path: p.Path(), Transform: geom.Identity()}
	}
	// A path digests its ys apart from its xs.
	before := func(height float64) uint64 { return mixFloat(mixFloat(1, 0)+1, height) + 1 }
	for height := 10.0; height < 10.001; height = math.Nextafter(height, 11) {
		y := math.Float64frombits(before(20) ^ before(height) ^ math.Float64bits(1))
		if math.Abs(y) < 1 {
			a, b = triangle(20, 20, 1), triangle(height, 20, y)
			break
		}
	}
	if a.Path.Hash() != b.Path.Hash() || a.Path.Equal(b.Path) {
		t.Fatal("the paths do not collide; has the hash changed?")
	}
	return a, b
}

func TestCollidingHashesKeepTheirShapes(t *testing.T) {
	large, small := collidingTriangles(t)
	a := New(Options{})
	for range 2 {
		got := areaSink{atlas: a}
		for id, shape := range []*Shape{&large, &small, &large, &small} {
			a.AddShape(id, shape, image.Rect(-5, -5, 30, 30), &got)
		}
		a.Drain(&got)
		for i, expected := range []float64{200, 100, 200, 100} {
			if math.Abs(got.sums[i]-expected) > 1 {
				t.Errorf("shape %d covers %.1f px, expected %v", i, got.sums[i], expected)
			}
		}
		if p := geom.Pt(8, 8); !a.Contains(large, p) || a.Contains(small, p) {
			t.Error("one shape is hit for the other")
		}
	}
}
