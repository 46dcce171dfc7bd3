package picture

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
)

// FillRect fills a rectangle. A transparent paint draws nothing but can still be
// hit, here and for every other shape.
func (r *Recorder) FillRect(rect geom.Rect, p paint.Paint) {
	r.box("FillRect", geom.Box{Rect: rect}, nil, p)
}

// FillRoundRect fills a rectangle with one radius at every corner.
func (r *Recorder) FillRoundRect(rect geom.Rect, radius float64, p paint.Paint) {
	r.box("FillRoundRect", geom.Rounded(rect, radius), nil, p)
}

// FillEllipse fills the ellipse that fits rect.
func (r *Recorder) FillEllipse(rect geom.Rect, p paint.Paint) {
	r.box("FillEllipse", geom.Ellipse(rect), nil, p)
}

// FillBox fills a box with its own radii at each corner.
func (r *Recorder) FillBox(box geom.Box, p paint.Paint) { r.box("FillBox", box, nil, p) }

// Border draws a border inside box, as CSS does. Negative widths count as zero.
func (r *Recorder) Border(box geom.Box, widths geom.Insets, p paint.Paint) {
	if r.reject("Border", display.Finite(widths.Top, widths.Right, widths.Bottom, widths.Left)) {
		return
	}
	w := geom.Insets{Top: max(widths.Top, 0), Right: max(widths.Right, 0), Bottom: max(widths.Bottom, 0), Left: max(widths.Left, 0)}
	if w != (geom.Insets{}) {
		r.box("Border", box, &w, p)
	}
}

func (r *Recorder) box(call string, box geom.Box, border *geom.Insets, p paint.Paint) {
	if !r.reject(call, display.Require(box.Finite())) {
		r.draw(call, r.boxShape(box, border), geom.Point{}, p)
	}
}

// boxShape returns box, or its border if that is not nil. Only a path can be aliased.
func (r *Recorder) boxShape(box geom.Box, border *geom.Insets) display.Shape {
	shape := &display.Box{Box: box.Fit(), Border: border}
	if !r.aliased || shape.Rect.Empty() {
		return shape
	}
	outline := shape.Outline()
	return &display.Fill{Path: outline.Path, Rule: outline.Rule, Aliased: true}
}

// Shadow draws the shadow of a box, without the box. Shadows are never hit.
func (r *Recorder) Shadow(box geom.Box, s paint.Shadow) {
	if shape := r.shadowShape("Shadow", box, s, geom.Box.Fit); shape != nil {
		r.draw("Shadow", shape, geom.Point{}, paint.Solid(s.Color))
	}
}

// shadowShape returns the shadow of fit(box), or nil if call is rejected.
func (r *Recorder) shadowShape(call string, box geom.Box, s paint.Shadow, fit func(geom.Box) geom.Box) *display.Shadow {
	if r.reject(call, display.Require(box.Finite()), display.Finite(s.Offset.X, s.Offset.Y, s.Sigma, s.Spread)) {
		return nil
	}
	s.Sigma = max(s.Sigma, 0)
	return &display.Shadow{Box: display.Box{Box: fit(box)}, Shadow: s}
}

// FillPath fills a path, closing any open contour.
func (r *Recorder) FillPath(path geom.Path, rule geom.FillRule, p paint.Paint) {
	fill := Fill{Path: path, Rule: rule, Aliased: r.aliased}
	if !r.reject("FillPath", fill.check()) {
		r.draw("FillPath", r.fillShape("FillPath", fill), geom.Point{}, p)
	}
}

// fillShape returns fill as a shape, and records the gaps of its path as an error of call.
func (r *Recorder) fillShape(call string, fill Fill) *display.Fill {
	r.reject(call, fill.Path.Err())
	return &display.Fill{Path: fill.Path.ForFill(), Rule: fill.Rule, Aliased: fill.Aliased}
}

// StrokePath draws a line along a path. Where the line overlaps itself it is
// painted once.
func (r *Recorder) StrokePath(path geom.Path, s paint.Stroke, p paint.Paint) {
	r.stroke("StrokePath", path, s, r.aliased, p)
}

func (r *Recorder) stroke(call string, path geom.Path, s paint.Stroke, aliased bool, p paint.Paint) {
	if shape := r.strokeShape(call, Stroke{Path: path, Style: s, Aliased: aliased}); shape != nil {
		r.draw(call, shape, geom.Point{}, p)
	}
}

// strokeShape returns stroke as a shape, or nil if it has no area or call is rejected.
func (r *Recorder) strokeShape(call string, stroke Stroke) *display.Stroke {
	s := stroke.Style
	r.reject(call, stroke.Path.Err()) // the finite segments are still drawn
	if r.reject(call, display.Finite(s.Width, s.MiterLimit, s.DashOffset), display.Finite(s.Dashes...)) {
		return nil
	}
	if stroke.Path.Empty() || s.Thickness() <= 0 {
		return nil
	}
	s.Dashes = slices.Clone(s.Dashes)
	return &display.Stroke{Path: stroke.Path, Stroke: s, Aliased: stroke.Aliased}
}
