package imagepix

import "image"

// Shrink fills dst from src, whose origin is (0, 0). Pixel (x, y) is the mean, weighted by
// alpha, of the block of 1<<shift.X by 1<<shift.Y pixels at (x<<shift.X, y<<shift.Y), as far
// as that lies in src.
func (c *Curve) Shrink(dst, src *image.RGBA, shift image.Point) {
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		top, bottom := y<<shift.Y, min((y+1)<<shift.Y, src.Rect.Max.Y)
		for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
			left, right := x<<shift.X, min((x+1)<<shift.X, src.Rect.Max.X)
			var total pixelSum
			for row := top; row < bottom; row++ {
				for pixels := src.Pix[row*src.Stride:][4*left : 4*right]; len(pixels) >= 4; pixels = pixels[4:] {
					r, g, b, a := c.premultipliedLinear(le.Uint32(pixels))
					total = total.addWeighted(pixelSum{uint64(r), uint64(g), uint64(b), uint64(a)}, 1)
				}
			}
			le.PutUint32(dst.Pix[dst.PixOffset(x, y):], c.average(total, 1/float64((right-left)*(bottom-top))))
		}
	}
}
