package svg_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
)

func wrapInRoot(content string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">` + content + `</svg>`
}

func parse(t testing.TB, source string) *svg.Document {
	t.Helper()
	doc, err := svg.Parse(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func draw(t testing.TB, source string, o svg.Options) svg.Drawing {
	t.Helper()
	drawing, err := parse(t, source).Draw(o)
	if err != nil {
		t.Fatal(err)
	}
	return drawing
}

// ops returns what p draws, without the tags that ids give it.
func ops(p *picture.Picture) []display.Op {
	all := slices.Clone((*display.List)(p).Ops())
	for i := range all {
		all[i].Tag = 0
	}
	return all
}

func compressGzip(s string) string {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = w.Write([]byte(s))
	_ = w.Close()
	return b.String()
}

func TestFilesAsSaved(t *testing.T) {
	// The id must be decoded to match the character reference.
	clean := wrapInRoot(`<defs><rect id="§" width="10" height="20" fill="teal"/></defs>` + "\n" + `<use href="#&#xa7;"/>`)
	declared := func(name string) string { return `<?xml version="1.0" encoding="` + name + `"?>` + "\n" + clean }
	encode := func(e encoding.Encoding, s string) string {
		s, err := e.NewEncoder().String(s)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	expected := ops(draw(t, clean, svg.Options{}).Picture)
	for name, source := range map[string]string{
		"BOM":              "\ufeff" + declared("UTF-8"),
		"UTF-16LE":         encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), declared("UTF-16")),
		"UTF-16BE":         encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
		"UTF-16 in name":   declared("utf-16"),
		"Latin-1":          encode(charmap.ISO8859_1, declared("ISO-8859-1")),
		"Shift JIS":        encode(japanese.ShiftJIS, declared("Shift_JIS")),
		"gzip":             compressGzip("\ufeff"+clean) + "\x00\x00",
		"CRLF":             strings.ReplaceAll("\n"+declared("UTF-8")+"\n", "\n", "\r\n"),
		"cut from HTML":    `<svg viewBox="0 0 100 100"><defs><rect id="a" width="10" height="20" fill="teal"/></defs><use xlink:href="#a"/></svg>`,
		"entity of markup": `<!DOCTYPE svg [<!ENTITY c "teal"><!ENTITY r "<rect width='10' height='20' fill='&c;'/>">]>` + wrapInRoot("&r;"),
		"Illustrator": `<?xml version="1.0" encoding="utf-8"?><!-- Generator: Adobe Illustrator -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
	<!ENTITY ns_svg "http://www.w3.org/2000/svg">
	<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 100 100" xml:space="preserve">
<metadata><?xpacket begin="" id='W5 > M0' ?></metadata>
<style type="text/css"><![CDATA[ .st0{fill:#008080;} ]]></style>
<switch><foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject>
<g i:extraneous="self"><a><rect class="st0" width="10" height="20"/></a></g></switch><i:pgf><![CDATA[ <> ]]></i:pgf></svg>`,
		"Inkscape": `<svg:svg xmlns:svg="http://www.w3.org/2000/svg" xmlns:sodipodi="x" viewBox="0 0 100 100"><sodipodi:namedview/>
<svg:rect sodipodi:width="5" width="10" height="20" style="font-family:'A;B';fill:#008080;-inkscape-stroke:none;marker:none"/></svg:svg>`,
		"Figma": wrapInRoot(`<rect width="10" height="20" fill="red" style="fill:#008080;fill:color(display-p3 0.2148 0.4943 0.4974);fill-opacity:1;"/>`),
	} {
		if actual := draw(t, source, svg.Options{}); len(expected) != 1 || !reflect.DeepEqual(ops(actual.Picture), expected) || len(actual.Skipped) > 0 {
			t.Errorf("%s: drew %v and skipped %q", name, ops(actual.Picture), actual.Skipped)
		}
	}
}

func TestMalformedXML(t *testing.T) {
	for source, expected := range map[string]string{
		"":                                   "line 1: no svg element",
		"<svg>\n<g>\n</svg>":                 "line 3: <g> is closed by </svg>",
		"<svg>\r\n<g>\r\n":                   "line 3: <g> is never closed",
		"<svg>\r<g a='1'":                    "line 2: the file ends inside the tag <g",
		"<svg>\n<g a='1\n2'\nb=1/></svg>":    "line 4: the attribute b has no quoted value",
		"<svg>\n<g a='1\n\n\n":               "line 2: the attribute a has no quoted value",
		"<svg \f":                            "line 1: invalid attribute name",
		"<svg \u00a0":                        "line 1: the attribute \u00a0 has no quoted value",
		"<svg>\n<g a/></svg>":                "line 2: the attribute a has no quoted value",
		"<svg>\n<g a='1/><g b='2'/></svg>":   "line 2: the attribute a holds a <",
		"<svg>\n<g a='1' a='2'/></svg>":      "line 2: the attribute a is given twice",
		"<svg>\n\nx &nbsp;\n</svg>":          "line 3: undefined entity &nbsp",
		"<svg>\n1 < 2</svg>":                 "line 2: invalid element name",
		"<svg/>\n<svg/>":                     "line 2: <svg> follows the end",
		"<svg/>\n</g>":                       "line 2: unexpected </g>",
		"\nhello":                            "line 2: text outside",
		"<html/>":                            "line 1: the root is <html>",
		"<svg>\n\x00</svg>":                  "line 2: unexpected NUL",
		"<?xml version='1' encoding='x'?><a": "line 1: unknown encoding",

		`<!DOCTYPE svg [<!ENTITY e SYSTEM "other.svg">]><svg>&e;</svg>`: "line 1: undefined entity &e",
	} {
		_, err := svg.Parse(strings.NewReader(source))
		if syntax := new(svg.SyntaxError); !errors.As(err, &syntax) || !strings.HasPrefix(syntax.Error(), expected) {
			t.Errorf("%q: got %v, expected %s", source, err, expected)
		}
	}
}

// repeat joins n copies of format, each given its number and the next.
func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("THIS", fmt.Sprint(i), "NEXT", fmt.Sprint(i+1)).Replace(format))
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	for name, source := range map[string]string{
		"nesting":      wrapInRoot(strings.Repeat("<g>", svg.MaxDepth) + strings.Repeat("</g>", svg.MaxDepth)),
		"use chain":    wrapInRoot(repeat(svg.MaxDepth+1, `<use id="aTHIS" href="#aNEXT"/>`)),
		"use tree":     wrapInRoot(repeat(40, `<g id="aTHIS"><use href="#aNEXT"/><use href="#aNEXT"/></g>`)),
		"mask tree":    wrapInRoot(repeat(40, `<mask id="aTHIS"><g mask="url(#aNEXT)"/><g style="mask:url(#aNEXT)"/></mask>`)),
		"use cycles":   wrapInRoot(`<g id="x">` + repeat(12, `<g id="aTHIS">`+repeat(12, `<use href="#aTHIS"/>`)+`</g>`) + `</g>`),
		"entities":     `<!DOCTYPE svg [` + repeat(15, `<!ENTITY aTHIS "`+strings.Repeat("&aNEXT;", 10)+`">`) + `<!ENTITY a15 "">]><svg a="&a0;"/>`,
		"entity cycle": `<!DOCTYPE svg [<!ENTITY a "&a;">]><svg>&a;</svg>`,
		"variables":    wrapInRoot(`<g style="` + repeat(30, `--aTHIS:var(--aNEXT)var(--aNEXT);`) + `--a30:1;fill:var(--a0)"/>`),
		"selectors":    wrapInRoot(`<style>a` + strings.Repeat(" g", 30) + `{fill:red}</style>` + strings.Repeat("<g>", 99) + strings.Repeat("</g>", 99)),
	} {
		t.Run(name, func(t *testing.T) {
			doc, err := svg.Parse(strings.NewReader(source))
			if err == nil {
				_, err = doc.Draw(svg.Options{})
			}
			if !errors.Is(err, svg.ErrLimit) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestALowerLimit(t *testing.T) {
	doc, err := svg.Parse(strings.NewReader(wrapInRoot(repeat(4, `<g id="aTHIS"><use href="#aNEXT"/><use href="#aNEXT"/></g>`))))
	if err != nil {
		t.Fatal(err)
	}
	for id, expected := range map[string]error{"a0": svg.ErrLimit, "a2": nil} {
		if _, err := doc.Draw(svg.Options{ID: id, MaxDrawn: 20}); !errors.Is(err, expected) {
			t.Errorf("%s: got %v, expected %v", id, err, expected)
		}
	}
}

func TestDamagedFilesDoNotPanic(t *testing.T) {
	source := `<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY e "2">]>` + wrapInRoot(`<style>@media screen{g>.a:not([x^="1"]),#b{--c:red;fill:var(--c,blue)!important;d:path("M0 0h1")}}</style>
<linearGradient id="l" href="#l" gradientTransform="skewX(9)"><stop offset="5%"/><stop stop-color="hsl(1turn 5% 9%/.5)"/></linearGradient>
<clipPath id="c"><use href="#b"/></clipPath><mask id="m"><svg viewBox="0 0 1 1" preserveAspectRatio="xMinYMax slice"/></mask>
<g clip-path="inset(1 2 round 3/4) fill-box" transform="rotate(1 2 3)" style="transform-origin:top left"><![CDATA[x]]><!-- c -->
<path id="b" class="a" d="M1 1a&e; 2 0 013 4q1 2 3 4t5 6z" stroke="url('#l') red" stroke-dasharray="1,2" pathLength="3" mask="url(#m)"/>
<polygon points="1,2 3,4 5,0" clip-path="url(#c)"/><circle r="2em" clip-path="ellipse(1 2 at 3 4)"/></g>`)
	rng, drawn := rand.New(rand.NewPCG(1, 1)), 0
	for range 10000 {
		damaged := source
		for range 1 + rng.IntN(2) {
			at, from := rng.IntN(len(damaged)), rng.IntN(len(source)-4)
			damaged = damaged[:at] + source[from:from+rng.IntN(4)] + damaged[min(at+rng.IntN(5), len(damaged)):]
		}
		if doc, err := svg.Parse(strings.NewReader(damaged)); err == nil {
			if _, err := doc.Draw(svg.Options{}); err != nil {
				t.Fatalf("%v in %s", err, damaged)
			}
			drawn++
		}
	}
	if drawn < 1000 {
		t.Errorf("only %d were well formed", drawn)
	}
}

func TestParsePath(t *testing.T) {
	for short, long := range map[string]string{
		"m1 2 3 4h1v-1z l1-1":          "M1 2 L4 6 L5 6 L5 5 Z M1 2 L2 1",
		"M.5.5-1e1+2E-1":               "M0.5 0.5 L-10 0.2",
		"M0 0c1 1 2 1 3 0s2-1 3 0":     "M0 0 C1 1 2 1 3 0 C4 -1 5 -1 6 0",
		"M0 0q1 1 2 0t2 0 2 0s1 1 2 0": "M0 0 Q1 1 2 0 Q3 -1 4 0 Q5 1 6 0 C6 0 7 1 8 0",
		"M1 1a5 5 0 013 4":             "M1,1 A5,5,0,0,1,4,5",
	} {
		a, errA := svg.ParsePath(short)
		b, errB := svg.ParsePath(long)
		if errA != nil || errB != nil || a.Empty() || !a.Equal(b) {
			t.Errorf("%q gave %v, %v, expected %v, %v", short, a.Points(), errA, b.Points(), errB)
		}
	}
	for _, bad := range []string{"L9", "X9 9", "L9 1e999", "A1 1 0 2 0 9 9"} {
		path, err := svg.ParsePath("M0 0L1 2" + bad)
		if err == nil || !strings.Contains(err.Error(), "byte 8") || path.Bounds() != geom.XYWH(0, 0, 1, 2) {
			t.Errorf("%q gave %v, %v", bad, path.Points(), err)
		}
	}
}
