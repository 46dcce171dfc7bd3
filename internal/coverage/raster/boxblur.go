package raster

import (
	"image"
	"math"
	"sync"

	"github.com/lamina-gfx/lamina/geom"
)

// A BoxBlur computes the Gaussian blur of a box. A blurred rectangle is the
// product of a profile along each axis; a rounded box is its rectangle less a few
// thin rectangles at each corner. It belongs to one goroutine; its zero value is
// ready.
type BoxBlur struct {
	// sum is zero between uses. Its rows have no padding, and seven unused numbers follow them.
	sum, across, down []float32
}

// Draw writes the coverage of b, blurred by sigma, to rows of size.X bytes.
func (s *BoxBlur) Draw(dst []byte, size image.Point, b geom.Box, sigma float64) {
	// A pixel averages over its own width, which adds this variance.
	sigma = math.Sqrt(sigma*sigma + 1.0/12)
	if len(s.sum) < len(dst)+7 {
		s.sum = make([]float32, max(len(dst)+7, 2*len(s.sum)))
	}
	r := b.Rect
	s.add(size, r.Min, r.Max, sigma, 255)

	corners := [4]geom.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
	inwards := [4]geom.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}
	for i, radii := range b.Radii {
		// Steps of about half a deviation along the arc are blurred away.
		steps := math.Ceil(min(max(radii.X, radii.Y)*math.Pi/sigma, 4096))
		toCorner := geom.Scale(radii.X*inwards[i].X, radii.Y*inwards[i].Y).WithOffset(corners[i])
		for step := 0.0; step < steps; step++ {
			a0, a1 := step/steps*math.Pi/2, (step+1)/steps*math.Pi/2
			y0, y1 := 1-math.Cos(a0), 1-math.Cos(a1)
			// The mean width outside the circle between those heights.
			width := 1 - (a1-a0-(math.Sin(2*a1)-math.Sin(2*a0))/2)/2/(y1-y0)
			s.add(size, toCorner.Apply(geom.Pt(0, y0)), toCorner.Apply(geom.Pt(width, y1)), sigma, -255)
		}
	}
	takeLevels(dst, s.sum[:len(dst)])
}

// add accumulates the blurred rectangle with opposite corners p and q.
func (s *BoxBlur) add(size image.Point, p, q geom.Point, sigma, weight float64) {
	var left, top int
	s.across, left = profile(s.across[:0], size.X, p.X, q.X, sigma, 1)
	s.down, top = profile(s.down[:0], size.Y, p.Y, q.Y, sigma, weight)
	if len(s.across) > 0 && len(s.down) > 0 {
		s.across = append(s.across, make([]float32, -len(s.across)&7)...)
		addProduct(s.sum[top*size.X+left:], size.X, s.across, s.down)
	}
}

// addProductGo adds across, whose length is a multiple of eight, to rows of sum, times
// each of down. The conversions forbid fused multiplies.
func addProductGo(sum []float32, stride int, across, down []float32) {
	for y, k := range down {
		row := sum[y*stride:][:len(across)]
		for x := 0; x < len(across)-3; x += 4 {
			r, v := (*[4]float32)(row[x:x+4:x+4]), (*[4]float32)(across[x:x+4:x+4])
			r[0], r[1], r[2], r[3] = r[0]+float32(k*v[0]), r[1]+float32(k*v[1]), r[2]+float32(k*v[2]), r[3]+float32(k*v[3])
		}
	}
}

// takeLevelsGo rounds sum into dst, and zeroes it.
func takeLevelsGo(dst []byte, sum []float32) {
	for i, v := range sum {
		dst[i] = level(v)
	}
	clear(sum)
}

func level(v float32) uint8 { return uint8(max(0, min(int32(v+0.5), 255))) }

// profile appends the blur of the interval between a and b, times weight, at the pixels,
// of n, that it reaches, and returns the first of them.
func profile(dst []float32, n int, a, b, sigma, weight float64) ([]float32, int) {
	a, b = min(a, b), max(a, b)
	limit := func(v float64) int { return int(max(0, min(v, float64(n)))) }
	first, k, below := limit(a-3.5*sigma), 1/sigma, normal()
	for i, end := first, limit(b+3.5*sigma+1); i < end; i++ {
		center := float64(i) + 0.5
		dst = append(dst, float32((below.at((b-center)*k)-below.at((a-center)*k))*weight))
	}
	return dst, first
}

// A distribution is the share of a Gaussian below each of normalSteps steps in a deviation,
// out to normalReach. Between them a line is within a fiftieth of a level.
type distribution [2*normalReach*normalSteps + 1]float64

const normalReach, normalSteps = 5, 32

var normal = sync.OnceValue(func() *distribution {
	var d distribution
	for i := range d {
		d[i] = (1 + math.Erf((float64(i)/normalSteps-normalReach)/math.Sqrt2)) / 2
	}
	return &d
})

func (d *distribution) at(deviations float64) float64 {
	x := (deviations + normalReach) * normalSteps
	if !(x > 0) {
		return 0
	} else if x >= float64(len(d)-1) {
		return 1
	}
	i := int(x)
	return d[i] + (d[i+1]-d[i])*(x-float64(i))
}
