package colrlayers_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The glyphs of a painted font.
const (
	left, right = 1, 2 // overlapping from x = 400 to 600
	subject     = 3
)

var (
	redLeft, blueRight = ct.Fill(left, ct.Solid(0, 1)), ct.Fill(right, ct.Solid(1, 1))
	both               = ct.Composite(blueRight, ct.SrcOver, redLeft)
)

func painted(glyphs ...ct.Glyph) ct.Font {
	shapes := []ct.Glyph{{Outline: ct.Rect(0, 0, 600, 600)}, {Outline: ct.Rect(400, 0, 1000, 600)}}
	return ct.Font{Palettes: ct.Palettes, Glyphs: append(shapes, glyphs...)}
}

func groups(p *picture.Picture) (n int) {
	for _, op := range (*display.List)(p).Ops() {
		if g, ok := op.Shape.(*display.Group); ok {
			n += 1 + groups((*picture.Picture)(g.Content))
		}
	}
	return n
}

func TestPaints(t *testing.T) {
	white, pink, lilac := paint.White, paint.RGB(0xff7f7f), paint.RGB(0x7f7fff)
	for name, test := range map[string]struct {
		ct.Glyph
		want   [3]paint.Color // at x = 200, 500 and 800
		groups int
	}{
		"layers":       {ct.Glyph{Paint: both}, [...]paint.Color{red, blue, blue}, 0},
		"moved":        {ct.Glyph{Paint: ct.Translate(400, 0, redLeft)}, [...]paint.Color{white, red, red}, 0},
		"moved brush":  {ct.Glyph{Paint: ct.Fill(left, ct.Translate(300, 0, ct.Linear(0, 0, 100, 1)))}, [...]paint.Color{red, blue, white}, 0},
		"loose clip":   {ct.Glyph{Paint: both, Clip: image.Rect(0, 0, 1000, 600)}, [...]paint.Color{red, blue, blue}, 0},
		"tight clip":   {ct.Glyph{Paint: both, Clip: image.Rect(0, 0, 700, 600)}, [...]paint.Color{red, blue, white}, 2},
		"clip alone":   {ct.Glyph{Paint: ct.Solid(0, 1), Clip: image.Rect(0, 0, 700, 600)}, [...]paint.Color{red, red, white}, 0},
		"nested":       {ct.Glyph{Paint: ct.Fill(left, blueRight)}, [...]paint.Color{white, blue, white}, 1},
		"faded":        {ct.Glyph{Paint: ct.Composite(both, ct.SrcIn, ct.Solid(0, 0.5))}, [...]paint.Color{pink, lilac, lilac}, 1},
		"multiplied":   {ct.Glyph{Paint: ct.Composite(blueRight, ct.Multiply, redLeft)}, [...]paint.Color{red, paint.Black, blue}, 2},
		"cut out":      {ct.Glyph{Paint: ct.Composite(blueRight, ct.DstOut, redLeft)}, [...]paint.Color{red, white, white}, 2},
		"open source":  {ct.Glyph{Paint: ct.Composite(ct.Solid(1, 1), ct.SrcIn, redLeft)}, [...]paint.Color{blue, blue, white}, 2},
		"unknown mode": {ct.Glyph{Paint: ct.Composite(blueRight, 99, redLeft)}, [...]paint.Color{white, white, white}, 0},
		"over v0":      {ct.Glyph{Paint: blueRight, Layers: []ct.Layer{{Glyph: left}}}, [...]paint.Color{white, blue, blue}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := glyph(t, colrlayers.New(0), faceOf(painted(test.Glyph).Parse(t)), subject, black).Picture
			v := look(t, p)
			for i, want := range test.want {
				v.want(t, 200+300*i, 300, want)
			}
			if n, blends := groups(p), (*display.List)(p).Summary().Blends; n != test.groups || blends {
				t.Errorf("%d groups, want %d; blends with what lies beneath: %v", n, test.groups, blends)
			}
		})
	}
}

func TestLayersShareTheFacesOutline(t *testing.T) {
	face := faceOf(painted(ct.Glyph{Paint: ct.Translate(400, 0, redLeft)}).Parse(t))
	op := (*display.List)(glyph(t, colrlayers.New(0), face, subject, black).Picture).Ops()[0]
	if &op.Shape.(*display.Fill).Path.Points()[0] != &face.Outline(left).Points()[0] {
		t.Error("the outline was copied")
	}
}

func TestMirroredHalvesLeaveNoSeam(t *testing.T) {
	// A composite glyph: the left rectangle, and its mirror image about x = 605.
	const moreParts, scaled = 0x23, 0x43
	f := painted(ct.Glyph{Layers: []ct.Layer{{Glyph: right}}})
	f.Glyphs[0].Outline = ct.Rect(0, 0, 605, 600)
	half := f.Parse(t).Table("glyf")[:40]
	whole := u16(-1, 0, 0, 1210, 600, moreParts, left, 0, 0, scaled, left, 1210, 0, -1<<14, 1<<14)
	f.Glyphs[1].Outline = f.Glyphs[0].Outline
	f.Tables = map[string][]byte{"glyf": join(half, whole), "loca": u32(0, 0, 40, 70, 70)}
	v := look(t, glyph(t, colrlayers.New(0), faceOf(f.Parse(t)), subject, black).Picture)
	v.want(t, 600, 300, red)
	v.want(t, 1100, 300, red)
}

func TestItalicLeansAlikeInEveryFormat(t *testing.T) {
	const svg = `<svg><rect id="glyph3" y="-600" width="600" height="600" fill="red"/></svg>`
	for name, f := range map[string]ct.Font{
		"COLRv0":   painted(ct.Glyph{Layers: []ct.Layer{{Glyph: left}}}),
		"COLRv1":   painted(ct.Glyph{Paint: ct.Translate(-400, 0, ct.Fill(right, ct.Solid(0, 1)))}),
		"clip box": painted(ct.Glyph{Paint: ct.Solid(0, 1), Clip: image.Rect(0, 0, 600, 600)}),
		"SVG":      svgFont(subject, []byte(svg)),
		"sbix":     sbixFont(sbixStrike(100, nil, nil, sbixPNG(t, 0, 0, 60, red))),
		"CBDT":     cbdtFont(cbdtStrike(100, 1, 17, cbdtPNG(t, smallMetrics(60, 0, 60), 60, red))),
	} {
		t.Run(name, func(t *testing.T) {
			face := styled(textlayout.Style{Font: f.Parse(t), Italic: true})
			v := look(t, glyph(t, colrlayers.New(0), face, subject, black).Picture)
			for _, y := range []int{40, 560} {
				lean := int(face.Slant() * float64(y))
				v.want(t, lean-30, y, paint.White)
				v.want(t, lean+30, y, red)
				v.want(t, lean+570, y, red)
				v.want(t, lean+630, y, paint.White)
			}
		})
	}
}

func TestAGradientLeansWithItsOutline(t *testing.T) {
	f := painted(ct.Glyph{Paint: ct.Fill(left, ct.Linear(295, 0, 305, 1))})
	v := look(t, glyph(t, colrlayers.New(0), styled(textlayout.Style{Font: f.Parse(t), Italic: true}), subject, black).Picture)
	v.want(t, 340, 40, blue)
	v.want(t, 400, 560, red)
}

func TestBadGraphsGiveAnError(t *testing.T) {
	deep := redLeft
	for range colrlayers.MaxDepth {
		deep = ct.Translate(1, 0, deep)
	}
	// Both branches of each composite are the next one.
	shared := join(slices.Repeat([]byte{32, 0, 0, 8, ct.SrcOver, 0, 0, 8}, 40), redLeft)
	// Each glyph draws the next twice, which makes 2²⁵ shapes.
	var doubling []ct.Glyph
	for i := range 25 {
		doubling = append(doubling, ct.Glyph{Paint: ct.Composite(ct.Include(subject+i+1), ct.SrcOver, ct.Include(subject+i+1))})
	}
	for _, test := range []struct {
		font  ct.Font
		cause error
		text  string
	}{
		{painted(ct.Glyph{Paint: ct.Include(subject)}), colrlayers.ErrLimit, "cycle"},
		{painted(ct.Glyph{Paint: shared}), colrlayers.ErrLimit, "65536 paints"},
		{painted(ct.Glyph{Paint: deep}), colrlayers.ErrLimit, "64 deep"},
		{painted(append(doubling, ct.Glyph{Paint: redLeft})...), colrlayers.ErrLimit, "65536 paints"},
		{painted(ct.Glyph{Paint: ct.Include(left)}), colrlayers.ErrDamaged, "no paint"},
		{painted(ct.Glyph{Paint: ct.Fill(99, ct.Solid(0, 1))}), colrlayers.ErrDamaged, "glyph 99"},
		{painted(ct.Glyph{Paint: ct.Fill(left, ct.Solid(2, 1))}), colrlayers.ErrDamaged, "palette"},
		{painted(ct.Glyph{Paint: ct.Solid(0, 1)}), colrlayers.ErrDamaged, "no clip box"},
		{painted(ct.Glyph{Paint: ct.Paint{1, 2, 0, 0, 0, 0}}), colrlayers.ErrDamaged, "layer list"},
		{painted(ct.Glyph{Paint: ct.Paint{14, 1, 0, 0, 0, 0, 0, 0}}), colrlayers.ErrDamaged, "outside its table"},
	} {
		wantError(t, test.font, test.cause, test.text)
	}
}

func wantError(t *testing.T, f ct.Font, cause error, text string) {
	t.Helper()
	g, err := colrlayers.New(0).Glyph(faceOf(f.Parse(t)), subject, black)
	if g.Picture != nil || !errors.Is(err, cause) || !strings.Contains(err.Error(), text) || !strings.Contains(err.Error(), `glyph 3 of "colrtest"`) {
		t.Errorf("got %v, want %q and %q", err, cause, text)
	}
}

// A table with wrong bytes gives a picture that can be drawn, or an error of ours.
func TestDamagedTables(t *testing.T) {
	fonts := map[string]ct.Font{
		"COLR": painted(ct.Glyph{
			Paint: ct.Composite(ct.Translate(5, 5, ct.Fill(left, ct.Linear(0, 0, 500, 1))), ct.Multiply, both),
			Clip:  image.Rect(0, 0, 900, 500), Layers: []ct.Layer{{Glyph: left}},
		}),
		"CPAL": painted(ct.Glyph{Paint: both}),
		"SVG ": svgFont(subject, []byte(`<svg><path id="glyph3" d="M0 0h500v-500z"/></svg>`)),
		"sbix": sbixFont(sbixStrike(100, nil, sbixPNG(t, 0, 0, 4, red), sbixRecord(0, 0, "dupe", u16(2)))),
		"CBLC": cbdtFont(cbdtStrike(100, 1, 17, cbdtPNG(t, smallMetrics(4, 0, 4), 4, red))),
	}
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Threads: 1})
	n := c.Root().NewChild()
	n.SetTransform(geom.Scale(16, 16).WithOffset(geom.Pt(0, 16)))
	for tag, f := range fonts {
		random, sound, failed := rand.New(rand.NewPCG(1, 2)), f.Parse(t).Table(tag), 0
		if f.Tables == nil {
			f.Tables = map[string][]byte{}
		}
		for range 300 {
			data := slices.Clone(sound)
			data[random.IntN(len(data))] = byte(random.IntN(256) >> random.IntN(8))
			f.Tables[tag] = data
			parsed, err := textlayout.Parse("damaged", f.Bytes())
			if err != nil {
				continue
			}
			g, err := colrlayers.New(0).Glyph(faceOf(parsed[0]), subject, black)
			if err != nil {
				if failed++; strings.Contains(err.Error(), "runtime error") {
					t.Errorf("%s % x: %v", tag, data, err)
				}
			}
			n.SetPicture(g.Picture)
			scenetest.Image(t, c, 20, 20)
		}
		if failed == 0 {
			t.Errorf("no damage to %s was noticed", tag)
		}
	}
}

func TestADamagedLayerGivesAnError(t *testing.T) {
	f := painted(ct.Glyph{Paint: both})
	f.Glyphs[left-1].Outline = ct.Rect(0, 0, 32*ct.Em, 9)
	wantError(t, f, colrlayers.ErrDamaged, "glyph 1 is damaged")
}
