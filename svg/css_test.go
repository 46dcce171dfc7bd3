package svg_test

import (
	"errors"
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/svg"
)

var lime = paint.RGB(0x00ff00)

// drawStyled draws a red rectangle, the third child of a group, under a style sheet.
func drawStyled(t *testing.T, sheet string, o svg.Options) svg.Drawing {
	t.Helper()
	return draw(t, wrapInRoot(`<g><desc/><title>t</title><rect id="r" class="a 1b" k="Ab" width="10" height="10" fill="red"/>`+
		`<desc/></g><style>`+html.EscapeString(sheet)+`</style>`), o)
}

func firstColor(d svg.Drawing) paint.Color { return ops(d.Picture)[0].Paint.Color() }

func TestMathFunctions(t *testing.T) {
	for value, expected := range map[string]float64{
		"calc(50% - 1em + 2*3px)": 40, "min(50%, 20px)": 20, "max(50%, 20px)": 50, "clamp(1px, 90%, 1in - 26px)": 70,
		"clamp(none, 3px, 2px)": 2, "CALC((1 + 2) * 3)": 9, "calc(var(--n) * 2px)": 6, "round(up, 33%, 5px)": 35,
		"round(7.5)": 8, "mod(-3px, 10px)": 7, "rem(13px, 10px)": 3, "abs(-5%)": 5, "hypot(3px, 4%)": 5,
		"calc(20px * sin(30deg) + 1px * cos(pi))": 9, "calc(1px * atan2(1, 1) / 5deg)": 9, "calc(4px * 4px / 2px)": 8,
		"calc(1px * pow(2, 3) * sqrt(4) * exp(0) * log(8, 2))": 48, "calc(5px + 1px * sign(1% - 2px))": 4,
		// Invalid, so that the attribute stays.
		"calc(1px+2px)": 10, "calc(1px + 2)": 10, "calc(1px * 1px)": 10, "calc(1deg)": 10, "min()": 10, "round(7.5px)": 10,
	} {
		d := drawStyled(t, "rect{--n:3;width:"+value+"}", svg.Options{})
		if actual := d.Picture.Bounds().Dx(); math.Abs(actual-expected) > 1e-9 || (expected == 10) != (d.Skipped != nil) {
			t.Errorf("%s: got %g and skipped %q, expected %g", value, actual, d.Skipped, expected)
		}
	}
}

func TestMathAndTransformsInProperties(t *testing.T) {
	for declarations, expected := range map[string]geom.Rect{
		"transform:translate(calc(50% - 2px), min(5%, 9px)) scale(calc(1/2))": geom.XYWH(48, 5, 5, 5),
		"transform:translateX(20px) rotate(calc(45deg + .125turn))":           geom.XYWH(10, 0, 10, 10),
		"scale:2 1;rotate:90deg;translate:calc(10% + 10px) 1px":               geom.XYWH(10, 1, 10, 20),
		"-webkit-transform:translate3d(1px, 2px, 3px)":                        geom.XYWH(1, 2, 10, 10),
		"rotate:y 60deg": geom.XYWH(0, 0, 5, 10),
		"transform:scale(2);transform:translate(5, 5)":                           geom.XYWH(0, 0, 20, 20),
		"clip-path:circle(calc(1px + 10%) at calc(50% + 1px) 50%)":               geom.XYWH(4, 3, 4, 4),
		"x:5px;y:5px;stroke:red;stroke-linejoin:round;stroke-width:min(2%, 9px)": geom.XYWH(4, 4, 12, 12),
		"font:bold calc(50% + 4px)/2 serif;width:1em":                            geom.XYWH(0, 0, 12, 10),
	} {
		actual := drawStyled(t, "rect{"+declarations+"}", svg.Options{}).Picture.Bounds()
		if actual.Min.Sub(expected.Min).Len()+actual.Max.Sub(expected.Max).Len() > 1e-6 {
			t.Errorf("%s: got %v, expected %v", declarations, actual, expected)
		}
	}
}

func TestMediaQueries(t *testing.T) {
	// The expected results in a light 200×100 viewport, and in a dark 100×200 one.
	for query, expected := range map[string][2]bool{
		"": {true, true}, "print": {}, "not print": {true, true}, "print, (min-width: 200px)": {true, false},
		"(prefers-color-scheme: light)": {true, false}, "only screen and (PREFERS-COLOR-SCHEME:dark)": {false, true},
		"not all and (prefers-color-scheme: dark)": {true, false}, "not (orientation: landscape)": {false, true},
		"(100px < width <= 12.5em)": {true, false}, "(height >= calc(2 * 100px))": {false, true},
		"(200px = width)": {true, false}, "(max-aspect-ratio: 1/2)": {false, true}, "(resolution: 96dpi)": {true, true},
		"(prefers-reduced-motion)": {}, "(prefers-contrast: no-preference)": {true, true},
		"((width > 150px) and (color)) or (hover)": {true, false}, "(unknown) or (width)": {true, true},
		"not (unknown)": {}, "(width) and (height) or (color)": {}, "screen and (width) or (height)": {},
	} {
		query = html.EscapeString(query)
		for _, sheet := range []string{`<style>@media ` + query + `{rect{fill:lime}}`, `<style media="` + query + `">rect{fill:lime}`} {
			doc := parse(t, wrapInRoot(sheet+`</style><rect width="1" height="1"/>`))
			for i, o := range []svg.Options{{Size: geom.Pt(200, 100)}, {Size: geom.Pt(100, 200), ColorScheme: svg.Dark}} {
				if d, err := doc.Draw(o); err != nil || (firstColor(d) == lime) != expected[i] {
					t.Errorf("%s with %+v: expected %v; error %v", sheet, o, expected[i], err)
				}
			}
		}
	}
}

func TestPathDataFollowsEachDrawingsMedia(t *testing.T) {
	doc := parse(t, wrapInRoot(`<style>@media (prefers-color-scheme:dark){path{d:path("M0 0H2V2z")}}</style><path d="M0 0H1V1z"/>`))
	for _, scheme := range []svg.ColorScheme{svg.Light, svg.Dark, svg.Light} {
		if d, err := doc.Draw(svg.Options{ColorScheme: scheme}); err != nil || d.Picture.Bounds().Dx() != float64(1+scheme) {
			t.Errorf("scheme %d: bounds %v, error %v", scheme, d.Picture.Bounds(), err)
		}
	}
	if _, err := doc.Draw(svg.Options{ColorScheme: 2}); err == nil {
		t.Error("ColorScheme 2 was accepted")
	}
}

func TestSelectors(t *testing.T) {
	for selector, expected := range map[string]bool{
		":nth-child(3)": true, ":nth-child(even)": false, ":nth-child( -n + 3 )": true, ":nth-child(3n-1)": false,
		":nth-last-child(2n)": true, ":nth-child(1 of .a)": true, ":nth-of-type(2)": false, ":only-of-type": true,
		":is(.x, g > .a)": true, ":where(.x)": false, ":not(.x, .y)": true, ":not(.x, g .a)": false,
		"g:has(> title) > *": true, ":has(+ desc)": true, ":has(~ title)": false, "title:not(:empty) + :empty": true,
		`[k="ab" i]`: true, `[k="ab"]`: false, `.\31 b`: true, ".a/**/#r": true, "::before": false, ":focus-visible": false,
	} {
		d := drawStyled(t, selector+"{fill:lime}", svg.Options{})
		if (firstColor(d) == lime) != expected || d.Skipped != nil {
			t.Errorf("%s: expected %v; skipped %q", selector, expected, d.Skipped)
		}
	}
}

func TestCascade(t *testing.T) {
	for _, sheet := range []string{
		`:where(#r){fill:red} *{fill:lime}`, `:is(#x, rect){fill:lime} .a.a{fill:red}`,
		`@layer a,b; @layer b{rect{fill:lime}} @layer a{#r{fill:red}}`, `rect{fill:lime} @layer{#r{fill:red}}`,
		`@layer a{rect{fill:lime!important}} #r{fill:red!important}`, `@layer a{rect{fill:lime}} @layer a.b{#r{fill:red}}`,
		`@supports (fill:light-dark(red,red)) and (not (fill:x)){rect{fill:lime}} @supports (-moz-a:b){rect{fill:red}}`,
		`g{#r{fill:lime}}`, `svg{> g rect{fill:lime} > rect{fill:red}}`, `rect{g &.a{fill:lime} fill:red}`,
		`rect{fill:red;@media screen{fill:lime} @media print{fill:red}}`, `rect{fill:x;fill:/**/lime ! important}`,
		`rect{--a:var(--none);fill:var(--a,lime)}`, `rect{--a:var(--a,red);fill:var(--a,lime)}`,
		`g{--a:red} rect{--a:initial;fill:var(--a,lime)}`, `g{--a:lime} rect{--a:inherit;fill:var(--a)}`,
		`g{fill:lime} rect{fill:revert}`,
	} {
		if d := drawStyled(t, sheet, svg.Options{}); firstColor(d) != lime || d.Skipped != nil {
			t.Errorf("%s: got %v and skipped %q", sheet, firstColor(d), d.Skipped)
		}
	}
}

func TestWhatIsNotUnderstoodIsReported(t *testing.T) {
	nest := func(format, center string) string {
		before, after, _ := strings.Cut(format, "X")
		return strings.Repeat(before, 10000) + center + strings.Repeat(after, 10000)
	}
	for _, c := range [][2]string{
		{"rect{fill:device-cmyk(0 0 0 1)}", "value of fill"},
		{"rect{--n:3;height:var(--n)px;height:9px;opacity:var(--n)px}", "value of opacity"},
		{"rect{fill:var(--none)}", "variable"},
		{"rect{transform:perspective(9px)}", "value of transform"},
		{"rect{clip-path:xywh(0 0 1px 1px)}", "value of clip-path"},
		{"rect{mask-image:linear-gradient(red,blue)}", "value of mask"},
		{"rect{offset-path:ray(0deg)}", "value of offset-path"},
		{"svg{background:linear-gradient(red,blue)}", "value of background"},
		{"rect:is(:lang(en)){fill:blue}", "selector"},
		{"@media (unknown){rect{fill:blue}}", "@media"},
		{"@supports (unknown:1){rect{fill:blue}}", "@supports"},
		{"@scope (g){rect{fill:blue}}", "@scope"},
		{"rect{width:" + nest("calc(X)", "1px") + "}", "value of width"},
		{"rect{width:calc(" + nest("1px + X", "1px") + ")}", "value of width"},
		{"rect{fill:" + nest("rgb(from X r g b)", "blue") + "}", "value of fill"},
		{nest(":not(X)", "g") + "{fill:blue}", "selector"},
		{"@media " + nest("(X)", "width") + "{rect{fill:blue}}", "@media"},
		{nest("g{X}", "fill:blue"), "nested rule"},
	} {
		if skipped := drawStyled(t, c[0], svg.Options{}).Skipped; !slices.Equal(skipped, c[1:]) {
			t.Errorf("%.60s: skipped %q, expected %q", c[0], skipped, c[1])
		}
	}
}

func TestNestedRulesHaveALimit(t *testing.T) {
	sheet := fmt.Sprintf("%sg{%s}", repeat(1100, "#aTHIS,"), strings.Repeat("x:1;a{}", 1100))
	if _, err := svg.Parse(strings.NewReader(wrapInRoot("<style>" + sheet + "</style>"))); !errors.Is(err, svg.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestDamagedCSSDoesNotPanic(t *testing.T) {
	const sheet = `@layer a,b.c;@supports selector(a) or (not (fill:x)){@media not print and (1px<width<=9em),(aspect-ratio:1/2){
g{&:has(>rect~*,+a) :is([k="a" i]):nth-child(2n+1 of .a){rotate:x 1deg;--v:1px;font:bold 1em/2 a}}}}
rect{width:clamp(none,round(up,50%,var(--v,2px))*sin(1),9em);color:light-dark(hsl(1turn,5%,9%),Canvas);
fill:color-mix(in lch longer hue,oklch(from currentColor calc(l/2) none h/alpha) 9%,color(xyz 1 1 0));
transform:rotate3d(1,2,3,4deg) translate(calc(1px + 1%));clip-path:ellipse(min(1px,2%) 2px at 3px 4px)}`
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		damaged := sheet
		for range 1 + random.IntN(3) {
			at, from := random.IntN(len(damaged)), random.IntN(len(sheet)-8)
			damaged = damaged[:at] + sheet[from:from+random.IntN(8)] + damaged[min(at+random.IntN(8), len(damaged)):]
		}
		if bounds := drawStyled(t, damaged, svg.Options{}).Picture.Bounds(); !bounds.Finite() {
			t.Fatalf("bounds %v under %s", bounds, damaged)
		}
	}
}
