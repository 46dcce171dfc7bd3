package raster

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// Coverage collects rasterised shapes as blocks of texels, each small enough
// for an atlas page, and the spans that show them. The zero value is empty.
type Coverage struct {
	Pix    []byte
	Blocks []Block
	// Spans are relative to the window. The source of a Mask span holds only its
	// x within its block.
	Spans []frame.Instance
}

// A Block is a rectangle of texels, which may be empty, and the spans up to
// those of the next block.
type Block struct {
	Offset, Stride, Width, Height int32
	Spans                         frame.Span
}

// Reset empties c and keeps its storage.
func (c *Coverage) Reset() { c.Pix, c.Blocks, c.Spans = c.Pix[:0], c.Blocks[:0], c.Spans[:0] }

// Texels returns the texels of b.
func (c *Coverage) Texels(b *Block) []byte { return c.Pix[b.Offset:] }

// newBlock adds an empty block with room for stride×rows texels.
func (c *Coverage) newBlock(stride, rows int32) *Block {
	offset, size := len(c.Pix), int(stride*rows)
	if offset+size > cap(c.Pix) {
		room := 2 * offset
		if offset >= 16<<10 {
			// Room that is never touched is never mapped, but each copy is.
			room = max(room, min(8*offset, 1<<20))
		}
		c.Pix = append(make([]byte, 0, room+size), c.Pix...)
	}
	c.Pix = c.Pix[:offset+size]
	c.Blocks = append(c.Blocks, Block{Offset: int32(offset), Stride: stride, Spans: frame.Span{First: uint32(len(c.Spans))}})
	return &c.Blocks[len(c.Blocks)-1]
}

func (c *Coverage) addSpan(b *Block, x0, y0, x1, y1 int32, source frame.Source) {
	c.Spans = append(c.Spans, frame.Instance{})
	s := &c.Spans[len(c.Spans)-1]
	s.X0, s.Y0, s.X1, s.Y1, s.Source = int16(x0), int16(y0), int16(x1), int16(y1), source
	b.Spans.Count++
}

// Mask adds the coverage of o, moved by shift, within window as one block with
// one span, and returns the block.
func (r *Rasterizer) Mask(c *Coverage, o EdgeSource, shift Vertex, rule geom.FillRule, window frame.Rect) *Block {
	rows := r.begin(window)
	stride := r.tiles * Tile
	b := c.newBlock(int32(stride), (window.Dy()+Tile-1)&^(Tile-1))
	b.Width, b.Height = window.Dx(), window.Dy()
	if !window.Empty() {
		c.addSpan(b, 0, 0, b.Width, b.Height, 0)
	}
	dst := c.Texels(b)
	for top := window.Y0; top < window.Y1; top += rows {
		r.setWindowRows(shift, window.X0, top, min(top+rows, window.Y1))
		o.accumulate(r)
		bands := int(r.height+Tile-1) >> tileBits
		for band := range bands {
			var sums column
			resolve(dst, stride, r.columns[band*stride:][:stride], &sums, folds[rule&1])
			dst = dst[Tile*stride:]
		}
		clear(r.touched[:bands*r.tiles])
	}
	return b
}
