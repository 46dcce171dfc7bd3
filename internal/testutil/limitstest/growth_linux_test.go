package limitstest

import (
	"bytes"
	"flag"
	"image"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
	"github.com/lamina-gfx/lamina/svg"
	"github.com/lamina-gfx/lamina/textlayout"
)

var size = flag.Int("size", 300, "the count of things in the smaller input of TestGrowth")

// A job makes its input, of n things, and returns the work to measure.
type job func(n int) func() error

// document is a job of the parts in turn, of which the second, fourth and so on are repeated.
func document(parts ...string) job {
	return func(n int) func() error {
		var text strings.Builder
		for i, part := range parts {
			text.WriteString(repeat(1+(n-1)*(i%2), part))
		}
		return func() error { return drawSVG("<svg viewBox='0 0 9 9'>" + text.String() + "</svg>") }
	}
}

func text(start, repeated string, p textlayout.Paragraph) job {
	return func(n int) func() error {
		s, set := start+repeat(n, repeated), fonts()
		return func() error {
			l := set.LayoutSpans([]textlayout.Span{{Text: s}}, p).Wrap(p.Width / 2)
			l.Selection(0, len(s))
			l.Caret(l.PositionAt(geom.Pt(9, 9)))
			return l.Err()
		}
	}
}

func spans(n int) func() error {
	list, set := make([]textlayout.Span, n), fonts()
	for i := range list {
		list[i] = textlayout.Span{Text: "ab ", Style: textlayout.Style{Size: float64(9 + i%7), Underline: i%2 == 0}}
	}
	return func() error { return set.LayoutSpans(list, textlayout.Paragraph{Width: 300}).Err() }
}

func photo(encode func(*bytes.Buffer, image.Image) error, o imagequeue.Options) job {
	return func(n int) func() error {
		var file bytes.Buffer
		err := encode(&file, image.NewNRGBA(image.Rect(0, 0, 64, n)))
		return func() error {
			if err != nil {
				return err
			}
			return decode(imagequeue.Bytes("photo", file.Bytes()), o)
		}
	}
}

var (
	wrapped, unwrapped = textlayout.Paragraph{Width: 300, Align: textlayout.Justify}, textlayout.Paragraph{}

	toPNG  = func(b *bytes.Buffer, m image.Image) error { return png.Encode(b, m) }
	toJPEG = func(b *bytes.Buffer, m image.Image) error { return jpeg.Encode(b, m, nil) }
)

var jobs = map[string]job{
	"svg/elements":       document("", `<g transform="rotate(THIS)"><rect width="1" height="1" stroke="red"/></g>`),
	"svg/attributes":     document(`<rect width="1" height="1"`, ` aTHIS="1"`, "/>"),
	"svg/namespaces":     document("<g", ` xmlns:aTHIS="b"`, ">", "<g/>", "</g>"),
	"svg/styles":         document("", `<circle r="1" style="fill:red;stroke-width:THIS"/>`),
	"svg/classes":        document("<style>", ".aTHIS{fill:red}", "</style>", `<circle r="1" class="aTHIS"/>`),
	"svg/ids":            document("<style>", "#aTHIS{fill:red}", "</style>", `<circle r="1" id="aTHIS"/>`),
	"svg/sheets":         document("", `<style>.aTHIS{fill:red}</style><circle r="1" class="aTHIS"/>`),
	"svg/descendants":    document("<style>", "#aTHIS circle{fill:red}", "</style>", `<g id="aTHIS"><circle r="1"/></g>`),
	"svg/shared class":   document("<style>", ".aTHIS.b{fill:red}", "</style>", `<circle r="1" class="b aTHIS"/>`),
	"svg/data selectors": document("<style>", `[data-a="THIS"]{fill:red}`, "</style>", `<circle r="1" data-a="THIS"/>`),
	"svg/siblings":       document("<style>a~circle{fill:red}</style>", `<circle r="1"/>`),
	"svg/variables":      document("<style>svg{", "--aTHIS:red;", "}</style>", `<circle r="1" fill="var(--aTHIS)"/>`),
	"svg/entities":       document("<style>", "&#32;&amp;", "</style>"),
	"svg/uses":           document(`<circle id="a" r="1" stroke="red"/>`, `<use href="#a" x="THIS"/>`),
	"svg/symbols":        document("", `<symbol id="aTHIS" viewBox="0 0 1 1"><circle r="1"/></symbol><use href="#aTHIS"/>`),
	"svg/clips":          document("", `<clipPath id="aTHIS"><circle r="THIS"/></clipPath><circle r="1" clip-path="url(#aTHIS)"/>`),
	"svg/gradients": document(`<linearGradient id="a"><stop/><stop offset="1"/></linearGradient>`,
		`<radialGradient id="aTHIS" href="#a"/><circle r="1" fill="url(#aTHIS)"/>`),
	"svg/stops":         document(`<linearGradient id="a">`, `<stop offset=".THIS"/>`, `</linearGradient><circle r="1" fill="url(#a)"/>`),
	"svg/colour map":    document(`<linearGradient id="a">`+repeat(256, `<stop offset=".THIS"/>`)+`</linearGradient>`, `<circle r="1" fill="url(#a)"/>`),
	"svg/path data":     document(`<path stroke="red" d="M0 0`, "l1 2c1 1 2 2-1-2a1 1 0 0 1 .1 0", `"/>`),
	"svg/points":        document(`<polyline pathLength="1" stroke="red" stroke-dasharray=".1" points="`, "THIS,1 ", `"/>`),
	"text/words":        text("", "word THIS ", wrapped),
	"text/one line":     text("", "word THIS ", unwrapped),
	"text/one word":     text("", "abcdéfgh", wrapped),
	"text/spaces":       text("a", "        ", wrapped),
	"text/tabs":         text("", "a\t", wrapped),
	"text/paragraphs":   text("", "line THIS\r\n", wrapped),
	"text/hyphens":      text("", "soft\u00ad", wrapped),
	"text/bidi runs":    text("", "ab אב THIS ", unwrapped),
	"text/brackets":     text("א", "(a[ב", wrapped),
	"text/isolates":     text("", "\u2067a\u2066ב", unwrapped),
	"text/digits":       text("א", "1,2.3", wrapped),
	"text/marks":        text("a", "\u0301\u0323", wrapped),
	"text/accents":      text("", "e\u0301\u0323 ", wrapped),
	"text/joiners":      text("", "👩\u200d", wrapped),
	"text/invisible":    text("a", "\u200b\u200c\u2060", wrapped),
	"text/flags":        text("", "🇩🇪", wrapped),
	"text/invalid":      text("", "\xff\xc3", wrapped),
	"text/arabic":       text("", "سلام THIS ", wrapped),
	"text/arabic word":  text("", "سلم", wrapped),
	"text/arabic marks": text("س", "\u064e\u0651", wrapped),
	"text/spans":        spans,
	"image/png":         photo(toPNG, imagequeue.Options{}),
	"image/jpeg":        photo(toJPEG, imagequeue.Options{}),
	"image/thumbnail":   photo(toJPEG, imagequeue.Options{Fit: image.Pt(32, 32)}),
}

// Times are only logged: with -v, and a -size in the thousands.
func TestGrowth(t *testing.T) {
	for name, job := range jobs {
		t.Run(name, func(t *testing.T) {
			var costs [2]cost
			for i, n := range []int{*size, 10 * *size} {
				if costs[i] = measure(job(n)); costs[i].err != nil {
					t.Fatal(costs[i].err)
				}
			}
			t.Logf("%v, then %v", costs[0], costs[1])
			// A slice that grows by steps may just have taken one.
			if costs[1].bytes > 20*costs[0].bytes+1<<20 {
				t.Errorf("ten times the input took %d times the memory", costs[1].bytes/costs[0].bytes)
			}
		})
	}
}

func drawSVG(text string) error {
	doc, err := svg.Parse(strings.NewReader(text))
	if err != nil {
		return err
	}
	_, err = doc.Draw(svg.Options{Size: geom.Pt(fuzztest.Side, fuzztest.Side)})
	return err
}
