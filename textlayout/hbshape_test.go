package textlayout

import (
	"bytes"
	"encoding/json"
	"math"
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// compareWithHarfBuzz lays out each line at a size of one pixel to the font unit.
func compareWithHarfBuzz(t *testing.T, name string, lines []string, style Style, args ...string) {
	t.Helper()
	fonts := newFonts(t, name)
	style.Size = float64(fonts.All()[0].OpenType().Upem())
	cmd := exec.Command(testenv.Program(t, "hb-shape"), append(args,
		"--output-format=json", "--no-glyph-names", "--language=und", "--text-file=-", testenv.Corpus(t, "fonts/"+name))...)
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers, total := json.NewDecoder(bytes.NewReader(out)), 0
	for _, line := range lines {
		var expected []struct{ G, Dx, Dy, Ax float64 }
		if err := answers.Decode(&expected); err != nil {
			t.Fatal(err)
		}
		l := fonts.Layout(line, style)
		got, pen := glyphsOf(l), 0.0
		if len(got) != len(expected) {
			t.Fatalf("%q: %d glyphs, expected %d", line, len(got), len(expected))
		}
		for i, w := range expected {
			if g := got[i]; float64(g.id) != w.G || math.Abs(g.x-pen-w.Dx) > 0.1 || math.Abs(l.Baseline()-g.y-w.Dy) > 0.1 {
				t.Fatalf("%q: glyph %d is %d at %v,%v; expected %+v at pen %v", line, i, g.id, g.x, l.Baseline()-g.y, w, pen)
			}
			pen += w.Ax
		}
		if !near(l.Size().X, pen) {
			t.Fatalf("%q: width %v, expected %v", line, l.Size().X, pen)
		}
		total += len(expected)
	}
	if total < 2000 {
		t.Errorf("only %d glyphs were compared", total)
	}
}

func TestDeclarationsAgreeWithHarfBuzz(t *testing.T) {
	for text, name := range udhr {
		t.Run(text, func(t *testing.T) {
			// hb-shape knows one font and one direction: cut the text at what needs another.
			ft := newFonts(t, name).All()[0]
			var lines []string
			for _, s := range strings.FieldsFunc(string(corpus(t, "text/udhr/"+text+".txt")), func(r rune) bool {
				return r == '\n' || !ft.has(r) || unicode.IsDigit(r) || unicode.Is(unicode.Latin, r)
			}) {
				if strings.ContainsFunc(s, unicode.IsLetter) {
					lines = append(lines, s)
				}
			}
			compareWithHarfBuzz(t, name, lines, Style{})
		})
	}
}

func TestProseAgreesWithHarfBuzz(t *testing.T) {
	var lines []string
	for _, line := range proseLines(t)[:60] {
		if !strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
			lines = append(lines, line, line+" x\u0301") // the mark forces the general shaper
		}
	}
	compareWithHarfBuzz(t, inter, lines, Style{})
	compareWithHarfBuzz(t, cantarell, lines, Style{})
	compareWithHarfBuzz(t, inter, lines, Style{Weight: 900, Features: []Feature{{"tnum", 1}, {"calt", 0}}},
		"--variations=wght=900", "--features=tnum,-calt")
}
