package svg_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/svg"
)

// tigerOps returns what lies within the clip to the viewport, which the tiger
// overflows.
func tigerOps(t testing.TB) []display.Op {
	list := ops(draw(t, corpusFile(t, tigerFile), svg.Options{}).Picture)
	for len(list) == 1 {
		list = list[0].Shape.(*display.Group).Content.Ops()
	}
	return list
}

func TestTigerIsFlat(t *testing.T) {
	list := tigerOps(t)
	if len(list) < 138 || slices.ContainsFunc(list, func(op display.Op) bool { _, ok := op.Shape.(*display.Group); return ok }) {
		t.Errorf("%d ops, or a group among them", len(list))
	}
}

func TestCheapestOps(t *testing.T) {
	first := func(content string) display.Op { return ops(draw(t, wrapInRoot(content), svg.Options{}).Picture)[0] }
	op := first(`<g transform="scale(2)"><circle cx="9" cy="9" r="5" opacity=".5"/></g>`)
	if _, ok := op.Shape.(*display.Box); !ok || op.Paint.Color().A != 128 {
		t.Errorf("a faded circle is a %T of %v", op.Shape, op.Paint.Color())
	}
	const clipped = `<rect width="9" height="9" clip-path="url(#c)"/><defs><rect id="r" width="5" height="5"/></defs>`
	g := first(clipped + `<clipPath id="c"><use href="#r" x="1"/></clipPath>`).Shape.(*display.Group)
	if box, ok := g.Clip.(*display.Box); !ok || box.Rect != geom.XYWH(1, 0, 5, 5) {
		t.Errorf("one rectangle clips as %v", g.Clip)
	}
	if g = first(clipped + `<clipPath id="c"><use href="#r"/><circle r="3"/></clipPath>`).Shape.(*display.Group); g.Mask == nil {
		t.Error("a union does not clip as a mask")
	}
	if g = first(`<rect width="9" height="9" style="mix-blend-mode:hue"/>`).Shape.(*display.Group); !g.Isolate || g.Blend != paint.Normal {
		t.Error("a blend reaches what lies beneath the document")
	}
}

func TestSize(t *testing.T) {
	for attributes, expected := range map[string]geom.Point{
		`width="1in" height="30pt"`:                      {X: 96, Y: 40},
		`viewBox="5 5 40 20"`:                            {X: 40, Y: 20},
		`viewBox="0,0,40,20" width="100%" height="100%"`: {X: 40, Y: 20},
		`viewBox="0 0 40 20" height="1em"`:               {X: 32, Y: 16},
		`viewBox="0 0 40 20" style="width:80px"`:         {X: 80, Y: 40},
		`width="7"`:                                      {X: 7, Y: 12},
		``:                                               {X: 10, Y: 12},
	} {
		if actual := parse(t, `<svg `+attributes+` id="s"><use href="#s"/><rect width="10" height="12"/></svg>`).Size(); actual != expected {
			t.Errorf("%s: got %v, expected %v", attributes, actual, expected)
		}
	}
	actual := draw(t, `<svg width="40" height="20"><rect width="100%" height="100%"/></svg>`, svg.Options{Size: geom.Pt(0, 60)})
	if actual.Picture.Bounds() != geom.XYWH(0, 0, 120, 60) {
		t.Errorf("scaled to %v", actual.Picture.Bounds())
	}
}

func TestColors(t *testing.T) {
	for value, expected := range map[string]uint32{
		"#1a2": 0x11aa22ff, "#1a28": 0x11aa2288, "RebeccaPurple": 0x663399ff, "rgb(100% 0 51 / 20%)": 0xff003333,
		"hsl(.5turn 100% 25%)": 0x008080ff, "hsla(-120, 100%, 50%, .2)": 0x0000ff33, "hwb(60 20% 20%)": 0xcccc33ff,
		"#123456 icc-color(a, 1)": 0x123456ff, "url(#missing) lime": 0x00ff00ff,
		"var(--color1, red)": 0x01020304, "var(--color2, var(--none, rgb(0,0,255)))": 0x0000ffff, "var(--own)": 0x00ff00ff,
		"var(--none)": 0x808080ff, "var(--loop)": 0x808080ff, "#12345": 0x808080ff, "rgb(1,2 3)": 0x808080ff, "initial": 0xff,
	} {
		source := wrapInRoot(`<g fill="gray" style="--own: lime;--loop:var(--loop)"><rect width="1" height="1" fill="` + value + `"/></g>`)
		actual := ops(draw(t, source, svg.Options{Palette: []paint.Color{{}, paint.RGBA(0x01020304)}}).Picture)[0].Paint.Color()
		if actual != paint.RGBA(expected) {
			t.Errorf("%s: got %v", value, actual)
		}
	}
}

func TestStyleSheets(t *testing.T) {
	for _, sheet := range []string{
		`rect{fill:lime}`, `#r{fill:lime} .a.b{fill:red}`, `.b{fill:red} .a{fill:lime}`, `*{fill:lime!important} #r{fill:red}`,
		`svg rect{fill:lime} svg > rect{fill:red}`, `:root > g > :last-child{fill:lime}`, `desc ~ rect{fill:lime} desc + rect{fill:red}`,
		`[data-k|="x"]{fill:lime} [data-k=x]{fill:red}`, `rect:not(.c){fill:lime} rect:not(.a),rect:hover{fill:red}`,
		`/* c */ @font-face{src:url(a)} ,,x::y{} circle, .a { FILL : Lime }`, `.a{fill:lime;fill:nonsense;!;stroke}`,
		`@media screen{.a{fill:lime}} @media (prefers-color-scheme:dark){.a{fill:red}}`, `:root{--k:lime} .a{fill:var(--k)}`,
	} {
		source := wrapInRoot(`<g><desc/><title/><rect id="r" class="a b" data-k="x-y" width="1" height="1" fill="red"/></g><style>` + sheet + `</style>`)
		if actual := ops(draw(t, source, svg.Options{}).Picture)[0].Paint.Color(); actual != paint.RGB(0x00ff00) {
			t.Errorf("%s: got %v", sheet, actual)
		}
	}
}

func TestGeometryAndTransforms(t *testing.T) {
	const rect = `<rect x="20" y="20" width="20" height="10" `
	for content, expected := range map[string]geom.Rect{
		rect + `style="transform:translateX(10%) scale(.5)"/>`:                                                                              geom.XYWH(20, 10, 10, 5),
		rect + `transform="rotate(180)" transform-origin="center"/>`:                                                                        geom.XYWH(60, 70, 20, 10),
		rect + `style="transform:rotate(.25turn);transform-box:fill-box;transform-origin:bottom left"/>`:                                    geom.XYWH(20, 30, 10, 20),
		rect + `style="width:5px"/>`:                                                                                                        geom.XYWH(20, 20, 5, 10),
		rect + `clip-path="inset(1px 25% round 2px)"/>`:                                                                                     geom.XYWH(25, 21, 10, 8),
		rect + `clip-path="ellipse(2px 3px at 50% top)"/>`:                                                                                  geom.XYWH(28, 20, 4, 3),
		rect + `clip-path="view-box polygon(evenodd, 0 0, 25% 0, 0 25%)"/>`:                                                                 geom.XYWH(20, 20, 5, 5),
		`<path d="M0 0H9V9z" style="d:path('M1 1H2V3z')"/>`:                                                                                 geom.XYWH(1, 1, 1, 2),
		`<switch>` + rect + `systemLanguage="de"/><rect systemLanguage="fr, en-GB" width="1" height="1"/>` + rect + `/></switch>`:           geom.XYWH(0, 0, 1, 1),
		`<path d="M2 2H4" stroke="red" stroke-linejoin="round" stroke-width="2" transform="scale(10)" vector-effect="non-scaling-stroke"/>`: geom.XYWH(19, 19, 22, 2),
	} {
		actual := draw(t, wrapInRoot(content), svg.Options{}).Picture.Bounds()
		if actual.Min.Sub(expected.Min).Len()+actual.Max.Sub(expected.Max).Len() > 1e-6 {
			t.Errorf("%s: got %v, expected %v", content, actual, expected)
		}
	}
}

func TestPaintOrderAndPathLength(t *testing.T) {
	source := wrapInRoot(`<circle cx="50" cy="50" r="10" stroke="red" paint-order="markers stroke" pathLength="100" stroke-dasharray="25"/>`)
	line, ok := ops(draw(t, source, svg.Options{}).Picture)[0].Shape.(*display.Stroke)
	if !ok || math.Abs(line.Dashes[0]-5*math.Pi) > 1e-3 || line.Path.Points()[0] != geom.Pt(60, 50) {
		t.Errorf("the first op is %+v", line)
	}
}

func TestSkipped(t *testing.T) {
	actual := draw(t, wrapInRoot(`<text/><text/><image href="a.png"/><foreignObject display="none"/><pattern id="p"/><use href="a.svg#b"/>
<path d="M1 1H9V9X" filter="url(#f)" fill="url(#p) red" marker-end="url(#m)"><animate/></path><use id="u" href="#u"/>`), svg.Options{})
	const expected = "animation, external reference, filter, image, invalid path data, marker, pattern, reference cycle, text"
	if list := strings.Join(actual.Skipped, ", "); list != expected || actual.Picture.Bounds() != geom.LTRB(1, 1, 9, 9) {
		t.Errorf("skipped %s, and drew %v", list, actual.Picture.Bounds())
	}
}

func TestElementByID(t *testing.T) {
	doc := parse(t, `<svg width="0" height="0" display="none">
<linearGradient id="l"><stop stop-color="currentColor"/><stop offset="1"/></linearGradient>
<g transform="scale(9)" fill="currentColor"><rect id="plain" y="-5" width="2" height="2"/></g>
<rect id="own" width="2" height="2" color="red" fill="currentColor"/><rect id="shaded" width="2" height="2" fill="url(#l)"/>
<symbol id="icon" viewBox="0 0 4 4" width="1" height="1"><rect width="2" height="4" fill="currentColor"/></symbol></svg>`)
	var group sync.WaitGroup
	for id, expected := range map[string]struct {
		bounds  geom.Rect
		current bool
	}{
		"plain": {geom.XYWH(0, -5, 2, 2), false}, "own": {geom.XYWH(0, 0, 2, 2), false},
		"shaded": {geom.XYWH(0, 0, 2, 2), true}, "icon": {geom.XYWH(0, 0, 12, 24), true},
	} {
		group.Go(func() {
			actual, err := doc.Draw(svg.Options{ID: id, Size: geom.Pt(24, 24), CurrentColor: paint.White})
			if err != nil || actual.Picture.Bounds() != expected.bounds || actual.UsesCurrentColor != expected.current {
				t.Errorf("%s: bounds %v, current colour %v, %v", id, actual.Picture.Bounds(), actual.UsesCurrentColor, err)
			}
		})
	}
	group.Wait()
	if _, err := doc.Draw(svg.Options{ID: "x"}); err == nil || doc.Has("x") || !doc.Has("icon") {
		t.Error("a missing id went unnoticed")
	}
}

func TestOneElementCostsOnlyItself(t *testing.T) {
	allocations := func(glyphs int) float64 {
		doc := parse(t, `<svg>`+repeat(glyphs, `<g id="glyphTHIS"><path d="M0 0H9V9z"/></g>`)+`</svg>`)
		return testing.AllocsPerRun(5, func() { _, _ = doc.Draw(svg.Options{ID: "glyph0", Size: geom.Pt(9, 9)}) })
	}
	if few, many := allocations(1), allocations(1000); many > few {
		t.Errorf("%g allocations among 1000 glyphs, %g alone", many, few)
	}
}
