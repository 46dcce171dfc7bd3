package scene

import (
	"math"

	"fyne.io/fyne/v2/canvas"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// ways holds the direction of each angle that Fyne knows. Any other runs downwards.
var ways = map[float64]geom.Point{
	45: {X: -1, Y: 1}, 90: {X: -1}, 135: {X: -1, Y: -1}, 180: {Y: -1}, 225: {X: 1, Y: -1}, 270: {X: 1}, 315: {X: 1, Y: 1},
}

func (l look) stops() []paint.Stop {
	return []paint.Stop{{Offset: 0, Color: l.fill}, {Offset: 1, Color: l.stroke}}
}

func (s *Scene) drawLinear(e *element, g *canvas.LinearGradient) {
	l := look{size: s.cover(e.size), fill: Color(g.StartColor), stroke: Color(g.EndColor), n: [4]float64{g.Angle}}
	if !e.differs(l) {
		return
	}
	if r := (geom.Rect{Max: l.size}); !r.Empty() {
		way, ok := ways[math.Mod(g.Angle+360, 360)]
		if !ok {
			way = geom.Pt(0, 1)
		}
		reach := way.Mul((math.Abs(way.X)*r.Dx() + math.Abs(way.Y)*r.Dy()) / (2 * way.Dot(way)))
		s.recorder.FillRect(r, paint.Linear(r.Center().Sub(reach), r.Center().Add(reach), l.stops()...))
	}
	s.finish(e)
}

func (s *Scene) drawRadial(e *element, g *canvas.RadialGradient) {
	l := look{size: s.cover(e.size), fill: Color(g.StartColor), stroke: Color(g.EndColor), n: [4]float64{g.CenterOffsetX, g.CenterOffsetY}}
	if !e.differs(l) {
		return
	}
	if r := (geom.Rect{Max: l.size}); !r.Empty() {
		// An ellipse that reaches the farther side along each axis.
		m := geom.Scale(r.Dx()*(0.5+math.Abs(l.n[0])), r.Dy()*(0.5+math.Abs(l.n[1]))).
			WithOffset(geom.Pt(r.Dx()*(0.5+l.n[0]), r.Dy()*(0.5+l.n[1])))
		s.recorder.FillRect(r, paint.Radial(geom.Point{}, 1, l.stops()...).Transform(m))
	}
	s.finish(e)
}
