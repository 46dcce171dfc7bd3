package scene

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// outlined returns the look of a shape with a fill and a stroke.
func (s *Scene) outlined(size fyne.Size, fill, stroke color.Color, width float32) look {
	l := look{size: s.nearest(size), fill: Color(fill)}
	if stroke != nil && width > 0 {
		l.stroke, l.width = Color(stroke), max(s.round(width), 1/s.scale)
	}
	return l
}

func (s *Scene) stroke(path geom.Path, l look) {
	if l.width > 0 && l.stroke.A > 0 {
		s.recorder.StrokePath(path, paint.Stroke{Width: l.width}, paint.Solid(l.stroke))
	}
}

func (s *Scene) shape(e *element, path geom.Path, l look) {
	if l.fill.A > 0 {
		s.recorder.FillPath(path, geom.NonZero, paint.Solid(l.fill))
	}
	s.stroke(path, l)
	s.finish(e)
}

func (s *Scene) box(e *element, box geom.Box, l look) {
	if l.fill.A > 0 && !box.Rect.Empty() {
		s.recorder.FillBox(box, paint.Solid(l.fill))
	}
	if l.width > 0 && !box.Rect.Empty() {
		var b geom.Builder
		b.AddBox(box)
		s.stroke(b.Path(), l)
	}
	s.finish(e)
}

// contain returns the largest size of an aspect within size, and how to centre it.
func contain(size fyne.Size, aspect float32) (fyne.Size, geom.Point) {
	fit := fyne.NewSize(min(size.Width, size.Height*aspect), min(size.Height, size.Width/aspect))
	return fit, geom.Pt(float64(size.Width-fit.Width)/2, float64(size.Height-fit.Height)/2)
}

func (s *Scene) drawRectangle(e *element, r *canvas.Rectangle, offset *geom.Point) {
	size := e.size
	if r.Aspect > 0 {
		var margin geom.Point
		size, margin = contain(size, r.Aspect)
		*offset = offset.Add(margin)
	}
	l := s.outlined(size, r.FillColor, r.StrokeColor, r.StrokeWidth)
	radii := [4]float32{r.TopLeftCornerRadius, r.TopRightCornerRadius, r.BottomRightCornerRadius, r.BottomLeftCornerRadius}
	for i := range radii {
		if radii[i] == 0 {
			radii[i] = r.CornerRadius
		}
	}
	if radii == [4]float32{} && l.width == 0 {
		l.size = s.cover(size)
	} else {
		// A corner may take what its neighbours along both sides leave of their halves.
		for i, radius := range radii {
			across, down := size.Width-min(radii[i^1], size.Width/2), size.Height-min(radii[3-i], size.Height/2)
			if l.n[i] = s.round(max(min(radius, across, down), 0)); radius > min(size.Width, size.Height)/2 {
				l.n[i] = min(l.n[i], l.size.X*float64(across/size.Width), l.size.Y*float64(down/size.Height))
			}
		}
	}
	if !(l.size.X > 0 && l.size.Y > 0) {
		l = look{}
	}
	if e.differs(l) {
		s.box(e, geom.Corners(geom.Rect{Max: l.size}, l.n[0], l.n[1], l.n[2], l.n[3]), l)
	}
}

func (s *Scene) drawCircle(e *element, c *canvas.Circle) {
	if l := s.outlined(e.size, c.FillColor, c.StrokeColor, c.StrokeWidth); e.differs(l) {
		d := min(l.size.X, l.size.Y)
		s.box(e, geom.Ellipse(geom.XYWH(s.round(float32(l.size.X-d)/2), s.round(float32(l.size.Y-d)/2), d, d)), l)
	}
}

func (s *Scene) drawLine(e *element, line *canvas.Line, offset *geom.Point) {
	l := s.outlined(fyne.Size{}, nil, line.StrokeColor, line.StrokeWidth)
	var from, to geom.Point
	if e.size.Width == 0 || e.size.Height == 0 {
		// An upright line keeps to pixels, and one a pixel thick lies before its place.
		if to = s.nearest(e.size); l.width*s.scale < 1.5 {
			shift := geom.Pt(0, -0.5/s.scale)
			if e.size.Width == 0 {
				shift = geom.Pt(shift.Y, 0)
			}
			from, to = shift, to.Add(shift)
		}
	} else {
		// A sloping one keeps its exact ends, so that the pieces of a chart meet.
		*offset = geom.Pt(s.round(e.at.X), s.round(e.at.Y))
		from, to = point(line.Position1).Sub(*offset), point(line.Position2).Sub(*offset)
	}
	if l.n = [4]float64{from.X, from.Y, to.X, to.Y}; e.differs(l) {
		var b geom.Builder
		b.MoveTo(from)
		b.LineTo(to)
		s.shape(e, b.Path(), l)
	}
}

func (s *Scene) drawArc(e *element, a *canvas.Arc) {
	l := s.outlined(e.size, a.FillColor, a.StrokeColor, a.StrokeWidth)
	l.n = [4]float64{float64(a.StartAngle), float64(a.EndAngle), float64(min(max(a.CutoutRatio, 0), 1)), float64(a.CornerRadius)}
	if e.differs(l) {
		outer := min(l.size.X, l.size.Y) / 2
		s.shape(e, sector(l.size.Mul(0.5), outer, outer*l.n[2], fromTop(min(l.n[0], l.n[1])), fromTop(max(l.n[0], l.n[1])), l.n[3]), l)
	}
}

func (s *Scene) drawPolygon(e *element, p *canvas.Polygon) {
	const mostSides = 4096 // more are not told from a circle
	l := s.outlined(e.size, p.FillColor, p.StrokeColor, p.StrokeWidth)
	if l.n = [4]float64{float64(min(p.Sides, mostSides)), float64(p.Angle), float64(p.CornerRadius)}; e.differs(l) {
		s.shape(e, polygon(l.size.Mul(0.5), min(l.size.X, l.size.Y)/2, int(l.n[0]), fromTop(l.n[1]), l.n[2]), l)
	}
}

// fromTop converts degrees clockwise from the top.
func fromTop(degrees float64) float64 { return (degrees - 90) * math.Pi / 180 }
