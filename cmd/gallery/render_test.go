package main

import (
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

func TestRender(t *testing.T) {
	const square = `<rect x="10" y="10" width="10" height="10" fill="#f00"/></svg>`
	eachBackend(t, func(t *testing.T, backend compositor.Backend) {
		for _, c := range []struct {
			root  string
			flags []string
			size  image.Point
			ink   image.Rectangle
		}{
			{`width="40" height="30"`, nil, image.Pt(40, 30), image.Rect(10, 10, 20, 20)},
			{`width="40" height="30"`, []string{"-width", "120"}, image.Pt(120, 90), image.Rect(30, 30, 60, 60)},
			{`width="80" height="60" viewBox="0 0 40 30"`, nil, image.Pt(80, 60), image.Rect(20, 20, 40, 40)},
			{`viewBox="0 0 40 30.1"`, []string{"-width", "80"}, image.Pt(80, 61), image.Rect(20, 20, 40, 40)},
		} {
			file := write(t, "a.svg", `<svg xmlns="http://www.w3.org/2000/svg" `+c.root+">"+square)
			img := drawn(t, "render", backend, append(c.flags, file)...)
			if img.Rect.Max != c.size || ink(img) != c.ink || img.RGBAAt(c.ink.Min.X, c.ink.Min.Y) != (color.RGBA{R: 255, A: 255}) {
				t.Errorf("%s %v: ink in %v of %v, expected red in %v of %v", c.root, c.flags, ink(img), img.Rect.Max, c.ink, c.size)
			}
		}
	})
}

func TestRenderColorScheme(t *testing.T) {
	file := write(t, "a.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" fill="red">
<style>@media (prefers-color-scheme: dark) { rect { fill: blue } }</style><rect width="9" height="9"/></svg>`)
	for scheme, expected := range map[string]color.RGBA{"light": {R: 255, A: 255}, "dark": {B: 255, A: 255}} {
		if actual := drawn(t, "render", compositor.CPU, "-color-scheme", scheme, file).RGBAAt(4, 4); actual != expected {
			t.Errorf("%s: got %v, expected %v", scheme, actual, expected)
		}
	}
}

func TestRenderWithoutArea(t *testing.T) {
	file, out := write(t, "a.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"><rect width="9" height="9"/></svg>`), filepath.Join(t.TempDir(), "a.png")
	_, stderr := gallery(t, "render", "-width", "20", "-o", out, file)
	if img := scenetest.Load(t, out); img.Rect.Max != image.Pt(20, 20) || !ink(img).Empty() || !strings.Contains(stderr, "no area") {
		t.Errorf("ink in %v of %v; said %q", ink(img), img.Rect, stderr)
	}
}

func TestRenderSaysWhatItSkipped(t *testing.T) {
	for content, expected := range map[string]string{"<text>a</text>": "skipped text\n", "<g/>": ""} {
		file := write(t, "a.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">`+content+"</svg>")
		stdout, stderr := gallery(t, "render", "-o", filepath.Join(t.TempDir(), "a.png"), file)
		if stdout != "" || !strings.HasSuffix(stderr, expected) || (stderr == "") != (expected == "") {
			t.Errorf("%s: printed %q and %q", content, stdout, stderr)
		}
	}
}
