package cpu

import (
	"encoding/binary"
	"unsafe"
)

// In a browser every jump goes through a table, and costs as much as a pixel. So
// the loops in Go take four pixels at a time, without a branch between them, and
// are small functions, whose variables stay in registers.

// A quad is four pixels.
type quad [4]uint32

func (q *quad) pairs() *[2]uint64 { return (*[2]uint64)(unsafe.Pointer(q)) }

// quads views the whole fours of row.
func quads(row []uint32) []quad {
	return unsafe.Slice((*quad)(unsafe.Pointer(unsafe.SliceData(row))), len(row)/4)
}

// A column is a part of a mask, four pixels wide. Those past the mask's right
// edge get no coverage, and so keep their values.
type column struct {
	pixels, texels unsafe.Pointer
	stride, pitch  int
	h              int
	coverageMask   uint32 // the bytes of coverage that count
}

func (c *column) quad(y int) *quad { return (*quad)(unsafe.Add(c.pixels, y*c.stride)) }

func (c *column) cover(y int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(c.texels, y*c.pitch))[:]) & c.coverageMask
}

// maskRect draws a mask in one colour, or if rows is not nil in one for each row.
// writableWidth is how many pixels of a row may be read and written.
func maskRect(dst, texels plane, w, h, writableWidth int, color uint32, rows []uint32) {
	whole := min(w+3, writableWidth) &^ 3
	// With the last rows in bounds, the loops need no checks.
	_, _ = dst.row(h-1, max(w, whole)), texels.bytes(h-1, max(w, whole))
	c := column{stride: dst.stride, pitch: texels.stride, h: h}
	for x := 0; x < whole; x += 4 {
		c.pixels, c.texels = unsafe.Pointer(&dst.pix[x*4]), unsafe.Pointer(&texels.pix[x])
		c.coverageMask = uint32(uint64(1)<<(min(w-x, 4)*8&63) - 1)
		switch {
		case rows != nil:
			c.byRow(rows[:h])
		case c.pitch == 0:
			c.stretched(color)
		case color == 0xff000000:
			c.black()
		case color > 0xff000000:
			c.opaque(color)
		case color<<8 == 0:
			c.shadow(color >> 24)
		default:
			c.translucent(color)
		}
	}
	for x := whole; x < w; x++ {
		for y := range h {
			if rows != nil {
				color = rows[y]
			}
			d := &dst.row(y, w)[x]
			*d = over(scale(color, uint32(texels.bytes(y, w)[x])), *d)
		}
	}
}

// darken puts black over d, with the low byte of cover for its alpha.
func darken(d, cover uint32) uint32 {
	return cover<<24 + packPixel(d).times(factor(^cover&255)).pixel()
}

func (c *column) black() {
	for y := range c.h {
		d, v := c.quad(y), c.cover(y)
		if p := d.pairs(); ^(p[0] & p[1]) == 0 {
			// On white there is nothing to multiply.
			grey := func(two uint32) uint64 { return ^((uint64(two&0xff) | uint64(two&0xff00)<<24) * 0x010101) }
			p[0], p[1] = grey(v), grey(v>>16)
		} else {
			d[0], d[1], d[2], d[3] = darken(d[0], v), darken(d[1], v>>8), darken(d[2], v>>16), darken(d[3], v>>24)
		}
	}
}

func (c *column) shadow(alpha uint32) {
	for y := range c.h {
		if d, v := c.quad(y), c.cover(y); v != 0 {
			// The product is not always the same with its sides swapped.
			faded := func(v uint32) uint32 { return uint32(mul(byte(alpha), byte(v))) }
			d[0], d[1], d[2], d[3] = darken(d[0], faded(v)), darken(d[1], faded(v>>8)), darken(d[2], faded(v>>16)), darken(d[3], faded(v>>24))
		}
	}
}

func (c *column) opaque(color uint32) {
	packedColor := packPixel(color)
	for y := range c.h {
		if d, v := c.quad(y), c.cover(y); v == 1<<32-1 {
			*d.pairs() = [2]uint64{uint64(packedColor), uint64(packedColor)}
		} else if v != 0 {
			mix := func(d uint32, f uint64) uint32 { return (packedColor.times(f) + packPixel(d).times(f^0x7fff)).pixel() }
			d[0] = mix(d[0], factor(v&255))
			d[1] = mix(d[1], factor(v>>8&255))
			d[2] = mix(d[2], factor(v>>16&255))
			d[3] = mix(d[3], factor(v>>24))
		}
	}
}

// tint puts a colour over q by four bytes of coverage.
func (q *quad) tint(color, cover uint32) {
	q[0] = over(scale(color, cover&255), q[0])
	q[1] = over(scale(color, cover>>8&255), q[1])
	q[2] = over(scale(color, cover>>16&255), q[2])
	q[3] = over(scale(color, cover>>24), q[3])
}

func (c *column) translucent(color uint32) {
	for y := range c.h {
		if v := c.cover(y); v != 0 {
			c.quad(y).tint(color, v)
		}
	}
}

func (c *column) byRow(colors []uint32) {
	for y, color := range colors {
		if d, v := c.quad(y), c.cover(y); v == 1<<32-1 && color >= 0xff000000 {
			*d.pairs() = [2]uint64{uint64(packPixel(color)), uint64(packPixel(color))}
		} else if v != 0 {
			d.tint(color, v)
		}
	}
}

// stretched draws a column whose rows are all alike, often on rows that are too.
func (c *column) stretched(color uint32) {
	for y := 0; y < c.h; {
		first := c.quad(y)
		left, right := first.pairs()[0], first.pairs()[1]
		first.tint(color, c.cover(0))
		for y++; y < c.h; y++ {
			d := c.quad(y).pairs()
			if (d[0]^left)|(d[1]^right) != 0 {
				break
			}
			d[0], d[1] = first.pairs()[0], first.pairs()[1]
		}
	}
}
