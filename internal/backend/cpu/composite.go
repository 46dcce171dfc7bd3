package cpu

import "encoding/binary"

// compositeArgs describes a rectangle of any size but zero. A kernel may read a
// vector past the end of a row of cover, but of no other plane.
type compositeArgs struct {
	dst, src plane
	cover    plane // has no pixels if it is full
	w, h     int
	alpha    uint32
}

// overGo puts src, scaled by alpha and then by cover, over dst.
func overGo(a *compositeArgs) {
	if a.cover.pix == nil {
		overRect(a.dst, a.src, a.w, a.h, a.alpha)
		return
	}
	for y := range a.h {
		overRowWithCoverage(a.dst.row(y, a.w), a.src.row(y, a.w), a.cover.bytes(y, a.w), a.alpha)
	}
}

func overRowWithCoverage(dst, src []uint32, cover []byte, alpha uint32) {
	to, from := quads(dst[:len(src)]), quads(src)
	for i := range from {
		v := binary.LittleEndian.Uint32(four(cover, i*4)[:])
		if v == 0 {
			continue
		}
		d, s := &to[i], from[i].pairs()
		left, right := s[0], s[1]
		if alpha != 255 {
			left, right = scaleTwo(left, uint64(alpha)), scaleTwo(right, uint64(alpha))
		}
		if v == 1<<32-1 && opaque(left, right) {
			d.pairs()[0], d.pairs()[1] = left, right
			continue
		}
		d[0] = over(scale(uint32(left), v&255), d[0])
		d[1] = over(scale(uint32(left>>32), v>>8&255), d[1])
		d[2] = over(scale(uint32(right), v>>16&255), d[2])
		d[3] = over(scale(uint32(right>>32), v>>24), d[3])
	}
	for x := len(src) &^ 3; x < len(src); x++ {
		dst[x] = over(scale(scale(src[x], alpha), uint32(cover[x])), dst[x])
	}
}

// opaque reports whether two pairs of pixels are.
func opaque(left, right uint64) bool { return ^(left&right)&0xff000000ff000000 == 0 }

func overRect(dst, src plane, w, h int, alpha uint32) {
	for y := range h {
		if to, from := quads(dst.row(y, w)), quads(src.row(y, w)); alpha == 255 {
			overQuads(to, from)
		} else {
			overQuadsWithAlpha(to, from, uint64(alpha))
		}
	}
	for x := w &^ 3; x < w; x++ {
		for y := range h {
			if s := src.row(y, w)[x]; s != 0 {
				d := &dst.row(y, w)[x]
				*d = over(scale(s, alpha), *d)
			}
		}
	}
}

// Sprites, layers and photographs are mostly empty or opaque, in runs.
func overQuads(dst, src []quad) {
	dst = dst[:len(src)]
	for i := range src {
		d, s := &dst[i], &src[i]
		if left, right := s.pairs()[0], s.pairs()[1]; opaque(left, right) {
			d.pairs()[0], d.pairs()[1] = left, right
		} else if p := d.pairs(); ^(p[0] & p[1]) == 0 {
			// On white there is nothing to multiply.
			const alphas = 0x000000ff000000ff
			p[0], p[1] = left+^left>>24&alphas*0x01010101, right+^right>>24&alphas*0x01010101
		} else if left|right != 0 {
			d[0], d[1], d[2], d[3] = over(s[0], d[0]), over(s[1], d[1]), over(s[2], d[2]), over(s[3], d[3])
		}
	}
}

func overQuadsWithAlpha(dst, src []quad, alpha uint64) {
	dst = dst[:len(src)]
	for i := range src {
		d, left, right := &dst[i], src[i].pairs()[0], src[i].pairs()[1]
		if opaque(left, right) {
			p := d.pairs()
			p[0], p[1] = scaleTwo(left, alpha)+scaleTwo(p[0], 255-alpha), scaleTwo(right, alpha)+scaleTwo(p[1], 255-alpha)
		} else if left|right != 0 {
			left, right = scaleTwo(left, alpha), scaleTwo(right, alpha)
			d[0], d[1], d[2], d[3] = over(uint32(left), d[0]), over(uint32(left>>32), d[1]), over(uint32(right), d[2]), over(uint32(right>>32), d[3])
		}
	}
}

// lerpGo moves dst towards src by cover, which it must have. It ignores alpha.
// A pixel that equals its src is unchanged, so a clip's outline does not alter what its content leaves alone.
func lerpGo(a *compositeArgs) {
	for y := range a.h {
		dst, src := a.dst.row(y, a.w), a.src.row(y, a.w)
		for x, c := range a.cover.bytes(y, a.w) {
			dst[x] = scale(src[x], uint32(c)) + (dst[x] - scale(dst[x], uint32(c)))
		}
	}
}

// modulateGo sets dst to src times cover, all three being coverage. A kernel may
// read and write them up to a whole vector.
func modulateGo(a *compositeArgs) {
	for y := range a.h {
		dst, src, cover := a.dst.bytes(y, a.w), a.src.bytes(y, a.w), a.cover.bytes(y, a.w)
		for x := range dst {
			dst[x] = mul(src[x], cover[x])
		}
	}
}
