package raster

import (
	"math/bits"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// The stencil program adds each edge to every pixel below it, which over a whole
// path would cost its area many times. So the window is cut into slabs as tall as a
// strip can be, and those into columns of cells. Each run of cells that edges touch
// is a strip, which needs only its own edges and the winding number above it.
// Between strips that number is constant, and gives a solid span or nothing.

const (
	// A cell is four rows tall, so that the cells of a column are the bits of a word.
	cellBits    = 2 + fractionBits
	columnWidth = frame.StripWidth * One

	// A path is left to the CPU if it has more edges, once cut, or would shade more
	// pixels than these. They keep a submission far from a driver's watchdog.
	maxPieces = 1 << 20
	maxShaded = 1 << 28
	// maxStripEdges bounds the rounding errors that add up in a pixel.
	maxStripEdges = 1 << 13
)

// A Binner cuts outlines into strips for the GPU. It belongs to one goroutine; its
// zero value is ready.
type Binner struct {
	out frame.Stencils

	// The rest describes the slab being cut, from its top left corner.
	width, height int64
	columns       []cells
	pieces        []piece
	// aboveFrom and aboveTo are the ends of a chain of edges above the slab. All that
	// matters of it is that it runs from one to the other.
	aboveFrom, aboveTo int64
}

// cells describes a column.
type cells struct {
	touched uint64
	// starts has the first cell of each strip, and first is the index of the first strip.
	starts uint64
	first  int
}

// A piece is the part of an edge within one column.
type piece struct {
	frame.Edge
	// bin is the index of its column, and later of its strip.
	bin int32
}

// Reset forgets the strips made so far.
func (b *Binner) Reset() { b.out.Reset() }

// Bytes returns about how much memory b holds.
func (b *Binner) Bytes() int { return 8*cap(b.out.Edges) + 32*cap(b.out.Strips) + 12*cap(b.pieces) }

// Strip returns what a block that b made stands for.
func (b *Binner) Strip(block *Block) (frame.Strip, []frame.Edge) {
	if block.Height == 0 {
		return frame.Strip{}, nil
	}
	s := b.out.Strips[block.Offset]
	return s, frame.Of(b.out.Edges, s.Edges)
}

// Bin is [Rasterizer.Strips], but its blocks have no texels: see [Binner.Strip]. It
// reports false, and adds nothing, if the outline is too intricate.
func (b *Binner) Bin(c *Coverage, o *Outline, shift Vertex, rule geom.FillRule, window frame.Rect) bool {
	blocks, spans, before := len(c.Blocks), len(c.Spans), b.out
	shaded := int64(0)
	for top := window.Y0; top < window.Y1; top += frame.StripHeight {
		b.width, b.height = int64(window.Dx())*One, int64(min(window.Y1-top, frame.StripHeight))*One
		first := len(b.out.Strips)
		ok := b.cut(o, int64(shift.X)-int64(window.X0)*One, int64(shift.Y)-int64(top)*One, maxPieces-(len(b.out.Edges)-len(before.Edges)))
		if ok {
			b.addStrips(rule)
			shaded += b.sort(first)
			b.addSpans(c, top-window.Y0)
		}
		if !ok || shaded > maxShaded || slices.ContainsFunc(b.out.Strips[first:], func(s frame.Strip) bool { return s.Edges.Count > maxStripEdges }) {
			c.Blocks, c.Spans = c.Blocks[:blocks], c.Spans[:spans]
			b.out.Strips, b.out.Edges = b.out.Strips[:len(before.Strips)], b.out.Edges[:len(before.Edges)]
			return false
		}
	}
	if len(c.Blocks) == blocks {
		c.newBlock(0, 0)
	} else {
		b.out.Strips[len(before.Strips)].First = true
	}
	return true
}

// addStrips makes a strip of each run of touched cells. Until addSpans, At holds its top.
func (b *Binner) addStrips(rule geom.FillRule) {
	const cellRows = 1 << cellBits / One
	rows := int32(b.height / One)
	for i := range b.columns {
		c := &b.columns[i]
		c.touched &= 1<<((rows+cellRows-1)/cellRows) - 1
		c.starts, c.first = c.touched&^(c.touched<<1), len(b.out.Strips)
		for starts := c.starts; starts != 0; starts &= starts - 1 {
			cell := bits.TrailingZeros64(starts)
			top, height := int32(cell*cellRows), int32(bits.TrailingZeros64(^(c.touched>>cell))*cellRows)
			b.out.Strips = append(b.out.Strips, frame.Strip{
				At: frame.Source(top), EvenOdd: rule == geom.EvenOdd,
				Width: min(frame.StripWidth, int32(b.width/One)-int32(i)*frame.StripWidth), Height: min(height, rows-top),
			})
		}
	}
}

// sort gives each strip from first on its edges, and returns how many pixels they
// shade. Until addSpans, Winding holds the sum of their widths.
func (b *Binner) sort(first int) (shaded int64) {
	strips := b.out.Strips
	for i := range b.pieces {
		p := &b.pieces[i]
		c := &b.columns[p.bin]
		p.bin = int32(c.first + bits.OnesCount64(c.starts&(2<<(p.Y0>>cellBits&63)-1)) - 1)
		strips[p.bin].Edges.Count++
	}
	end := uint32(len(b.out.Edges))
	for i := first; i < len(strips); i++ {
		span := &strips[i].Edges
		*span, end = frame.Span{First: end}, end+span.Count
	}
	b.out.Edges = slices.Grow(b.out.Edges, len(b.pieces))[:end]
	edges := b.out.Edges
	for i := range b.pieces {
		p := &b.pieces[i]
		s := &strips[p.bin]
		top, width := uint16(s.At)*One, int32(p.X1)-int32(p.X0)
		e := &edges[s.Edges.First+s.Edges.Count]
		e.X0, e.Y0, e.X1, e.Y1 = p.X0, p.Y0-top, p.X1, p.Y1-top
		s.Edges.Count++
		s.Winding += width
		shaded += int64((max(width, -width)>>fractionBits + 2) * s.Height)
	}
	return shaded
}

// addSpans adds a block for each strip of a slab at y, with the solid span below it.
func (b *Binner) addSpans(c *Coverage, y int32) {
	for i, column := range b.columns {
		strips := b.out.Strips[column.first:][:bits.OnesCount64(column.starts)]
		x, winding := int32(i)*frame.StripWidth, int32(0)
		for j := range strips {
			s, block := &strips[j], c.newBlock(0, 0)
			block.Offset, block.Width, block.Height = int32(column.first+j), s.Width, s.Height
			s.Winding, winding = winding, winding+s.Winding/(s.Width*One)
			top, next := y+int32(s.At), y+int32(b.height/One)
			if j+1 < len(strips) {
				next = y + int32(strips[j+1].At)
			}
			c.addSpan(block, x, top, x+s.Width, top+s.Height, 0)
			if top+s.Height < next && (winding&1 != 0 || winding != 0 && !s.EvenOdd) {
				c.addSpan(block, x, top+s.Height, x+s.Width, next, frame.SolidSource)
			}
		}
	}
}
