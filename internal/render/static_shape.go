package render

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/pathtree"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

const (
	// A shape up to maxOwnSpace on the grid has an outline in a space of its own, which
	// its copies share. A larger one is put on the grid, where floats do not limit it.
	maxOwnSpace = 4 * pathtree.Exact
	// One pixel's walk of an outline may take maxSteps at any zoom, and maxFarSteps when
	// zoomed out. Lavapipe stops a shader after 65,535.
	maxSteps, maxFarSteps = 1 << 12, 1 << 15
	// Dashes are stored one by one, so those of a path and of a static list are limited.
	maxPathDashes, maxDashes = 1 << 14, 1 << 20
)

// A transformedPath is a path under a transform to the static list's space.
type transformedPath struct {
	path   geom.Path
	rule   geom.FillRule
	stroke *display.Stroke
	m      geom.Affine
}

// An outlineKey names a path by its memory, and a dashed one by its stroke too.
type outlineKey struct {
	points  *geom.Point
	stroked bool
	dashed  *display.Stroke
}

// An outline is a stream in the geometry.
type outline struct{ first, end uint32 }

func (b *staticBuilder) fitsGrid(r geom.Rect) bool {
	const far = frame.MaxGrid - 1<<10
	r = b.toGrid.ApplyRect(r)
	return r.Min.X > -far && r.Min.Y > -far && r.Max.X < far && r.Max.Y < far
}

// addPath adds f, within s, in the paint of op, if the shader can draw it.
func (b *staticBuilder) addPath(f transformedPath, op *display.Op, s staticScope) bool {
	color := frame.Premultiply(op.Paint.Color()).Scale(s.opacity)
	if color == 0 || f.path.Empty() {
		return true
	}
	shape, ok := b.encodeShape(f, s.clip)
	if !ok || shape.Bounds.Empty() {
		return ok
	}
	shape.Color = color
	if !op.Paint.IsSolid() {
		origin := geom.Pt(float64(shape.Origin[0]), float64(shape.Origin[1]))
		m := op.Paint.Gradient().Transform.Then(op.Transform).Then(b.toGrid)
		var fill frame.Paint
		fill, shape.Color, ok = resolveGradient(op.Paint.Gradient(), m.WithOffset(m.Offset().Sub(origin)), color)
		if ok {
			fill.Intervals, b.Intervals = appendIntervals(b.Intervals, op.Paint.Gradient())
			b.Gradients = append(b.Gradients, fill)
			shape.Gradient = uint32(len(b.Gradients))
		}
	}
	b.addShape(shape)
	return true
}

// encodeShape returns f with no colour, if the shader can draw it. Its bounds are empty if
// it cannot be seen.
func (b *staticBuilder) encodeShape(f transformedPath, clip *shapeClip) (s frame.Shape, ok bool) {
	local, inPixels := f.path.Bounds(), f.stroke != nil && f.stroke.Hairline
	ink := local
	if f.stroke != nil {
		ink = f.stroke.Extent().Rect
	}
	ink = display.Thicken(f.m.ApplyRect(ink))
	if !b.fitsGrid(ink) {
		return s, false
	}
	m := f.m.Then(b.toGrid)
	if _, ok := m.Invert(); !ok {
		return s, true
	}

	// unit is the length in the path of one step of its outline.
	unit := max(max(local.Dx(), local.Dy())/pathtree.Exact, 1e-6/m.MaxScale())
	origin, slack := m.Apply(local.Center()), unit*m.MaxScale()
	s.Origin = [2]int32{int32(math.Round(origin.X)), int32(math.Round(origin.Y))}
	var stream outline
	words := len(b.encoder.Words)
	// On the grid a pen must be round.
	if slack > maxOwnSpace/pathtree.Exact && (f.stroke == nil || inPixels || isConformal(m)) {
		unit = 1 / m.MaxScale()
		stream, ok = b.encodeOutline(f, m)
		stream.end |= frame.OnGrid
	} else {
		key := outlineKey{points: &f.path.Points()[0], stroked: f.stroke != nil}
		if key.stroked && len(f.stroke.Dashes) > 0 {
			key.dashed = f.stroke
		}
		// A path with no size has no scale of its own, so its copies differ.
		stream, ok = b.outlines[key]
		if !ok || slack <= 2e-6 {
			stream, ok = b.encodeOutline(f, geom.Translate(-local.Center().X, -local.Center().Y).Then(geom.Scale(1/unit, 1/unit)))
			if ok && slack > 2e-6 && stream.end-stream.first <= maxSteps {
				b.outlines[key] = stream
			}
		}
		ok = ok && toFloat32(s.M[:], m.A*unit, m.B*unit, m.C*unit, m.D*unit)
		b.slack = max(b.slack, slack)
	}
	if !ok || !b.fitsStepBudget(f, stream, unit) {
		if len(b.encoder.Words)-words > maxSteps { // too long to be shared
			b.encoder.Words = b.encoder.Words[:words]
		}
		return s, false
	}
	s.First, s.End = stream.first, stream.end
	if f.rule == geom.EvenOdd {
		s.End |= frame.EvenOdd
	}
	if f.stroke != nil {
		s.Pen = b.encodePen(f.stroke, unit)
	}

	// Ink that is measured in pixels may come into a clip from outside, or leave it.
	for !inPixels && clip != nil && ink.In(clip.inside) {
		clip = clip.outer.clip
	}
	if clip != nil {
		s.Clip, b.Clips = clip.number, true
	}
	for ; !inPixels && clip != nil; clip = clip.outer.clip {
		ink = ink.Intersect(clip.bounds)
	}
	if !ink.Empty() || inPixels {
		ink = b.toGrid.ApplyRect(ink).Outset(1)
		s.Bounds = frame.Rect{X0: int32(math.Floor(ink.Min.X)), Y0: int32(math.Floor(ink.Min.Y)), X1: int32(math.Ceil(ink.Max.X)), Y1: int32(math.Ceil(ink.Max.Y))}
	}
	return s, true
}

// isConformal reports whether m keeps circles round.
func isConformal(m geom.Affine) bool {
	x, y := geom.Pt(m.A, m.B), geom.Pt(m.C, m.D)
	return math.Abs(x.Dot(y))+math.Abs(x.Dot(x)-y.Dot(y)) < 1e-9*x.Dot(x)
}

// encodeOutline encodes the path of f under m.
func (b *staticBuilder) encodeOutline(f transformedPath, m geom.Affine) (o outline, ok bool) {
	if f.stroke != nil {
		f.path = straightenEndTangents(f.path)
	}
	if f.stroke != nil && len(f.stroke.Dashes) > 0 {
		if f.path, ok = b.stroker.Dashes(f.path, &f.stroke.Stroke, min(maxPathDashes, maxDashes-b.dashes)); !ok {
			return o, false
		}
		b.dashes += len(f.path.Verbs()) / 2
	}
	e := &b.encoder
	o.first = uint32(len(e.Words))
	ok = e.Add(f.path, m, f.stroke != nil)
	o.end = uint32(len(e.Words))
	return o, ok
}

// fitsStepBudget reports whether the shader can walk a long outline, whose steps are unit
// long in its path, and limits how far the geometry is zoomed out to keep it so.
func (b *staticBuilder) fitsStepBudget(f transformedPath, o outline, unit float64) bool {
	stream := b.encoder.Words[o.first : o.end%frame.OnGrid]
	if len(stream) <= maxSteps {
		return true
	}
	cost := func(pixel float64) float64 {
		reach, radius := pixel/2, 1.0 // that of a pen, in pixels
		if s := f.stroke; s != nil && s.Hairline {
			reach, radius = reach+pixel*s.Thickness()*s.Reach(), s.Thickness()/2
		} else if s != nil {
			reach, radius = reach+s.Width*s.Reach()/unit, s.Width/2/unit/pixel
		}
		if radius > pathtree.ThinPen {
			pixel = 0
		}
		return pathtree.Cost(stream, reach, pixel*pathtree.Flatness)
	}
	if cost(1) > maxSteps {
		return false
	}
	for pixel := int64(1 << 10); len(stream) > maxFarSteps && pixel <= frame.MaxGrid*4; pixel *= 4 {
		if cost(float64(pixel)) > maxFarSteps {
			b.coarsest = min(b.coarsest, float64(pixel)/4*unit*f.m.Then(b.toGrid).MaxScale())
			break
		}
	}
	return true
}

// encodePen returns the address of a stroke's pen, for an outline whose steps are unit long.
func (b *staticBuilder) encodePen(s *display.Stroke, unit float64) uint32 {
	radius, flags := s.Width/2/unit, uint32(s.Cap)|uint32(s.Join)<<8
	if s.Hairline {
		radius, flags = min(s.Thickness()/2, 1e9), flags|frame.PenInPixels
	}
	bits := func(v float64) uint32 { return math.Float32bits(float32(v)) }
	pen, words := [4]uint32{bits(max(radius, 1e-30)), bits(max(2/(s.Limit()*s.Limit()), 1e-6)), bits(min(2*s.Reach(), 1500)), flags}, &b.encoder.Words
	b.Strokes = true
	if (*words)[b.lastPen] != pen {
		b.lastPen, *words = uint32(len(*words)), append(*words, pen)
	}
	return b.lastPen
}
