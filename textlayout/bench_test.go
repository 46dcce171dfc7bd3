package textlayout

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func BenchmarkCell(b *testing.B) {
	fonts, cells := newFonts(b, inter), make([]string, 12000)
	for i := range cells {
		cells[i] = fmt.Sprintf("R%d C%d %d", 1000+i/12, i%12, i*7919%100000)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		fonts.Layout(cells[i%len(cells)], Style{Size: 13})
	}
}

func BenchmarkLine(b *testing.B) {
	fonts, lines := newFonts(b, inter), proseLines(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		fonts.Layout(lines[i%len(lines)], Style{Size: 14})
	}
}

// BenchmarkFirstPage lays out 120 lines with empty caches, outlines included.
func BenchmarkFirstPage(b *testing.B) {
	parsed, lines := newFonts(b, inter).All(), proseLines(b)[:120]
	b.ReportAllocs()
	for b.Loop() {
		fonts := newFonts(b)
		fonts.Add(parsed...)
		for _, line := range lines {
			fonts.Layout(line, Style{Size: 14})
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for name, path := range map[string]string{"Inter": inter, "CJK": cjk, "Twemoji": "twemoji-colrv0/twemoji-colr_0.ttf"} {
		b.Run(name, func(b *testing.B) {
			data := corpus(b, "fonts/"+path)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Parse(path, data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// uncached returns fonts whose cache of shaped runs keeps nothing.
func uncached(b *testing.B) *Fonts {
	fonts := NewFonts(Options{NoSystemFonts: true, ShapeBytes: 1})
	fonts.Add(worldFonts(b).All()...)
	return fonts
}

func BenchmarkDocument(b *testing.B) {
	texts := map[string]string{"english": opticks(b)[:12000]}
	for name := range udhr {
		texts[name] = string(corpus(b, "text/udhr/"+name+".txt"))
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		fonts := uncached(b)
		l := set(fonts, texts[name], Paragraph{Width: 600})
		b.Run(name+"/layout", func(b *testing.B) {
			for b.Loop() {
				set(fonts, texts[name], Paragraph{Width: 600})
			}
		})
		b.Run(name+"/wrap", func(b *testing.B) {
			for b.Loop() {
				l.Wrap(500)
			}
		})
	}
}

func BenchmarkScaling(b *testing.B) {
	fonts := uncached(b)
	for _, name := range slices.Sorted(maps.Keys(scalingCases)) {
		for _, n := range []int{5, 50} {
			text := scalingCases[name](n)
			b.Run(fmt.Sprintf("%s/%d", name, 2000*n), func(b *testing.B) {
				for b.Loop() {
					set(fonts, text, Paragraph{Width: 300})
				}
			})
		}
	}
}
