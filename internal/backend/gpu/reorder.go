package gpu

import (
	"github.com/lamina-gfx/lamina/internal/backend/occlusion"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// A drawOrder reorders a pass's draws to save draw calls. On a page of small layers, each
// is cleared just before its first draw. A clear has a blend state of its own, so in that
// order every layer would take two draw calls.
type drawOrder struct {
	indices, deferred []uint32
	drawn             occlusion.Grid
}

// hoistClears returns the indices in f.Draws of items, which lie within area. The clears
// that overlap no earlier draw come first. The result is valid until the next call.
func (o *drawOrder) hoistClears(f *frame.Frame, area frame.Rect, items frame.Span) []uint32 {
	draws := frame.Of(f.Draws, items)
	o.indices, o.deferred = o.indices[:0], o.deferred[:0]
	hoistEnd := len(draws)
	for hoistEnd > 0 && !isTranslucentClear(&draws[hoistEnd-1]) {
		hoistEnd--
	}
	if hoistEnd > 1 {
		o.drawn.Reset(area, 0)
	} else {
		hoistEnd = 0 // no clear follows another draw
	}
	for i := range draws {
		d, index := &draws[i], items.First+uint32(i)
		if i < hoistEnd && isTranslucentClear(d) && !o.drawn.Overlaps(d.Scissor) {
			o.indices = append(o.indices, index)
		} else {
			o.deferred = append(o.deferred, index)
		}
		if i+1 < hoistEnd {
			o.drawn.Add(d.Scissor)
		}
	}
	o.indices = append(o.indices, o.deferred...)
	return o.indices
}

// isTranslucentClear reports whether d is a clear that cannot be drawn with the Normal blend.
func isTranslucentClear(d *frame.Draw) bool {
	return d.Blend == paint.Src && d.Color.Alpha() != 0xff && isClear(d)
}
