package svg

import (
	"slices"
	"strings"
	"sync"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/picture"
)

// A frame is the space that an element sets up for its content.
type frame struct {
	inner    geom.Affine // from that space to the element's
	viewport geom.Point
	clip     geom.Rect
	clips    bool
}

// frameOf reports false if e has an empty viewport.
func (d *drawer) frameOf(e *element, s *style, use *instance) (frame, bool) {
	switch {
	case e.tag == "use":
		return frame{inner: geom.Identity().WithOffset(d.point(e, s, "x", "y")), viewport: d.viewport}, true
	case e.tag != "svg" && e.tag != "symbol":
		return frame{inner: geom.Identity(), viewport: d.viewport}, true
	case e == d.doc.root:
		return d.rootFrame(s)
	}
	size := [2]float64{d.viewport.X, d.viewport.Y}
	for i, name := range [2]string{"width", "height"} {
		if use != nil && use.has[i] {
			size[i] = use.size[i].of(size[i])
		} else if l, ok := d.geometry(e, s, name); ok {
			size[i] = l.of(size[i])
		}
	}
	at := d.point(e, s, "x", "y")
	rect := geom.XYWH(at.X, at.Y, size[0], size[1])
	box, ok := parseViewBox(e.attr("viewBox"))
	if !ok {
		box = geom.XYWH(0, 0, size[0], size[1])
	}
	f := fit(e, box, rect)
	f.clip, f.clips = rect, !s.overflows
	return f, !rect.Empty() && !box.Empty()
}

func (d *drawer) rootFrame(s *style) (frame, bool) {
	root, rect := d.doc.root, geom.Rect{Max: d.options.Size}
	box, ok := parseViewBox(root.attr("viewBox"))
	if !ok && d.options.ID != "" {
		return frame{inner: geom.Identity(), viewport: rect.Max}, true
	}
	if !ok {
		box = geom.Rect{Max: d.doc.Size()}
	}
	for _, name := range [2]string{"width", "height"} {
		// A sprite sheet hides itself with a size of zero.
		if l, ok := d.geometry(root, s, name); ok && l.of(defaultViewport.X) <= 0 && d.options.ID == "" {
			return frame{}, false
		}
	}
	return fit(root, box, rect), !rect.Empty() && !box.Empty()
}

func parseViewBox(text string) (geom.Rect, bool) {
	var v [4]float64
	s := scanner{text}
	ok := s.numbers(v[:]) && s.done() && v[2] >= 0 && v[3] >= 0
	return geom.XYWH(v[0], v[1], v[2], v[3]), ok
}

var alignments = map[string]float64{"Min": 0, "Mid": 0.5, "Max": 1}

// fit positions box in rect as the preserveAspectRatio of e says.
func fit(e *element, box, rect geom.Rect) frame {
	scale, align := geom.Pt(rect.Dx()/box.Dx(), rect.Dy()/box.Dy()), geom.Pt(0.5, 0.5)
	words := append(strings.Fields(strings.TrimPrefix(strings.TrimSpace(e.attr("preserveAspectRatio")), "defer")), "", "")
	if name := words[0]; name != "none" {
		uniform := min(scale.X, scale.Y)
		if len(name) == len("xMidYMid") && name[0] == 'x' && name[4] == 'Y' {
			x, validX := alignments[name[1:4]]
			y, validY := alignments[name[5:]]
			if validX && validY {
				align = geom.Pt(x, y)
			}
			if words[1] == "slice" {
				uniform = max(scale.X, scale.Y)
			}
		}
		scale = geom.Pt(uniform, uniform)
	}
	offset := geom.Pt(
		rect.Min.X+(rect.Dx()-box.Dx()*scale.X)*align.X-box.Min.X*scale.X,
		rect.Min.Y+(rect.Dy()-box.Dy()*scale.Y)*align.Y-box.Min.Y*scale.Y,
	)
	return frame{inner: geom.Scale(scale.X, scale.Y).WithOffset(offset), viewport: geom.Pt(box.Dx(), box.Dy())}
}

type outliner struct {
	raster.Stroker
	raster.Polygon
}

var outliners = sync.Pool{New: func() any { return new(outliner) }}

// overflows reports whether p needs clipping to the viewport. The bounds of a
// stroke allow for the longest miter everywhere, so its outline decides.
func overflows(p *picture.Picture, viewport geom.Rect) bool {
	const pixels = 256 // across the viewport, for that outline
	size := max(viewport.Dx(), viewport.Dy())
	viewport = viewport.Outset(size * 1e-9)
	zoom := geom.Scale(pixels/size, pixels/size)
	view := zoom.ApplyRect(viewport)
	scratch := outliners.Get().(*outliner)
	defer outliners.Put(scratch)
	for _, op := range (*display.List)(p).Ops() {
		if op.Bounds.In(viewport) {
			continue
		}
		line, ok := op.Shape.(*display.Stroke)
		if !ok || len(line.Dashes) > 0 {
			return true
		}
		scratch.Reset()
		scratch.Stroke(&scratch.Polygon, line.Path, &line.Stroke, op.Transform.Then(zoom), view)
		if slices.ContainsFunc(scratch.Points, func(q geom.Point) bool { return !view.Contains(q) }) {
			return true
		}
	}
	return false
}
