package geom

import (
	"iter"
	"math"
	"slices"
	"sync"
)

// undefined stands for a point that cannot be computed.
var undefined = Point{math.NaN(), math.NaN()}

// A rawPath is what a builder was given, including points that are not finite.
type rawPath struct {
	verbs  []Verb
	points []Point
	// bridged returns the path for [Path.ForFill].
	bridged func() Path
}

// newPathWithGaps returns the finite segments of a builder's verbs and points.
func newPathWithGaps(verbs []Verb, points []Point) Path {
	raw := &rawPath{verbs: slices.Clone(verbs), points: slices.Clone(points)}
	raw.bridged = sync.OnceValue(raw.bridgeGaps)
	data := *raw.splitAtGaps().get()
	data.raw = raw
	return Path{&data}
}

// steps yields each verb with its points.
func steps(verbs []Verb, points []Point) iter.Seq2[Verb, []Point] {
	return func(yield func(Verb, []Point) bool) {
		rest := points
		for _, v := range verbs {
			if !yield(v, rest[:v.Points()]) {
				return
			}
			rest = rest[v.Points():]
		}
	}
}

func allFinite(points []Point) bool {
	return !slices.ContainsFunc(points, func(p Point) bool { return !p.Finite() })
}

// contours yields the verbs and points of each contour of r.
func (r *rawPath) contours() iter.Seq2[[]Verb, []Point] {
	return func(yield func([]Verb, []Point) bool) {
		for verbs, points := r.verbs, r.points; len(verbs) > 0; {
			verbCount, pointCount := 1, 1
			for ; verbCount < len(verbs) && verbs[verbCount] != Move; verbCount++ {
				pointCount += verbs[verbCount].Points()
			}
			if !yield(verbs[:verbCount], points[:pointCount]) {
				return
			}
			verbs, points = verbs[verbCount:], points[pointCount:]
		}
	}
}

// splitAtGaps returns the segments of r whose points are all finite.
func (r *rawPath) splitAtGaps() Path {
	var b Builder
	for verbs, points := range r.contours() {
		if verbs[len(verbs)-1] != Close || allFinite(points) {
			b.addFinite(verbs, points)
			continue
		}
		// A closed contour is opened at its first gap, so that it keeps the join at its start.
		verbCount, pointCount := 0, 0
		for ; allFinite(points[pointCount:][:verbs[verbCount].Points()]); verbCount++ {
			pointCount += verbs[verbCount].Points()
		}
		b.addFinite(verbs[verbCount:len(verbs)-1], points[pointCount:])
		if verbCount > 0 {
			if b.pen != points[0] {
				b.addFinite([]Verb{Line}, points[:1])
			}
			b.addFinite(verbs[1:verbCount], points[1:])
		}
	}
	return b.Path()
}

// addFinite adds the steps that are finite and start at a finite pen. Any other only moves the pen.
func (b *Builder) addFinite(verbs []Verb, points []Point) {
	for v, p := range steps(verbs, points) {
		switch {
		case v == Close:
			b.Close()
		case v != Move && b.pen.Finite() && allFinite(p):
			b.add(v, p...)
		default:
			b.startContour(p[len(p)-1])
		}
	}
}

// bridgeGaps returns r with a line across each gap.
func (r *rawPath) bridgeGaps() Path {
	var b Builder
	for verbs, points := range r.contours() {
		started, connected := false, false
		for v, p := range steps(verbs, points) {
			if v == Close {
				break
			}
			end := p[len(p)-1]
			switch {
			case !end.Finite():
			case !started:
				b.MoveTo(end)
				started = true
			case connected && allFinite(p):
				b.add(v, p...)
			default:
				b.LineTo(end)
			}
			connected = end.Finite()
		}
	}
	return b.Path()
}
