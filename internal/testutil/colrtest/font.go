// Package colrtest builds small colour fonts for tests.
package colrtest

import (
	"encoding/binary"
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	ot "github.com/go-text/typesetting/font/opentype"

	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The measures of every font, in font units.
const (
	Em      = 1000 // also the advance of every glyph
	Ascent  = 800
	Descent = 200
)

// Foreground is the palette entry that stands for the text's colour.
const Foreground = 0xFFFF

// A Font describes a TrueType font. Its glyph 0 is empty, and Glyphs follow.
type Font struct {
	Glyphs   []Glyph
	Palettes [][]paint.Color // all of one length
	// Tables are added to those that are built, or replace them.
	Tables map[string][]byte
}

// A Glyph describes a glyph. Every field is optional.
type Glyph struct {
	Rune    rune
	Outline []image.Point // one polygon, with y upwards
	Layers  []Layer       // COLRv0
	Paint   Paint         // COLRv1
	Clip    image.Rectangle
}

// A Layer is the outline of a glyph in an entry of the palette.
type Layer struct{ Glyph, Color int }

// The characters of [Sample].
const (
	// TwoLayers is a disc of radius 0.45 em in colour 0 under one of 0.25 em in
	// colour 1. Each has 128 points. Their centre is 0.5 em right of the pen and
	// 0.3 em above it.
	TwoLayers = 'A'
	// Tinted is TwoLayers with the small disc in the foreground colour.
	Tinted = 'B'
	// Plain is the large disc, and no colour glyph.
	Plain = 'C'
)

// Palettes are those of [Sample].
var Palettes = [][]paint.Color{
	{paint.RGB(0xff0000), paint.RGB(0x0000ff)},
	{paint.RGB(0x00ff00), paint.RGB(0xffff00)},
}

// Sample returns a COLRv0 font. The outline of each colour glyph is the small disc.
func Sample() Font {
	large, small := Disc(500, 300, 450, 128), Disc(500, 300, 250, 128)
	return Font{Palettes: Palettes, Glyphs: []Glyph{
		{Rune: TwoLayers, Outline: small, Layers: []Layer{{3, 0}, {4, 1}}},
		{Rune: Tinted, Outline: small, Layers: []Layer{{3, 0}, {4, Foreground}}},
		{Rune: Plain, Outline: large},
		{Outline: small},
	}}
}

// Disc returns a regular polygon.
func Disc(x, y, radius, points int) []image.Point {
	polygon := make([]image.Point, points)
	for i := range polygon {
		sin, cos := math.Sincos(-2 * math.Pi * float64(i) / float64(points))
		polygon[i] = image.Pt(x+int(math.Round(float64(radius)*cos)), y+int(math.Round(float64(radius)*sin)))
	}
	return polygon
}

// Rect returns the corners of a rectangle.
func Rect(x0, y0, x1, y1 int) []image.Point {
	return []image.Point{{x0, y0}, {x0, y1}, {x1, y1}, {x1, y0}}
}

// Parse returns f as a font to lay text out with.
func (f Font) Parse(t testing.TB) *textlayout.Font {
	t.Helper()
	fonts, err := textlayout.Parse("colrtest", f.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return fonts[0]
}

// Bytes returns f as a file.
func (f Font) Bytes() []byte {
	n := len(f.Glyphs) + 1
	glyf, loca, hmtx := []byte{}, U32(0, 0), U16(Em, 0)
	all, runes := image.Rect(0, -Descent, Em, Ascent), map[rune]int{}
	for i, g := range f.Glyphs {
		data, box := outline(g.Outline)
		glyf, all = append(glyf, data...), all.Union(box)
		loca, hmtx = append(loca, U32(len(glyf))...), append(hmtx, U16(Em, box.Min.X)...)
		if g.Rune != 0 {
			runes[g.Rune] = i + 1
		}
	}
	cmap := slices.Concat(U16(0, 1, 3, 10), U32(12), U16(12, 0), U32(16+12*len(runes), 0, len(runes)))
	for _, r := range slices.Sorted(maps.Keys(runes)) {
		cmap = append(cmap, U32(int(r), int(r), runes[r])...)
	}
	tables := map[string][]byte{
		"head": slices.Concat(U16(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, Em), make([]byte, 16), corners(all), U16(0, 8, 2, 1, 0)),
		"hhea": slices.Concat(U16(1, 0, Ascent, -Descent, 0, Em), make([]byte, 22), U16(n)),
		"maxp": slices.Concat(U16(1, 0, n), make([]byte, 26)),
		"cmap": cmap, "glyf": glyf, "loca": loca, "hmtx": hmtx,
		"COLR": f.colr(), "CPAL": f.cpal(),
	}
	maps.Copy(tables, f.Tables)
	var sorted []ot.Table
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		if tables[tag] != nil {
			sorted = append(sorted, ot.Table{Tag: ot.MustNewTag(tag), Content: slices.Clip(tables[tag])})
		}
	}
	return ot.WriteTTF(sorted)
}

// outline returns a polygon as an entry of the glyf table, and its bounds.
func outline(polygon []image.Point) ([]byte, image.Rectangle) {
	if len(polygon) == 0 {
		return nil, image.Rectangle{}
	}
	var xs, ys []byte
	var last image.Point
	box := image.Rectangle{polygon[0], polygon[0]}
	for _, p := range polygon {
		xs, ys, last = append(xs, U16(p.X-last.X)...), append(ys, U16(p.Y-last.Y)...), p
		box = image.Rect(min(box.Min.X, p.X), min(box.Min.Y, p.Y), max(box.Max.X, p.X), max(box.Max.Y, p.Y))
	}
	onCurve := slices.Repeat([]byte{1}, len(polygon))
	return slices.Concat(U16(1), corners(box), U16(len(polygon)-1, 0), onCurve, xs, ys), box
}

func corners(r image.Rectangle) []byte { return U16(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y) }

// U16 returns big-endian 16-bit numbers, which may be negative.
func U16(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, uint16(v))
	}
	return b
}

// U32 returns big-endian 32-bit numbers, which may be negative.
func U32(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint32(b, uint32(v))
	}
	return b
}

func u24(v int) []byte { return U32(v)[1:] }
