package colrlayers

import (
	"errors"
	"image"
)

// The places of fields in a strike's record in CBLC, and its size.
const (
	strikePPEMX = 44
	strikePPEMY = 45
	strikeDepth = 46
	strikeBytes = 48
)

// A cbdtGlyph is what CBLC says of a glyph.
type cbdtGlyph struct {
	format  int
	data    table
	metrics table // if they are not in data
}

// cbdtBitmap returns a glyph from cbdt, the CBDT table, if it is there in colour.
func cbdtBitmap(r *request, cbdt table) bitmap {
	t := r.source.cblc
	if t == nil {
		return bitmap{}
	}
	var strike table
	var g cbdtGlyph
	for i := range t.u32(4) {
		s := t.bytes(8+i*strikeBytes, strikeBytes)
		if s.u8(strikeDepth) != 32 || strike != nil && s.u8(strikePPEMY) <= strike.u8(strikePPEMY) {
			continue
		}
		ranges := t.from(s.u32(0))
		if record := ranges.find(s.u32(8), 8, 2, r.id); record != nil {
			if found := locate(ranges.from(record.u32(4)), cbdt, record.u16(0), r.id); len(found.data) > 0 {
				strike, g = s, found
			}
		}
	}
	if strike == nil {
		return bitmap{}
	}

	// Small and big metrics start alike: height, width, left and top.
	switch g.format {
	case 1, 2, 17:
		g.metrics, g.data = g.data, g.data.from(5)
	case 6, 7, 18:
		g.metrics, g.data = g.data, g.data.from(8)
	case 5, 19:
	default:
		fail(errors.ErrUnsupported, "its bitmap is in format %d", g.format)
	}
	left, top := int(int8(g.metrics.u8(2))), int(int8(g.metrics.u8(3)))
	b := bitmap{toFont: r.strikeToFont(left, top, strike.u8(strikePPEMX), strike.u8(strikePPEMY))}
	if g.format >= 17 {
		b.Image = decode("png ", g.data.bytes(4, g.data.u32(0)))
	} else {
		b.Image = fromBGRA(g.data, g.metrics.u8(1), g.metrics.u8(0))
	}
	return b
}

// locate looks a glyph up in an index subtable whose range starts at first.
func locate(t, cbdt table, first, id int) cbdtGlyph {
	g, i := cbdtGlyph{format: t.u16(2)}, id-first
	var start, end int
	switch t.u16(0) {
	case 1:
		start, end = t.u32(8+4*i), t.u32(12+4*i)
	case 2:
		start, end, g.metrics = i*t.u32(8), (i+1)*t.u32(8), t.from(12)
	case 3:
		start, end = t.u16(8+2*i), t.u16(10+2*i)
	case 4:
		if pair := t.from(12).find(t.u32(8), 4, 0, id); pair != nil {
			start, end = pair.u16(2), pair.u16(6)
		}
	case 5:
		ids := t.from(24)
		if rest := ids.find(t.u32(20), 2, 0, id); rest != nil {
			i = (len(ids) - len(rest)) / 2
			start, end, g.metrics = i*t.u32(8), (i+1)*t.u32(8), t.from(12)
		}
	default:
		fail(ErrDamaged, "its index is in format %d", t.u16(0))
	}
	g.data = cbdt.bytes(t.u32(4)+start, end-start)
	return g
}

// fromBGRA reads uncompressed pixels, which are premultiplied.
func fromBGRA(data table, width, height int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	data = data.bytes(0, len(img.Pix))
	for i := 0; i < len(data); i += 4 {
		a := data[i+3]
		img.Pix[i], img.Pix[i+1], img.Pix[i+2], img.Pix[i+3] = min(data[i+2], a), min(data[i+1], a), min(data[i], a), a
	}
	return img
}
