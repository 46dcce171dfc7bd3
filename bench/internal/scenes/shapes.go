package scenes

import (
	"math"
	"strconv"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// drift returns a step that builds count items of a size and moves each in every
// frame.
func drift(root *compositor.Node, count int, size geom.Point, build func(i int, n *compositor.Node)) step {
	nodes := make([]*compositor.Node, count)
	return func(f int) {
		for i := range nodes {
			if f == 0 {
				nodes[i] = root.NewChild()
				nodes[i].SetAnimating(true)
				build(i, nodes[i])
			}
			nodes[i].SetOffset(position(i, f, geom.Pt(width, height).Sub(size)))
		}
	}
}

func flower(k int) geom.Path {
	petals, inner := 3+k%10, float64(3+k/10)
	at := func(radius float64, j int) geom.Point {
		sin, cos := math.Sincos(2 * math.Pi * float64(j) / float64(petals))
		return geom.Pt(12+radius*cos, 12+radius*sin)
	}
	var b geom.Builder
	b.MoveTo(at(inner, 0))
	for j := range petals {
		b.CubicTo(at(15, j), at(15, j+1), at(inner, j+1))
	}
	b.Close()
	return b.Path()
}

func icons(root *compositor.Node, _ string) (step, error) {
	var flowers [50]geom.Path
	var r picture.Recorder
	return drift(root, 2000, geom.Pt(24, 24), func(i int, n *compositor.Node) {
		if i < len(flowers) {
			flowers[i] = flower(i)
		}
		r.FillPath(flowers[i%len(flowers)], geom.NonZero, ink(i, 255))
		n.SetPicture(r.Finish())
	}), nil
}

func cards(root *compositor.Node, corpus string) (step, error) {
	fonts, err := loadInter(corpus)
	card := geom.Rounded(geom.XYWH(0, 0, 180, 110), 12)
	fill := paint.Linear(geom.Pt(0, 0), geom.Pt(0, 110), paint.Stop{Color: paint.White}, paint.Stop{Offset: 1, Color: paint.RGB(0xdde6ff)})
	var r picture.Recorder
	return drift(root, 300, card.Rect.Max, func(i int, n *compositor.Node) {
		r.Shadow(card, paint.Shadow{Offset: geom.Pt(0, 4), Sigma: 6, Color: paint.RGBA(0x00000040)})
		r.FillBox(card, fill)
		r.Border(card, geom.Uniform(1), paint.Solid(paint.RGB(0x8899bb)))
		r.PushClip(card)
		line(&r, fonts, "Card "+strconv.Itoa(i), 14, 12, 24)
		n.SetPicture(r.Finish())
	}), err
}
