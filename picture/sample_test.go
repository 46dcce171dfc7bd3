package picture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The samples together give every field of every command a value other than zero.
// Each fills sampleSize.
var samples = map[string]func(testing.TB) *picture.Picture{
	"shapes": sampleShapes, "groups": sampleGroups, "text": sampleText, "images": sampleImages, "scene": sampleScene,
	"aliased": sampleAliased, "backdrops": sampleBackdrops,
}

var (
	sampleSize = image.Pt(160, 120)

	rose, sky, lime = paint.RGB(0xe11d48), paint.RGB(0x2563eb), paint.RGBA(0x16a34ac0)
	stops           = []paint.Stop{{Offset: 0.1, Color: rose}, {Offset: 0.5, Color: lime}, {Offset: 1, Color: sky}}
	skew            = geom.Affine{A: 0.9, B: 0.1, C: -0.2, D: 1.1, E: 3, F: -2}
)

// tile draws in square i of a grid of side 40.
func tile(r *picture.Recorder, i int, draw func()) {
	r.PushTransform(geom.Translate(float64(i%4*40), float64(i/4*40)))
	draw()
	r.Pop()
}

var plate = geom.LTRB(4, 5, 36.5, 35)

func knot() geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Pt(6, 30.1))
	b.LineTo(geom.Pt(20, 6))
	b.QuadTo(geom.Pt(44, 20), geom.Pt(26, 34))
	b.CubicTo(geom.Pt(0, 0), geom.Pt(44, 0), geom.Pt(14, 34))
	b.Close()
	b.MoveTo(geom.Pt(4, 6))
	b.LineTo(geom.Pt(12, 10))
	return b.Path()
}

func sampleShapes(testing.TB) *picture.Picture {
	return record(func(r *picture.Recorder) {
		r.SetTag(1 << 40)
		var triangle geom.Builder // its points need only 32 bits
		triangle.MoveTo(geom.Pt(6, 32))
		triangle.LineTo(geom.Pt(20, 8.5))
		triangle.LineTo(geom.Pt(34, 32))
		corner, box := triangle.Path(), geom.Corners(plate, 30, 3, 12, 9)
		conical := paint.Gradient{
			Kind: paint.ConicalGradient, From: geom.Pt(15, 16), To: geom.Pt(18, 20), Start: 1, End: 10,
			Stops: stops, Spread: paint.Reflect, Transform: skew, Straight: true,
		}.Paint()
		for i, draw := range []func(){
			func() { r.FillBox(box, paint.Linear(geom.Pt(5, 5), geom.Pt(15, 9), stops...).WithSpread(paint.Repeat)) },
			func() { r.Border(box, geom.Insets{Top: 1, Right: 2, Bottom: 3, Left: 4}, paint.Solid(sky)) },
			func() { r.FillRect(plate, conical.Fade(0.8)) },
			func() { r.FillEllipse(plate, paint.Sweep(geom.Pt(20, 20), 1, stops...)) },
			func() {
				r.Shadow(geom.Rounded(plate.Outset(-6), 4), paint.Shadow{Offset: geom.Pt(1, 2), Sigma: 2, Spread: 1, Color: sky})
			},
			func() {
				r.Shadow(box, paint.Shadow{Offset: geom.Pt(2, 1), Sigma: 2, Spread: 3, Color: rose, Inset: true})
			},
			func() { r.FillPath(knot(), geom.NonZero, paint.Solid(lime)) },
			func() { r.FillPath(knot(), geom.EvenOdd, conical) },
			func() {
				r.StrokePath(knot(), paint.Stroke{Width: 3, Cap: paint.RoundCap, Join: paint.RoundJoin, Dashes: []float64{9, 5}, DashOffset: 2}, paint.Solid(rose))
			},
			func() {
				r.StrokePath(corner, paint.Stroke{Width: 6, Cap: paint.SquareCap, Join: paint.BevelJoin}, paint.Solid(sky))
			},
			func() { r.StrokePath(corner, paint.Stroke{Width: 6, MiterLimit: 9}, paint.Solid(lime)) },
			func() {
				r.PushTransform(skew)
				r.StrokePath(knot(), paint.Stroke{Hairline: true}, paint.Solid(paint.Black))
				r.Pop()
			},
		} {
			tile(r, i, draw)
		}
		r.FillRect(plate, conical.Transform(geom.Affine{})) // draws nothing
	})
}

func sampleAliased(testing.TB) *picture.Picture {
	return record(func(r *picture.Recorder) {
		r.SetAntialias(false)
		tile(r, 0, func() { r.FillEllipse(plate, paint.Solid(sky)) })
		tile(r, 1, func() { r.FillPath(knot(), geom.EvenOdd, paint.Solid(lime)) })
		tile(r, 2, func() { r.StrokePath(knot(), paint.Stroke{Width: 3}, paint.Solid(rose)) })
		tile(r, 3, func() {
			r.PushClipPath(knot(), geom.NonZero)
			r.FillRect(plate, paint.Solid(sky))
			r.Pop()
		})
	})
}

func sampleGroups(testing.TB) *picture.Picture {
	blot := record(func(r *picture.Recorder) { r.FillPath(knot(), geom.NonZero, paint.Solid(rose)) })
	ramp := record(func(r *picture.Recorder) { r.FillRect(plate, paint.Linear(plate.Min, plate.Max, stops...)) })
	matrix := paint.Saturate(0.2)
	matrix[0][4] = 0.2
	return record(func(r *picture.Recorder) {
		for i, push := range []func(){
			func() { r.PushClip(geom.Ellipse(plate)) },
			func() { r.PushClipPath(knot(), geom.EvenOdd) },
			func() { r.PushOpacity(0.4) },
			func() {
				r.PushFilter(paint.Blur(1), matrix, paint.DropShadow{Offset: geom.Pt(2, 3), Sigma: 1, Color: sky})
			},
			func() { r.PushMask(blot, paint.AlphaMask) },
			func() { r.PushMask(ramp, paint.LuminanceMask) },
			func() { r.PushTransform(skew) },
		} {
			tile(r, i, func() {
				push()
				r.Picture(ramp)
				r.Picture(blot)
				r.Pop()
			})
		}
		tile(r, 7, func() {
			r.Picture(blot.Static())
			r.Backdrop(geom.Rounded(geom.XYWH(18, 4, 20, 30), 4), paint.Blur(2))
		})
		for mode := range paint.Luminosity + 1 {
			x, y := float64(mode%14*11+2), float64(mode/14*20+82)
			r.PushBlend(paint.Normal)
			r.FillRect(geom.XYWH(x, y, 7, 12), paint.Solid(paint.RGBA(0xd06020e0)))
			r.PushBlend(mode)
			r.FillRect(geom.XYWH(x+2, y+3, 7, 12), paint.Solid(paint.RGBA(0x3090c0d0)))
			r.Pop()
			r.Pop()
		}
		r.FillRect(geom.XYWH(0, 0, math.NaN(), 1), paint.Solid(rose)) // sets Err
	})
}

// sampleBackdrops has a backdrop's box with no clip, a box clip and a path clip.
func sampleBackdrops(testing.TB) *picture.Picture {
	content := record(func(r *picture.Recorder) { r.FillRect(geom.XYWH(0, 18, 40, 4), paint.Solid(lime)) })
	return record(func(r *picture.Recorder) {
		for i, group := range []picture.Group{
			{}, {ClipBox: &picture.Box{Box: geom.Rounded(geom.XYWH(0, 0, 24, 40), 6)}}, {ClipPath: &picture.Fill{Path: knot()}},
		} {
			group.Content, group.Backdrop = content, []paint.Filter{paint.Saturate(0)}
			group.BackdropBox = new(geom.Rounded(geom.XYWH(8, 9, 24, 22), 5))
			tile(r, i, func() {
				r.FillRect(plate, paint.Solid(rose))
				_ = r.VisitGroup(picture.Op{Transform: geom.Identity()}, group)
			})
		}
	})
}

// twoFonts returns a collection of a colour font and a variable one, whose A
// widens with its weight.
func twoFonts() []byte {
	u16, u32 := colrtest.U16, colrtest.U32
	deltas := slices.Concat(u16(1, 10, 19, 0xa000, 0x4000), []byte{0, 0x47}, u16(0, 0, 500, 500, 0, 0, 0, 0), []byte{0x87, 0})
	bar := []image.Point{{100, 0}, {100, 700}, {300, 700}, {300, 0}}
	variable := colrtest.Font{Glyphs: []colrtest.Glyph{{Rune: 'A', Outline: bar}}, Tables: map[string][]byte{
		"COLR": nil, "CPAL": nil,
		"fvar": slices.Concat(u16(1, 0, 16, 2, 1, 20, 0, 8), []byte("wdth"), u32(100<<16, 100<<16, 200<<16), u16(0, 256)),
		"gvar": slices.Concat(u16(1, 0, 1, 0), u32(32), u16(2, 1), u32(32, 0, 0, len(deltas)), deltas),
	}}
	file := slices.Concat([]byte("ttcf"), u32(1<<16, 2, 0, 0))
	for i, font := range [][]byte{colrtest.Sample().Bytes(), variable.Bytes()} {
		binary.BigEndian.PutUint32(file[12+4*i:], uint32(len(file)))
		for table := range int(binary.BigEndian.Uint16(font[4:])) {
			offset := font[12+16*table+8:]
			binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+uint32(len(file)))
		}
		file = append(file, font...)
	}
	return file
}

func sampleText(t testing.TB) *picture.Picture {
	both, err := textlayout.Parse("two.ttc", twoFonts())
	if err != nil {
		t.Fatal(err)
	}
	set, black := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true}), paint.Solid(paint.Black)
	return record(func(r *picture.Recorder) {
		r.Text(set.Layout("ABC", textlayout.Style{Font: both[0], Size: 24}), geom.Pt(2, 2), black)
		r.Text(set.Layout("ABC", textlayout.Style{Font: both[0], Size: 24, Palette: 1, Color: lime}), geom.Pt(82.3, 2), black)
		for i, style := range []textlayout.Style{
			{}, {Variations: []textlayout.Variation{{Tag: "wdth", Value: 170}}}, {Weight: 700}, {Italic: true, Underline: true},
		} {
			style.Font, style.Size = both[1], 18
			at := geom.Pt(float64(2+40*i), 34)
			r.Text(set.Layout("AA", style), at, black)
			r.VectorText(set.Layout("AA", style), at.Add(geom.Pt(0, 26.4)), paint.Linear(at, at.Add(geom.Pt(30, 0)), stops...))
		}
		glyphs := []textlayout.Glyph{{ID: 1}, {ID: 2, X: 25.5, Y: -3}, {ID: 3, X: 50, Y: 2}}
		r.Glyphs(textlayout.GlyphRun{Face: set.Face(textlayout.Style{Font: both[0]}), Size: 22, Origin: geom.Pt(4, 110), Glyphs: glyphs}, black)
		spans := []textlayout.Span{{Text: "A", Style: textlayout.Style{Font: both[1], Size: 20}}, {Text: "C", Style: textlayout.Style{Font: both[0], Size: 20}}}
		r.Text(set.LayoutSpans(spans, textlayout.Paragraph{}), geom.Pt(100, 92), black)
	})
}

func tartan() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 16, 12))
	for i := range 16 * 12 {
		x, y := i%16, i/16
		m.SetNRGBA(x, y, color.NRGBA{uint8(16 * x), uint8(20 * y), uint8((x/4 + y/4) % 2 * 200), uint8(255 - y/8*90)})
	}
	return m
}

func tartanFile(t testing.TB) []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, tartan()); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func sampleImages(t testing.TB) *picture.Picture {
	cache, source := imagequeue.NewCache(imagequeue.CacheOptions{}), imagequeue.Bytes("tartan.png", tartanFile(t))
	memory, file, freed := imagequeue.FromImage(tartan()), cache.Image(source, imagequeue.Options{}), imagequeue.Solid(2, 2, rose)
	freed.Free()
	part := image.Rect(3, 2, 11, 9)
	return record(func(r *picture.Recorder) {
		for i, p := range []paint.Pattern{
			{Image: memory, Rect: plate},
			{Image: file, Rect: plate, Fit: paint.Cover, Sampling: paint.Nearest},
			{Image: file, Rect: plate, Fit: paint.Contain},
			{Image: memory.Sub(part), Spread: paint.Repeat, Transform: skew},
			{Image: file.Sub(part), Spread: paint.Reflect},
			{Rect: plate, Image: cache.Image(source, imagequeue.Options{
				ColorSpace: imagequeue.Linear, Alpha: imagequeue.Premultiplied, Fit: image.Pt(6, 5), NoMips: true, Placeholder: lime, Retries: 2,
			})},
			{Image: cache.Image(imagequeue.Bytes("broken.png", []byte("no image")), imagequeue.Options{Placeholder: lime})},
			{Image: imagequeue.FromImage(nil)},
			{Image: freed},
		} {
			tile(r, i, func() { r.FillRoundRect(plate, 4, p.Paint().Fade(0.9)) })
		}
		slices := geom.Insets{Top: 2, Right: 3, Bottom: 4, Left: 5}
		r.NinePatch(memory, slices, geom.XYWH(44.4, 84, 52, 32), geom.Uniform(8))
		r.NinePatch(file.Sub(image.Rect(1, 1, 15, 11)), slices, geom.XYWH(102, 84.4, 52, 32), geom.Uniform(6))
	})
}

func sampleScene(t testing.TB) *picture.Picture {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Scale: 1.25, Background: paint.RGB(0xf1f5f9)})
	card := record(func(r *picture.Recorder) {
		r.Border(geom.Rounded(plate, 3), geom.Uniform(1), paint.Solid(sky))
		r.FillPath(knot(), geom.NonZero, paint.Solid(lime))
	})
	for i, set := range []func(*compositor.Node){
		func(*compositor.Node) {},
		func(n *compositor.Node) { n.SetSnap(true) },
		func(n *compositor.Node) { n.SetAnimating(true); n.SetTransform(skew) },
		func(n *compositor.Node) { n.SetCached(true) },
		func(n *compositor.Node) { n.SetScroll(geom.Pt(3.3, 10.3)); n.SetClipRect(plate) },
		func(n *compositor.Node) { n.SetOpacity(0.5) },
	} {
		n := c.Root().NewChild()
		n.SetPicture(card)
		n.SetOffset(geom.Pt(float64(i%3)*41.3, float64(i/3)*45.3+0.3))
		set(n)
	}
	p, err := c.Snapshot(sampleSize)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
