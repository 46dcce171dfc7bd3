package colrlayers_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestOnlyForegroundLayersTakeTheTextColour(t *testing.T) {
	c, face := colrlayers.New(0), faceOf(colrtest.Sample().Parse(t))
	fixed := glyph(t, c, face, 1, black)
	if other := glyph(t, c, face, 1, colrlayers.Options{Foreground: green}); other != fixed || fixed.UsesForeground {
		t.Errorf("a glyph without a foreground layer gave %v and %v", fixed, other)
	}
	v := look(t, fixed.Picture)
	v.want(t, 150, 300, red)
	v.want(t, 500, 300, blue)
	v.want(t, 500, -180, paint.White)

	for text, want := range map[paint.Color]paint.Color{green: green, paint.Black: paint.Black, {A: 128}: {R: 127}, {}: red} {
		g := glyph(t, c, face, 2, colrlayers.Options{Foreground: text})
		if !g.UsesForeground {
			t.Error("the foreground layer is not reported")
		}
		v := look(t, g.Picture)
		v.want(t, 150, 300, red)
		v.want(t, 500, 300, want)
	}
}

func TestAHitAllocatesNothing(t *testing.T) {
	f := colrtest.Sample()
	f.Glyphs = append(f.Glyphs, colrtest.Glyph{Paint: colrtest.Include(5)})
	c, face := colrlayers.New(0), faceOf(f.Parse(t))
	// A fixed glyph, a tinted one, a plain one, a cycle, and one that the font lacks.
	for _, id := range []textlayout.GlyphID{1, 2, 3, 5, 999} {
		first, firstErr := c.Glyph(face, id, black)
		if (first.Picture != nil) != (id <= 2) || (firstErr != nil) != (id == 5) {
			t.Errorf("glyph %d: got %v, %v", id, first, firstErr)
		}
		if n := testing.AllocsPerRun(9, func() {
			if g, err := c.Glyph(face, id, black); g != first || !errors.Is(err, firstErr) {
				t.Errorf("glyph %d changed", id)
			}
		}); n != 0 {
			t.Errorf("glyph %d: %v allocations", id, n)
		}
	}
	if s := c.Stats(); s.Misses != 5 || s.Hits != 50 || s.Budget != colrlayers.DefaultBudget {
		t.Errorf("got %+v", s)
	}
}

func TestPalettes(t *testing.T) {
	font := colrtest.Sample().Parse(t)
	palettes, err := colrlayers.Palettes(font)
	must(t, err)
	if len(palettes) != 2 || palettes[1].Colors[0] != green || palettes[1].ForDark {
		t.Fatalf("got %v", palettes)
	}
	c, face := colrlayers.New(0), faceOf(font)
	for palette, want := range map[int]paint.Color{0: red, 1: green, 2: red, -1: red} {
		look(t, glyph(t, c, face, 1, colrlayers.Options{Palette: palette}).Picture).want(t, 150, 300, want)
	}

	f := colrtest.Sample()
	f.Tables = map[string][]byte{"CPAL": join(u16(1, 1, 2, 2), u32(28), u16(0, 1), u32(36, 0, 0), u32(0xff, 0xffff), u32(2, 1))}
	palettes, err = colrlayers.Palettes(f.Parse(t))
	must(t, err)
	if p := palettes; !p[0].ForDark || p[0].ForLight || !p[1].ForLight || p[1].Colors[0] != red {
		t.Errorf("got %v", p)
	}
	f.Tables["CPAL"] = f.Tables["CPAL"][:38]
	if _, err := colrlayers.Palettes(f.Parse(t)); !errors.Is(err, colrlayers.ErrDamaged) || !strings.Contains(err.Error(), "colrtest") {
		t.Errorf("got %v", err)
	}
	if p, err := colrlayers.Palettes(faceOf(nil).Font()); p != nil || err != nil {
		t.Errorf("a plain font gave %v, %v", p, err)
	}
}

func TestADroppedFontIsCollected(t *testing.T) {
	c := colrlayers.New(0)
	font := func() weak.Pointer[textlayout.Font] {
		font := colrtest.Sample().Parse(t)
		glyph(t, c, faceOf(font), 1, black)
		return weak.Make(font)
	}()
	for range 3 {
		runtime.GC()
	}
	if font.Value() != nil || c.Stats().Entries != 1 {
		t.Errorf("the font is alive, or its glyph is not: %+v", c.Stats())
	}
}

func TestTheWeightIsCloseToTheHeap(t *testing.T) {
	heap := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	for _, name := range []string{notoV1, twemojiSVG, notoCBDT} {
		font := corpusFont(t, name)
		// With no room there for outlines, the pictures alone hold them.
		face := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true, OutlineBytes: 1}).Face(textlayout.Style{Font: font})
		c := colrlayers.New(0)
		for id := range min(font.NumGlyphs(), 1000) {
			glyph(t, c, face, textlayout.GlyphID(id), black)
		}
		weight, with := c.Stats().Bytes, heap()
		runtime.KeepAlive(c)
		if held := with - heap(); held > weight*5/4 || held < weight/2 {
			t.Errorf("%s: the cache holds %d bytes and counts %d", name, held, weight)
		}
		runtime.KeepAlive(face)
	}
}
