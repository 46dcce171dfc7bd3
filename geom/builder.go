package geom

import "math"

// A Builder makes paths. It belongs to one goroutine; its zero value is ready.
//
// A segment with no contour open starts one where the last contour started, or
// at the origin.
//
// A NaN or an infinity leaves a gap: the segments that depend on it are left out, the
// rest of the path is kept, and [Path.Err] reports it.
type Builder struct {
	verbs      []Verb
	points     []Point
	start, pen Point
	moved      bool // MoveTo was called since the last Close
	open       bool // the contour's Move is in verbs
	hasGaps    bool // a value was not finite
}

// Pen returns where the next segment starts.
func (b *Builder) Pen() Point { return b.pen }

// MoveTo starts a contour at p.
func (b *Builder) MoveTo(p Point) {
	b.hasGaps = b.hasGaps || !p.Finite()
	b.startContour(p)
}

func (b *Builder) startContour(p Point) { b.start, b.pen, b.moved, b.open = p, p, true, false }

// LineTo adds a straight line to p.
func (b *Builder) LineTo(p Point) { b.add(Line, p) }

// QuadTo adds a quadratic Bézier curve to p.
func (b *Builder) QuadTo(control, p Point) { b.add(Quad, control, p) }

// CubicTo adds a cubic Bézier curve to p.
func (b *Builder) CubicTo(control1, control2, p Point) { b.add(Cubic, control1, control2, p) }

// Close joins the contour to its start. Closing twice changes nothing.
func (b *Builder) Close() {
	if b.moved || b.open {
		b.add(Close)
	}
	b.pen, b.moved, b.open = b.start, false, false
}

func (b *Builder) add(v Verb, points ...Point) {
	if !b.open {
		b.open = true
		b.add(Move, b.start)
	}
	b.verbs = append(b.verbs, v)
	for _, p := range points {
		if !p.Finite() {
			b.hasGaps = true
		}
		b.points = append(b.points, p)
		b.pen = p
	}
}

// addGap adds a segment to end that is left out.
func (b *Builder) addGap(end Point) { b.QuadTo(undefined, end) }

// Arc adds part of an upright ellipse, from the angle start through sweep, which
// is limited to a full turn. A line joins it to the open contour, if any.
func (b *Builder) Arc(center, radii Point, start, sweep float64) {
	m := Scale(radii.X, radii.Y).WithOffset(center)
	if sweep*0 != 0 {
		start = math.NaN()
	}
	sweep = max(-2*math.Pi, min(sweep, 2*math.Pi))
	if from := m.Apply(unit(start)); b.moved || b.open {
		b.LineTo(from)
	} else {
		b.MoveTo(from)
	}
	b.arc(m, start, sweep, m.Apply(unit(start+sweep)))
}

// ArcTo adds an elliptical arc to p with the parameters of SVG's arc command.
// Radii too small to reach p grow; a zero radius gives a line.
func (b *Builder) ArcTo(radii Point, rotation float64, large, clockwise bool, p Point) {
	if !radii.Finite() || rotation*0 != 0 {
		b.addGap(p)
		return
	}
	if p == b.pen {
		return
	}
	if radii.X == 0 || radii.Y == 0 {
		b.LineTo(p)
		return
	}
	// Work where the ellipse is a unit circle and the chord's middle the origin.
	m := Scale(math.Abs(radii.X), math.Abs(radii.Y)).Then(Rotate(rotation))
	inv, _ := m.Invert()
	half := inv.Apply(b.pen.Sub(p).Mul(0.5))
	length := half.Len()
	if length < 1e-8 && !large { // it bends by less than its centre would be rounded
		b.LineTo(p)
		return
	}
	var center Point
	if length >= 1 {
		m, half = Scale(length, length).Then(m), half.Mul(1/length)
	} else if center = Pt(half.Y, -half.X).Mul(math.Sqrt(1-length*length) / length); large == clockwise {
		center = center.Mul(-1)
	}
	from := half.Sub(center)
	sweep := 2 * math.Asin(min(length, 1))
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	b.arc(m.WithOffset(m.Apply(center).Add(b.pen.Lerp(p, 0.5))), math.Atan2(from.Y, from.X), sweep, p)
}

// arc adds an arc of the unit circle under m, ending exactly at end. A cubic
// for each eighth of a turn keeps within 5e-6 of the radius.
func (b *Builder) arc(m Affine, start, sweep float64, end Point) {
	if !Pt(start, sweep).Finite() {
		b.addGap(end)
		return
	}
	n := max(1, int(math.Ceil(math.Abs(sweep)/(math.Pi/4)-1e-9)))
	step := sweep / float64(n)
	k := 4.0 / 3 * math.Tan(step/4)
	from := unit(start)
	for i := 1; i <= n; i++ {
		to := unit(start + step*float64(i))
		p := end
		if i < n {
			p = m.Apply(to)
		}
		b.CubicTo(m.Apply(from.Add(Pt(-from.Y, from.X).Mul(k))), m.Apply(to.Add(Pt(to.Y, -to.X).Mul(k))), p)
		from = to
	}
}

func unit(angle float64) Point {
	m := Rotate(angle)
	return Point{m.A, m.B}
}

// AddRect adds r as a closed clockwise contour.
func (b *Builder) AddRect(r Rect) { b.AddBox(Box{Rect: r}) }

// AddBox adds box as a closed clockwise contour that starts at the left end of
// its top side.
func (b *Builder) AddBox(box Box) {
	if !box.Finite() {
		b.MoveTo(undefined)
		b.Close()
		return
	}
	box = box.Fit()
	r := box.Rect
	corners := [4]Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
	inwards := [4]Point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	b.MoveTo(Pt(r.Min.X+box.Radii[0].X, r.Min.Y))
	for turn := 1; turn <= 4; turn++ {
		i := turn % 4
		corner, radii := corners[i], box.Radii[i]
		center := corner.Add(Pt(radii.X*inwards[i].X, radii.Y*inwards[i].Y))
		from, to := Pt(center.X, corner.Y), Pt(corner.X, center.Y)
		if i%2 == 0 {
			from, to = to, from
		}
		rounded := radii != Point{}
		if from != b.pen && (rounded || i != 0) {
			b.LineTo(from)
		}
		if rounded {
			b.arc(Scale(radii.X, radii.Y).WithOffset(center), float64(turn-2)*math.Pi/2, math.Pi/2, to)
		}
	}
	b.Close()
}

// AddPath adds the contours of p under m.
func (b *Builder) AddPath(p Path, m Affine) {
	verbs, points := p.Verbs(), p.Points()
	if raw := p.get().raw; raw != nil {
		verbs, points, b.hasGaps = raw.verbs, raw.points, true
	}
	for _, v := range verbs {
		var mapped [3]Point
		n := v.Points()
		for i := range n {
			mapped[i] = m.Apply(points[i])
		}
		points = points[n:]
		switch v {
		case Move:
			b.MoveTo(mapped[0])
		case Close:
			b.Close()
		default:
			b.add(v, mapped[:n]...)
		}
	}
}

// Path returns what was built and empties b for the next path.
func (b *Builder) Path() Path {
	var p Path
	if b.hasGaps {
		p = newPathWithGaps(b.verbs, b.points)
	} else if len(b.verbs) > 0 {
		p = newPath(b.verbs, b.points)
	}
	*b = Builder{verbs: b.verbs[:0], points: b.points[:0]}
	return p
}
