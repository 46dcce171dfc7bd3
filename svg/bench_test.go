package svg_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/svg"
)

const (
	tigerFile = "svg/art/tiger/Ghostscript_Tiger.svg"
	worldFile = "svg/art/world/world.svg"
)

func corpusFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(testenv.Corpus(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func BenchmarkParseAndDraw(b *testing.B) {
	for _, c := range [][2]string{
		{"icon", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2">` +
			`<circle cx="11" cy="11" r="8"/><path d="m21 21-4.3-4.3"/></svg>`},
		{"tiger", corpusFile(b, tigerFile)},
		{"world", corpusFile(b, worldFile)},
		{"chart", wrapInRoot(`<style>.dot{fill:teal}</style><defs><circle id="c" r="2"/></defs>` +
			string(bytes.Repeat([]byte(`<use href="#c" x="12.345" y="67.891" class="dot" style="stroke:#1f77b4"/>`), 100000)))},
	} {
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(c[1])))
			b.ReportAllocs()
			for b.Loop() {
				draw(b, c[1], svg.Options{})
			}
		})
	}
}

func BenchmarkTigerStrokes(b *testing.B) {
	list := tigerOps(b)
	for _, c := range []struct {
		name  string
		scale float64
	}{{"fitted", 5}, {"10000x", 10000}} {
		b.Run(c.name, func(b *testing.B) {
			var s raster.Stroker
			var p raster.Polygon
			m := geom.Translate(-100, -100).Then(geom.Scale(c.scale, c.scale)).Then(geom.Translate(960, 540))
			for b.Loop() {
				p.Reset()
				for _, op := range list {
					if line, ok := op.Shape.(*display.Stroke); ok {
						s.Stroke(&p, line.Path, &line.Stroke, m, geom.XYWH(0, 0, 1920, 1080))
					}
				}
			}
			b.ReportMetric(float64(len(p.Points)), "points")
		})
	}
}
