package cpu

import (
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// tilePixels is the size of the buffers of drawInstance. Those that one
// tile uses fit the first-level cache together.
const tilePixels = 1024

// splitTiles splits r into rectangles that fit the buffers, with rows of whole vectors.
// They come row by row, as memory is laid out, or with byColumn column by column.
func splitTiles(r frame.Rect, byColumn bool) func(func(frame.Rect) bool) {
	return func(yield func(frame.Rect) bool) {
		width := min(r.Dx(), tilePixels)
		height := tilePixels / int32(wholeVectors(int(width)))
		for x, y := r.X0, r.Y0; x < r.X1 && y < r.Y1; {
			if !yield(frame.Rect{X0: x, Y0: y, X1: min(x+width, r.X1), Y1: min(y+height, r.Y1)}) {
				return
			}
			if byColumn {
				y += height
			} else {
				x += width
			}
			if y >= r.Y1 {
				x, y = x+width, r.Y0
			} else if x >= r.X1 {
				x, y = r.X0, y+height
			}
		}
	}
}

// getBounds returns where in, an instance of the current draw, lies on the surface.
func (w *worker) getBounds(in *frame.Instance) frame.Rect {
	return in.Rect().Add(w.x, w.y)
}

// drawInstance draws in, with any paint and blend, within r. clip is the clip's
// coverage from the top left of r on, or has no pixels if that is full.
func (w *worker) drawInstance(in *frame.Instance, r frame.Rect, clip plane) {
	bounds := w.getBounds(in)
	visible := bounds.Intersect(r)
	if visible.Empty() {
		return
	}
	for t := range splitTiles(visible, w.draw.Paint != 0 && w.shader.paint.Kind >= frame.Smooth) {
		a := &w.compositeArgs
		a.w, a.h, a.alpha = int(t.Dx()), int(t.Dy()), uint32(in.Color.Alpha())
		x, y := t.X0-bounds.X0, t.Y0-bounds.Y0
		a.cover = w.getCoverage(in.Source, int(x), int(y), a.w, a.h)
		if clip.pix != nil {
			a.cover = w.multiplyCoverage(a.cover, plane{clip.pix[int(t.Y0-r.Y0)*clip.stride+int(t.X0-r.X0):], clip.stride}, a.w, a.h)
		}
		a.dst = w.dst.at(t.X0, t.Y0)
		switch {
		case in.Source.Kind() == frame.Sprite:
			a.src = plane{w.frame.Sprites[in.Source.Page()].Pix[in.Source.Texel()*4:], frame.PageSize * 4}.at(x, y)
		case w.draw.Paint != 0:
			a.src = w.shader.shadeTile(t)
		default:
			a.src, a.alpha = planeOf(w.shader.colors[:], 0), 255
			w.fill(&a.src, a.w, 1, uint32(in.Color))
		}
		if w.draw.Blend == paint.Normal {
			w.over(a)
		} else {
			w.blendTile(a, w.draw.Blend)
		}
	}
}

// getCoverage returns width×height of the coverage of s, from (x, y) within its instance on.
// The result has no pixels if it is full.
func (w *worker) getCoverage(s frame.Source, x, y, width, height int) plane {
	kind := s.Kind()
	if kind == frame.Solid || kind == frame.Sprite {
		return plane{}
	}
	texels := w.frame.Masks[s.Page()].Pix[s.Texel():]
	switch kind {
	case frame.Mask:
		return plane{texels[y*frame.PageSize+x:], frame.PageSize}
	case frame.StretchY:
		return plane{texels[x:], 0}
	}
	out := plane{w.cover[:], wholeVectors(width)}
	for i := range height {
		repeat(out.bytes(i, width), texels[(y+i)*frame.PageSize])
	}
	return out
}

// multiplyCoverage returns the product of cover, which may have no pixels, and clip, in width×height.
func (w *worker) multiplyCoverage(cover, clip plane, width, height int) plane {
	if cover.pix == nil {
		return clip
	}
	a := &w.compositeArgs
	a.dst, a.src, a.cover, a.w, a.h = plane{w.cover[:], wholeVectors(width)}, cover, clip, width, height
	w.modulate(a)
	return a.dst
}

// blendTile draws the tile of a with mode, a blend other than Normal.
func (w *worker) blendTile(a *compositeArgs, mode paint.Blend) {
	combine := func(out, src, dst []uint32) {
		if mode < paint.Multiply {
			w.porterDuff(out, src, dst, &operators[mode])
		} else {
			w.blend(out, src, dst, mode)
		}
	}
	if a.cover.pix == nil && a.alpha == 255 {
		if mode == paint.Src {
			copyRows(a.dst, a.src, a.w, a.h)
			return
		}
		if vectorWidth := a.w &^ (lanes - 1); vectorWidth > 0 {
			for y := range a.h {
				combine(a.dst.row(y, vectorWidth), a.src.row(y, vectorWidth), a.dst.row(y, vectorWidth))
			}
			if vectorWidth == a.w {
				return
			}
			a.dst, a.src, a.w = a.dst.at(int32(vectorWidth), 0), a.src.at(int32(vectorWidth), 0), a.w-vectorWidth
		}
	}
	// The kernels take whole vectors: gather both sides.
	pitch := wholeVectors(a.w)
	dst, cover, n := a.dst, a.cover, pitch*a.h
	mixed, backdrop := planeOf(w.mixed[:], pitch), planeOf(w.shader.colors[:], pitch)
	clear(w.mixed[:n])
	a.dst, a.cover = mixed, plane{}
	w.over(a)
	copyRows(backdrop, dst, a.w, a.h)
	combine(w.mixed[:n], w.mixed[:n], w.shader.colors[:n])
	if cover.pix == nil {
		copyRows(dst, mixed, a.w, a.h)
		return
	}
	a.dst, a.src, a.cover = dst, mixed, cover
	w.lerp(a)
}

func copyRows(dst, src plane, width, height int) {
	for y := range height {
		copy(dst.bytes(y, width*4), src.bytes(y, width*4))
	}
}

// repeat sets every element of s to v.
func repeat[T byte | uint32](s []T, v T) {
	// In a browser, a copy is a call out of the program.
	n := min(len(s), 64)
	if n < 8 {
		for i := range s {
			s[i] = v
		}
		return
	}
	for i := 0; i < n; i += 8 {
		d := (*[8]T)(s[min(i, n-8):])
		d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7] = v, v, v, v, v, v, v, v
	}
	for ; n < len(s); n *= 2 {
		copy(s[n:], s[:n])
	}
}
