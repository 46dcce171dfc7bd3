package coverage

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// maxRetainedBytes is how much scratch memory a worker retains across [Worker.Reset].
const maxRetainedBytes = 8 << 20

// A Worker is the scratch memory and the back ends of one thread. The zero value is ready.
type Worker struct {
	polygon raster.Polygon
	stroker raster.Stroker
	outline raster.Outline
	aliased raster.AliasedOutline

	cpu CPURasterizer
	gpu StripBinner
	// masks computes the masks that are copied at once, so that results in cpu stay valid.
	masks CPURasterizer

	blur    raster.BoxBlur
	ellipse *raster.Ellipse
	// boxBuffer holds the latest nine-patch.
	boxBuffer raster.Coverage

	_ [64]byte // keeps the workers of a slice on separate cache lines
}

// Flatten returns the outline of geometry relative to origin. It is exact within view, which is also relative
// to origin, and valid until the next call on w.
func (w *Worker) Flatten(geometry *Geometry, origin geom.Point, view geom.Rect) *raster.Outline {
	w.flattenTo(&w.outline, geometry, origin, view)
	return &w.outline
}

// FlattenAliased returns the input that wholly covers the pixels of clip whose centres geometry contains under
// rule. clip is relative to origin. The input is valid until the next call on w.
func (w *Worker) FlattenAliased(geometry *Geometry, origin geom.Point, rule geom.FillRule, clip frame.Rect) Input {
	w.flattenTo(&w.aliased, geometry, origin, FlatteningView(clip))
	return Input{Edges: &w.aliased, Rule: rule, Window: clipWindow(w.aliased.Bounds(), clip)}
}

// FlatteningView returns the view in which an outline must be exact to be rasterised within clip at any phase.
func FlatteningView(clip frame.Rect) geom.Rect { return clip.Outset(2, 2).Geom() }

func (w *Worker) flattenTo(sink raster.PolygonSink, geometry *Geometry, origin geom.Point, view geom.Rect) {
	sink.Reset()
	w.polygon.Reset()
	transform := geometry.Linear.WithOffset(origin.Mul(-1))
	if geometry.Stroke != nil {
		w.stroker.StrokeTo(sink, &w.polygon, geometry.Path, geometry.Stroke, transform, view)
		return
	}
	w.polygon.Fill(geometry.Path, transform, view)
	sink.Add(&w.polygon)
}

// Rasterize returns the coverage of input, which is valid until Reset. If preferGPU is set it uses the strip
// binner, unless that refuses input.
func (w *Worker) Rasterize(input Input, preferGPU bool) Result {
	backends := []Backend{&w.gpu, &w.cpu}
	if !preferGPU {
		backends = backends[1:]
	}
	for _, backend := range backends {
		result, ok := backend.Rasterize(input)
		if ok {
			return result
		}
	}
	panic("coverage: the CPU rasteriser refused an input")
}

// RasterizeInto writes the coverage of input to dst as one mask, whose rows are dstStride bytes apart.
func (w *Worker) RasterizeInto(dst []byte, dstStride int, input Input) {
	w.masks.Reset()
	texels, stride := w.masks.RasterizeMask(input)
	width := input.Window.Dx()
	for y := range int(input.Window.Dy()) {
		copy(dst[y*dstStride:][:width], texels[y*stride:])
	}
}

// Reset discards the results of Rasterize, and frees the scratch memory if it exceeds maxRetainedBytes.
func (w *Worker) Reset() {
	const pointBytes = 16
	w.cpu.Reset()
	w.gpu.Reset()
	if w.cpu.Bytes()+w.gpu.Bytes()+pointBytes*cap(w.polygon.Points) > maxRetainedBytes {
		*w = Worker{}
	}
}
