package ui

import (
	"fmt"
	"math"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/svg"
)

const iconSize = 16

// icons holds SVG paths to be stroked, by the name of a page or a control.
var icons = map[string]string{
	"shapes":    "M6 6h8.5v8.5H6zM6 10.5A4.5 4.5 0 1 1 10.5 6",
	"vectors":   "M1.5 11.5h3v3h-3zM11.5 1.5h3v3h-3zM4.5 13C11 13 5 3 11.5 3",
	"effects":   "M7 2.5Q7.5 8.5 13 9Q7.5 9.5 7 15Q6.5 9.5 1 9Q6.5 8.5 7 2.5zM13 1v4M11 3h4",
	"images":    "M1.5 2.5h13v11h-13zM1.5 11l4-4 4 4 2-2 3 3M11 5.5h.1",
	"emoji":     "M1.5 8a6.5 6.5 0 0 0 13 0a6.5 6.5 0 0 0-13 0M5.2 9.7q2.8 3 5.6 0M6 6v.5M10 6v.5",
	"glyphs":    "M2.5 14L8 2l5.5 12M4.5 10h7",
	"documents": "M3 1.5h6.5L13 5v9.5H3zM5.5 8h5M5.5 11h5",
	"markdown":  "M6.5 2l-2 12M11.5 2l-2 12M2.5 5.5h12M1.5 10.5h12",
	"inter":     "M1.5 4.5h7M1.5 11.5H3M13 4.5h1.5M7.5 11.5h7M9 4.5a2 2 0 0 0 4 0a2 2 0 0 0-4 0M3 11.5a2 2 0 0 0 4 0a2 2 0 0 0-4 0",
	"chart":     "M1.5 1.5v13h13M4.5 10.5l3-5 2.5 3 4-5.5",
	"map":       "M1.5 4L6 2l4 2 4.5-2v10L10 14l-4-2-4.5 2zM6 2v10M10 4v10",
	"grid":      "M1.5 2.5h13v11h-13zM1.5 6h13M1.5 9.75h13M6 6v7.5",
	"search":    "M2 7a5 5 0 0 0 10 0A5 5 0 0 0 2 7M10.7 10.7L14 14",
	"menu":      "M1 3h14M1 8h14M1 13h14",
}

// icon records an icon that starts at x and has its middle at y.
func (a *App) icon(name string, x, y float64, c paint.Color) {
	doc, err := svg.Parse(strings.NewReader(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">`+
		`<path d="%s" fill="none" stroke="rgb(%d,%d,%d)" stroke-width="1.4" stroke-linecap="round" stroke-linejoin="round"/></svg>`,
		icons[name], c.R, c.G, c.B)))
	if a.check(err); err != nil {
		return
	}
	drawing, err := doc.Draw(svg.Options{Size: geom.Pt(iconSize, iconSize)})
	a.check(err)
	a.rec.PushTransform(geom.Translate(x, y-iconSize/2))
	a.rec.Picture(drawing.Picture)
	a.rec.Pop()
}

// logo records three sheets, one above another, about a point.
func (a *App) logo(x, y float64) {
	for i, c := range []paint.Color{teal, rose, indigo} {
		sheet := geom.Rotate(math.Pi / 4).Then(geom.Scale(1, 0.58))
		a.rec.PushTransform(sheet.WithOffset(geom.Pt(x, y+6-6*float64(i))))
		a.rec.FillRoundRect(geom.XYWH(-12, -12, 24, 24), 5, solid(c).Fade(0.92))
		a.rec.Pop()
	}
}
