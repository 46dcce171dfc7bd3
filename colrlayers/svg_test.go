package colrlayers_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/internal/display"
	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/paint"
)

// svgFont returns a font of four glyphs, with one document from first to the subject.
func svgFont(first int, doc []byte) ct.Font {
	table := join(u16(0), u32(10, 0), u16(1, first, subject), u32(14, len(doc)), doc)
	return ct.Font{Glyphs: make([]ct.Glyph, 4), Palettes: ct.Palettes, Tables: map[string][]byte{"SVG ": table}}
}

func zipped(t testing.TB, data []byte) []byte {
	var b bytes.Buffer
	w, err := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	must(t, err)
	_, err = w.Write(data)
	must(t, errors.Join(err, w.Close()))
	return b.Bytes()
}

// bulk makes a document large enough to be indexed.
var bulk = strings.Repeat(`<path d="M0 0h9v9z"/>`, 2000)

// Each document draws a green square from (100, 100) to (500, 500), whether it is
// parsed whole or, with bulk in place of the @, in part.
func TestSVGDocuments(t *testing.T) {
	const square = ` x="100" y="-500" width="400" height="400"`
	const rect = `<rect id="glyph3"` + square
	for name, doc := range map[string]string{
		"plain":       `<svg xmlns="http://www.w3.org/2000/svg">@` + rect + ` fill="lime"/></svg>`,
		"declared":    "\ufeff" + `<?xml version="1.0" encoding="UTF-8"?>` + "\n<svg>\n@\n" + rect + ` fill="lime"/>` + "\n</svg>\n",
		"root":        `<svg id="glyph3"><defs>@</defs><rect` + square + ` fill="lime"/></svg>`,
		"viewBox":     `<svg viewBox="0 10 10 10">@<rect id="glyph3" x="1" y="5" width="4" height="4" fill="lime"/></svg>`,
		"root's fill": `<svg fill="lime">@` + rect + `/></svg>`,
		"in a group":  `<svg fill="lime">@<g fill="red" transform="scale(2)">` + rect + `/></g></svg>`,
		"palette":     `<svg>@` + rect + ` fill="var(--color0, red)"/></svg>`,
		"fallback":    `<svg>@` + rect + ` fill="var(--color7, lime)"/></svg>`,
		"foreground":  `<svg>@` + rect + ` fill="currentColor"/></svg>`,
		"style sheet": `<svg><style>rect { fill: lime }</style>@` + rect + `/></svg>`,
		"comment":     `<svg>@<!-- <g id="glyph3"/> -->` + rect + ` fill="lime"/></svg>`,
		"entity":      `<svg>@<use id="glyph3" href="&#35;a"/><rect id="a"` + square + ` fill="lime"/></svg>`,
		"bracket":     `<svg>@<g class="/>" id="glyph3"><rect` + square + ` fill="lime"/></g></svg>`,
		"same id":     `<svg>@` + rect + ` fill="lime"/><g id="glyph3"/></svg>`,
		"odd id":      `<svg>@<use id="glyph3" href="#a(1)"/><rect id="a(1)"` + square + ` fill="lime"/></svg>`,
		"blend":       `<svg>@<g id="glyph3"><rect` + square + ` fill="lime" style="mix-blend-mode:difference"/></g></svg>`,
		"references": `<svg xmlns:x="http://www.w3.org/1999/xlink"><defs><linearGradient id="stops"><stop stop-color="lime"/></linearGradient>@
			<clipPath id = 'clip'><rect` + square + `/></clipPath></defs><g id="glyph3"><use x:href="#shape" clip-path="url( '#clip' )"/></g>
			<defs><linearGradient id="ink" href="#stops"/><g><circle id="shape" r="900" style="fill:url(#ink)"/></g></defs></svg>`,
	} {
		t.Run(name, func(t *testing.T) {
			large := []byte(strings.Replace(doc, "@", bulk, 1))
			for _, data := range [][]byte{[]byte(strings.Replace(doc, "@", "", 1)), large, append(zipped(t, large), 0, 0)} {
				c, face := colrlayers.New(0), faceOf(svgFont(2, data).Parse(t))
				g := glyph(t, c, face, subject, colrlayers.Options{Palette: 1, Foreground: green})
				v := look(t, g.Picture)
				v.want(t, 120, 120, green)
				v.want(t, 480, 480, green)
				v.want(t, 80, 120, paint.White)
				v.want(t, 480, 520, paint.White)
				if g.UsesForeground != (name == "foreground") || (*display.List)(g.Picture).Summary().Blends {
					t.Errorf("got %+v, or it is not isolated", g)
				}
				if glyph(t, c, face, 2, black).Picture != nil || glyph(t, c, face, 4, black).Picture != nil {
					t.Error("a glyph with no element has a picture")
				}
			}
		})
	}
}

func TestASharedDocumentIsReadOnce(t *testing.T) {
	bulk := strings.Repeat(bulk, 10)
	const glyphs = `<path id="glyph2" d="M0 0h9v9z"/><path id="glyph3" d="M0 0h9v9z"/></svg>`
	for _, doc := range []string{"<svg>" + bulk + glyphs, "<svg><!-- parsed whole -->" + bulk + glyphs} {
		for _, budget := range []int64{0, 10 << 10} {
			c, face := colrlayers.New(budget), faceOf(svgFont(2, zipped(t, []byte(doc))).Parse(t))
			glyph(t, c, face, 2, black)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			glyph(t, c, face, 3, black)
			runtime.ReadMemStats(&after)
			if n, s := after.TotalAlloc-before.TotalAlloc, c.Stats(); n > uint64(len(bulk))/2 || s.Bytes > s.Budget {
				t.Errorf("the second glyph took %d bytes; %+v", n, s)
			}
		}
	}
}

func TestBadDocumentsGiveAnError(t *testing.T) {
	whole := zipped(t, []byte("<svg>"+bulk+"</svg>"))
	for _, test := range []struct {
		doc   []byte
		cause error
		text  string
	}{
		{[]byte(`<svg><g id="glyph3">`), colrlayers.ErrDamaged, "never closed"},
		{[]byte(`<svg>` + bulk + `<g id="glyph3"></a></svg>`), colrlayers.ErrDamaged, "closed by"},
		{whole[:len(whole)/2], colrlayers.ErrDamaged, "EOF"},
		{zipped(t, whole), colrlayers.ErrDamaged, "twice"},
		{zipped(t, make([]byte, colrlayers.MaxSVGBytes+1)), colrlayers.ErrLimit, "larger than"},
		{[]byte(`<svg><g id="glyph3">` + strings.Repeat(bulk, 33) + `</g></svg>`), colrlayers.ErrLimit, "shapes"},
		{[]byte(`<svg><image id="glyph3" width="9" height="9" href="data:,"/></svg>`), errors.ErrUnsupported, "image"},
	} {
		wantError(t, svgFont(subject, test.doc), test.cause, test.text)
	}
}
