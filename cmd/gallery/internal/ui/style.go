package ui

import (
	"math"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

var (
	itemStyle    = textlayout.Style{Size: 14}
	strongStyle  = textlayout.Style{Size: 14, Weight: 500}
	smallStyle   = textlayout.Style{Size: 12}
	captionStyle = textlayout.Style{Size: 10, Weight: 700, LetterSpacing: 1}
)

var (
	indigo = paint.RGB(0x6366f1)
	violet = paint.RGB(0xa855f7)
	rose   = paint.RGB(0xf43f6e)
	amber  = paint.RGB(0xfbb024)
	teal   = paint.RGB(0x2dd4bf)
	sky    = paint.RGB(0x38b2f8)
)

func solid(c paint.Color) paint.Paint { return paint.Solid(c) }

func (a *App) layout(text string, style textlayout.Style) *textlayout.Layout {
	return a.assets.Fonts().Layout(text, style)
}

// label records a line that starts at x and has its middle at y, and returns its end.
func (a *App) label(text string, style textlayout.Style, x, y float64, c paint.Color) float64 {
	l := a.layout(text, style)
	a.rec.Text(l, geom.Pt(x, y-l.Size().Y/2), solid(c))
	return x + l.Size().X
}

// addNode gives what has been recorded to a new child of parent.
func (a *App) addNode(parent *compositor.Node, x, y float64) *compositor.Node {
	n := parent.NewChild()
	n.SetPicture(a.rec.Finish())
	n.SetOffset(geom.Pt(x, y))
	return n
}

// local returns a point of the scene in the content of n.
func local(n *compositor.Node, p geom.Point) geom.Point {
	m, _ := n.ToScene().Invert()
	return m.Apply(p)
}

// approach eases a value towards a target, at a rate that does not depend on the
// display's. Within half a unit it arrives.
func approach(value, target float64, elapsed time.Duration) float64 {
	const halfLife = 35 * time.Millisecond
	left := (target - value) * math.Exp2(-elapsed.Seconds()/halfLife.Seconds())
	if math.Abs(left) < 0.5 {
		return target
	}
	return target - left
}
