package compositor_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

const randomWidth, randomHeight = 320, 240

// An edit changes a scene, whose nodes are numbered in order of creation.
type edit struct {
	name  string
	apply func(c *compositor.Compositor, nodes *[]*compositor.Node)
}

// A generator makes random edits. With effects unset it keeps to what needs no
// layer, so that more scrolls move pixels.
type generator struct {
	*rand.Rand
	effects bool
	// static marks some pictures.
	static  bool
	nodes   int
	scrolls map[int]geom.Point
	image   *imagequeue.Image
	// colorFont has only A, B and C.
	colorFont *textlayout.Font
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// length is often whole, since whole and fractional values take different routes.
func (g *generator) length(limit float64) float64 {
	if g.chance(50) {
		return math.Round(g.Float64() * limit)
	}
	return g.Float64() * limit
}

func (g *generator) point(limit float64) geom.Point {
	return geom.Pt(g.length(limit)-limit/8, g.length(limit)-limit/8)
}

func (g *generator) box() geom.Box {
	if g.chance(15) {
		return geom.Rounded(geom.XYWH(-400, -400, 1200, pick(g, 1200, 500.0)), pick(g, 0, 10.0))
	}
	at := g.point(120)
	r := geom.XYWH(at.X, at.Y, g.length(pick(g, 2, 60, 300.0)), g.length(pick(g, 2, 60, 300.0)))
	return pick(g, geom.Box{Rect: r}, geom.Box{Rect: r}, geom.Rounded(r, g.length(20)), geom.Ellipse(r),
		geom.Corners(r, g.length(40), 0, g.length(10), g.length(80)))
}

func (g *generator) color() paint.Color {
	return paint.RGBA(g.Uint32() | pick[uint32](g, 0xff, 0xff, 0x20))
}

func (g *generator) paint() paint.Paint {
	if g.chance(70) {
		return paint.Solid(g.color())
	}
	if g.chance(25) {
		return paint.Pattern{
			Image: pick(g, g.image, g.image.Sub(image.Rect(3, 5, 40, 30))), Rect: g.box().Rect, Transform: g.transform(),
			Fit: paint.Fit(g.IntN(3)), Sampling: paint.Sampling(g.IntN(2)), Spread: paint.Spread(g.IntN(3)),
		}.Paint()
	}
	gradient := paint.Gradient{
		Kind: paint.GradientKind(g.IntN(3)), From: g.point(100), To: g.point(200), Start: g.length(3), End: 3 + g.length(pick(g, 3, 100.0)),
		Spread: paint.Spread(g.IntN(3)), Straight: g.chance(50),
	}
	if g.chance(30) {
		gradient.To = gradient.From
	}
	for i := range 2 + g.IntN(3) {
		gradient.Stops = append(gradient.Stops, paint.Stop{Offset: float64(i) / 3, Color: g.color()})
	}
	return gradient.Paint()
}

func (g *generator) path() geom.Path {
	var b geom.Builder
	size := pick(g, 30, 150, 900.0)
	b.MoveTo(g.point(size))
	for range 2 + g.IntN(4) {
		switch g.IntN(4) {
		case 0:
			b.QuadTo(g.point(size), g.point(size))
		case 1:
			b.CubicTo(g.point(size), g.point(size), g.point(size))
		case 2:
			b.ArcTo(g.point(size), g.Float64(), g.chance(50), g.chance(50), g.point(size))
		default:
			b.LineTo(g.point(size))
		}
	}
	return b.Path()
}

func (g *generator) transform() geom.Affine {
	return pick(g, geom.Identity(), geom.Translate(g.length(9), g.length(9)), geom.Scale(0.5+g.Float64(), 0.5+g.Float64()),
		geom.Scale(2, 2), geom.Scale(-1, 1).About(geom.Pt(60, 60)), geom.Rotate(math.Pi/2).About(geom.Pt(60, 60)), geom.Rotate(g.Float64()-0.5))
}

func (g *generator) filters() []paint.Filter {
	all := []paint.Filter{
		paint.Blur(g.length(pick(g, 3, 14.0))), paint.Saturate(g.Float32()),
		paint.DropShadow{Offset: g.point(20), Sigma: g.length(7), Color: g.color()},
	}
	g.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:pick(g, 1, 1, 2)]
}

func (g *generator) blend() paint.Blend { return paint.Blend(g.IntN(int(paint.Luminosity) + 1)) }

func (g *generator) text() *textlayout.Layout {
	letters := make([]rune, 1+g.IntN(30))
	for i := range letters {
		letters[i] = rune(pick(g, ' '+g.IntN(95), ' '+g.IntN(95), 'A'+g.IntN(3)))
	}
	return fonts.Layout(string(letters), textlayout.Style{
		Font: pick(g, nil, g.colorFont), Size: pick(g, 11, 14, 8+g.length(60), 150), Italic: g.chance(20), Underline: g.chance(20),
	})
}

func (g *generator) picture(depth int) *picture.Picture {
	var r picture.Recorder
	for range pick(g, 1, 1, 3, 6) {
		pushed := depth < 2 && g.chance(20)
		if pushed {
			g.push(&r, depth)
		}
		g.shape(&r, depth)
		if pushed {
			g.shape(&r, depth)
			r.Pop()
		}
	}
	if g.static && g.chance(40) {
		return r.Finish().Static()
	}
	return r.Finish()
}

func (g *generator) push(r *picture.Recorder, depth int) {
	kinds := 2
	if g.effects {
		kinds = 7
	}
	switch g.IntN(kinds) {
	case 0:
		r.PushTransform(g.transform())
	case 1:
		r.PushClip(g.box())
	case 2:
		r.PushClipPath(g.path(), geom.NonZero)
	case 3:
		r.PushOpacity(g.Float64())
	case 4:
		r.PushBlend(g.blend())
	case 5:
		r.PushFilter(g.filters()...)
	case 6:
		r.PushMask(g.picture(depth+1), paint.MaskMode(g.IntN(2)))
	}
}

func (g *generator) shape(r *picture.Recorder, depth int) {
	switch g.IntN(12) {
	case 0:
		r.Border(g.box(), pick(g, geom.Uniform(1), geom.Insets{Top: g.length(9), Left: g.length(9)}), g.paint())
	case 1:
		r.Shadow(g.box(), paint.Shadow{Offset: g.point(10), Sigma: g.length(8), Spread: g.length(6) - 2, Color: g.color(), Inset: g.chance(30)})
	case 2, 3:
		r.FillPath(g.path(), geom.FillRule(g.IntN(2)), g.paint())
	case 4:
		r.StrokePath(g.path(), paint.Stroke{
			Width: g.length(12), Hairline: g.chance(20), Cap: paint.Cap(g.IntN(3)), Join: paint.Join(g.IntN(3)), Dashes: pick(g, nil, []float64{9, 4}),
		}, g.paint())
	case 5, 6:
		r.Text(g.text(), g.point(100), g.paint())
	case 7:
		r.VectorText(g.text(), g.point(100), g.paint())
	case 8:
		if g.effects && g.chance(30) {
			r.Backdrop(g.box(), g.filters()...)
		} else if depth < 2 {
			r.Picture(g.picture(depth + 1))
		}
	default:
		r.FillBox(g.box(), g.paint())
	}
}

// on returns an edit of node i.
func on(i int, name string, f func(n *compositor.Node)) edit {
	return edit{fmt.Sprint(i, ".", name), func(_ *compositor.Compositor, nodes *[]*compositor.Node) { f((*nodes)[i]) }}
}

func (g *generator) add() edit {
	parent, p, offset := g.IntN(g.nodes), g.picture(0), g.point(200)
	if g.chance(50) {
		parent = g.IntN(min(g.nodes, 3))
	}
	g.nodes++
	return edit{fmt.Sprint(parent, ".NewChild ", g.nodes-1), func(_ *compositor.Compositor, nodes *[]*compositor.Node) {
		n := (*nodes)[parent].NewChild()
		n.SetPicture(p)
		n.SetOffset(offset)
		*nodes = append(*nodes, n)
	}}
}

func (g *generator) scroll() edit {
	i := g.IntN(min(g.nodes, 5))
	to := g.scrolls[i].Add(pick(g, geom.Pt(0, g.length(30)-15), geom.Pt(g.length(30)-15, 0), g.point(16), g.point(200).Sub(g.scrolls[i])))
	g.scrolls[i] = to
	return on(i, fmt.Sprint("SetScroll", to), func(n *compositor.Node) { n.SetScroll(to) })
}

func (g *generator) edit() edit {
	i, other, yes := g.IntN(g.nodes), g.IntN(g.nodes), g.chance(60)
	switch kind := g.IntN(24); {
	case kind < 2:
		return g.add()
	case kind < 9:
		return g.scroll()
	case kind < 12:
		by := g.point(pick(g, 2, 40.0))
		return on(i, fmt.Sprint("move", by), func(n *compositor.Node) { n.SetOffset(n.Offset().Add(by)) })
	case kind == 12:
		p := pick(g, g.picture(0), g.picture(0), nil)
		return on(i, "SetPicture", func(n *compositor.Node) { n.SetPicture(p) })
	case kind == 13:
		m := g.transform()
		return on(i, fmt.Sprint("SetTransform", m), func(n *compositor.Node) { n.SetTransform(m) })
	case kind == 14:
		return on(i, fmt.Sprint("SetVisible ", yes), func(n *compositor.Node) { n.SetVisible(yes || i == 0) })
	case kind == 15:
		box := g.box()
		box.Rect.Max = box.Rect.Max.Add(geom.Pt(100, 100))
		return pick(g, on(i, fmt.Sprint("SetClip", box), func(n *compositor.Node) { n.SetClip(box) }), on(i, "ClearClip", (*compositor.Node).ClearClip))
	case kind == 16:
		return pick(g, on(i, "SetSnap", func(n *compositor.Node) { n.SetSnap(yes) }), on(i, "SetAnimating", func(n *compositor.Node) { n.SetAnimating(yes) }))
	case kind == 17:
		other = max(other, 1)
		return edit{fmt.Sprint(i, ".InsertBefore ", other), func(_ *compositor.Compositor, nodes *[]*compositor.Node) {
			parent := (*nodes)[i]
			if sibling := parent; yes && sibling.Parent() != nil {
				sibling.Parent().InsertBefore((*nodes)[other], sibling)
			} else {
				parent.Append((*nodes)[other])
			}
		}}
	case kind == 18:
		return pick(g, on(max(i, min(3, g.nodes-1)), "Remove", (*compositor.Node).Remove), g.device())
	case kind == 19 && yes:
		// The image is shared with the reference, so it is updated once, now.
		x, y := g.IntN(60), g.IntN(60)
		err := g.image.Update(image.Rect(x, y, x+20, y+20), image.NewUniform(g.color()), image.Point{})
		return edit{fmt.Sprint("Update: ", err), func(*compositor.Compositor, *[]*compositor.Node) {}}
	case kind == 19:
		at := g.point(300)
		return edit{"HitTest", func(c *compositor.Compositor, _ *[]*compositor.Node) { c.HitTest(at) }}
	case g.effects:
		return g.effect(i, yes)
	}
	return g.scroll()
}

func (g *generator) device() edit {
	scale, background := pick(g, 1, 1, 1.25, 1.5, 2), g.color()
	return edit{fmt.Sprint("SetScale ", scale), func(c *compositor.Compositor, _ *[]*compositor.Node) {
		c.SetScale(scale)
		c.SetBackground(background)
	}}
}

func (g *generator) effect(i int, set bool) edit {
	opacity, blend, path, box, mode := 1.0, paint.Normal, g.path(), g.box(), paint.MaskMode(g.IntN(2))
	var filters []paint.Filter
	var mask *picture.Picture
	if set {
		opacity, blend, filters, mask = pick(g, 0, g.Float64(), g.Float64()), g.blend(), g.filters(), g.picture(1)
	}
	return pick(g,
		on(i, fmt.Sprint("SetOpacity ", opacity), func(n *compositor.Node) { n.SetOpacity(opacity) }),
		on(i, fmt.Sprint("SetBlend ", blend), func(n *compositor.Node) { n.SetBlend(blend) }),
		on(i, fmt.Sprint("SetFilters", filters), func(n *compositor.Node) { n.SetFilters(filters...) }),
		on(i, fmt.Sprint("SetBackdrop", box, filters), func(n *compositor.Node) { n.SetBackdrop(box, filters...) }),
		on(i, "SetMask", func(n *compositor.Node) { n.SetMask(mask, mode) }),
		on(i, "SetClipPath", func(n *compositor.Node) { n.SetClipPath(path, geom.EvenOdd) }),
		on(i, fmt.Sprint("SetCached ", set), func(n *compositor.Node) { n.SetCached(set) }),
		on(i, fmt.Sprint("SetIsolated ", set), func(n *compositor.Node) { n.SetIsolated(set) }))
}
