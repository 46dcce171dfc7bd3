package limitstest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/svg"
)

// zipped returns a gzip file of so many mebibytes of spaces.
func zipped(t *testing.T, mebibytes int) []byte {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	spaces := bytes.Repeat([]byte(" "), 1<<20)
	for range mebibytes {
		_, _ = w.Write(spaces) // Close has the error
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func source(expected string, text func(t *testing.T) string) excess {
	return excess{expected, func(t *testing.T) func() error {
		s := text(t)
		return func() error { return drawSVG(s) }
	}}
}

// body is a document of head, then n numbered copies of format, then tail.
func body(expected, head string, n int, format, tail string) excess {
	return source(expected, func(*testing.T) string { return "<svg>" + head + repeat(n, format) + tail + "</svg>" })
}

func entities(n int, format, last string) excess {
	return source("entities refer to themselves or expand too far", func(*testing.T) string {
		return fmt.Sprintf(`<!DOCTYPE svg [%s<!ENTITY a%d "%s">]><svg a="&a0;"/>`, repeat(n, format), n, last)
	})
}

// ignored checks that a document draws a shape only if a count is within its limit.
func ignored(limit int, text func(n int) string) excess {
	return excess{"", func(*testing.T) func() error {
		return func() error {
			for _, n := range []int{limit, limit + 1, 100 * limit} {
				doc, err := svg.Parse(strings.NewReader(`<svg viewBox="0 0 9 9" fill="none">` + text(n) + "</svg>"))
				if err != nil {
					return err
				}
				if d, err := doc.Draw(svg.Options{}); err != nil || d.Picture.Bounds().Empty() == (n == limit) {
					return fmt.Errorf("at %d the bounds are %v: %w", n, d.Picture.Bounds(), err)
				}
			}
			return nil
		}
	}}
}

const doubling = `<g id="aTHIS"><use href="#aNEXT"/><use href="#aNEXT"/></g>`

func init() {
	const tooMuch = "repeat too much of the document"
	cycles := `<g>` + repeat(12, `<g id="bTHIS"><circle r="1"/>`+repeat(12, `<use href="#bTHIS"/>`)+`</g>`) + `</g>`
	maps.Copy(excesses, map[string]excess{
		"svg/bytes":           source("larger than 134217728 bytes", func(*testing.T) string { return strings.Repeat(" ", svg.MaxBytes+1) }),
		"svg/gzip":            source("larger than 134217728 bytes", func(t *testing.T) string { return string(zipped(t, svg.MaxBytes>>20+1)) }),
		"svg/elements":        body("more than 2097152 elements", "", svg.MaxElements, "<g/>", ""),
		"svg/nesting":         body("more than 512 deep", "", 1e6, "<g>", ""),
		"svg/references":      body("more than 512 deep", "", 1e4, `<use id="aTHIS" href="#aNEXT"/>`, ""),
		"svg/expansion":       body("expand to more than 1049", "", 40, doubling, ""),
		"svg/large expansion": body("expand to more than 4194304", repeat(40, doubling), 4e5, "<g/>", ""),
		"svg/cycles":          body(tooMuch, "<defs>", 16, doubling, "</defs>"+cycles),
		"svg/variables":       body(tooMuch, `<g style="`, 30, `--aTHIS:var(--aNEXT)var(--aNEXT);`, `--a30:`+strings.Repeat("1", 200)+`;fill:var(--a0)"/>`),
		"svg/inherited":       body(tooMuch, `<g style="--a:`+strings.Repeat("1 ", 1e5)+`">`, 1e4, `<g fill="var(--a)"/>`, "</g>"),
		"svg/selectors":       body("matching the style sheets", "<style>:not(*)"+strings.Repeat(" g", 30)+"{fill:red}</style>", 99, "<g>", strings.Repeat("</g>", 99)),
		"svg/rules":           body("matching the style sheets", "<style>"+repeat(1e4, `[a^="THIS-"]{a:1}`)+"</style>", 1e4, `<g a="1"/>`, ""),
		"svg/matches":         body("matching the style sheets", "<style>"+repeat(1e4, `*{a:1}`)+"</style>", 1e4, `<g/>`, ""),
		"svg/entity count":    entities(15, `<!ENTITY aTHIS "`+strings.Repeat("&aNEXT;", 10)+`">`, ""),
		"svg/entity bytes":    entities(5, `<!ENTITY aTHIS "`+strings.Repeat("&aNEXT;", 10)+`">`, strings.Repeat("a", 1e4)),
		"svg/entity depth":    entities(16, `<!ENTITY aTHIS "&aNEXT;">`, ""),
		"svg/variable depth": ignored(31, func(n int) string {
			return fmt.Sprintf(`<circle r="1" style="%s--a%d:red;fill:var(--a0)"/>`, repeat(n-1, "--aTHIS:var(--aNEXT);"), n-1)
		}),
		"svg/compounds": ignored(svg.MaxDepth, func(n int) string {
			return "<style>" + strings.Repeat("g+", n-1) + "circle{fill:red}</style>" + strings.Repeat("<g/>", n) + `<circle r="1"/>`
		}),
		"svg/digits": ignored(512, func(n int) string { return `<circle fill="red" r="1.` + strings.Repeat("0", n-2) + `"/>` }),
		"svg/gradient chain": ignored(svg.MaxDepth, func(n int) string {
			return repeat(n-1, `<linearGradient id="aTHIS" href="#aNEXT"/>`) +
				fmt.Sprintf(`<linearGradient id="a%d"><stop/></linearGradient><circle r="1" fill="url(#a0)"/>`, n-1)
		}),
	})
}
