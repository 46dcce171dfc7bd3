package colrlayers_test

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/geom"
	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// exercise draws the subject of a font, small and large. It must give a picture
// that can be drawn, or an error that our own checks raised.
func exercise(t *testing.T, tables map[string][]byte, variations ...textlayout.Variation) {
	fuzztest.Frugal(t)
	font := painted(ct.Glyph{})
	font.Tables = tables
	parsed, err := textlayout.Parse("fuzzed", font.Bytes())
	if err != nil {
		return
	}
	_, err = colrlayers.Palettes(parsed[0])
	face := styled(textlayout.Style{Font: parsed[0], Variations: variations})
	g, glyphErr := colrlayers.New(0).Glyph(face, subject, black)
	if err = errors.Join(err, glyphErr); err != nil && strings.Contains(err.Error(), "runtime error") {
		t.Fatal(err)
	}
	if g.Picture == nil {
		return
	}
	var r picture.Recorder
	for _, size := range []float64{16, 200} {
		r.Glyphs(textlayout.GlyphRun{Face: face, Size: size, Origin: geom.Pt(2, 20), Glyphs: []textlayout.Glyph{{ID: subject}}}, paint.Solid(red))
	}
	if err := fuzztest.Draw(t, r.Finish(), geom.Identity()); err != nil {
		t.Error(err)
	}
}

// everyPaint returns a paint of each format, fixed or variable.
func everyPaint(variable byte) (paints []ct.Paint) {
	index := u32(0)[:4*variable]
	stops := join([]byte{2}, u16(2, 0, 0, 1<<14), index, u16(1<<14, 1, 1<<13), index)
	node := func(format byte, fields, child []byte) ct.Paint {
		return join([]byte{format + variable, 0, 0, byte(4 + len(fields) + len(index))}, fields, index, child)
	}
	paints = append(paints,
		ct.Fill(left, join([]byte{2 + variable}, u16(1, 1<<13), index)),
		ct.Fill(left, node(4, u16(0, 0, 500, 0, 0, 500), stops)),
		ct.Fill(left, node(6, u16(100, 100, 10, 300, 300, 400), stops)),
		ct.Fill(left, node(8, u16(300, 300, -1<<14, 1<<13), stops)),
		join([]byte{12 + variable, 0, 0, byte(31 + len(index)), 0, 0, 7}, u32(1<<16, 99, 99, 1<<16, 0, 0), index, redLeft))
	for i, fields := range []int{2, 2, 4, 1, 3, 1, 3, 2, 4} {
		paints = append(paints, node(byte(14+2*i), u16(1<<13, 1<<12, 100, 100)[:2*fields], both))
	}
	return paints
}

func FuzzCOLR(f *testing.F) {
	glyphs := []ct.Glyph{
		{Layers: []ct.Layer{{Glyph: left}, {Glyph: right, Color: ct.Foreground}}},
		{Paint: ct.Composite(ct.Solid(1, 1), ct.Multiply, ct.Fill(left, blueRight))},
		{Paint: ct.Composite(both, ct.SrcIn, ct.Solid(0, 0.5)), Clip: image.Rect(0, 0, 700, 600)},
		{Paint: ct.Composite(ct.Include(subject), ct.DstOut, redLeft)},
	}
	for _, p := range everyPaint(0) {
		glyphs = append(glyphs, ct.Glyph{Paint: p})
	}
	cpal := painted().Parse(f).Table("CPAL")
	for _, g := range glyphs {
		f.Add(painted(g).Parse(f).Table("COLR"), cpal)
	}
	layered := slices.Clone(painted(ct.Glyph{Paint: ct.Paint{1, 2, 0, 0, 0, 0}}).Parse(f).Table("COLR"))
	copy(layered[18:], u32(len(layered)))
	f.Add(join(layered, u32(2, 12, 12+len(redLeft)), redLeft, blueRight), cpal)
	f.Fuzz(func(t *testing.T, colr, cpal []byte) { exercise(t, map[string][]byte{"COLR": colr, "CPAL": cpal}) })
}

// FuzzVariations keeps the graph sound, and varies the index map, the store of
// deltas, the mapping of axes and the place in the design space.
func FuzzVariations(f *testing.F) {
	var graphs [][]byte
	for _, p := range everyPaint(1) {
		graphs = append(graphs, painted(ct.Glyph{Paint: p}).Parse(f).Table("COLR"))
	}
	axis := func(tag string) []byte { return join([]byte(tag), u32(-100<<16, 0, 100<<16), u16(0, 256)) }
	fvar := join(u16(1, 0, 16, 2, 2, 20, 0, 12), axis("AAAA"), axis("BBBB"))
	segments := u16(4, -1<<14, -1<<14, 0, 0, 1<<13, 1<<12, 1<<14, 1<<14)
	avar := join(u16(1, 0, 0, 2), segments, segments)
	regions := u16(2, 2, 0, 1<<14, 1<<14, 0, 0, 0, 0, 1<<12, 1<<14, -1<<14, -1<<14, 0)
	store := func(wide int, row []byte) []byte {
		return join(u16(1), u32(12), u16(1), u32(12+len(regions)), regions, u16(6, wide, 2, 0, 1), slices.Repeat(row, 6))
	}
	for i := range graphs {
		f.Add(byte(i), []byte{0, 0x13, 0, 2, 0, 1, 0, 5}, store(1, []byte{1, 44, 9}), avar, 50.0, -20.0)
		f.Add(byte(i), []byte{1, 0x07, 0, 0, 0, 1, 3}[:i%2*7], store(0x8001, join(u32(700), u16(-9))), []byte{}, 100.0, -100.0)
	}
	f.Fuzz(func(t *testing.T, graph byte, indexMap, store, avar []byte, a, b float64) {
		sound := graphs[int(graph)%len(graphs)]
		colr := join(sound, indexMap, store)
		copy(colr[26:], u32(len(sound)*min(len(indexMap), 1), len(sound)+len(indexMap)))
		exercise(t, map[string][]byte{"COLR": colr, "fvar": fvar, "avar": avar},
			textlayout.Variation{Tag: "AAAA", Value: a}, textlayout.Variation{Tag: "BBBB", Value: b})
	})
}

func FuzzBitmapTables(f *testing.F) {
	f.Add(sbixFont(sbixStrike(100, sbixPNG(f, 0, 0, 2, red), sbixRecord(0, 0, "flip", u16(1)), sbixRecord(0, 0, "dupe", u16(2)))).Tables["sbix"], []byte{}, []byte{})
	for index := 1; index <= 5; index++ {
		for _, s := range []strike{{100, index, 17, cbdtPNG(f, smallMetrics(2, 0, 2), 2, red)}, {9, index, 1, join(smallMetrics(1, 0, 1), u32(-1))}} {
			tables := cbdtFont(s).Tables
			f.Add([]byte{}, tables["CBLC"], tables["CBDT"])
		}
	}
	f.Fuzz(func(t *testing.T, sbix, cblc, cbdt []byte) {
		if len(sbix) == 0 {
			sbix = nil
		}
		exercise(t, map[string][]byte{"sbix": sbix, "CBLC": cblc, "CBDT": cbdt})
	})
}

// FuzzSVGTable reads a table as it is, and as a document made large enough to be indexed.
func FuzzSVGTable(f *testing.F) {
	const doc = `<svg fill="red"><defs><path id='a' d="M0 0h500v-500z"/></defs><g id="glyph3"><use href="#a"/></g></svg>`
	f.Add(svgFont(2, []byte(doc)).Tables["SVG "], false)
	f.Add(svgFont(2, zipped(f, []byte(doc))).Tables["SVG "], false)
	f.Add([]byte(doc), true)
	padding := []byte(strings.Repeat(" ", 32<<10))
	f.Fuzz(func(t *testing.T, table []byte, indexed bool) {
		if indexed {
			table = svgFont(2, join(table, padding)).Tables["SVG "]
		}
		exercise(t, map[string][]byte{"SVG ": table})
	})
}
