package cpu

import (
	"math"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// drawClipped draws within r through clip. It splits r so that coverage is computed
// only for the pixels near an edge or a corner.
func (w *worker) drawClipped(r frame.Rect, clip *frame.Clip) {
	r = r.Intersect(frame.Rect{X0: floor(clip.Left), Y0: floor(clip.Top), X1: -floor(-clip.Right), Y1: -floor(-clip.Bottom)})
	if r.Empty() {
		return
	}
	inside := clip.LargestInside(r)
	if inside.Empty() {
		w.drawEdge(r, clip)
		return
	}
	if inside != r {
		for _, rest := range r.Around(inside) {
			if !rest.Empty() {
				w.drawClipped(rest, clip)
			}
		}
	}
	w.drawInside(inside)
}

// drawEdge draws within r by the coverage of clip.
func (w *worker) drawEdge(r frame.Rect, clip *frame.Clip) {
	var touched frame.Rect
	for i := range w.instances {
		if part := w.getBounds(&w.instances[i]).Intersect(r); !part.Empty() {
			touched = touched.Union(part)
		}
	}
	if touched.Empty() {
		return
	}
	for t := range splitTiles(touched, false) {
		cover := w.getClipCoverage(t, clip)
		for i := range w.instances {
			w.drawInstance(&w.instances[i], t, cover)
		}
	}
}

// getClipCoverage returns the coverage of clip in tile. Between the corners all rows
// are equal, so the result then has one row and a stride of 0.
func (w *worker) getClipCoverage(tile frame.Rect, clip *frame.Clip) plane {
	compute := func(rows frame.Rect, out []byte) {
		w.clipCoverageArgs = clipCoverageArgs{clip, rows.X0, rows.Y0, wholeVectors(int(rows.Dx())), int(rows.Dy())}
		w.clipCoverage(&w.clipCoverageArgs, out)
	}
	coverage := plane{w.clipCover[:], wholeVectors(int(tile.Dx()))}
	if wide, _ := clip.Inside(); wide.Y0 <= tile.Y0 && tile.Y1 <= wide.Y1 {
		coverage.stride, tile.Y1 = 0, tile.Y0+1
	} else if cached, ok := w.corners.getCoverage(clip, tile, compute); ok {
		return cached
	}
	compute(tile, coverage.pix)
	return coverage
}

func floor(v float32) int32 { return int32(math.Floor(float64(v))) }
