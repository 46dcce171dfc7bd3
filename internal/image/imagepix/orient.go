package imagepix

import "image"

// An Orientation is the value of EXIF's tag: how stored pixels are rotated and
// mirrored. Anything outside 2 to 8 means upright.
type Orientation int

// IsIdentity reports whether o moves no pixel.
func (o Orientation) IsIdentity() bool { return o < 2 || o > 8 }

func (o Orientation) transposes() bool { return o >= 5 && o <= 8 }

// Size converts a stored size to the upright one, or back.
func (o Orientation) Size(p image.Point) image.Point {
	if o.transposes() {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// ApplyOrientation returns a new image of the rows from (0, 0) to size, made upright.
func ApplyOrientation(rows Rows, size image.Point, o Orientation) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: o.Size(size)})
	if o.IsIdentity() {
		rows.Draw(dst, dst.Rect, image.Point{})
		return dst
	}
	// Stored pixel (x, y) goes to byte origin + x*dx + y*dy.
	origin, dx, dy := 0, 4, dst.Stride
	if o.transposes() {
		dx, dy = dy, dx
	}
	if o == 2 || o == 3 || o == 7 || o == 8 {
		origin, dx = origin+(size.X-1)*dx, -dx
	}
	if o == 3 || o == 4 || o == 6 || o == 7 {
		origin, dy = origin+(size.Y-1)*dy, -dy
	}
	// When rows become columns, 64 of them at a time fill several cache lines.
	bandHeight := 1
	if o.transposes() {
		bandHeight = min(64, size.Y)
	}
	stride := 4 * size.X
	buf := make([]byte, bandHeight*stride)
	for y := 0; y < size.Y; y += bandHeight {
		n := min(bandHeight, size.Y-y)
		for i := range n {
			rows(buf[i*stride:][:stride], 0, y+i)
		}
		if bandHeight == 1 {
			scatterPixels(dst.Pix, origin+y*dy, dx, buf, 4)
			continue
		}
		for x := range size.X {
			scatterPixels(dst.Pix, origin+x*dx+y*dy, dy, buf[4*x:n*stride], stride)
		}
	}
	return dst
}

// scatterPixels copies a pixel from every srcStep bytes of src to every step bytes of dst.
// Inlined, its loop would run out of registers.
//
//go:noinline
func scatterPixels(dst []byte, offset, step int, src []byte, srcStep int) {
	for i := 0; i < len(src); i, offset = i+srcStep, offset+step {
		le.PutUint32(dst[offset:offset+4:offset+4], le.Uint32(src[i:i+4:i+4]))
	}
}
