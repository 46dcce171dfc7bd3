package cpu

import (
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/frame"
)

type blitArgs struct {
	dst            plane
	masks, sprites []*frame.Page
	x, y           int32      // added to the instances
	scissor        frame.Rect // in the space of the instances
	writableEnd    int32      // where a row of dst ends, in that space
	// A kernel may prefetch the addresses from prefetchStart up to prefetchEnd, a little at a
	// time, so that the next band arrives from memory while this one is drawn.
	prefetchStart, prefetchEnd uintptr
	// rows holds for blitRows the colour of each row of the scissor.
	rows   [1 << maxBandShift]uint32
	opaque bool // every one of them is
}

// blitGo draws instances with no paint, clip or blend, and returns how many it
// is done with. A vector kernel stores unchanged pixels to the right of an
// instance, and stops at one that would then pass writableEnd.
func blitGo(a *blitArgs, instances []frame.Instance) int { return a.blit(instances, false) }

// blitRowsGo is blitGo with the colours of a.rows.
func blitRowsGo(a *blitArgs, instances []frame.Instance) int { return a.blit(instances, true) }

func (a *blitArgs) blit(instances []frame.Instance, byRow bool) int {
	for i := range instances {
		in := &instances[i]
		r := in.Rect().Intersect(a.scissor)
		if r.Empty() {
			continue
		}
		dst, w, h := a.dst.at(r.X0+a.x, r.Y0+a.y), int(r.Dx()), int(r.Dy())
		u, v := int(r.X0)-int(in.X0), int(r.Y0)-int(in.Y0)
		kind, color := in.Source.Kind(), uint32(in.Color)
		var texels plane
		switch kind {
		case frame.Mask:
			texels = plane{a.masks[in.Source.Page()].Pix[in.Source.Move(u, v).Texel():], frame.PageSize}
		case frame.StretchX:
			texels = plane{a.masks[in.Source.Page()].Pix[in.Source.Move(0, v).Texel():], frame.PageSize}
		case frame.StretchY:
			texels = plane{a.masks[in.Source.Page()].Pix[in.Source.Move(u, 0).Texel():], 0}
		case frame.Sprite:
			texels = plane{a.sprites[in.Source.Page()].Pix[in.Source.Move(u, v).Texel()*4:], frame.PageSize * 4}
		}
		var rows []uint32
		if byRow {
			rows = a.rows[r.Y0-a.scissor.Y0:]
		}
		switch {
		case kind == frame.Mask || kind == frame.StretchY:
			maskRect(dst, texels, w, h, int(a.writableEnd-r.X0), color, rows)
		case kind == frame.Sprite:
			overRect(dst, texels, w, h, color>>24)
		case kind == frame.Solid && !byRow && color >= 0xff000000:
			fillGo(&dst, w, h, color)
		default:
			for y := range h {
				s := color
				if byRow {
					s = rows[y]
				}
				if kind == frame.StretchX {
					s = scale(s, uint32(texels.pix[y*frame.PageSize]))
				}
				if s >= 0xff000000 {
					fillRow(dst.row(y, w), s)
				} else if s != 0 {
					tintRow(dst.row(y, w), s)
				}
			}
		}
	}
	return len(instances)
}

// tintRow puts one colour over a row, which is often flat.
func tintRow(row []uint32, color uint32) {
	packedColor, inverseAlpha := uint64(packPixel(color)), uint64(^color>>24)
	before, after := uint64(0), packedColor
	all := quads(row)
	for i := range all {
		d := all[i].pairs()
		if (d[0]^before)|(d[1]^before) == 0 {
			d[0], d[1] = after, after
		} else {
			before, after = d[1], packedColor+scaleTwo(d[1], inverseAlpha)
			d[0], d[1] = packedColor+scaleTwo(d[0], inverseAlpha), after
		}
	}
	for x := len(row) &^ 3; x < len(row); x++ {
		row[x] = over(color, row[x])
	}
}

// fillRow sets a row to one colour. Its last eight may overlap those before.
func fillRow(row []uint32, color uint32) {
	if len(row) < 8 {
		for x := range row {
			row[x] = color
		}
		return
	}
	v := uint64(packPixel(color))
	for x := 0; x < len(row); x += 8 {
		d := (*[4]uint64)(unsafe.Pointer(&row[min(x, len(row)-8)]))
		d[0], d[1], d[2], d[3] = v, v, v, v
	}
}

// minCopyWidth is the width from which copying a row is quicker than storing it.
const minCopyWidth = 128

// fillGo sets a rectangle, of any size but zero, to one colour.
func fillGo(dst *plane, w, h int, color uint32) {
	for y := range h {
		if y > 0 && w >= minCopyWidth {
			copy(dst.row(y, w), dst.row(0, w))
		} else {
			fillRow(dst.row(y, w), color)
		}
	}
}
