package scene

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

func polar(center geom.Point, radius, angle float64) geom.Point {
	sin, cos := math.Sincos(angle)
	return center.Add(geom.Pt(cos, sin).Mul(radius))
}

func circular(radius float64) geom.Point { return geom.Pt(radius, radius) }

// sector returns the part of a ring between two rising angles, with rounded corners.
func sector(center geom.Point, outer, inner, from, to, corner float64) geom.Path {
	var b geom.Builder
	sweep := to - from
	if !(outer > 0 && sweep > 0) {
		return b.Path()
	}
	if sweep >= 2*math.Pi-1e-9 {
		b.Arc(center, circular(outer), 0, 2*math.Pi)
		if b.Close(); inner > 0 {
			b.MoveTo(polar(center, inner, 0))
			b.Arc(center, circular(inner), 0, -2*math.Pi)
			b.Close()
		}
		return b.Path()
	}
	// A corner is a circle that touches a radius and the ring's edge. Its centre is at
	// some distance d, where it takes asin(corner/d) of the sweep and meets the radius
	// at sqrt(d²-corner²). As in Fyne, it has at most three quarters of the room.
	sin := math.Sin(min(sweep, math.Pi) / 2)
	corner = max(min(corner, (outer-inner)/2, 0.75*outer*sin/(1+sin)), 0)
	edge := func(radius, corner, d, from, to, way float64) {
		turn, foot := way*math.Asin(corner/d), math.Sqrt(d*d-corner*corner)
		if way > 0 {
			b.MoveTo(polar(center, foot, from))
		} else {
			b.LineTo(polar(center, foot, from))
		}
		b.ArcTo(circular(corner), 0, false, true, polar(center, radius, from+turn))
		b.Arc(center, circular(radius), from+turn, to-from-2*turn)
		b.ArcTo(circular(corner), 0, false, true, polar(center, foot, to))
	}
	if edge(outer, corner, outer-corner, from, to, 1); inner > 0 {
		corner = min(corner, inner*sweep/2)
		edge(inner, corner, inner+corner, to, from, -1)
	} else {
		b.LineTo(center)
	}
	b.Close()
	return b.Path()
}

// polygon returns a regular polygon with a vertex at an angle, and rounded corners.
func polygon(center geom.Point, radius float64, sides int, angle, corner float64) geom.Path {
	var b geom.Builder
	if sides < 3 || !(radius > 0) {
		return b.Path()
	}
	if corner >= radius {
		return sector(center, radius, 0, 0, 2*math.Pi, 0)
	}
	half := math.Pi / float64(sides)
	corner = max(min(corner, radius*math.Cos(half)), 0)
	for i := range sides {
		a := angle + 2*half*float64(i)
		at := polar(center, radius-corner/math.Cos(half), a)
		if start := polar(at, corner, a-half); i == 0 {
			b.MoveTo(start)
		} else {
			b.LineTo(start)
		}
		if corner > 0 {
			b.Arc(at, circular(corner), a-half, 2*half)
		}
	}
	b.Close()
	return b.Path()
}
