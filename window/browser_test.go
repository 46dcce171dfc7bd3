//go:build linux

package window_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/browsertest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
	"github.com/lamina-gfx/lamina/window/internal/probe"
)

// counter counts the ways in which a page can arrange to be woken.
const counter = `<script>
var wakeUps = 0;
for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
	const real = window[name];
	window[name] = (f, ...rest) => real((...a) => { wakeUps++; f(...a) }, ...rest);
}
</script>`

// A tab is a page whose probe has its top left at origin.
type tab struct {
	*browsertest.Page
	t      *testing.T
	origin image.Point
}

func (p tab) Await(expected *image.RGBA, tolerance int) {
	p.t.Helper()
	part := func(img *image.RGBA) *image.RGBA { return img.SubImage(expected.Rect.Add(p.origin)).(*image.RGBA) }
	scenetest.Match(p.t, part(p.Until(func(img *image.RGBA) bool {
		if part(img).Rect.Size() != expected.Rect.Size() {
			return false
		}
		levels, _ := scenetest.Difference(part(img), expected)
		return levels <= tolerance
	})), expected, tolerance)
}

func openTab(t *testing.T, url string, backend compositor.Backend, flags ...string) (*session, *browsertest.Page) {
	t.Helper()
	s := &session{t: t, log: new(transcript), state: probe.State{Size: geom.Pt(320, 240)}, scale: 1, backend: backend, tolerance: 1}
	page := browsertest.Open(t, url, 320, 240, s.log, flags...)
	s.user = tab{Page: page, t: t}
	t.Cleanup(func() {
		if strings.Contains(s.log.String(), "exception:") {
			t.Error(s.log)
		}
	})
	return s, page
}

func TestBrowser(t *testing.T) {
	program := xtest.Build(t, probePackage, "", "GOOS=js", "GOARCH=wasm")
	url := browsertest.Serve(t, counter, program)

	t.Run("webgpu", func(t *testing.T) {
		s, page := openTab(t, url+"?arg=-backend=webgpu", compositor.WebGPU, browsertest.WebGPU...)
		s.expect("resize 320 240 1", "drawn webgpu presents 1")
		usePage(s, page)
		s.loseDevice()

		// With no adapter to be had, the canvas is replaced and the CPU carries on.
		page.Eval("navigator.gpu.requestAdapter = async () => null; 0")
		s.Key("F4")
		s.expect("lost", "drawn cpu")
		s.backend = compositor.CPU
		s.Click(100, 30)
		s.state.Dot = geom.Pt(100, 30)
		s.check()
	})

	t.Run("unavailable", func(t *testing.T) {
		s, page := openTab(t, url, compositor.CPU, "--disable-gpu")
		s.expect("resize 320 240 1", "drawn cpu")
		usePage(s, page)
		s.Key("F9")
		s.expect("ended")
		if n := page.Eval("document.querySelectorAll('canvas, textarea').length"); n != "0" {
			t.Errorf("%s elements outlive the window", n)
		}
	})

	t.Run("element", func(t *testing.T) {
		url := browsertest.Serve(t, `<div id="box" style="position:absolute;left:30px;top:10px;width:200px;height:220px"></div>`, program)
		s, page := openTab(t, url+"?arg=-element=box", compositor.CPU, "--disable-gpu")
		s.user = tab{page, t, image.Pt(30, 10)}
		s.expect("resize 200 220 1", "drawn cpu")
		s.Click(130, 50)
		s.Type("a")
		s.state = probe.State{Size: geom.Pt(200, 220), Dot: geom.Pt(100, 40), Text: "a"}
		s.check()
		page.Call("Page.navigate", browsertest.Args{"url": url + "?arg=-element=none"}, nil)
		s.expect(`window: no display: the page has no element with the id "none"`)
	})
}

func usePage(s *session, page *browsertest.Page) {
	s.t.Helper()
	s.use()

	for _, text := range []string{"n", "ni"} {
		page.Call("Input.imeSetComposition", browsertest.Args{"text": text, "selectionStart": len(text), "selectionEnd": len(text)}, nil)
	}
	page.Call("Input.insertText", browsertest.Args{"text": "ñi"}, nil)
	s.expect(`composition "n"`, `composition "ni"`, `composition ""`, `text "ñi"`)
	s.state.Text += "ñi"
	s.check()

	s.Key("ctrl+c")
	s.expect("copied <nil>")
	s.Type("x")
	s.Key("ctrl+v")
	s.expect(`pasted "Hi, 7ñi" <nil>`)

	for _, kind := range []string{"rawKeyDown", "keyUp"} { // AZERTY's digit row
		page.Call("Input.dispatchKeyEvent", browsertest.Args{"type": kind, "key": "é", "code": "Digit2"}, nil)
	}
	s.expect("key 2 true", "key 2 false")

	s.Key("F2")
	s.expect("configured")
	if actual := page.Eval("document.title + getComputedStyle(document.querySelector('canvas')).cursor"); actual != "probe <é>text" {
		s.t.Errorf("the title and cursor are %q", actual)
	}

	for _, s.scale = range []float64{2, 1.5} {
		page.SetRatio(s.scale)
		s.expect("resize 280 230")
		s.Click(200, 50)
		s.state.Dot = geom.Pt(200, 50)
		s.check()
	}

	xtest.WaitUntil(s.t, "the page to go idle", func() bool {
		before := page.Eval("wakeUps")
		time.Sleep(400 * time.Millisecond)
		return page.Eval("wakeUps") == before
	})
}
