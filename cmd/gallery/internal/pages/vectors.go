package pages

import (
	"bytes"
	_ "embed" // for the artwork
	"math"
	"sync"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
	"github.com/lamina-gfx/lamina/textlayout"
)

var vectorsPage = Page{
	Name: "vectors", Title: "Vectors",
	Summary: "SVG as a browser draws it, and the strokes and gradients that it is made of.",
	build: func(v *View) {
		banner := geom.XYWH(0, 0, v.width, max(math.Round(v.width/5), 140))
		lake(&v.rec, geom.Rounded(banner, radius))
		v.stack(banner.Dy() + gap)
		v.cards([]demo{
			{"Caps", "Stroke.Cap", caps},
			{"Joins", "Stroke.Join", joins},
			{"Dashes", "Stroke.Dashes", dashes},
			{"Hairlines", "Stroke.Hairline", hairlines},
			{"Linear gradients", "paint.Linear, WithSpread", linearGradients},
			{"Radial, conical and sweep", "paint.Radial, Conical, Sweep", roundGradients},
			{"Painted and outlined text", "Text, StrokeText", outlinedText},
			{"Icons from path data", "svg.ParsePath", icons},
			{"A chart", "StrokePath, FillPath", chart},
			{"Gauges", "Builder.Arc, paint.Sweep", gauges},
			{"One long stroke", "StrokePath", knot},
			{"Strokes under a transform", "PushTransform", nib},
		})
	},
}

//go:embed lake.svg
var lakeSVG []byte

var lakeDocument = sync.OnceValue(func() *svg.Document { return must(svg.Parse(bytes.NewReader(lakeSVG))) })

// must is for reading constants, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// lake fills a box with the artwork.
func lake(r *picture.Recorder, box geom.Box) {
	drawing := must(lakeDocument().Draw(svg.Options{Size: box.Rect.Max.Sub(box.Rect.Min)}))
	r.PushClip(box)
	r.PushTransform(geom.Identity().WithOffset(box.Rect.Min))
	r.Picture(drawing.Picture)
	r.Pop()
	r.Pop()
}

// thick strokes a path, and marks the path itself.
func thick(r *picture.Recorder, path geom.Path, s paint.Stroke, c paint.Color) {
	r.StrokePath(path, s, solid(c))
	r.StrokePath(path, paint.Stroke{Width: 1.5}, solid(paint.White))
}

func caps(v *View, r *picture.Recorder, _ *compositor.Node) {
	for i, c := range []paint.Cap{paint.ButtCap, paint.RoundCap, paint.SquareCap} {
		y := float64(30 + 42*i)
		thick(r, through(geom.Pt(76, y), geom.Pt(228, y)), paint.Stroke{Width: 26, Cap: c}, hues[i])
		v.note(r, [...]string{"butt", "round", "square"}[i], 28, y)
	}
}

func joins(v *View, r *picture.Recorder, _ *compositor.Node) {
	for i, j := range []paint.Join{paint.MiterJoin, paint.RoundJoin, paint.BevelJoin} {
		x := float64(44 + 84*i)
		thick(r, through(geom.Pt(x-26, 110), geom.Pt(x, 40), geom.Pt(x+26, 110)), paint.Stroke{Width: 20, Join: j}, hues[i])
		v.note(r, [...]string{"miter", "round", "bevel"}[i], x, 134)
	}
}

func dashes(_ *View, r *picture.Recorder, _ *compositor.Node) {
	for i, s := range []paint.Stroke{
		{Width: 4, Dashes: []float64{14, 6}},
		{Width: 7, Dashes: []float64{0, 12}, Cap: paint.RoundCap},
		{Width: 4, Dashes: []float64{20, 9, 0, 9}, Cap: paint.RoundCap},
		{Width: 14, Dashes: []float64{2, 5}},
	} {
		var b geom.Builder
		y := float64(24 + 32*i)
		b.MoveTo(geom.Pt(10, y))
		b.CubicTo(geom.Pt(100, y-44), geom.Pt(156, y+44), geom.Pt(246, y))
		r.StrokePath(b.Path(), s, solid(hues[i]))
	}
}

func hairlines(v *View, r *picture.Recorder, _ *compositor.Node) {
	for i := range 25 {
		t := float64(i) / 24
		r.StrokePath(through(geom.Pt(8, 8+128*t), geom.Pt(8+240*t, 136)), paint.Stroke{Hairline: true}, solid(v.Accent))
		r.StrokePath(through(geom.Pt(8+240*t, 8), geom.Pt(248, 8+128*t)), paint.Stroke{Hairline: true}, solid(rose))
	}
}

func linearGradients(v *View, r *picture.Recorder, _ *compositor.Node) {
	p := paint.Linear(geom.Pt(122, 0), geom.Pt(180, 0), stops(indigo, rose, amber)...)
	for i, s := range []paint.Spread{paint.Pad, paint.Repeat, paint.Reflect} {
		y := float64(14 + 42*i)
		r.FillRoundRect(geom.XYWH(56, y, 192, 32), 8, p.WithSpread(s))
		v.note(r, [...]string{"pad", "repeat", "reflect"}[i], 26, y+16)
	}
}

func roundGradients(v *View, r *picture.Recorder, _ *compositor.Node) {
	a, b, c := geom.Pt(42, 64), geom.Pt(128, 64), geom.Pt(214, 64)
	r.FillEllipse(around(a, 39), paint.Radial(a, 39, stops(amber, rose, violet)...))
	r.FillEllipse(around(b, 39), paint.Conical(b.Sub(geom.Pt(14, 16)), 2, b, 40, stops(paint.White, sky, indigo, night)...))
	r.FillEllipse(around(c, 39), paint.Sweep(c, 0, stops(indigo, violet, rose, amber, teal, sky, indigo)...))
	for i, name := range []string{"radial", "conical", "sweep"} {
		v.note(r, name, a.X+float64(86*i), 122)
	}
}

func outlinedText(v *View, r *picture.Recorder, _ *compositor.Node) {
	word := v.label("Lamina", textlayout.Style{Size: 64, Weight: 700})
	x := (stageW - word.Size().X) / 2
	r.Text(word, geom.Pt(x, 0), paint.Linear(geom.Pt(x, 0), geom.Pt(stageW-x, 0), stops(indigo, violet, rose, amber)...))
	r.StrokeText(word, geom.Pt(x, 66), paint.Stroke{Width: 1.5, Join: paint.RoundJoin}, solid(v.Ink))
}

func icons(_ *View, r *picture.Recorder, _ *compositor.Node) {
	for i, data := range []string{
		"M3 12 12 3l9 9M5.5 10v11H10v-6h4v6h4.5V10",
		"M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M14.5 14.5 21 21",
		"M3 6h18v13H3zM3 7l9 7 9-7",
		"M13 2 5 14h6l-1 8 9-13h-6z",
		"M7 19a4.5 4.5 0 0 1-.5-9 6 6 0 0 1 11.5 1 4 4 0 0 1-.5 8z",
		"M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2",
		"M12 22C7 16 5 13 5 9.5a7 7 0 0 1 14 0C19 13 17 16 12 22zM10 9.5a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
		"M12 3l10 5-10 5L2 8zM2 12.5l10 5 10-5M2 17l10 5 10-5",
	} {
		r.PushTransform(geom.Scale(2, 2).WithOffset(geom.Pt(float64(11+i%4*62), float64(16+i/4*64))))
		r.StrokePath(must(svg.ParsePath(data)), paint.Stroke{Width: 1.5, Cap: paint.RoundCap, Join: paint.RoundJoin}, solid(hues[i%len(hues)]))
		r.Pop()
	}
}

func chart(v *View, r *picture.Recorder, _ *compositor.Node) {
	for i := range 5 {
		r.FillRect(geom.XYWH(8, float64(12+31*i), 240, 1), solid(v.Line))
	}
	for k, c := range []paint.Color{teal, indigo} {
		line := polyline(121, func(i int) geom.Point {
			x, k := float64(i), float64(k)
			return geom.Pt(8+2*x, 112-x*(0.25+0.4*k)-8*k+9*math.Sin(x/7+2*k)+4*math.Sin(x/3.1+k))
		})
		var area geom.Builder
		area.AddPath(line, geom.Identity())
		area.LineTo(geom.Pt(248, 136))
		area.LineTo(geom.Pt(8, 136))
		r.FillPath(area.Path(), geom.NonZero, paint.Linear(geom.Pt(0, 20), geom.Pt(0, 136), stops(faded(c, 0.45), paint.Transparent)...))
		r.StrokePath(line, paint.Stroke{Width: 2, Join: paint.RoundJoin, Cap: paint.RoundCap}, solid(c))
	}
}

func gauges(v *View, r *picture.Recorder, _ *compositor.Node) {
	const start, full = 0.75 * math.Pi, 1.5 * math.Pi
	pen := paint.Stroke{Width: 12, Cap: paint.RoundCap}
	for i, reading := range []float64{0.58, 0.86} {
		var b geom.Builder
		center := geom.Pt(float64(64+128*i), 76)
		b.Arc(center, geom.Pt(50, 50), start, full)
		r.StrokePath(b.Path(), pen, solid(v.Well))
		b.Arc(center, geom.Pt(50, 50), start, full*reading)
		r.StrokePath(b.Path(), pen, paint.Sweep(center, math.Pi/2, stops(teal, sky, indigo, rose, amber)...))
		centered(r, v.label([...]string{"58", "86"}[i], titleStyle), center, v.Ink)
	}
}

// knot is translucent, to show that a stroke paints its crossings once.
func knot(_ *View, r *picture.Recorder, _ *compositor.Node) {
	curve := polyline(601, func(i int) geom.Point {
		t := 2 * math.Pi * float64(i) / 600
		return stageCenter.Add(geom.Pt(114*math.Cos(3*t), 60*math.Sin(5*t+math.Pi)))
	})
	p := paint.Linear(geom.Pt(10, 0), geom.Pt(246, 0), stops(sky, indigo, violet, rose)...)
	r.StrokePath(curve, paint.Stroke{Width: 6, Join: paint.RoundJoin, Cap: paint.RoundCap}, p.Fade(0.75))
}

// nib writes with a round pen under a transform that flattens it, as a quill.
func nib(v *View, r *picture.Recorder, _ *compositor.Node) {
	flatten := geom.Scale(1, 0.15).Then(geom.Rotate(-0.7))
	undo, _ := flatten.Invert()
	loops := polyline(301, func(i int) geom.Point {
		t := 2 * math.Pi * float64(i) / 75
		return geom.Pt(18+float64(i)*0.73+22*math.Sin(t), 72+(54-float64(i)/12)*math.Cos(t))
	})
	r.PushTransform(flatten)
	r.StrokePath(loops.Transform(undo), paint.Stroke{Width: 12, Join: paint.RoundJoin, Cap: paint.RoundCap}, solid(v.Accent))
	r.Pop()
}
