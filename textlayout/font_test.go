package textlayout

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

var be = binary.BigEndian

// records returns the table records of a font file.
func records(file []byte) [][]byte {
	return slices.Collect(slices.Chunk(file[12:12+16*int(be.Uint16(file[4:]))], 16))
}

func tableOf(file, record []byte) []byte {
	return file[be.Uint32(record[8:]):][:be.Uint32(record[12:])]
}

func collection(files ...[]byte) []byte {
	out := be.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(files)))
	out = append(out, make([]byte, 4*len(files))...)
	for i, file := range files {
		file, base := slices.Clone(file), uint32(len(out))
		be.PutUint32(out[12+4*i:], base)
		for _, r := range records(file) {
			be.PutUint32(r[8:], be.Uint32(r[8:])+base)
		}
		out = append(out, file...)
	}
	return out
}

func woff(file []byte) []byte {
	out := make([]byte, 44+20*len(records(file)))
	copy(out, "wOFF"+string(file[:4]))
	copy(out[12:], file[4:6])
	for i, r := range records(file) {
		table := tableOf(file, r)
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write(table)
		_ = w.Close()
		if packed.Len() < len(table) {
			table = packed.Bytes()
		}
		entry := out[44+20*i:]
		copy(entry, r[:4])
		be.PutUint32(entry[4:], uint32(len(out)))
		be.PutUint32(entry[8:], uint32(len(table)))
		copy(entry[12:16], r[12:])
		out = append(out, table...)
	}
	return out
}

func TestContainers(t *testing.T) {
	fonts := newFonts(t)
	for name, c := range map[string]struct {
		data     []byte
		families []string
	}{
		"woff": {woff(gomono.TTF), []string{"Go Mono"}},
		"ttc":  {collection(gomono.TTF, goregular.TTF), []string{"Go Mono", "Go"}},
	} {
		parsed, err := Parse(name, c.data)
		if err != nil || len(parsed) != len(c.families) {
			t.Fatalf("%s: %d fonts, %v", name, len(parsed), err)
		}
		for i, ft := range parsed {
			got, expected := fonts.Face(Style{Font: ft}), fonts.Face(Style{Family: c.families[i]})
			if ft.Family() != c.families[i] || got.Font() != ft || !got.Outline(40).Equal(expected.Outline(40)) ||
				!bytes.Equal(ft.Table("hmtx"), expected.Font().Table("hmtx")) {
				t.Errorf("%s: font %d differs from its own file", name, i)
			}
		}
	}
}

func TestBrokenFontsAreNamed(t *testing.T) {
	huge := woff(gomono.TTF)
	be.PutUint32(huge[44+12:], math.MaxUint32)
	for cause, data := range map[string][]byte{
		"cut short":      nil,
		"short in table": goregular.TTF[:len(goregular.TTF)/2],
		"not a TrueType": []byte("<!DOCTYPE html><title>Not found</title>"),
		"WOFF2":          []byte("wOF2 and what follows it"),
		"unpacks":        huge,
		"cmap":           bytes.Replace(goregular.TTF, []byte("cmap"), []byte("cmaq"), 1),
		"outlines":       bytes.Replace(goregular.TTF, []byte("loca"), []byte("locb"), 1),
	} {
		if _, err := Parse("my.ttf", data); !errors.Is(err, ErrFont) || !strings.Contains(err.Error(), "my.ttf") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, expected the name and %q", err, cause)
		}
	}
	fonts := newFonts(t)
	if _, err := fonts.AddFile(filepath.Join(t.TempDir(), "gone.ttf")); !errors.Is(err, ErrFont) || !strings.Contains(err.Error(), "gone.ttf") || len(fonts.All()) != 0 {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestDamagedFontsDoNotPanic(t *testing.T) {
	rng, loaded := rand.New(rand.NewPCG(3, 1)), 0
	for _, file := range [][]byte{goregular.TTF, corpus(t, "fonts/"+cantarell), corpus(t, "fonts/"+hebrew), corpus(t, "fonts/"+inter)} {
		for _, r := range records(file) {
			damaged := slices.Clone(file)
			table := tableOf(damaged, r)
			for range 1 + len(table)/2000 {
				table[rng.IntN(len(table))] = byte(rng.Uint32())
			}
			parsed, err := Parse("damaged", damaged)
			if err != nil {
				continue
			}
			loaded++
			l := newFonts(t).Layout("Office AV e\u0301\u0323 שָׁלוֹם", Style{Font: parsed[0], Weight: 700})
			face := l.Runs()[0].Face
			for g := range GlyphID(150) {
				if b := face.Outline(g).Bounds(); !b.Empty() && !b.In(face.Bounds(g)) || !l.Ink().Finite() {
					t.Fatalf("damaged %s: glyph %d passes its bounds", r[:4], g)
				}
			}
			if !face.Outline(math.MaxUint16).Empty() {
				t.Error("a glyph that does not exist has an outline")
			}
		}
	}
	if loaded < 20 {
		t.Errorf("only %d damaged fonts loaded", loaded)
	}
}

func TestEveryCorpusFontHasInk(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "fonts"), "*", "*.?tf"))
	for _, path := range paths {
		parsed, err := ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		face, inked := newFonts(t).Face(Style{Font: parsed[0]}), 0
		for g := range GlyphID(min(parsed[0].NumGlyphs(), 60)) {
			if !face.Bounds(g).Empty() {
				inked++
			}
		}
		if inked < 5 {
			t.Errorf("%s: %d glyphs have ink", path, inked)
		}
	}
}

func TestOutlinesAndExtentsAreThoseOfTheWholeFont(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "fonts"), "*", "*.?tf"))
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "cff2") }) // go-text cuts these short
	strippedCount := 0
	for _, path := range paths {
		parsed, err := ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		whole, err := font.ParseTTF(bytes.NewReader(parsed[0].File().Data))
		if err != nil {
			t.Fatal(err)
		}
		face := newFace(parsed[0], nil, false, false, nil)
		for g := range font.GID(parsed[0].NumGlyphs()) {
			got, _ := parsed[0].source.Outline(nil, face.shape.Data, uint16(g))
			expected, _ := whole.GlyphDataOutline(g)
			if !slices.Equal(withoutLonePoints(got), withoutLonePoints(expected.Segments)) {
				t.Fatalf("%s, glyph %d:\ngot  %v\nexpected %v", path, g, got, expected.Segments)
			}
			if parsed[0].source.HasCFF() {
				continue
			}
			ours := parsed[0].source.BitmapExtents(face.shape.Data, uint16(g))
			if theirs, _ := whole.GlyphExtents(g); ours != theirs {
				t.Fatalf("%s, glyph %d: the shaper sees %v, expected %v", path, g, ours, theirs)
			}
			if left, _ := face.shape.Data.GlyphDataOutline(g); len(left.Segments) < len(got) {
				strippedCount++
			}
		}
	}
	if strippedCount < 10_000 {
		t.Errorf("only %d glyphs were left for later", strippedCount)
	}
}

// go-text measures the glyphs of any instance but the default by their points.
func TestAFontWhoseOutlinesDoNotVaryKeepsItsExtents(t *testing.T) {
	file := slices.Clone(corpus(t, "fonts/"+inter))
	for _, r := range records(file) {
		if string(r[:4]) == "gvar" {
			copy(r, "gvaR")
		}
	}
	ft, fonts := parseOne(t, file), newFonts(t)
	whole, err := font.ParseTTF(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	face := fonts.Face(Style{Font: ft, Weight: 520})
	if whole.SetCoords(face.Coords()); len(face.Coords()) == 0 {
		t.Fatal("it is the default instance")
	}
	for g := range font.GID(ft.NumGlyphs()) {
		got, _ := face.shape.Data.GlyphExtents(g)
		if expected, _ := whole.GlyphExtents(g); got != expected {
			t.Fatalf("glyph %d: the shaper sees %v, expected %v", g, got, expected)
		}
	}
}

func withoutLonePoints(segments []font.Segment) (kept []font.Segment) {
	for _, s := range segments {
		if n := len(kept); n > 0 && kept[n-1].Op == ot.SegmentOpMoveTo && s.Op == ot.SegmentOpLineTo && s.Args == kept[n-1].Args {
			kept = kept[:n-1]
		} else {
			kept = append(kept, s)
		}
	}
	return kept
}

func TestGlyphNamesAreLeftOutButNotTheUnderline(t *testing.T) {
	whole, err := font.ParseTTF(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := Parse("Go", goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	ours := parsed[0].shape.Face(nil).Data
	if whole.GlyphName(40) == "" || ours.GlyphName(40) != "" || parsed[0].Table("post")[1] != 2 {
		t.Errorf("glyph 40 is %q in the file and %q here", whole.GlyphName(40), ours.GlyphName(40))
	}
	if got, expected := ours.LineMetric(font.UnderlinePosition), whole.LineMetric(font.UnderlinePosition); got != expected || expected == 0 {
		t.Errorf("the underline is at %v, expected %v", got, expected)
	}
}

func TestBrowsing(t *testing.T) {
	ft := newFonts(t, inter).All()[0]
	count, last := 0, rune(-1)
	for r, g := range ft.Runes() {
		if expected, _ := ft.Glyph(r); g != expected || r <= last || int(g) >= ft.NumGlyphs() {
			t.Fatalf("%U maps to %d after %U", r, g, last)
		}
		count, last = count+1, r
	}
	if ft.Family() != "Inter" || count < 2000 || !slices.Contains(ft.Axes(), Axis{"wght", 100, 400, 900}) {
		t.Errorf("%q has %d runes and axes %v", ft.Family(), count, ft.Axes())
	}
}

// area returns the area of a glyph's control polygons.
func area(face *Face, r rune) (sum float64) {
	g, _ := face.Font().Glyph(r)
	path := face.Outline(g)
	points := path.Points()
	var origin, pen geom.Point
	for _, v := range path.Verbs() {
		for _, p := range points[:v.Points()] {
			if v == geom.Move {
				origin, pen = p, p
			}
			sum, pen = sum+pen.Sub(origin).Cross(p.Sub(origin))/2, p
		}
		points = points[v.Points():]
	}
	return math.Abs(sum)
}
