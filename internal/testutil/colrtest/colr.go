package colrtest

import "slices"

// A Paint is an encoded COLRv1 paint, followed by all that it points to.
type Paint []byte

// Solid is an entry of the palette, faded by alpha.
func Solid(color int, alpha float64) Paint {
	return slices.Concat([]byte{2}, U16(color, int(alpha*(1<<14))))
}

// Linear is a gradient between two entries of the palette, from x0 to x1.
func Linear(x0, from, x1, to int) Paint {
	const one = 1 << 14
	return slices.Concat([]byte{4}, u24(16), U16(x0, 0, x1, 0, x0, Em), []byte{0}, U16(2, 0, from, one, one, to, one))
}

// Fill is a paint within the outline of a glyph.
func Fill(glyph int, p Paint) Paint { return slices.Concat([]byte{10}, u24(6), U16(glyph), p) }

// Include is the paint of another glyph.
func Include(glyph int) Paint { return slices.Concat([]byte{11}, U16(glyph)) }

// Translate is a paint moved, with y upwards.
func Translate(x, y int, p Paint) Paint { return slices.Concat([]byte{14}, u24(8), U16(x, y), p) }

// Some composite modes.
const (
	SrcOver  = 3
	SrcIn    = 5
	DstOut   = 8
	Multiply = 23
)

// Composite is two paints combined.
func Composite(source Paint, mode byte, backdrop Paint) Paint {
	return slices.Concat([]byte{32}, u24(8), []byte{mode}, u24(8+len(source)), source, backdrop)
}

func (f Font) colr() []byte {
	var bases, layers []byte
	var painted, clipped []int
	for i, g := range f.Glyphs {
		if len(g.Layers) > 0 {
			bases = append(bases, U16(i+1, len(layers)/4, len(g.Layers))...)
		}
		for _, l := range g.Layers {
			layers = append(layers, U16(l.Glyph, l.Color)...)
		}
		if g.Paint != nil {
			painted = append(painted, i)
		}
		if !g.Clip.Empty() {
			clipped = append(clipped, i)
		}
	}
	start := func(version, size int) []byte {
		return slices.Concat(U16(version, len(bases)/6), U32(size, size+len(bases)), U16(len(layers)/4))
	}
	switch {
	case painted == nil && bases == nil:
		return nil
	case painted == nil:
		return slices.Concat(start(0, 14), bases, layers)
	}
	list, paints := U32(len(painted)), []byte{}
	for _, i := range painted {
		list = slices.Concat(list, U16(i+1), U32(4+6*len(painted)+len(paints)))
		paints = append(paints, f.Glyphs[i].Paint...)
	}
	clips, boxes := slices.Concat([]byte{1}, U32(len(clipped))), []byte{}
	for _, i := range clipped {
		clips = slices.Concat(clips, U16(i+1, i+1), u24(5+7*len(clipped)+len(boxes)))
		boxes = slices.Concat(boxes, []byte{1}, corners(f.Glyphs[i].Clip))
	}
	at := 34 + len(bases) + len(layers)
	return slices.Concat(start(1, 34), U32(at, 0, at+len(list)+len(paints), 0, 0), bases, layers, list, paints, clips, boxes)
}

func (f Font) cpal() []byte {
	if len(f.Palettes) == 0 {
		return nil
	}
	n, size := len(f.Palettes), len(f.Palettes[0])
	table := slices.Concat(U16(0, size, n, n*size), U32(12+2*n))
	for i := range n {
		table = append(table, U16(i*size)...)
	}
	for _, c := range slices.Concat(f.Palettes...) {
		table = append(table, c.B, c.G, c.R, c.A)
	}
	return table
}
