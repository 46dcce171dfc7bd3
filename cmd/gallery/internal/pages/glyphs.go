package pages

import (
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var glyphsPage = Page{
	Name: "glyphs", Title: "Glyphs",
	Summary: "Every glyph of a font, drawn by its index, with the outlines and metrics behind them.",
	build: func(v *View) {
		face := v.assets.fonts.Face(textlayout.Style{Font: v.assets.specimen()})
		anatomy(v, face)
		v.section(fmt.Sprintf("%s, %d glyphs", face.Font().Family(), face.Font().NumGlyphs()))
		glyphTable(v, face)
	},
}

// anatomy shows some large outlines with their points, between the font's lines.
func anatomy(v *View, face *textlayout.Face) {
	const names = 84 // room for the names of the lines
	em, m, r := min(v.width/2.4, 200), face.Metrics(), &v.rec
	baseline := math.Round(24 + m.Ascent*em)
	height := math.Round(baseline + m.Descent*em + 24)
	v.panel(v.width, height)
	for _, line := range []struct {
		name string
		y    float64
	}{{"ascent", -m.Ascent}, {"baseline", 0}, {"descent", m.Descent}} {
		y := math.Round(baseline + line.y*em)
		r.FillRect(geom.XYWH(names, y, v.width-names-gap, 1), solid(v.Line))
		centered(r, v.label(line.name, codeStyle), geom.Pt(names/2+2, y), v.Muted)
	}

	x := float64(names + 8)
	for _, char := range "Rag&ß§8@QyØfæ?¶" {
		id, ok := face.Font().Glyph(char)
		if !ok {
			continue
		}
		outline := face.Outline(id).Transform(geom.Scale(em, em).WithOffset(geom.Pt(x, baseline)))
		if x += face.Advance(id)*em + 4; x > v.width-gap {
			break
		}
		r.FillPath(outline, geom.NonZero, solid(faded(indigo, 0.14)))
		r.StrokePath(outline, paint.Stroke{Width: 1.25, Join: paint.RoundJoin}, solid(v.Accent))
		points := outline.Points()
		for _, verb := range outline.Verbs() {
			for i, p := range points[:verb.Points()] {
				if onCurve := i == verb.Points()-1; onCurve {
					r.FillRect(around(p, 2), solid(v.Accent))
				} else {
					r.FillEllipse(around(p, 1.5), solid(rose))
				}
			}
			points = points[verb.Points():]
		}
	}
	v.stack(height)
}

// glyphTable shows the glyphs that have characters, in their order, then the rest.
func glyphTable(v *View, face *textlayout.Face) {
	const em, height, spacing = 34, 84, 6
	type entry struct {
		id   textlayout.GlyphID
		char rune // or -1
	}
	var entries []entry
	listed := make([]bool, face.Font().NumGlyphs())
	for char, id := range face.Font().Runes() {
		if char > ' ' && id != 0 && int(id) < len(listed) && !listed[id] {
			entries, listed[id] = append(entries, entry{id, char}), true
		}
	}
	for id, done := range listed {
		if !done {
			entries = append(entries, entry{textlayout.GlyphID(id), -1})
		}
	}

	n, width := v.columns(66, spacing)
	v.list((len(entries)+n-1)/n, height+spacing, func(r *picture.Recorder, row int) {
		for i, e := range entries[row*n : min((row+1)*n, len(entries))] {
			x, w := v.column(i, width, spacing)
			r.FillRoundRect(geom.XYWH(x, 0, w, height), 8, solid(v.Surface))
			// A glyph too wide for its cell is drawn smaller.
			ink := face.Bounds(e.id)
			size := min(em, math.Floor((w-8)/ink.Dx()))
			r.Glyphs(textlayout.GlyphRun{Face: face, Size: size, Origin: geom.Pt(x+w/2-ink.Center().X*size, 46), Glyphs: []textlayout.Glyph{{ID: e.id}}}, solid(v.Ink))
			name := fmt.Sprintf("U+%04X", e.char)
			if e.char < 0 {
				name = fmt.Sprintf("#%d", e.id)
			}
			v.note(r, name, x+w/2, height-14)
		}
	})
}
