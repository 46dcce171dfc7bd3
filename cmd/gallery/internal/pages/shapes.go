package pages

import (
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var shapesPage = Page{
	Name: "shapes", Title: "Shapes",
	Summary: "Boxes and paths with exact-area coverage, in a tree of nodes that clip, fade, turn and scroll.",
	build: func(v *View) {
		v.cards([]demo{
			{"Boxes", "FillRect, FillBox, FillEllipse", boxes},
			{"Curves", "QuadTo, CubicTo", curves},
			{"Arcs", "Builder.Arc", arcs},
			{"Fill rules", "geom.NonZero, geom.EvenOdd", fillRules},
			{"Nested clips", "Node.SetClip", clips},
			{"Opacity", "Paint.Fade, Node.SetOpacity", opacity},
			{"Transforms", "Node.SetTransform", transforms},
			{"Pixel snapping", "Node.SetSnap", snapping},
			{"Scrolling", "Node.SetScroll", scrolling},
			{"Coverage", "FillPath", coverage},
			{"Nested pictures", "Recorder.Picture", tree},
			{"Text at any angle", "Recorder.Text", turnedText},
		})
	},
}

func boxes(_ *View, r *picture.Recorder, _ *compositor.Node) {
	cell := func(i int) geom.Rect { return geom.XYWH(float64(8+i%3*84), float64(8+i/3*70), 72, 58) }
	r.FillRect(cell(0), solid(indigo))
	r.FillRoundRect(cell(1), 12, solid(violet))
	r.FillEllipse(cell(2), solid(rose))
	r.FillBox(geom.Corners(cell(3), 36, 0, 36, 0), solid(sky))
	r.FillBox(geom.Corners(cell(4), 29, 29, 29, 4), solid(teal))
	r.FillBox(geom.Box{Rect: cell(5), Radii: [4]geom.Point{{X: 36, Y: 50}, {X: 36, Y: 50}, {X: 8, Y: 8}, {X: 8, Y: 8}}}, solid(amber))
}

func curves(_ *View, r *picture.Recorder, _ *compositor.Node) {
	r.FillPath(heart(geom.Pt(62, 72), 54), geom.NonZero, solid(rose))
	var b geom.Builder
	center := geom.Pt(192, 72)
	for i := range 12 {
		turn := float64(i) / 12
		b.MoveTo(center)
		b.QuadTo(polar(center, 46, turn-0.07), polar(center, 60, turn))
		b.QuadTo(polar(center, 46, turn+0.07), center)
		r.FillPath(b.Path(), geom.NonZero, solid(faded(hues[i%len(hues)], 0.85)))
	}
}

func arcs(v *View, r *picture.Recorder, _ *compositor.Node) {
	var b geom.Builder
	center, angle := geom.Pt(76, 72), -math.Pi/2
	for i, share := range []float64{0.34, 0.24, 0.18, 0.14, 0.10} {
		const space = 0.04
		sweep := 2*math.Pi*share - space
		b.Arc(center, geom.Pt(64, 64), angle, sweep)
		b.Arc(center, geom.Pt(38, 38), angle+sweep, -sweep)
		r.FillPath(b.Path(), geom.NonZero, solid(hues[i]))
		angle += sweep + space

		y := float64(28 + 22*i)
		r.FillEllipse(around(geom.Pt(180, y), 5), solid(hues[i]))
		centered(r, v.label(fmt.Sprintf("%.0f%%", 100*share), smallStyle), geom.Pt(208, y), v.Ink)
	}
}

func fillRules(v *View, r *picture.Recorder, _ *compositor.Node) {
	for i, rule := range []geom.FillRule{geom.NonZero, geom.EvenOdd} {
		center := geom.Pt(float64(64+128*i), 64)
		heptagram := polyline(7, func(k int) geom.Point { return polar(center, 60, float64(3*k)/7) })
		r.FillPath(heptagram, rule, solid(hues[i]))
		v.note(r, [...]string{"non-zero", "even-odd"}[i], center.X, 134)
	}
}

func clips(v *View, _ *picture.Recorder, stage *compositor.Node) {
	for i := range 16 {
		x := float64(24*i - 120)
		v.rec.FillPath(through(geom.Pt(x, 144), geom.Pt(x+120, 0), geom.Pt(x+132, 0), geom.Pt(x+12, 144)), geom.NonZero, solid(faded(indigo, 0.25)))
	}
	outer := v.addNode(stage, geom.Point{})
	outer.SetClip(geom.Rounded(geom.XYWH(8, 8, 240, 128), 32))
	for i, c := range hues {
		v.rec.FillRect(geom.XYWH(0, float64(28+18*i), stageW, 19), solid(c))
	}
	v.addNode(outer, geom.Point{}).SetClip(geom.Ellipse(around(geom.Pt(190, 98), 70)))
}

func opacity(v *View, r *picture.Recorder, stage *compositor.Node) {
	discs := func(r *picture.Recorder, center geom.Point, opacity float64) {
		for i, c := range []paint.Color{rose, amber, indigo} {
			r.FillEllipse(around(polar(center, 22, float64(i)/3), 34), solid(c).Fade(opacity))
		}
	}
	r.FillRoundRect(geom.XYWH(0, 64, stageW, 8), 4, solid(v.Ink))
	discs(r, geom.Pt(64, 66), 0.7)
	v.note(r, "each shape", 64, 134)

	discs(&v.rec, geom.Point{}, 1)
	v.addNode(stage, geom.Pt(192, 66)).SetOpacity(0.7)
	v.note(r, "the group", 192, 134)
}

func transforms(v *View, _ *picture.Recorder, stage *compositor.Node) {
	// Each square is the child of the last, so their transforms build up.
	parent := stage.NewChild()
	parent.SetOffset(geom.Pt(68, 72))
	for i := range 12 {
		v.rec.FillRoundRect(around(geom.Point{}, 56), 12, solid(hues[i%len(hues)]))
		if parent = v.addNode(parent, geom.Point{}); i > 0 {
			parent.SetTransform(geom.Rotate(0.2).Then(geom.Scale(0.84, 0.84)))
		}
	}
	// A picture may be shown by many nodes. These three are the faces of a cube.
	v.rec.FillRoundRect(geom.XYWH(1, 1, 50, 50), 5, solid(indigo))
	centered(&v.rec, v.label("Go", sectionStyle), geom.Pt(26, 26), paint.White)
	face := v.rec.Finish()
	for i := range 3 {
		n := stage.NewChild()
		n.SetPicture(face)
		n.SetTransform(geom.Skew(-math.Pi/6, 0).Then(geom.Scale(1, math.Sqrt(3)/2)).Then(geom.Rotate(math.Pi/6 + float64(i)*2*math.Pi/3)))
		n.SetOffset(geom.Pt(198, 72))
		n.SetOpacity(1 - 0.2*float64(i))
	}
}

func snapping(v *View, r *picture.Recorder, stage *compositor.Node) {
	for i := range 12 {
		v.rec.FillRect(geom.XYWH(float64(i)*8.6, 0, 1, 48), solid(v.Ink))
	}
	for i := range 3 {
		v.rec.Border(geom.Rounded(geom.XYWH(float64(i)*33.6, 62.5, 28, 44), 4), geom.Uniform(1), solid(v.Accent))
	}
	ruler := v.rec.Finish()
	for i, name := range []string{"where they fall", "snapped"} {
		n := stage.NewChild()
		n.SetPicture(ruler)
		n.SetOffset(geom.Pt(float64(16+128*i), 10))
		n.SetSnap(i == 1)
		v.note(r, name, float64(64+128*i), 134)
	}
}

func scrolling(v *View, r *picture.Recorder, stage *compositor.Node) {
	window := geom.Rounded(geom.XYWH(8, 8, 240, 128), 10)
	r.FillBox(window, solid(v.Well))
	r.FillRoundRect(geom.XYWH(240, 48, 4, 48), 2, solid(faded(v.Muted, 0.5)))
	list := stage.NewChild()
	list.SetClip(window)
	list.SetScroll(geom.Pt(0, 86))
	for i, name := range []string{"Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"} {
		v.rec.FillRoundRect(geom.XYWH(0, 0, 218, 30), 6, solid(v.Surface))
		v.rec.FillEllipse(around(geom.Pt(17, 15), 8), solid(hues[i%len(hues)]))
		v.rec.Text(v.label(name, smallStyle), geom.Pt(34, 7), solid(v.Ink))
		v.addNode(list, geom.Pt(16, float64(8+36*i)))
	}
}

func coverage(v *View, r *picture.Recorder, _ *compositor.Node) {
	r.FillPath(star(geom.Pt(68, 72), 64, 6, 48), geom.NonZero, solid(v.Accent))
	for i := range 12 {
		y := 16 + float64(i)*10
		r.FillPath(through(geom.Pt(148, y), geom.Pt(248, y+2), geom.Pt(248, y+2.25+float64(i)/2)), geom.NonZero, solid(v.Ink))
	}
}

// tree records nine pictures, each of which draws the last one twice.
func tree(_ *View, r *picture.Recorder, _ *compositor.Node) {
	var branch picture.Recorder
	var twig *picture.Picture
	for _, c := range []paint.Color{amber, amber, rose, rose, violet, violet, indigo, indigo, indigo} {
		branch.FillRoundRect(geom.XYWH(-3, -39, 6, 41), 3, solid(c))
		for _, angle := range []float64{-0.62, 0.52} {
			branch.PushTransform(geom.Scale(0.74, 0.74).Then(geom.Rotate(angle)).WithOffset(geom.Pt(0, -37)))
			branch.Picture(twig)
			branch.Pop()
		}
		twig = branch.Finish()
	}
	r.PushTransform(geom.Scale(1.12, 1.12).WithOffset(geom.Pt(132, 140)))
	r.Picture(twig)
	r.Pop()
}

func turnedText(v *View, r *picture.Recorder, _ *compositor.Node) {
	word := v.label("Lamina", textlayout.Style{Size: 15, Weight: 500})
	for i := range 12 {
		r.PushTransform(geom.Rotate(float64(i) * math.Pi / 6).WithOffset(stageCenter))
		r.Text(word, geom.Pt(22, -word.Size().Y/2), solid(hues[i%len(hues)]))
		r.Pop()
	}
}
