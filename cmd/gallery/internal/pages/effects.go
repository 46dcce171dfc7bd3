package pages

import (
	"math"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var effectsPage = Page{
	Name: "effects", Title: "Effects",
	Summary: "Shadows and borders as fast primitives; filters, masks and blends on pooled layers.",
	build: func(v *View) {
		v.cards([]demo{
			{"Shadows", "Recorder.Shadow", shadows},
			{"Inset shadows and glows", "Shadow.Inset, Shadow.Spread", insetShadows},
			{"Borders", "Recorder.Border", borders},
			{"Drop shadow", "paint.DropShadow", dropShadow},
			{"Gaussian blur", "paint.Blur", blurs},
			{"Backdrop blur", "Node.SetBackdrop", frostedGlass},
			{"Colour matrix", "paint.ColorMatrix", colorMatrices},
			{"Alpha mask", "Node.SetMask", alphaMask},
			{"Luminance mask", "paint.LuminanceMask", luminanceMask},
			{"Path clips", "Node.SetClipPath", pathClips},
			{"Blended light", "Node.SetBlend", spotlights},
			{"A cached layer", "Node.SetCached", cachedLayer},
		})
		v.section("Blend modes")
		swatches(v, blendModes, blendSwatch)
		v.section("Porter-Duff operators")
		swatches(v, operators, operatorSwatch)
	},
}

// photo is the part of a stage that the artwork fills.
var photo = geom.Rounded(geom.XYWH(0, 4, stageW, 136), 8)

func shadows(v *View, r *picture.Recorder, _ *compositor.Node) {
	r.FillBox(photo, solid(Light.Well))
	for i, sigma := range []float64{1.5, 4, 9} {
		box := geom.Rounded(geom.XYWH(float64(20+78*i), 38, 60, 60), 12)
		r.Shadow(box, paint.Shadow{Offset: geom.Pt(0, sigma), Sigma: sigma, Color: faded(night, 0.3)})
		r.FillBox(box, solid(paint.White))
		centered(r, v.label([...]string{"low", "mid", "high"}[i], smallStyle), box.Rect.Center(), Light.Muted)
	}
}

func insetShadows(v *View, r *picture.Recorder, _ *compositor.Node) {
	track := geom.Rounded(geom.XYWH(14, 44, 108, 56), 28)
	r.FillBox(track, solid(teal))
	r.Shadow(track, paint.Shadow{Offset: geom.Pt(0, 3), Sigma: 4, Color: faded(night, 0.5), Inset: true})
	knob := geom.Ellipse(around(geom.Pt(94, 72), 22))
	r.Shadow(knob, paint.Shadow{Offset: geom.Pt(0, 2), Sigma: 2, Color: faded(night, 0.5)})
	r.FillBox(knob, solid(paint.White))

	button := geom.Rounded(geom.XYWH(150, 48, 88, 48), 14)
	r.Shadow(button, paint.Shadow{Sigma: 8, Spread: 2, Color: faded(rose, 0.7)})
	r.FillBox(button, solid(rose))
	r.Shadow(button, paint.Shadow{Offset: geom.Pt(0, 2), Sigma: 1.5, Color: faded(paint.White, 0.6), Inset: true})
	centered(r, v.label("Record", labelStyle), button.Rect.Center(), paint.White)
}

func borders(_ *View, r *picture.Recorder, _ *compositor.Node) {
	cell := func(i int) geom.Rect { return geom.XYWH(float64(8+i%3*84), float64(8+i/3*70), 72, 58) }
	r.Border(geom.Box{Rect: cell(0)}, geom.Uniform(2), solid(indigo))
	r.Border(geom.Rounded(cell(1), 16), geom.Uniform(6), solid(violet))
	r.Border(geom.Ellipse(cell(2)), geom.Insets{Top: 1, Right: 10, Bottom: 1, Left: 10}, solid(rose))
	r.Border(geom.Rounded(cell(3), 14), geom.Insets{Top: 2, Right: 2, Bottom: 10, Left: 2}, solid(sky))
	r.Border(geom.Corners(cell(4), 32, 0, 32, 0), geom.Uniform(4), solid(teal))
	r.Border(geom.Rounded(cell(5), 29), geom.Uniform(8), paint.Sweep(cell(5).Center(), 0, stops(amber, rose, violet, amber)...))
}

func dropShadow(v *View, r *picture.Recorder, _ *compositor.Node) {
	r.PushFilter(paint.DropShadow{Offset: geom.Pt(3, 6), Sigma: 4, Color: faded(paint.Black, 0.4)})
	r.FillPath(star(geom.Pt(64, 74), 56, 26, 5), geom.NonZero, solid(amber))
	centered(r, v.label("Aa", textlayout.Style{Size: 88, Weight: 700}), geom.Pt(186, 70), indigo)
	r.Pop()
}

// panes draws the artwork side by side, through a filter for each name.
func panes(v *View, r *picture.Recorder, names []string, filters ...paint.Filter) {
	for i, filter := range filters {
		pane := geom.Rounded(geom.XYWH(float64(87*i), 4, 82, 116), 8)
		r.PushClip(pane)
		r.PushFilter(filter)
		lake(r, geom.Box{Rect: pane.Rect.Outset(16)})
		r.Pop()
		r.Pop()
		v.note(r, names[i], pane.Rect.Center().X, 134)
	}
}

func blurs(v *View, r *picture.Recorder, _ *compositor.Node) {
	panes(v, r, []string{"σ = 0.5", "σ = 2", "σ = 6"}, paint.Blur(0.5), paint.Blur(2), paint.Blur(6))
}

func colorMatrices(v *View, r *picture.Recorder, _ *compositor.Node) {
	sepia := paint.ColorMatrix{{0.39, 0.77, 0.19}, {0.35, 0.69, 0.17}, {0.27, 0.53, 0.13}, {3: 1}}
	invert := paint.ColorMatrix{{0: -1, 4: 1}, {1: -1, 4: 1}, {2: -1, 4: 1}, {3: 1}}
	panes(v, r, []string{"grey", "sepia", "inverted"}, paint.Saturate(0), sepia, invert)
}

func frostedGlass(v *View, r *picture.Recorder, stage *compositor.Node) {
	lake(r, photo)
	glass := geom.Rounded(geom.XYWH(0, 0, 120, 72), 14)
	v.rec.FillBox(glass, solid(faded(paint.White, 0.16)))
	v.rec.Border(glass, geom.Uniform(1), solid(faded(paint.White, 0.45)))
	v.rec.Text(v.label("19:42", titleStyle), geom.Pt(14, 8), solid(paint.White))
	v.rec.Text(v.label("Sunset", smallStyle), geom.Pt(15, 48), solid(paint.White))
	panel := v.addNode(stage, geom.Pt(10, 58))
	panel.SetBackdrop(glass, paint.Blur(7), paint.Saturate(1.3))
	panel.SetClip(glass)
}

// artwork returns a new node that shows the artwork.
func artwork(v *View, stage *compositor.Node) *compositor.Node {
	lake(&v.rec, photo)
	return v.addNode(stage, geom.Point{})
}

func alphaMask(v *View, _ *picture.Recorder, stage *compositor.Node) {
	var mask picture.Recorder
	fade := paint.Radial(geom.Point{}, 1, stops(paint.Black, paint.Black, paint.Black, paint.Transparent)...)
	mask.FillBox(photo, fade.Transform(geom.Scale(128, 68).WithOffset(stageCenter)))
	artwork(v, stage).SetMask(mask.Finish(), paint.AlphaMask)
}

func luminanceMask(v *View, r *picture.Recorder, stage *compositor.Node) {
	r.FillBox(photo, solid(Dark.Background))
	var mask picture.Recorder
	mask.FillBox(photo, solid(paint.RGB(0x202020)))
	centered(&mask, v.label("DUSK", textlayout.Style{Size: 92, Weight: 700, LetterSpacing: -3}), stageCenter, paint.White)
	artwork(v, stage).SetMask(mask.Finish(), paint.LuminanceMask)
}

func pathClips(v *View, _ *picture.Recorder, stage *compositor.Node) {
	var b geom.Builder
	b.AddPath(heart(geom.Pt(128, 74), 68), geom.Identity())
	b.AddPath(star(geom.Pt(36, 104), 34, 16, 5), geom.Identity())
	b.AddPath(star(geom.Pt(220, 104), 34, 26, 12), geom.Identity())
	artwork(v, stage).SetClipPath(b.Path(), geom.NonZero)
}

func spotlights(v *View, r *picture.Recorder, stage *compositor.Node) {
	r.FillBox(photo, solid(Dark.Background))
	for i, c := range []uint32{0xff2040, 0x20e060, 0x3050ff} {
		v.rec.FillEllipse(around(geom.Point{}, 38), solid(paint.RGB(c)))
		v.addNode(stage, polar(geom.Pt(128, 77), 23, float64(i)/3)).SetBlend(paint.Screen)
	}
}

// cachedLayer draws 600 dots once; after that, scrolling draws one layer.
func cachedLayer(v *View, _ *picture.Recorder, stage *compositor.Node) {
	const goldenTurn = 0.381966
	for i := range 600 {
		distance := 5.8 * math.Sqrt(float64(i))
		v.rec.FillEllipse(around(polar(stageCenter, distance, goldenTurn*float64(i)), 1.4+distance/44), solid(hues[i/50%len(hues)]))
	}
	layer := v.addNode(stage, geom.Point{})
	layer.SetClip(photo)
	layer.SetCached(true)
}

type namedBlend struct {
	name string
	mode paint.Blend
}

var blendModes = []namedBlend{
	{"normal", paint.Normal}, {"multiply", paint.Multiply}, {"screen", paint.Screen}, {"overlay", paint.Overlay},
	{"darken", paint.Darken}, {"lighten", paint.Lighten}, {"color-dodge", paint.ColorDodge}, {"color-burn", paint.ColorBurn},
	{"hard-light", paint.HardLight}, {"soft-light", paint.SoftLight}, {"difference", paint.Difference}, {"exclusion", paint.Exclusion},
	{"hue", paint.Hue}, {"saturation", paint.Saturation}, {"color", paint.Colorize}, {"luminosity", paint.Luminosity},
}

var operators = []namedBlend{
	{"clear", paint.Clear}, {"src", paint.Src}, {"dst", paint.Dst}, {"src-over", paint.Normal}, {"dst-over", paint.DstOver},
	{"src-in", paint.SrcIn}, {"dst-in", paint.DstIn}, {"src-out", paint.SrcOut}, {"dst-out", paint.DstOut},
	{"src-atop", paint.SrcAtop}, {"dst-atop", paint.DstAtop}, {"xor", paint.Xor}, {"plus", paint.Plus},
}

// swatches draws a small card for each blend.
func swatches(v *View, blends []namedBlend, draw func(r *picture.Recorder, in geom.Rect, mode paint.Blend)) {
	const height = 128
	n, width := v.columns(max(130, v.width/8-gap), gap)
	for i, b := range blends {
		x, w := v.column(i%n, width, gap)
		v.panel(w, height)
		// The outer group keeps the blend from reaching the card.
		v.rec.PushBlend(paint.Normal)
		draw(&v.rec, geom.XYWH(8, 8, w-16, height-40), b.mode)
		v.rec.Pop()
		centered(&v.rec, v.label(b.name, codeStyle), geom.Pt(w/2, height-17), v.Muted)
		v.addNode(v.content, geom.Pt(v.left+x, v.bottom+float64(i/n*(height+gap))))
	}
	v.bottom += float64((len(blends)+n-1)/n*(height+gap) - gap)
}

// blendSwatch crosses three bands with three bars, for nine pairs of colours.
func blendSwatch(r *picture.Recorder, in geom.Rect, mode paint.Blend) {
	r.PushClip(geom.Rounded(in, 6))
	for i, c := range []paint.Color{indigo, rose, amber} {
		// Each band runs a little under the next, so that no seam shows at any scale.
		r.FillRect(geom.XYWH(in.Min.X+math.Round(in.Dx()*float64(i)/3), in.Min.Y, in.Dx()/3+2, in.Dy()), solid(c))
	}
	r.Pop()
	r.PushBlend(mode)
	for i, c := range []uint32{0xc8d8e8, 0x40b8a6, 0x485088} {
		r.FillRoundRect(geom.XYWH(in.Min.X+10, in.Min.Y+float64(10+24*i), in.Dx()-20, 20), 10, solid(paint.RGB(c)))
	}
	r.Pop()
}

func operatorSwatch(r *picture.Recorder, in geom.Rect, mode paint.Blend) {
	r.FillRoundRect(around(in.Center().Sub(geom.Pt(12, 10)), 27), 8, solid(rose))
	r.PushBlend(mode)
	r.FillEllipse(around(in.Center().Add(geom.Pt(12, 12)), 29), solid(indigo))
	r.Pop()
}
