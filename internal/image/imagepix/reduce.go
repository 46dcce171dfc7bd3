package imagepix

import (
	"image"
	"math"
)

// Fit returns size made just small enough for box, keeping its shape. A side of
// box that is not positive sets no limit.
func Fit(size, box image.Point) image.Point {
	k := 1.0
	if box.X > 0 {
		k = min(k, float64(box.X)/float64(size.X))
	}
	if box.Y > 0 {
		k = min(k, float64(box.Y)/float64(size.Y))
	}
	return image.Pt(max(1, int(math.Round(k*float64(size.X)))), max(1, int(math.Round(k*float64(size.Y)))))
}

// A pixelSum is light times alpha for three channels, and alpha. It is exact: 24
// bits of value times at most the image's pixel count.
type pixelSum struct{ r, g, b, a uint64 }

func (s pixelSum) addWeighted(t pixelSum, weight uint64) pixelSum {
	return pixelSum{s.r + t.r*weight, s.g + t.g*weight, s.b + t.b*weight, s.a + t.a*weight}
}

// Reduce returns the rows from (0, 0) to size at the smaller size to. Each
// pixel is the mean of exactly the area that it covers, weighted by alpha.
//
// Along an axis, a source pixel is `to` units long and a reduced one `size`
// units, so every overlap is a whole number. Rows are first added up in columns,
// which is one straight pass, and the columns are gathered once a reduced row.
func (c *Curve) Reduce(rows Rows, size, to image.Point) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: to})
	row, columns := make([]byte, 4*size.X), make([]pixelSum, size.X)
	out, remaining := dst.Pix, size.Y
	for y := range size.Y {
		rows(row, 0, y)
		overlap := min(remaining, to.Y)
		c.accumulateRow(columns, row, uint64(overlap))
		if remaining -= overlap; remaining > 0 {
			continue
		}
		c.writeReducedRow(out[:dst.Stride], columns, float64(size.X)*float64(size.Y))
		clear(columns)
		carry := to.Y - overlap
		if carry > 0 {
			c.accumulateRow(columns, row, uint64(carry))
		}
		out, remaining = out[dst.Stride:], size.Y-carry
	}
	return dst
}

func (c *Curve) accumulateRow(columns []pixelSum, row []byte, weight uint64) {
	opaque := 255 * weight
	for i := range columns {
		s, p := &columns[i], (*[4]byte)(row[4*i:4*i+4:4*i+4])
		if p[3] == 0xff {
			s.r += uint64(c.toLinear[p[0]]) * opaque
			s.g += uint64(c.toLinear[p[1]]) * opaque
			s.b += uint64(c.toLinear[p[2]]) * opaque
			s.a += opaque
		} else if p[3] != 0 {
			r, g, b, a := c.premultipliedLinear(le.Uint32(p[:]))
			*s = s.addWeighted(pixelSum{uint64(r), uint64(g), uint64(b), uint64(a)}, weight)
		}
	}
}

// writeReducedRow writes a reduced row, each pixel of which covers area square units.
func (c *Curve) writeReducedRow(out []byte, columns []pixelSum, area float64) {
	from, to := len(columns), len(out)/4
	perArea, carry := 1/area, to // the units of columns[0] not yet counted
	for ; len(out) > 0; out = out[4:] {
		var s pixelSum
		remaining := from
		for ; remaining >= carry; remaining, carry, columns = remaining-carry, to, columns[1:] {
			s = s.addWeighted(columns[0], uint64(carry))
		}
		if remaining > 0 {
			s, carry = s.addWeighted(columns[0], uint64(remaining)), carry-remaining
		}
		le.PutUint32(out, c.average(s, perArea))
	}
}

// average returns the pixel whose sum over an area of 1/perArea is s.
func (c *Curve) average(s pixelSum, perArea float64) uint32 {
	if s.a == 0 {
		return 0
	}
	a := float64(int64(s.a))
	level := func(v uint64) uint32 { return uint32(float64(int64(v)) * (0.25 / a)) }
	return multiplyByAlpha(c.encodeOpaque(level(s.r), level(s.g), level(s.b)), uint32(float64(a*perArea)+0.5))
}
