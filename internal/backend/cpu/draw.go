package cpu

import (
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/backend/occlusion"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// granularity culls whole draws, because the blit kernel takes a slice of instances and
// skips one outside its scissor sooner than it could be culled. A cell is a cache line
// of pixels. Starting a part takes about as long as filling 1,536 pixels, and skipping an
// instance as long as 16.
var granularity = occlusion.Granularity{CellShift: 4, PartCost: 1536, InstanceCost: 16}

func newWorker() *worker { return &worker{culler: occlusion.Culler{Granularity: granularity}} }

// A frameState is what all workers share during a frame.
type frameState struct {
	*kernels
	frame    *frame.Frame
	surfaces []surface
	inliner  *inliner
}

// A worker is what one thread needs to execute a band.
type worker struct {
	// These come first so that their buffers of pixels are aligned to cache lines.
	mixed  [tilePixels]uint32
	shader shader

	frameState
	dst *surface

	// inner draws inlined layers. Its pixels are cachedArea of cachedPass.
	inner      *worker
	cachedPass *frame.Pass
	cachedArea frame.Rect
	// Of an inner worker.
	layer       surface
	layerPixels []uint32
	layerDraws  []uint32

	// The current draw.
	draw         *frame.Draw
	instances    []frame.Instance
	x, y         int32             // added to them
	fillInstance [1]frame.Instance // for a draw that has none

	culler  occlusion.Culler
	blurrer blurrer

	// Arguments of kernels, which would escape from the stack.
	blitArgs         blitArgs
	compositeArgs    compositeArgs
	clipCoverageArgs clipCoverageArgs

	// Coverage of one tile.
	cover, clipCover [tilePixels + lanes]byte

	corners *cornerCache // once a frame has clips
}

// bind prepares w to draw the frame of state on dst.
func (w *worker) bind(state *frameState, dst *surface) {
	w.frameState, w.dst = *state, dst
	w.shader.kernels, w.shader.frame = state.kernels, state.frame
}

// unbind drops the references to surfaces, any of which may be freed.
func (w *worker) unbind() {
	w.blitArgs.dst, w.shader.image, w.compositeArgs = plane{}, plane{}, compositeArgs{}
	w.blurrer.unbind()
}

// setPrefetchRange has the blit kernel prefetch the band below band, which the same thread
// usually takes next, if passArea is wide enough for that to be one range of memory.
func (w *worker) setPrefetchRange(passArea, band frame.Rect) {
	a, rowCount := &w.blitArgs, min(band.Dy(), passArea.Y1-band.Y1, w.dst.size.H-band.Y1)
	a.prefetchStart, a.prefetchEnd = 0, 0
	if rowCount > 0 && int(band.Dx())*4 >= w.dst.stride*3/4 {
		a.prefetchStart = uintptr(unsafe.Pointer(&w.dst.at(0, band.Y1).pix[0]))
		a.prefetchEnd = a.prefetchStart + uintptr(int(rowCount)*w.dst.stride)
	}
}

// drawBand draws what is visible, within area, of the frame's draws at drawIndices.
func (w *worker) drawBand(area frame.Rect, drawIndices []uint32) {
	f, a := w.frame, &w.blitArgs
	a.dst, a.masks, a.sprites, w.cachedPass = w.dst.plane, f.Masks, f.Sprites, nil
	parts := w.culler.Cull(f, area, drawIndices)
	for i := len(parts) - 1; i >= 0; i-- {
		part := &parts[i]
		d, r := &f.Draws[part.Draw], part.Area
		w.draw = d
		if d.Paint != 0 {
			if passIndex, ok := w.inliner.findInlinedSource(part.Draw); ok {
				w.bindInlinedLayer(&f.Paints[d.Paint], passIndex, r, area)
			} else {
				w.shader.bindPaint(&f.Paints[d.Paint], w.surfaces)
			}
		}
		if d.Instances.Count > 0 {
			w.instances, w.x, w.y = f.Instances.Of(d.Instances), d.X, d.Y
		} else {
			w.fillInstance[0] = frame.Instance{
				X0: int16(r.X0), Y0: int16(r.Y0), X1: int16(r.X1), Y1: int16(r.Y1), Color: d.Color, Source: frame.SolidSource,
			}
			w.instances, w.x, w.y = w.fillInstance[:], 0, 0
		}
		if d.Clip == 0 {
			w.drawInside(r)
		} else {
			w.drawClipped(r, &f.Clips[d.Clip])
		}
	}
}

// drawInside draws within r, which the clip covers fully.
func (w *worker) drawInside(r frame.Rect) {
	d, a, blit := w.draw, &w.blitArgs, w.blit
	switch {
	case d.Paint == 0 && d.Blend == paint.Normal:
	case d.Paint == 0 && d.Blend == paint.Src:
		a.dst = w.dst.at(r.X0, r.Y0)
		w.fill(&a.dst, int(r.Dx()), int(r.Dy()), uint32(d.Color))
		a.dst = w.dst.plane
		return
	case d.Blend == paint.Normal && w.hasRowColors():
		w.setRowColors(r)
		blit = w.blitRows
	default:
		for i := range w.instances {
			w.drawInstance(&w.instances[i], r, plane{})
		}
		return
	}
	a.x, a.y, a.scissor, a.writableEnd = w.x, w.y-w.dst.top, r.Add(-w.x, -w.y), w.dst.writableWidth-w.x
	for remaining := w.instances; ; remaining = remaining[1:] {
		remaining = remaining[blit(a, remaining):]
		if len(remaining) == 0 {
			return
		}
		w.drawInstance(&remaining[0], r, plane{})
	}
}

// hasRowColors reports whether the current draw, which has a paint, has one colour in each row.
func (w *worker) hasRowColors() bool {
	if p := w.shader.paint; p.Kind != frame.Linear || p.M[0] != 0 {
		return false
	}
	alpha := w.instances[0].Color.Alpha()
	for i := range w.instances {
		if w.instances[i].Color.Alpha() != alpha {
			return false
		}
	}
	return true
}

// setRowColors gives blitRows the colour of each row of r.
func (w *worker) setRowColors(r frame.Rect) {
	colors, alpha := w.blitArgs.rows[:wholeVectors(int(r.Dy()))], w.instances[0].Color.Alpha()
	w.shader.shadeColumn(colors, r.Y0)
	w.blitArgs.opaque = w.shader.paint.Opaque && alpha == 255
	if alpha != 255 {
		for i, c := range colors {
			colors[i] = scale(c, uint32(alpha))
		}
	}
}
