package pages

import (
	"math"
	"path/filepath"
	"strings"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var emojiPage = Page{
	Name: "emoji", Title: "Emoji",
	Summary: "Colour glyphs need no set-up. At text sizes each is one quad, drawn with the words around it.",
	build: func(v *View) {
		v.cards(emojiDemos)
		if fonts := v.assets.colorFonts(); len(fonts) > 0 {
			v.section("In other formats")
			compareFormats(v, fonts)
		}
		v.section("Pictographs")
		emojiTable(v)
	},
}

var emojiDemos = []demo{
	{"Joined sequences", "U+200D", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		for i, parts := range [][]string{{"👩", "🚀"}, {"🧑", "🎨"}, {"🏳️", "🌈"}} {
			sum := strings.Join(parts, "  +  ") + "  =  " + strings.Join(parts, "\u200d")
			centered(r, v.label(sum, textlayout.Style{Size: 28}), geom.Pt(stageW/2, 28+44*float64(i)), v.Muted)
		}
	}},
	{"Skin tones", "U+1F3FB to U+1F3FF", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		var rows []string
		for _, base := range []string{"👋", "👍", "🧒"} {
			rows = append(rows, base+" "+base+"🏻 "+base+"🏼 "+base+"🏽 "+base+"🏾 "+base+"🏿")
		}
		emojiRows(v, r, rows...)
	}},
	{"Flags and keycaps", "Regional indicators, U+20E3", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		emojiRows(v, r, "🇧🇷 🇨🇦 🇩🇪 🇮🇳 🇯🇵 🇰🇪", "🇰🇷 🇲🇽 🇳🇴 🇹🇷 🇺🇦 🇿🇦", "1️⃣ 2️⃣ 3️⃣ 4️⃣ #️⃣ *️⃣")
	}},
	{"Sizes", "Style.Size", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		x := 0.0
		for _, size := range []float64{10, 14, 20, 30, 48, 76} {
			l := v.label("🦊", textlayout.Style{Size: size})
			r.Text(l, geom.Pt(x, 100-l.Baseline()), solid(v.Ink))
			x += l.Size().X + 2
		}
	}},
	{"Among words", "Fonts.Layout", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		for i, text := range []string{"Shipped it 🎉 Lunch? 🍜", "On my way 🚲💨", "Table for four 👨\u200d👩\u200d👧\u200d👦 ❤️"} {
			l, fill, ink := v.label(text, bodyStyle), v.Well, v.Ink
			bubble := geom.XYWH(8, 10+44*float64(i), math.Ceil(l.Size().X)+28, 36)
			if i == 1 {
				bubble, fill, ink = bubble.Add(geom.Pt(stageW-16-bubble.Dx(), 0)), indigo, Light.Surface
			}
			r.FillRoundRect(bubble, 18, solid(fill))
			centered(r, l, bubble.Center(), ink)
		}
	}},
	{"Rotation", "Recorder.PushTransform", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		centered(r, v.label("🌍", textlayout.Style{Size: 44}), stageCenter, v.Ink)
		rocket := v.label("🚀", textlayout.Style{Size: 22})
		for i := range 8 {
			turns := float64(i) / 8
			r.PushTransform(geom.Rotate(2*math.Pi*turns + math.Pi/4).WithOffset(polar(stageCenter, 52, turns)))
			centered(r, rocket, geom.Point{}, v.Ink)
			r.Pop()
		}
	}},
}

func emojiRows(v *View, r *picture.Recorder, rows ...string) {
	for i, row := range rows {
		centered(r, v.label(row, textlayout.Style{Size: 28}), geom.Pt(stageW/2, 28+44*float64(i)), v.Ink)
	}
}

// A colorFont is a font, and what to call it.
type colorFont struct {
	name string
	font *textlayout.Font
}

// findColorFonts returns those of the corpus's and the system's that can be read.
func findColorFonts(s Sources) (found []colorFont) {
	for _, f := range [][2]string{
		{"Noto, COLRv1", "color-fonts/noto_noflags-glyf_colr_1.ttf"},
		{"Twemoji, COLRv1", "color-fonts/twemoji_smiley-glyf_colr_1.ttf"},
		{"Twemoji, COLRv0", "twemoji-colrv0/twemoji_smiley-colr_0.ttf"},
		{"Twemoji, OpenType SVG", "color-fonts/twemoji_smiley-picosvgz.ttf"},
		{"Twemoji, sbix", "color-fonts/twemoji_smiley-sbix.ttf"},
	} {
		if s.Corpus == "" {
			break
		}
		if fonts, err := textlayout.ParseFile(filepath.Join(s.Corpus, "fonts", f[1])); err == nil {
			found = append(found, colorFont{f[0], fonts[0]})
		}
	}
	// A set with no fonts of its own falls back on the system's.
	system := textlayout.NewFonts(textlayout.Options{NoSystemFonts: s.NoSystemFonts})
	if f := system.Layout("😁", bodyStyle).Runs()[0].Face.Font(); f.HasColor() {
		found = append(found, colorFont{f.Family() + ", installed", f})
	}
	return found
}

// compareFormats shows the same faces in each font, as many as fit.
func compareFormats(v *View, fonts []colorFont) {
	const pad, pitch = 20, 76
	step := max(math.Floor((v.width-2*pad-40)/13), 52)
	height := float64(len(fonts))*pitch + pad + 8
	v.panel(v.width, height)
	for row, f := range fonts {
		y := pad + float64(row)*pitch
		v.rec.Text(v.fitted(f.name, smallStyle, v.width-2*pad), geom.Pt(pad, y-4), solid(v.Muted))
		for i, face := range []rune("😁😃😄😅😆😇😈😊😍😎😏😙🙂🥰") {
			if x := pad + float64(i)*step; x+40+pad <= v.width {
				centered(&v.rec, v.label(string(face), textlayout.Style{Font: f.font, Size: 36}), geom.Pt(x+20, y+40), v.Ink)
			}
		}
	}
	v.stack(height)
}

// emojiTable ends the page with five blocks of Unicode.
func emojiTable(v *View) {
	const pitch = 48
	var all []rune
	for _, block := range [][2]rune{{0x1f600, 0x1f64f}, {0x1f337, 0x1f37c}, {0x1f400, 0x1f43e}, {0x1f680, 0x1f6c5}, {0x1f950, 0x1f96b}} {
		for char := block[0]; char <= block[1]; char++ {
			all = append(all, char)
		}
	}
	n, width := v.columns(pitch, 0)
	v.list((len(all)+n-1)/n, pitch, func(r *picture.Recorder, row int) {
		for i, char := range all[row*n : min(row*n+n, len(all))] {
			centered(r, v.label(string(char), textlayout.Style{Size: 30}), geom.Pt((float64(i)+0.5)*width, pitch/2), v.Ink)
		}
	})
}
