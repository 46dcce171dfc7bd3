package textlayout_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
	"github.com/lamina-gfx/lamina/textlayout"
)

// repack returns an uncompressed font file as a collection of two, and as WOFF.
func repack(t testing.TB, uncompressed []byte) (collection, woff []byte) {
	be := binary.BigEndian
	count := int(be.Uint16(uncompressed[4:]))
	collection = slices.Concat([]byte("ttcf"), ct.U32(1<<16, 2, 20, 20), uncompressed)
	woff = slices.Concat([]byte("wOFF"), uncompressed[:4], ct.U32(0, count<<16), make([]byte, 28))
	var tables []byte
	for i := range count {
		record := uncompressed[12+16*i:]
		offset, length := be.Uint32(record[8:]), be.Uint32(record[12:])
		be.PutUint32(collection[20+12+16*i+8:], offset+20)
		var packed bytes.Buffer
		w, table := zlib.NewWriter(&packed), uncompressed[offset:][:length]
		if _, err := w.Write(table); errors.Join(err, w.Close()) != nil {
			t.Fatal(err)
		}
		if packed.Len() < len(table) {
			table = packed.Bytes()
		}
		woff = slices.Concat(woff, record[:4], ct.U32(44+20*count+len(tables), len(table), int(length), 0))
		tables = append(tables, table...)
	}
	return collection, append(woff, tables...)
}

func FuzzFontFile(f *testing.F) {
	uncompressed := ct.Font{Palettes: ct.Palettes, Glyphs: []ct.Glyph{
		{Rune: 'A', Outline: ct.Rect(0, 0, 500, 500)}, {Rune: 'B', Layers: []ct.Layer{{Glyph: 1}}},
	}}.Bytes()
	collection, woff := repack(f, uncompressed)
	for _, seed := range [][]byte{uncompressed, collection, woff} {
		if _, err := textlayout.Parse("seed", seed); err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	f.Add(append([]byte{0, 0, 1, 0}, uncompressed...))
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Frugal(t)
		parsed, err := textlayout.Parse("fuzzed", data)
		if err != nil && !errors.Is(err, textlayout.ErrFont) {
			t.Error(err)
		}
		for _, font := range parsed {
			font.Table("CPAL")
			for range font.Runes() {
				break
			}
			l := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true}).Layout("AB\u0301", textlayout.Style{Font: font, Weight: 700})
			if !l.Ink().Finite() || !l.Size().Finite() {
				t.Errorf("the ink is %v and the size %v", l.Ink(), l.Size())
			}
		}
	})
}

func FuzzText(f *testing.F) {
	f.Add("\ufeffoffice e\u0301\tso\u00adft\r\n\u2028x", 40.0, 0.0, byte(0), byte(3))
	f.Add("a (אב 12) \u2067b\u2069 سلام 👩\u200d🔬🇩🇪 \xff", 60.0, 1.0, byte(77), byte(9))
	fonts := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	f.Fuzz(func(t *testing.T, text string, width, spacing float64, options, cut byte) {
		fuzztest.Frugal(t)
		text = text[:min(len(text), 200)]
		at := min(int(cut), len(text))
		l := fonts.LayoutSpans(
			[]textlayout.Span{{Text: text[:at]}, {Text: text[at:], Style: textlayout.Style{LetterSpacing: spacing, Underline: true}}},
			textlayout.Paragraph{Width: width, Align: textlayout.Align(options % 6), Direction: textlayout.Direction(options / 6 % 3), MaxLines: int(options / 64)})
		end := 0
		for i := range l.NumLines() {
			line := l.Line(i)
			if line.Start != end || !line.Rect.Finite() {
				t.Fatalf("line %d is %+v, after %d", i, line, end)
			}
			end = line.End
		}
		if end != len(text) && !l.Truncated() {
			t.Errorf("the lines end at %d of %d", end, len(text))
		}
		for _, p := range []textlayout.Position{{Offset: at}, {Offset: at, Upstream: true}, l.PositionAt(geom.Pt(spacing, width))} {
			l.Caret(l.Left(p))
			l.Caret(l.Right(p))
			l.Word(p.Offset)
			l.Selection(l.Prev(p.Offset), l.Next(p.Offset))
		}
	})
}
