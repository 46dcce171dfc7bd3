package coverage

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// maxTileSide is the largest side of one block of a nine-patch. Small blocks let the empty and solid parts of
// a large corner be skipped.
const maxTileSide = 64

// RasterizeNinePatch returns the coverage of patch, in blocks that cross no seam. It is valid until the next call.
func (w *Worker) RasterizeNinePatch(patch *NinePatch) Result {
	buffer := &w.boxBuffer
	buffer.Reset()
	size, seam := patch.size, patch.seam
	area := size.X * size.Y
	buffer.Pix = slices.Grow(buffer.Pix, 2*area)[:2*area]
	texels, hole := buffer.Pix[:area], buffer.Pix[area:]
	w.rasterizeBox(texels, size, patch.Outer.Fit(), patch.OuterSigma)
	if !patch.Hole.Rect.Empty() {
		w.rasterizeBox(hole, size, patch.Hole.Fit(), patch.HoleSigma)
		subtractCoverage(texels, hole, patch.OuterSigma == 0 && patch.HoleSigma == 0)
	}

	for y := 0; y < size.Y; y = tileEnd(y, seam.Y, size.Y) {
		for x := 0; x < size.X; x = tileEnd(x, seam.X, size.X) {
			patch.addTile(buffer, image.Rect(x, y, tileEnd(x, seam.X, size.X), tileEnd(y, seam.Y, size.Y)))
		}
	}
	if len(buffer.Blocks) == 0 {
		buffer.Blocks = append(buffer.Blocks, raster.Block{})
	}
	return newResult(buffer, 0, frame.FromImage(image.Rectangle{Max: size}))
}

// tileEnd returns the end of the tile that begins at start, along an axis of size pixels with a seam at seam.
func tileEnd(start, seam, size int) int {
	switch {
	case start < seam:
		return min(start+maxTileSide, seam)
	case start == seam:
		return start + 1
	}
	return min(start+maxTileSide, size)
}

// rasterizeBox writes the coverage of box, blurred by sigma, to dst, which holds size.X×size.Y texels.
func (w *Worker) rasterizeBox(dst []byte, size image.Point, box geom.Box, sigma float64) {
	if sigma > 0 {
		w.blur.Draw(dst, size, box, sigma)
		return
	}
	window := frame.Rect{X1: int32(size.X), Y1: int32(size.Y)}
	w.polygon.Reset()
	w.polygon.Box(&box, window.Geom())
	w.outline.Set(&w.polygon)
	w.RasterizeInto(dst, size.X, Input{Edges: &w.outline, Rule: geom.NonZero, Window: window})
}

// subtractCoverage removes hole from texels: by subtracting areas if isNested says that the hole lies within the
// shape, and otherwise by multiplying with its complement.
func subtractCoverage(texels, hole []byte, isNested bool) {
	for len(hole) > 0 {
		count := min(len(hole), 8)
		switch {
		case count == 8 && binary.LittleEndian.Uint64(hole) == 0:
		case count == 8 && binary.LittleEndian.Uint64(hole) == math.MaxUint64:
			binary.LittleEndian.PutUint64(texels, 0)
		default:
			for i, v := range hole[:count] {
				if isNested {
					texels[i] -= min(v, texels[i])
				} else {
					texels[i] = uint8((uint32(texels[i])*uint32(255-v) + 127) / 255)
				}
			}
		}
		texels, hole = texels[count:], hole[count:]
	}
}

// addTile adds the block for tile to buffer, whose Pix holds the texels of p, without the tile's empty margins.
// Where a stretched side ends in full coverage, that end becomes a solid span.
func (p *NinePatch) addTile(buffer *raster.Coverage, tile image.Rectangle) {
	inkBounds := p.trimMargins(buffer.Pix, tile, 0)
	if inkBounds.Empty() {
		return
	}
	partial := p.trimMargins(buffer.Pix, inkBounds, 255)
	kind := frame.Mask
	switch {
	case tile.Min == p.seam:
		// The centre of a ring is full or empty, apart from the tail of a blur.
		if buffer.Pix[tile.Min.Y*p.size.X+tile.Min.X] < 128 {
			return
		}
		partial = image.Rectangle{}
	case tile.Min.X == p.seam.X:
		kind = frame.StretchX
	case tile.Min.Y == p.seam.Y:
		kind = frame.StretchY
	case !partial.Empty():
		partial = inkBounds
	}

	block := raster.Block{
		Offset: int32(partial.Min.Y*p.size.X + partial.Min.X), Stride: int32(p.size.X),
		Width: int32(partial.Dx()), Height: int32(partial.Dy()),
		Spans: frame.Span{First: uint32(len(buffer.Spans))},
	}
	addSpan := func(rect frame.Rect, source frame.Source) {
		if rect.Empty() {
			return
		}
		var span frame.Instance
		span.Set(0, source, rect, &rect)
		buffer.Spans = append(buffer.Spans, span)
		block.Spans.Count++
	}
	if partial.Empty() {
		addSpan(frame.FromImage(inkBounds), frame.SolidSource)
	} else {
		addSpan(frame.FromImage(partial), frame.Source(0).As(kind))
		for _, solid := range frame.FromImage(inkBounds).Around(frame.FromImage(partial)) {
			addSpan(solid, frame.SolidSource)
		}
	}
	buffer.Blocks = append(buffer.Blocks, block)
}

// trimMargins returns the bounds of the texels of p within rect that differ from value.
func (p *NinePatch) trimMargins(texels []byte, rect image.Rectangle, value byte) image.Rectangle {
	bounds := image.Rectangle{Min: rect.Max, Max: rect.Min}
	valueWord := uint64(value) * 0x0101010101010101
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		row := texels[y*p.size.X:][:rect.Max.X]
		first, end := rect.Min.X, rect.Max.X
		for first+8 <= end && binary.LittleEndian.Uint64(row[first:]) == valueWord {
			first += 8
		}
		for first < end && row[first] == value {
			first++
		}
		for end > max(first, bounds.Max.X) && row[end-1] == value {
			end--
		}
		if first < rect.Max.X {
			bounds.Min = image.Pt(min(bounds.Min.X, first), min(bounds.Min.Y, y))
			bounds.Max = image.Pt(max(bounds.Max.X, end), y+1)
		}
	}
	if bounds.Empty() {
		return image.Rectangle{}
	}
	return bounds
}
