package compositor_test

import (
	"fmt"
	"image"
	"os"
	"runtime"
	"testing"

	"golang.org/x/image/draw"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
	"github.com/lamina-gfx/lamina/textlayout"
)

func corpusDrawing(t testing.TB, name string) *picture.Picture {
	t.Helper()
	file, err := os.Open(testenv.Corpus(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	doc, err := svg.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	drawing, err := doc.Draw(svg.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return drawing.Picture
}

// A viewer shows a picture with a point of it in the middle of a target.
type viewer struct {
	*compositor.Compositor
	node   *compositor.Node
	target *image.RGBA
}

func newViewer(t testing.TB, o compositor.Options, p *picture.Picture, w, h int) *viewer {
	o.Background = paint.White
	v := &viewer{Compositor: scenetest.New(t, o), target: newImage(w, h)}
	v.node = v.Root().NewChild()
	v.node.SetPicture(p)
	return v
}

func (v *viewer) look(t testing.TB, at geom.Point, zoom, angle float64) compositor.Frame {
	t.Helper()
	size := v.target.Rect.Size()
	v.node.SetTransform(geom.Translate(-at.X, -at.Y).Then(geom.Scale(zoom, zoom)).Then(geom.Rotate(angle)))
	v.node.SetOffset(geom.Pt(float64(size.X/2), float64(size.Y/2)))
	return scenetest.Render(t, v.Compositor, v.target)
}

// A likeness bounds the differences between the two lanes, in levels.
type likeness struct {
	worst int
	// Of the pixels that differ at all or hold an edge, all but one in a hundred.
	most int
}

func (l likeness) check(t *testing.T, name string, got, expected *image.RGBA) {
	t.Helper()
	var counts [256]int
	edges := 0
	for i := 4; i < len(got.Pix); i += 4 {
		d := 0
		for c := range 4 {
			a, b := int(got.Pix[i+c]), int(expected.Pix[i+c])
			d = max(d, a-b, b-a)
		}
		if d > 0 || [4]byte(expected.Pix[i:]) != [4]byte(expected.Pix[i-4:]) {
			counts[d]++
			edges++
		}
	}
	most, worst, seen := 0, 0, 0
	for d, n := range counts {
		if n > 0 {
			worst = d
		}
		if seen*100 < edges*99 {
			most, seen = d, seen+n
		}
	}
	if t.Logf("%s: %d edge pixels, 99%% within %d, all within %d", name, edges, most, worst); edges == 0 {
		t.Errorf("%s shows nothing", name)
	}
	if worst > l.worst || most > l.most {
		t.Errorf("%s differs by more than %+v", name, l)
		scenetest.Match(t, got, expected, 0)
	}
}

// samplers draw one of everything that the shader can, within 200×150.
var samplers = map[string]func(r *picture.Recorder){
	"fills": func(r *picture.Recorder) {
		r.FillPath(star(40, 42, 38), geom.NonZero, blue)
		r.FillPath(star(120, 42, 38), geom.EvenOdd, red.Fade(0.7))
		r.FillEllipse(geom.XYWH(80, 55, 40, 40), green)
		r.FillRoundRect(geom.XYWH(10, 100, 70, 40), 12, yellow)
		r.Border(geom.Rounded(geom.XYWH(130, 95, 60, 45), 9), geom.Uniform(3), black)
	},
	"strokes": func(r *picture.Recorder) {
		for i := range 3 {
			s, x := paint.Stroke{Width: 9, Cap: paint.Cap(i), Join: paint.Join(i)}, 62*float64(i)
			r.StrokePath(polygon(false, x+15, 45, x+35, 15, x+55, 45), s, blue.Fade(0.6))
			r.StrokePath(polygon(false, x+35, 42, x+35, 42), s, red)
			s.Width = 4
			r.StrokePath(polygon(true, x+15, 110, x+55, 110, x+35, 140), s, green)
		}
		r.StrokePath(wave(), paint.Stroke{Width: 6, Cap: paint.SquareCap}, black.Fade(0.7))
	},
	"dashes": func(r *picture.Recorder) {
		var ring geom.Builder
		ring.AddBox(geom.Ellipse(geom.XYWH(20, 10, 60, 40)))
		r.StrokePath(ring.Path(), paint.Stroke{Width: 3, Dashes: []float64{9, 4}, DashOffset: 3}, red)
		r.StrokePath(polygon(true, 110, 10, 180, 10, 180, 45, 110, 45), paint.Stroke{Width: 4, Dashes: []float64{16, 7}, DashOffset: 5}, blue)
		r.StrokePath(polygon(false, 10, 140, 190, 115), paint.Stroke{Width: 5, Cap: paint.SquareCap, Dashes: []float64{0, 11}}, green)
		r.StrokePath(wave(), paint.Stroke{Width: 4, Cap: paint.RoundCap, Dashes: []float64{22, 8, 0, 8}}, black)
	},
	"hairlines": func(r *picture.Recorder) {
		r.StrokePath(star(40, 42, 38), paint.Stroke{Hairline: true}, blue)
		r.StrokePath(polygon(false, 90, 40, 130, 10, 180, 50), paint.Stroke{Hairline: true, Width: 5, Join: paint.RoundJoin}, red)
		r.StrokePath(wave(), paint.Stroke{Hairline: true, Width: 2}, black)
	},
	"tight": func(r *picture.Recorder) {
		for i, c := range [][4]geom.Point{
			{{X: -40, Y: 30}, {X: 40, Y: -40}, {X: -40, Y: -40}, {X: 40, Y: 30}}, // a cusp
			{{X: -0.3}, {X: -0.3, Y: -0.5}, {X: 0.3, Y: -0.5}, {X: 0.3}},
			{{X: -3}, {X: -3, Y: 0.1}, {X: 3}, {X: 3, Y: 2}},
		} {
			var b geom.Builder
			b.MoveTo(c[0])
			b.CubicTo(c[1], c[2], c[3])
			r.StrokePath(b.Path().Transform(geom.Translate(100, 60+17*float64(i))), paint.Stroke{Width: 14, Hairline: i == 1}, blue)
		}
		r.Border(geom.Rounded(geom.XYWH(10, 10, 180, 130), 9), geom.Uniform(0.3), black)
	},
	"stretched": func(r *picture.Recorder) {
		r.PushTransform(geom.Skew(0.3, 0).Then(geom.Scale(1, 0.5)).About(geom.Pt(100, 75)))
		r.StrokePath(wave(), paint.Stroke{Width: 12, Cap: paint.RoundCap}, blue)
		r.StrokePath(star(40, 20, 38), paint.Stroke{Width: 5, Join: paint.RoundJoin}, red)
	},
	"text": func(r *picture.Recorder) {
		r.VectorText(fonts.Layout("Hamburgefonts 0123", textlayout.Style{Size: 18}), geom.Pt(8, 10), black)
		r.VectorText(fonts.Layout("Rgo", textlayout.Style{Size: 70}), geom.Pt(30, 30), blue)
	},
	"gradients": func(r *picture.Recorder) {
		r.FillRect(geom.XYWH(5, 5, 90, 60), paint.Linear(geom.Pt(5, 5), geom.Pt(95, 40), rainbow...))
		r.FillEllipse(geom.XYWH(100, 40, 90, 70), paint.Radial(geom.Pt(145, 75), 45, rainbow...))
		r.StrokePath(wave(), paint.Stroke{Width: 8}, paint.Linear(geom.Pt(0, 0), geom.Pt(200, 0), rainbow...))
	},
	"clips": func(r *picture.Recorder) {
		r.PushClipPath(star(100, 75, 70), geom.EvenOdd)
		r.PushClip(geom.Rounded(geom.XYWH(45, 20, 105, 110), 30))
		r.FillRect(geom.XYWH(0, 0, 200, 75), blue)
		r.FillRect(geom.XYWH(0, 90, 200, 60), red)
	},
}

func wave() geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Pt(12, 90))
	b.CubicTo(geom.Pt(40, 40), geom.Pt(70, 60), geom.Pt(100, 75))
	b.QuadTo(geom.Pt(160, 115), geom.Pt(188, 65))
	return b.Path()
}

func TestStaticShapesMatchTheOrdinaryLane(t *testing.T) {
	gpu := compositor.Options{Backend: compositor.WebGPU}
	static, ordinary := newViewer(t, gpu, nil, 200, 150), newViewer(t, compositor.Options{Backend: compositor.CPU}, nil, 200, 150)
	for name, draw := range samplers {
		p := record(draw)
		static.node.SetPicture(p.Static())
		ordinary.node.SetPicture(p)
		for _, view := range []struct{ zoom, angle float64 }{{1, 0}, {0.3, 1}, {3, -0.4}} {
			at := geom.Pt(100, 75)
			f := static.look(t, at, view.zoom, view.angle)
			ordinary.look(t, at, view.zoom, view.angle)
			likeness{worst: 90, most: 36}.check(t, fmt.Sprint(name, view), static.target, ordinary.target)
			if c := f.Metrics.Caches; c.PathAtlas.Entries+c.GlyphAtlas.Entries != 0 || f.Metrics.LayersDrawn != 0 {
				t.Errorf("%s left the static lane: %+v", name, f.Metrics)
			}
		}
	}
}

func TestStaticDrawingsUploadAlmostNothingAtAnyZoom(t *testing.T) {
	for name, c := range map[string]struct {
		at    geom.Point // on an edge
		zooms []float64
		likeness
	}{
		"world/world.svg":             {geom.Pt(479.68275, 331.6274), []float64{0.1, 0.33, 1, 3, 10, 100, 1000}, likeness{worst: 3, most: 2}},
		"tiger/Ghostscript_Tiger.svg": {geom.Pt(27.014, 90.57), []float64{0.1, 0.33, 1, 3, 10, 100}, likeness{worst: 64, most: 8}},
	} {
		p := corpusDrawing(t, "svg/art/"+name)
		static := newViewer(t, compositor.Options{Backend: compositor.WebGPU}, p.Static(), 320, 240)
		ordinary := newViewer(t, compositor.Options{Backend: compositor.CPU}, p, 320, 240)
		static.look(t, c.at, 2, 0)
		for i, zoom := range c.zooms {
			at, angle := c.at.Add(geom.Pt(20, -30).Mul(float64(i%3)/zoom)), float64(i%2)*0.7
			m := static.look(t, at, zoom, angle).Metrics
			ordinary.look(t, at, zoom, angle)
			c.check(t, fmt.Sprint(name, " at ", zoom), static.target, ordinary.target)
			if m.UploadedBytes > 256 || m.Caches.PathAtlas.Misses != 0 || m.Compiled.Total() != 0 {
				t.Errorf("%s at %v: %+v", name, zoom, m)
			}
		}
	}
}

// Past the precision of its grid, a document is drawn as an ordinary picture.
func TestStaticPicturesAreSharpAtAnyZoom(t *testing.T) {
	p, tip := record(samplers["fills"]), geom.Pt(40, 4)
	static := newViewer(t, compositor.Options{Backend: compositor.WebGPU}, p.Static(), 64, 64)
	ordinary := newViewer(t, compositor.Options{Backend: compositor.CPU}, p, 64, 64)
	for zoom := 1e3; zoom < 1e10; zoom *= 10 {
		static.look(t, tip, zoom, 1)
		ordinary.look(t, tip, zoom, 1)
		likeness{worst: 12, most: 12}.check(t, fmt.Sprint(zoom), static.target, ordinary.target)
	}
}

// What the shader cannot draw (images, shadows, layers, colour glyphs) keeps its
// place among what it can.
func TestRandomStaticPicturesLookTheSame(t *testing.T) {
	static := newViewer(t, compositor.Options{Backend: compositor.WebGPU}, nil, 160, 120)
	ordinary := newViewer(t, compositor.Options{Backend: compositor.CPU}, nil, 160, 120)
	for seed := range uint64(*seeds / 3) {
		g := newGenerator(t, seed, 7)
		p := record(func(r *picture.Recorder) {
			for range 3 {
				r.Picture(g.picture(0))
			}
		})
		static.node.SetPicture(p.Static())
		ordinary.node.SetPicture(p)
		at, zoom, angle := g.point(60), 1+g.Float64(), g.Float64()
		static.look(t, at, zoom, angle)
		ordinary.look(t, at, zoom, angle)
		// Text and thin boxes are placed a little apart, so only the colours of areas count.
		shrink := func(img *image.RGBA) *image.RGBA {
			small := newImage(20, 15)
			draw.BiLinear.Scale(small, small.Rect, img, img.Rect, draw.Src, nil)
			return small
		}
		if levels, _ := scenetest.Difference(shrink(static.target), shrink(ordinary.target)); levels > 12 {
			t.Errorf("seed %d differs by %d levels", seed, levels)
			scenetest.Match(t, static.target, ordinary.target, 0)
		}
	}
}

func TestDocumentsKeepToTheirBudget(t *testing.T) {
	drawn := func(n int) *picture.Picture { return scattered(n, 0).Static() }
	v := newViewer(t, compositor.Options{Backend: compositor.WebGPU, DocumentBudget: 400 << 10}, nil, 120, 90)
	reference := newViewer(t, compositor.Options{Backend: compositor.CPU}, nil, 120, 90)
	show := func(p *picture.Picture) metrics.Cache {
		t.Helper()
		v.node.SetPicture(p)
		reference.node.SetPicture(p)
		reference.look(t, geom.Point{}, 1, 0)
		var m metrics.Frame
		for _, zoom := range []float64{3, 2, 1} {
			m = v.look(t, geom.Point{}, zoom, 0).Metrics
			checkBudgets(t, &m)
		}
		scenetest.Match(t, v.target, reference.target, 3)
		return m.Caches.Documents
	}
	a, b, huge := drawn(2000), drawn(2001), drawn(9000)
	if s := show(a); s.Entries != 1 || s.Bytes < 2000*64 {
		t.Errorf("one document: %+v", s)
	}
	if s := show(b); s.Entries != 1 || s.Evictions != 1 {
		t.Errorf("another that does not fit beside it: %+v", s)
	}
	if before, s := show(b), show(huge); s.Entries != 1 || s.Misses != before.Misses+1 {
		t.Errorf("one past the budget: %+v", s)
	}
	v.LoseDevice()
	if s := show(b); s.Entries != 1 {
		t.Errorf("after losing the device: %+v", s)
	}
	runtime.KeepAlive(a)
	show(record(rect(9, 9, red)))
	runtime.GC()
	if s := show(record(rect(9, 9, red))); s.Entries != 0 || s.Bytes != 0 {
		t.Errorf("after the pictures were dropped: %+v", s)
	}
}

// A path that would cost each pixel too much is left to the ordinary lane.
func TestCrowdedPathsAreDrawnWhole(t *testing.T) {
	var hatch, specks geom.Builder
	for i := range 20_000 {
		x := float64(i)/200 - 50
		hatch.MoveTo(geom.Pt(x-50, -50))
		hatch.LineTo(geom.Pt(x+50, 50))
		specks.AddRect(geom.XYWH(float64(i%200), float64(i/200), 0.5, 0.5))
	}
	for zoom, draw := range map[float64]func(*picture.Recorder){
		1000: func(r *picture.Recorder) { r.StrokePath(hatch.Path(), paint.Stroke{Width: 0.002}, black) },
		0.02: func(r *picture.Recorder) { r.StrokePath(specks.Path(), paint.Stroke{Hairline: true, Width: 3}, black) },
	} {
		p := record(draw)
		static := newViewer(t, compositor.Options{Backend: compositor.WebGPU}, p.Static(), 32, 32)
		ordinary := newViewer(t, compositor.Options{Backend: compositor.CPU}, p, 32, 32)
		static.look(t, geom.Point{}, zoom, 0)
		ordinary.look(t, geom.Point{}, zoom, 0)
		likeness{worst: 2, most: 2}.check(t, fmt.Sprint(zoom), static.target, ordinary.target)
	}
}

func TestDocumentsThatDoNotFitTogetherDoNotTakeTurns(t *testing.T) {
	v := newViewer(t, compositor.Options{Backend: compositor.WebGPU, DocumentBudget: 400 << 10}, nil, 200, 60)
	for _, x := range []float64{0, 100} {
		pane := add(v.Root(), x, 0, func(r *picture.Recorder) { r.Picture(scattered(2000, 0).Static()) })
		pane.SetClipRect(geom.XYWH(0, 0, 100, 60))
	}
	cursor := add(v.Root(), 0, 0, rect(4, 4, black))
	for i := range 16 {
		cursor.SetOffset(geom.Pt(float64(20+i+i/4%2*100), 20))
		if s := scenetest.Render(t, v.Compositor, v.target).Metrics.Caches.Documents; s.Misses != 2 || s.Entries != 1 {
			t.Fatalf("frame %d: %+v", i, s)
		}
	}
}

func TestMovingAStaticPictureAllocatesNothing(t *testing.T) {
	v := newViewer(t, compositor.Options{Backend: compositor.WebGPU}, scattered(2000, 0).Static(), 64, 64)
	target, err := v.NewTexture(64, 64)
	if err != nil {
		t.Fatal(err)
	}
	zoom := 1.0
	frame := func() {
		zoom *= 1.01
		v.node.SetTransform(geom.Scale(zoom, zoom))
		scenetest.Render(t, v.Compositor, target)
	}
	frame()
	if n := testing.AllocsPerRun(20, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
