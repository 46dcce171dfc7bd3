package coverage

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// MaxMaskSide is the largest side of a window that is rasterised as one mask. Beyond it, strips take less
// memory and less time to draw.
const MaxMaskSide = 48

// A Backend turns outlines into masks or strips. It belongs to one goroutine.
type Backend interface {
	// Rasterize returns the coverage of input, which is valid until Reset. It reports false if the back end
	// cannot process input.
	Rasterize(input Input) (Result, bool)
	// Reset discards all results and retains their storage.
	Reset()
	// Bytes returns the approximate size of that storage.
	Bytes() int
}

// An Input is a filled outline and the pixels to compute for it.
type Input struct {
	Edges raster.EdgeSource
	// Phase translates Edges by a fraction of a pixel.
	Phase raster.Vertex
	Rule  geom.FillRule
	// Window is the pixels to compute. If it is empty it must be the zero Rect.
	Window frame.Rect
}

// NewInput returns the input for the part within clip of outline, translated by phase and filled by rule.
func NewInput(outline *raster.Outline, phase raster.Vertex, rule geom.FillRule, clip frame.Rect) Input {
	return Input{outline, phase, rule, clipWindow(outline.Bounds(phase), clip)}
}

// clipWindow returns the intersection of bounds and clip, or the zero Rect if that is empty.
func clipWindow(bounds, clip frame.Rect) frame.Rect {
	window := bounds.Intersect(clip)
	if window.Empty() {
		return frame.Rect{}
	}
	return window
}

// FitsMask reports whether neither side of window exceeds [MaxMaskSide].
func FitsMask(window frame.Rect) bool { return max(window.Dx(), window.Dy()) <= MaxMaskSide }

// A Result is the coverage of one shape: a list of blocks, and the spans of each.
type Result struct {
	// Window is the pixels that were computed. Spans are relative to its top left corner.
	Window frame.Rect

	buffer *raster.Coverage
	blocks frame.Span
	// binner is nil unless the blocks hold edges instead of texels.
	binner *raster.Binner
}

// newResult returns the result for window that consists of the blocks of buffer from firstBlock on.
func newResult(buffer *raster.Coverage, firstBlock int, window frame.Rect) Result {
	blocks := frame.Span{First: uint32(firstBlock), Count: uint32(len(buffer.Blocks) - firstBlock)}
	return Result{Window: window, buffer: buffer, blocks: blocks}
}

// Origin returns the point that the spans of r are relative to.
func (r *Result) Origin() image.Point { return image.Pt(int(r.Window.X0), int(r.Window.Y0)) }

// Blocks returns the blocks of r.
func (r *Result) Blocks() []raster.Block { return frame.Of(r.buffer.Blocks, r.blocks) }

// Spans returns the spans of block, whose sources are relative to the block. The caller may modify them.
func (r *Result) Spans(block *raster.Block) []frame.Instance {
	return frame.Of(r.buffer.Spans, block.Spans)
}

// HasTexels reports whether the blocks of r are read with [Result.Texels] rather than [Result.Strip].
func (r *Result) HasTexels() bool { return r.binner == nil }

// Texels returns the texels of block, whose rows are block.Stride bytes apart.
func (r *Result) Texels(block *raster.Block) []byte { return r.buffer.Texels(block) }

// Strip returns the strip and the edges from which the GPU computes the texels of block.
func (r *Result) Strip(block *raster.Block) (frame.Strip, []frame.Edge) { return r.binner.Strip(block) }

// A CPURasterizer is the [Backend] that computes texels. It accepts every input. The zero value is ready.
type CPURasterizer struct {
	rasterizer raster.Rasterizer
	buffer     raster.Coverage
}

// Rasterize implements [Backend]. The result is one mask if input.Window fits one, and strips otherwise.
func (c *CPURasterizer) Rasterize(input Input) (Result, bool) {
	firstBlock := len(c.buffer.Blocks)
	if FitsMask(input.Window) {
		c.rasterizer.Mask(&c.buffer, input.Edges, input.Phase, input.Rule, input.Window)
	} else {
		c.rasterizer.Strips(&c.buffer, input.Edges, input.Phase, input.Rule, input.Window)
	}
	return newResult(&c.buffer, firstBlock, input.Window), true
}

// RasterizeMask returns the coverage of input as one mask of any size, whose rows are stride bytes apart.
// The texels are valid until Reset.
func (c *CPURasterizer) RasterizeMask(input Input) (texels []byte, stride int) {
	block := c.rasterizer.Mask(&c.buffer, input.Edges, input.Phase, input.Rule, input.Window)
	return c.buffer.Texels(block), int(block.Stride)
}

// Reset implements [Backend].
func (c *CPURasterizer) Reset() { c.buffer.Reset() }

// Bytes implements [Backend].
func (c *CPURasterizer) Bytes() int { return cap(c.buffer.Pix) }

// A StripBinner is the [Backend] that cuts outlines into strips for the GPU. The zero value is ready.
type StripBinner struct {
	binner raster.Binner
	buffer raster.Coverage
}

// Rasterize implements [Backend]. It refuses an input that is aliased, is empty, or has too many edges.
func (s *StripBinner) Rasterize(input Input) (Result, bool) {
	outline, isAntialiased := input.Edges.(*raster.Outline)
	if !isAntialiased || input.Window.Empty() {
		return Result{}, false
	}
	firstBlock := len(s.buffer.Blocks)
	ok := s.binner.Bin(&s.buffer, outline, input.Phase, input.Rule, input.Window)
	result := newResult(&s.buffer, firstBlock, input.Window)
	result.binner = &s.binner
	return result, ok
}

// Reset implements [Backend].
func (s *StripBinner) Reset() {
	s.binner.Reset()
	s.buffer.Reset()
}

// Bytes implements [Backend].
func (s *StripBinner) Bytes() int { return s.binner.Bytes() }
