// Package imagepix turns any image into upright, premultiplied RGBA8, and makes
// thumbnails and mip levels of it. Every stage reads its source a row at a
// time, so the source of a thumbnail is never converted to RGBA whole.
package imagepix

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
)

var le = binary.LittleEndian

// Rows fills dst with the premultiplied pixels of an image from (x, y)
// rightwards. They must all be inside the image.
type Rows func(dst []byte, x, y int)

// RowsOf returns the reader of m's rows.
func RowsOf(m image.Image) Rows {
	switch m := m.(type) {
	case *image.RGBA:
		return func(dst []byte, x, y int) { copy(dst, m.Pix[m.PixOffset(x, y):]) }
	case *image.NRGBA:
		return func(dst []byte, x, y int) {
			copy(dst, m.Pix[m.PixOffset(x, y):])
			Premultiply(dst)
		}
	case *image.YCbCr:
		return fullRange().replicatedRows(m)
	case *image.Gray:
		return func(dst []byte, x, y int) {
			for i, v := range m.Pix[m.PixOffset(x, y):][:len(dst)/4] {
				le.PutUint32(dst[4*i:], uint32(v)*0x010101|0xff<<24)
			}
		}
	case *image.Paletted:
		var table [256]uint32
		for i, c := range m.Palette[:min(len(m.Palette), len(table))] {
			r, g, b, a := c.RGBA()
			table[i] = (r+128)/257 | (g+128)/257<<8 | (b+128)/257<<16 | (a+128)/257<<24
		}
		return func(dst []byte, x, y int) {
			for i, v := range m.Pix[m.PixOffset(x, y):][:len(dst)/4] {
				le.PutUint32(dst[4*i:], table[v])
			}
		}
	}
	row := new(image.RGBA)
	return func(dst []byte, x, y int) {
		*row = image.RGBA{Pix: dst, Stride: len(dst), Rect: image.Rect(0, 0, len(dst)/4, 1)}
		draw.Draw(row, row.Rect, m, image.Pt(x, y), draw.Src)
	}
}

// StoredRows reads an image whose type says straight alpha but whose colours
// have been multiplied already.
func StoredRows(m image.Image) Rows {
	return func(dst []byte, x, y int) {
		for i := range len(dst) / 4 {
			var r, g, b, a uint32
			switch c := m.At(x+i, y).(type) {
			case color.NRGBA:
				r, g, b, a = color.RGBA(c).RGBA()
			case color.NRGBA64:
				r, g, b, a = color.RGBA64(c).RGBA()
			default:
				r, g, b, a = c.RGBA()
			}
			le.PutUint32(dst[4*i:], min(r, a)>>8|min(g, a)>>8<<8|min(b, a)>>8<<16|a>>8<<24)
		}
	}
}

// Within returns the part r of rows, moved by offset, with transparency around it.
func (rows Rows) Within(r image.Rectangle, offset image.Point) Rows {
	return func(dst []byte, x, y int) {
		x, y = x-offset.X, y-offset.Y
		clear(dst)
		if in := r.Intersect(image.Rect(x, y, x+len(dst)/4, y+1)); !in.Empty() {
			rows(dst[4*(in.Min.X-x):4*(in.Max.X-x)], in.Min.X, y)
		}
	}
}

// Then returns rows with convert applied to each, in place.
func (rows Rows) Then(convert func(pixels []byte)) Rows {
	return func(dst []byte, x, y int) {
		rows(dst, x, y)
		convert(dst)
	}
}

// Draw replaces the part r of dst with the rows whose top left is at from.
func (rows Rows) Draw(dst *image.RGBA, r image.Rectangle, from image.Point) {
	for y := range r.Dy() {
		rows(dst.Pix[dst.PixOffset(r.Min.X, r.Min.Y+y):][:4*r.Dx()], from.X, from.Y+y)
	}
}

// Premultiply multiplies straight RGBA pixels by their alpha, rounding to nearest.
func Premultiply(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		if p := le.Uint32(pix); p < 0xff<<24 {
			le.PutUint32(pix, multiplyByAlpha(p, p>>24))
		}
	}
}

// Unpremultiply divides premultiplied RGBA pixels by their alpha.
func Unpremultiply(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		factor := reciprocal[pix[3]]
		for i, value := range pix[:3] {
			pix[i] = byte(min((uint32(value)*factor+1<<15)>>16, 255))
		}
	}
}

// multiplyByAlpha returns the colour of p multiplied by a/255, with alpha a.
func multiplyByAlpha(p, a uint32) uint32 {
	rb := p&0xff00ff*a + 0x800080
	g := p>>8&0xff*a + 0x80
	return (rb+rb>>8&0xff00ff)>>8&0xff00ff | (g+g>>8)&0xff00 | a<<24
}
