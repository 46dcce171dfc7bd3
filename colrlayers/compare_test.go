package colrlayers_test

import "image"

// A difference is how far two pictures of a glyph lie apart. Rasterisers smooth
// edges differently, so edges and the areas between them are judged apart.
type difference struct {
	// mean is over all pixels, of the largest difference in a channel.
	mean float64
	// flat counts pixels that differ by more than 4 levels although in both
	// pictures the 3×3 pixels around them span at most 8.
	flat int
	// strays counts pixels of either picture more than 32 levels outside the
	// span of the other's 3×3 pixels: ink that is missing or has moved.
	strays int
}

func compare(a, b *image.RGBA, r image.Rectangle) (d difference) {
	span := func(img *image.RGBA, x, y, channel int) (low, high int) {
		low = 255
		near := image.Rect(x-1, y-1, x+2, y+2).Intersect(r)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			for x := near.Min.X; x < near.Max.X; x++ {
				v := int(img.Pix[img.PixOffset(x, y)+channel])
				low, high = min(low, v), max(high, v)
			}
		}
		return low, high
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p, q := a.Pix[a.PixOffset(x, y):], b.Pix[b.PixOffset(x, y):]
			most := max(gap(p[0], q[0]), gap(p[1], q[1]), gap(p[2], q[2]))
			if d.mean += float64(most); most <= 4 {
				continue
			}
			widest, outside := 0, 0
			for i := range 3 {
				pLow, pHigh := span(a, x, y, i)
				qLow, qHigh := span(b, x, y, i)
				widest = max(widest, pHigh-pLow, qHigh-qLow)
				outside = max(outside, qLow-int(p[i]), int(p[i])-qHigh, pLow-int(q[i]), int(q[i])-pHigh)
			}
			if widest <= 8 {
				d.flat++
			}
			if outside > 32 {
				d.strays++
			}
		}
	}
	d.mean /= float64(r.Dx() * r.Dy())
	return d
}
