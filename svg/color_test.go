package svg_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/svg"
)

func isWithin(a, b paint.Color, tolerance uint8) bool {
	distance := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(distance(a.R, b.R), distance(a.G, b.G), distance(a.B, b.B), distance(a.A, b.A)) <= tolerance
}

// The expected values are the pixels that Chromium 156 draws.
func TestColorFunctions(t *testing.T) {
	for value, expected := range map[string]uint32{
		"lab(54 40 -30)":                                0xb066b6ff,
		"lch(70% 40 200deg)":                            0x26bec3ff,
		"oklab(70% 0.1 0.08)":                           0xe18061ff,
		"oklch(62% 0.13 240)":                           0x248fccff,
		"oklch(.7 .4 150)":                              0x00d600ff,
		"oklch(1 .3 20)":                                0xff91a7ff,
		"lab(50 none 40)":                               0x86762fff,
		"color(srgb .4 .5 30%)":                         0x66804dff,
		"color(srgb-linear .4 .5 30%)":                  0xaabc95ff,
		"color(display-p3 .4 .5 30%)":                   0x5f8046ff,
		"color(display-p3-linear .4 .5 30%)":            0xa5bc91ff,
		"color(a98-rgb .4 .5 30%)":                      0x598048ff,
		"color(prophoto-rgb .4 .5 30%)":                 0x6b9753ff,
		"color(rec2020 .4 .5 30%)":                      0x648e54ff,
		"color(xyz .4 .5 30%)":                          0xa5c686ff,
		"color(xyz-d50 .4 .5 30%)":                      0x94c89dff,
		"rgb(calc(51 * 2) min(20%, 90%) none)":          0x663300ff,
		"hsl(calc(1turn / 3), 100%, 25%)":               0x008000ff,
		"hsl(0 150 30)":                                 0xbf0000ff,
		"color-mix(in srgb, red 20%, blue)":             0x3300ccff,
		"color-mix(red, 25% blue)":                      0xc6496dff,
		"color-mix(in oklch, white, blue)":              0x73a3ffff,
		"color-mix(in hsl longer hue, red, yellow)":     0x0080ffff,
		"color-mix(in lch decreasing hue, teal, gold)":  0x4eba5fff,
		"color-mix(in oklab, lab(none 0 0), red)":       0xca675aff,
		"rgb(from #123456 b g calc(r * 2))":             0x563424ff,
		"oklch(from teal calc(l + .1) c calc(h + 180))": 0xbf757bff,
		"hwb(from orange h 20% b)":                      0xffb733ff,
		"color(from red xyz y x z)":                     0x3cc700ff,
		"contrast-color(navy)":                          0xffffffff,
		"LinkText":                                      0x0000eeff,
		"ButtonShadow":                                  0xefefefff,
	} {
		for _, sheet := range []string{
			"rect{fill:VALUE}", "rect{fill:none;stroke:VALUE}", "g{color:VALUE} rect{fill:currentColor}",
			"svg{--c:VALUE} rect{fill:var(--c)}", "svg{background:VALUE}",
		} {
			sheet = strings.Replace(sheet, "VALUE", value, 1) + " rect{x:9px;y:9px}"
			if actual := firstColor(drawStyled(t, sheet, svg.Options{})); !isWithin(actual, paint.RGBA(expected), 1) {
				t.Errorf("%s: got %v, expected %08x", sheet, actual, expected)
			}
		}
	}
}

func TestColorsInContext(t *testing.T) {
	const blue, red = 0x0000ffff, 0xff0000ff
	// The expected colours for a light and for a dark preference.
	for sheet, expected := range map[string][2]uint32{
		"rect{fill:light-dark(red,blue)}":                                         {red, red},
		"rect{fill:light-dark(red,blue);color-scheme:light dark}":                 {red, blue},
		"g{color-scheme:only dark} rect{fill:light-dark(red,blue)}":               {blue, blue},
		"g{--c:light-dark(red,blue)} rect{color-scheme:dark;fill:var(--c)}":       {blue, blue},
		"svg{color-scheme:light dark} rect{fill:Canvas}":                          {0xffffffff, 0x121212ff},
		"svg{color-scheme:light dark} rect{fill:currentColor}":                    {0x000000ff, 0xffffffff},
		"rect{fill:color-mix(in srgb,blue 20%,transparent)}":                      {0x0000ff33, 0x0000ff33},
		"rect{fill:color-mix(in srgb,blue 10%,blue 10%)}":                         {0x0000ff33, 0x0000ff33},
		"g{fill:rgb(from currentColor b g r)} rect{fill:inherit;color:red}":       {blue, blue},
		"g{color:red} rect{color:rgb(from currentColor b g r);fill:currentColor}": {blue, blue},
	} {
		for scheme, rgba := range expected {
			actual := firstColor(drawStyled(t, sheet, svg.Options{ColorScheme: svg.ColorScheme(scheme)}))
			if actual != paint.RGBA(rgba) {
				t.Errorf("%s in scheme %d: got %v, expected %08x", sheet, scheme, actual, rgba)
			}
		}
	}
	const derived = "g{color:rgb(from currentColor g r b)} rect{fill:currentColor}"
	d := drawStyled(t, derived, svg.Options{CurrentColor: paint.RGBA(red)})
	if firstColor(d) != lime || !d.UsesCurrentColor {
		t.Errorf("got %v, UsesCurrentColor %v", firstColor(d), d.UsesCurrentColor)
	}
}

func TestGradientInterpolationSpace(t *testing.T) {
	c := newCanvas(t, compositor.CPU)
	// The expected colours are halfway from red to lime in sRGB, Oklab and linear sRGB.
	for attributes, expected := range map[string]uint32{
		`color="red"`: 0x808000, `color="color(srgb 1 0 0)"`: 0xd0a800, `color="red" color-interpolation="linearRGB"`: 0xbcbc00,
	} {
		source := wrapInRoot(`<linearGradient id="g" ` + attributes + `><stop stop-color="currentColor"/>` +
			`<stop offset="1" stop-color="lime"/></linearGradient><rect width="100" height="100" fill="url(#g)"/>`)
		if actual := paint.Color(c.render(t, source, image.Pt(9, 9)).RGBAAt(4, 4)); !isWithin(actual, paint.RGB(expected), 2) {
			t.Errorf("%s: got %v, expected %06x", attributes, actual, expected)
		}
	}
}

func TestCrispEdges(t *testing.T) {
	const (
		tiles = `<rect width="33" height="100"/><rect x="33" width="34" height="100"/><path d="M67 0H100V100H67z"/>`
		cover = `<rect width="100" height="100" clip-path="url(#c)"/>`
	)
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := newCanvas(t, backend)
		for content, expectPartial := range map[string]bool{
			`<g shape-rendering="crispEdges">` + tiles + `</g>`:                                    false,
			`<g style="shape-rendering:optimizeSpeed" opacity="1">` + tiles + `</g>`:               false,
			`<clipPath id="c" shape-rendering="crispEdges">` + tiles + `</clipPath>` + cover:       false,
			`<clipPath id="c"><circle r="80" shape-rendering="crispEdges"/></clipPath>` + cover:    false,
			`<path d="M0 0L90 50" stroke="black" stroke-width="20" shape-rendering="crispEdges"/>`: false,
			`<rect width="1" height="1" shape-rendering="crispEdges"/><circle r="80"/>`:            true,
			// A stroke that contains no pixel centre must not vanish.
			`<path d="M0 51H100" stroke="black" stroke-width="2" shape-rendering="crispEdges"/>`: true,
		} {
			img, opaque, partial := c.render(t, wrapInRoot(content), image.Pt(10, 10)), 0, 0
			for i := range 100 {
				if pixel := img.RGBAAt(i%10, i/10); pixel == (color.RGBA{A: 255}) {
					opaque++
				} else if pixel.A > 0 {
					partial++
				}
			}
			if partial > 0 != expectPartial || opaque+partial == 0 || strings.Contains(content, tiles) && opaque != 100 {
				t.Errorf("%s: %d opaque and %d partial pixels", content, opaque, partial)
			}
		}
	})
}
