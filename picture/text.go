package picture

import (
	"errors"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

var (
	errNoLayout = errors.New("the layout is nil")
	errNoFace   = errors.New("the face is nil")
)

// Text draws a layout with its top left corner at a point. Spans that have a
// colour keep it, faded by the alpha of p; the others take p.
//
// Upright text of ordinary size has its baselines on device pixels and its
// glyphs on quarter pixels.
func (r *Recorder) Text(l *textlayout.Layout, at geom.Point, p paint.Paint) {
	r.text("Text", l, at, p, func(run *textlayout.GlyphRun) display.Shape { return display.Glyphs{GlyphRun: run} })
}

// VectorText is like Text, but draws the glyphs as paths, which are not moved
// to pixels. It suits text that is part of a drawing.
func (r *Recorder) VectorText(l *textlayout.Layout, at geom.Point, p paint.Paint) {
	r.text("VectorText", l, at, p, func(run *textlayout.GlyphRun) display.Shape {
		return display.VectorGlyphs{GlyphRun: run}
	})
}

func (r *Recorder) text(call string, l *textlayout.Layout, at geom.Point, p paint.Paint, shape func(*textlayout.GlyphRun) display.Shape) {
	if r.rejectText(call, l, at) {
		return
	}
	runs := l.Runs()
	for i := range runs {
		r.draw(call, shape(&runs[i]), at, spanPaint(runs[i].Color, p))
	}
	for _, d := range l.Decorations() {
		r.draw(call, &display.Box{Rect: d.Rect, Snap: display.SnapLine}, at, spanPaint(d.Color, p))
	}
}

// StrokeText draws a line along the outlines of a layout's glyphs and
// decorations, all in p.
func (r *Recorder) StrokeText(l *textlayout.Layout, at geom.Point, s paint.Stroke, p paint.Paint) {
	if r.rejectText("StrokeText", l, at) {
		return
	}
	var b geom.Builder
	for _, run := range l.Runs() {
		m := geom.Scale(run.Size, run.Size)
		for _, g := range run.Glyphs {
			b.AddPath(run.Face.Outline(g.ID), m.WithOffset(at.Add(run.Origin).Add(geom.Pt(float64(g.X), float64(g.Y)))))
		}
		r.stroke("StrokeText", b.Path(), s, false, p)
	}
	for _, d := range l.Decorations() {
		b.AddRect(d.Rect.Add(at))
	}
	r.stroke("StrokeText", b.Path(), s, false, p)
}

// Glyphs draws a copy of a run of glyphs that the caller has chosen and positioned, as
// Text would draw it. The run's Ink need not be set.
func (r *Recorder) Glyphs(run textlayout.GlyphRun, p paint.Paint) {
	at := run.Origin
	run.Origin = geom.Point{}
	if r.reject("Glyphs", display.Require(at.Finite())) {
		return
	}
	if copied := r.copyRun("Glyphs", run); copied != nil {
		r.draw("Glyphs", display.Glyphs{GlyphRun: copied}, at, spanPaint(run.Color, p))
	}
}

// copyRun returns a deep copy of run with its Ink set, or nil if it has no size or call is rejected.
func (r *Recorder) copyRun(call string, run textlayout.GlyphRun) *textlayout.GlyphRun {
	if run.Face == nil {
		r.reject(call, errNoFace)
		return nil
	}
	if r.reject(call, display.CheckRun(&run)) || run.Size <= 0 {
		return nil
	}
	run.Glyphs = slices.Clone(run.Glyphs)
	run.Ink = run.Bounds()
	r.reject(call, run.Err())
	return &run
}

func (r *Recorder) rejectText(call string, l *textlayout.Layout, at geom.Point) bool {
	if l == nil {
		return r.reject(call, errNoLayout)
	}
	r.reject(call, l.Err())
	return r.reject(call, display.Require(at.Finite()))
}

func spanPaint(span paint.Color, p paint.Paint) paint.Paint {
	if span == (paint.Color{}) {
		return p
	}
	return paint.Solid(span).Fade(float64(p.Color().A) / 255)
}
