package svg

import (
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// ParsePath reads path data, as in the d attribute. With an error it also
// returns the path up to that point, which is what a browser draws.
func ParsePath(d string) (geom.Path, error) {
	var b geom.Builder
	rest := appendPath(&b, d)
	path := b.Path()
	if rest != "" {
		return path, fmt.Errorf("svg: invalid path data at byte %d: %.20q", len(d)-len(rest), rest)
	}
	return path, path.Err()
}

// appendPath adds path data to b, and returns what it could not read.
func appendPath(b *geom.Builder, d string) string {
	var (
		command, previous byte
		control           geom.Point // the last control point of the previous curve
		a                 [7]float64
	)
	for s := (scanner{d}); !s.done(); {
		start := s.rest
		if isLetter(start[0]) {
			command, s.rest = start[0], start[1:]
		} else if previous == 'z' {
			return start
		} else if previous == 'm' {
			command-- // M goes on as L, and m as l
		}
		kind := command | 0x20
		if previous == 0 && kind != 'm' || !s.pathArguments(kind, &a) {
			return start
		}
		pen := b.Pen()
		var origin geom.Point
		if command == kind {
			origin = pen
		}
		at := func(i int) geom.Point { return geom.Pt(origin.X+a[i], origin.Y+a[i+1]) }
		mirrored := pen
		if kind == 's' && (previous == 'c' || previous == 's') || kind == 't' && (previous == 'q' || previous == 't') {
			mirrored = pen.Add(pen.Sub(control))
		}
		switch previous = kind; kind {
		case 'm':
			b.MoveTo(at(0))
		case 'l':
			b.LineTo(at(0))
		case 'h':
			b.LineTo(geom.Pt(origin.X+a[0], pen.Y))
		case 'v':
			b.LineTo(geom.Pt(pen.X, origin.Y+a[0]))
		case 'c':
			control = at(2)
			b.CubicTo(at(0), control, at(4))
		case 's':
			control = at(0)
			b.CubicTo(mirrored, control, at(2))
		case 'q':
			control = at(0)
			b.QuadTo(control, at(2))
		case 't':
			control = mirrored
			b.QuadTo(control, at(0))
		case 'a':
			b.ArcTo(geom.Pt(a[0], a[1]), a[2]*(math.Pi/180), a[3] == 1, a[4] == 1, at(5))
		case 'z':
			b.Close()
		}
	}
	return ""
}

func (s *scanner) pathArguments(kind byte, a *[7]float64) bool {
	switch kind {
	case 'h', 'v':
		return s.numbers(a[:1])
	case 'm', 'l', 't':
		return s.numbers(a[:2])
	case 's', 'q':
		return s.numbers(a[:4])
	case 'c':
		return s.numbers(a[:6])
	case 'a':
		return s.numbers(a[:3]) && s.flag(&a[3]) && s.flag(&a[4]) && s.numbers(a[5:])
	}
	return kind == 'z'
}

// flag reads one digit, which needs no separator after it.
func (s *scanner) flag(v *float64) bool {
	if *v = 0; s.take('1') {
		*v = 1
	} else if !s.take('0') {
		return false
	}
	s.take(',')
	return true
}

// appendPoints adds the points of a polyline to b, and returns what it could not
// read.
func appendPoints(b *geom.Builder, points string) string {
	s, add := scanner{points}, b.MoveTo
	for ; !s.done(); add = b.LineTo {
		var p [2]float64
		if start := s.rest; !s.numbers(p[:]) {
			return start
		}
		add(geom.Pt(p[0], p[1]))
	}
	return ""
}

// pathLength returns the length of p, to about one part in a hundred thousand.
func pathLength(p geom.Path) (total float64) {
	const steps = 128
	var start, pen geom.Point
	points := p.Points()
	for _, verb := range p.Verbs() {
		n := verb.Points()
		hull := [4]geom.Point{pen, start}
		copy(hull[1:], points[:n])
		switch points = points[n:]; verb {
		case geom.Move:
			start, pen = hull[1], hull[1]
		case geom.Line, geom.Close:
			total, pen = total+hull[1].Sub(pen).Len(), hull[1]
		default:
			for i := 1.0; i <= steps; i++ {
				q := hull
				for degree := n; degree > 0; degree-- {
					for j := range degree {
						q[j] = q[j].Lerp(q[j+1], i/steps)
					}
				}
				total, pen = total+q[0].Sub(pen).Len(), q[0]
			}
		}
	}
	return total
}
