package pathcache

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

const (
	// maxUnclippedSide is the largest side of a path that is rasterised whole when only
	// part of it is in view, so that it is a hit as it scrolls in.
	maxUnclippedSide = 256
	// minLargePoints is the number of points from which a path counts as large, whatever its size.
	minLargePoints = 256
	// anchorStep is the spacing of the origins of outlines that are too large for fixed point.
	anchorStep = 1 << 20
)

// A request is a shape or a ring on its way to a sink.
type request struct {
	shapeID int
	// ringNumber, if not 0, makes this a request for requestQueue.rings[ringNumber-1].
	ringNumber int

	key entryKey
	// hash is the hash of key, and shapeHash that of key.shapeKey.
	hash, shapeHash uint64
	// pixel is the device pixel that contains the origin of the path.
	pixel geom.Point
	// outlineOrigin is the origin of the outline relative to pixel, and deviceOrigin is the same point on the device.
	outlineOrigin geom.Point
	deviceOrigin  image.Point
	// isUnclipped says that key.window contains all of the shape.
	isUnclipped, isTransient bool

	// needsRasterizing marks a miss. The remaining fields are set only for those.
	needsRasterizing, bypassesCache, prefersGPU bool
	// usesCompiled says that the outline is worth looking up and storing, and isNewlyCompiled that
	// rasterize has created compiled.
	usesCompiled, isNewlyCompiled bool
	compiled                      *compiledPath
	result                        coverage.Result
}

// setShape sets the fields of r that are needed to find shape if it is cached unclipped.
func (r *request) setShape(shape *Shape) {
	key := &r.key
	key.set(shape)
	if shape.Stroke == nil {
		key.rule = shape.Rule
	}
	position := shape.Transform.Offset()
	phasesPerPixel := float64(aliasedPhases)
	if !shape.Aliased {
		position = geom.Pt(position.X*Phases+0.5, position.Y*Phases+0.5).Floor().Mul(1.0 / Phases)
		phasesPerPixel = raster.One
	}
	r.pixel = position.Floor()
	r.isTransient, key.isAliased = shape.Transient, shape.Aliased
	phase := position.Sub(r.pixel).Mul(phasesPerPixel)
	key.phase = raster.Vertex{X: int32(phase.X), Y: int32(phase.Y)}
	r.shapeHash = key.hash()
	r.hash = mixHash(r.shapeHash, uint64(key.phase.X)<<24|uint64(key.phase.Y)<<8|uint64(key.rule))
	if key.isAliased { // its two phases overlap in the word above
		r.hash = mixHash(r.hash, uint64(key.phase.Y))
	}
}

// setWindow completes the key and the origins of r for view, and reports whether the shape may overlap view.
func (r *request) setWindow(view geom.Rect) bool {
	bounds := r.key.Bounds()
	bounds.Max = bounds.Max.Add(geom.Pt(1, 1))
	window := bounds.Intersect(view.Add(r.pixel.Mul(-1)))
	if window.Empty() || r.key.Path.Empty() {
		return false
	}
	r.outlineOrigin = bounds.Min
	if side := max(bounds.Dx(), bounds.Dy()); side <= maxUnclippedSide {
		window = bounds
	} else if !(side < raster.Guard) {
		r.outlineOrigin = window.Center().Mul(1.0 / anchorStep).Add(geom.Pt(0.5, 0.5)).Floor().Mul(anchorStep)
		r.key.anchor = r.outlineOrigin
	}
	r.isUnclipped = window == bounds
	r.key.window = frame.Outer(window.Add(r.outlineOrigin.Mul(-1)))
	r.deviceOrigin = toPixel(r.pixel.Add(r.outlineOrigin))
	if w := &r.key.window; !r.isUnclipped {
		r.hash = mixHash(mixHash(r.hash, uint64(w.X0)<<32^uint64(w.Y0)), uint64(w.X1)<<32^uint64(w.Y1))
	}
	return true
}

// toPixel converts point, whose coordinates are whole numbers, and clamps it to the range of the device.
func toPixel(point geom.Point) image.Point {
	return image.Pt(int(frame.Pixel(point.X)), int(frame.Pixel(point.Y)))
}

// isLarge reports whether r has many points or a large window.
func (r *request) isLarge() bool {
	return len(r.key.Path.Points()) >= minLargePoints || max(r.key.window.Dx(), r.key.window.Dy()) > maxUnclippedSide
}

// rasterize sets r.result using worker. It does not access the cache, so any thread may call it.
func (r *request) rasterize(worker *coverage.Worker) {
	key := &r.key
	var input coverage.Input
	switch {
	case key.isAliased:
		input = worker.FlattenAliased(&key.Geometry, r.outlineOrigin.Sub(key.phaseOffset()), key.rule, key.window)
	case r.compiled != nil:
		input = coverage.NewInput(&r.compiled.outline, key.phase, key.rule, key.window)
	default:
		outline := worker.Flatten(&key.Geometry, r.outlineOrigin, coverage.FlatteningView(key.window))
		r.isNewlyCompiled = r.usesCompiled && r.isUnclipped && !r.isTransient
		if r.isNewlyCompiled {
			r.compiled = &compiledPath{shapeKey: key.clone(), outline: outline.Clone()}
		}
		input = coverage.NewInput(outline, key.phase, key.rule, key.window)
	}
	r.result = worker.Rasterize(input, r.prefersGPU)
}
