package render

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// applyFilters returns content under filters at t, right within needed, and takes over its hold.
func (e *frameEncoder) applyFilters(content layerResult, filters []paint.Filter, t *display.DeviceTransform,
	needed frame.Rect,
) layerResult {
	for i, f := range filters {
		area := display.FilterInput(filters[i+1:], &t.Local, needed)
		if content.Kind != frame.Copy || content.hasMatrix {
			content = e.flatten(content.bounds, &content)
		}
		if content.bounds.Empty() {
			break
		}
		dx, dy, x, y := display.PlanFilter(f, t.Local)
		switch f := f.(type) {
		case paint.ColorMatrix:
			content.matrix, content.hasMatrix = f, true
		case paint.Blur:
			blurred := e.blur(content, x, y, t.Pixel, area)
			e.releaseResult(&content)
			content = blurred
		case paint.DropShadow:
			shadow, c := e.blur(content, x, y, t.Pixel, area.Add(-dx, -dy)), f.Color
			shadow.move(dx, dy)
			shadow.hasMatrix, shadow.matrix = true, paint.ColorMatrix{
				{4: float32(c.R) / 255}, {4: float32(c.G) / 255}, {4: float32(c.B) / 255}, {3: float32(c.A) / 255},
			}
			content = e.flatten(area.Intersect(content.bounds.Union(shadow.bounds)), &shadow, &content)
		}
	}
	return content
}

// filterBeneath returns what the top layer holds in area, under filters at t. They see the area mirrored
// at its edges, as in Chromium. Repeating the edge instead would flicker as content scrolls through it.
func (e *frameEncoder) filterBeneath(area frame.Rect, filters []paint.Filter, t *display.DeviceTransform) layerResult {
	const maxMirrored = 4 * display.MaxSigma
	l := e.top()
	e.endPass(l)
	beneath := surfaceResult(l.surface, l.area)
	beneath.resample(1, 1, display.FilterInput(filters, &t.Local, area).Intersect(area.Outset(maxMirrored, maxMirrored)))
	beneath.Image.Area = area.Add(-l.area.X0, -l.area.Y0)
	beneath.Kind, beneath.Tile, beneath.Spread = frame.Nearest, beneath.Image.Area, paint.Reflect
	e.resources.surfaces.hold(l.surface)
	filtered := e.applyFilters(e.flatten(beneath.bounds, &beneath), filters, t, area)
	filtered.bounds = filtered.bounds.Intersect(area)
	return filtered
}

// flatten returns results drawn over each other within area, as plain pixels, and releases them.
func (e *frameEncoder) flatten(area frame.Rect, results ...*layerResult) (out layerResult) {
	if !area.Empty() {
		e.openLayer(area)
		for _, r := range results {
			e.composite(&drawContext{scissor: area}, r, 255, paint.Normal)
		}
		out = e.closeLayer()
	}
	for _, r := range results {
		e.releaseResult(r)
	}
	return out
}

// halveRect returns the pixels that hold r after halving x and y times.
func halveRect(r frame.Rect, x, y int32) frame.Rect {
	return frame.Rect{X0: r.X0 >> x, Y0: r.Y0 >> y, X1: -(-r.X1 >> x), Y1: -(-r.Y1 >> y)}
}

// blur returns the plain pixels r blurred by x and y, right within needed. r stays held. The coarse
// grid is fixed to anchor, so that the result moves with its content.
func (e *frameEncoder) blur(r layerResult, x, y display.BlurPlan, anchor geom.Point, needed frame.Rect) layerResult {
	const period = display.MaxSigma
	gridX, gridY := int32(math.Mod(anchor.X, period)), int32(math.Mod(anchor.Y, period))
	r.move(-gridX, -gridY)
	e.resources.surfaces.hold(r.Image.Surface)
	for level := range max(x.Halvings, y.Halvings) {
		dx, dy := min(max(x.Halvings-level, 0), 1), min(max(y.Halvings-level, 0), 1)
		r.resample(float32(int32(1)<<dx), float32(int32(1)<<dy), halveRect(r.bounds, dx, dy))
		r = e.flatten(r.bounds, &r)
	}
	area := halveRect(needed.Add(-gridX, -gridY), x.Halvings, y.Halvings).Outset(1, 1)
	r = e.convolve(r, frame.BlurXPass, x, r.bounds.Outset(x.Radius, 0).Intersect(area.Outset(0, y.Radius)))
	r = e.convolve(r, frame.BlurYPass, y, r.bounds.Outset(0, y.Radius).Intersect(area))
	if r.bounds.Empty() {
		return layerResult{}
	}
	if x.Halvings > 0 || y.Halvings > 0 {
		b := r.bounds.Outset(1, 1)
		r.resample(1/float32(int32(1)<<x.Halvings), 1/float32(int32(1)<<y.Halvings),
			frame.Rect{X0: b.X0 << x.Halvings, Y0: b.Y0 << y.Halvings, X1: b.X1 << x.Halvings, Y1: b.Y1 << y.Halvings})
	}
	r.move(gridX, gridY)
	r.bounds = r.bounds.Intersect(needed)
	return r
}

// convolve returns area of r blurred by plan in a pass of this kind, and takes over the hold of r.
func (e *frameEncoder) convolve(r layerResult, kind frame.PassKind, plan display.BlurPlan, area frame.Rect) (out layerResult) {
	if plan.Radius == 0 || r.bounds.Empty() {
		return r
	}
	if !area.Empty() {
		out = surfaceResult(e.acquireSurface(area), area)
		f := &e.frame
		f.Passes = append(f.Passes, frame.Pass{
			Kind: kind, Surface: out.Image.Surface, Area: out.Image.Area, Source: r.Image, DX: r.X - out.X, DY: r.Y - out.Y,
			Items: frame.Span{First: uint32(len(f.Weights)), Count: uint32(2*plan.Radius + 1)},
		})
		f.Weights = appendWeights(f.Weights, plan)
	}
	e.releaseResult(&r)
	return out
}

// appendWeights appends the Gaussian of plan, whose sum is exactly one.
func appendWeights(dst []uint16, plan display.BlurPlan) []uint16 {
	var side [frame.MaxRadius + 1]float64
	total := -1.0
	for i := range plan.Radius + 1 {
		side[i] = math.Exp(-float64(i*i) / (2 * plan.Sigma * plan.Sigma))
		total += 2 * side[i]
	}
	middle, remainder := len(dst)+int(plan.Radius), uint16(1<<frame.WeightBits)
	for i := -plan.Radius; i <= plan.Radius; i++ {
		weight := uint16(side[max(i, -i)]/total*(1<<frame.WeightBits) + 0.5)
		dst, remainder = append(dst, weight), remainder-weight
	}
	dst[middle] += remainder
	return dst
}

func (r *layerResult) move(dx, dy int32) { r.X, r.Y, r.bounds = r.X+dx, r.Y+dy, r.bounds.Add(dx, dy) }

// resample turns the plain pixels r into pixels within bounds that are each x by y of its own.
func (r *layerResult) resample(x, y float32, bounds frame.Rect) {
	r.Kind, r.M = frame.Smooth, [6]float32{x, 0, 0, y, float32(-r.X), float32(-r.Y)}
	r.X, r.Y, r.bounds = 0, 0, bounds
}
