//go:build unix

package compositor_test

import (
	"encoding/base64"
	"image"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu/hosttest"
	"github.com/lamina-gfx/lamina/internal/testutil/browsertest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
)

// canvasHTML counts the program's calls of syscall/js.
const canvasHTML = `<canvas style="position: fixed; left: 0; top: 0"></canvas><script>
var font = Uint8Array.from(atob("FONT"), c => c.charCodeAt(0)), calls = 0;
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (source, imports) => {
	for (const [name, f] of Object.entries(imports.gojs)) {
		if (name.startsWith("syscall/js.") && !name.endsWith("finalizeRef")) imports.gojs[name] = sp => { calls++; f(sp) };
	}
	return instantiate(source, imports);
};
const command = (...args) => new Promise((resolve, reject) => run(resolve, reject, ...args));
</script>`

// serveCanvasPage serves hosttest's page on loopback, and returns its address.
func serveCanvasPage(t testing.TB) string {
	t.Helper()
	testenv.Program(t, "chromium")
	font, err := os.ReadFile(testenv.Corpus(t, hosttest.EmojiFont))
	succeed(t, err)
	return browsertest.Serve(t, strings.Replace(canvasHTML, "FONT", base64.StdEncoding.EncodeToString(font), 1),
		xtest.Build(t, "../internal/backend/webgpu/hosttest/page", "", "GOOS=js", "GOARCH=wasm"))
}

type canvasTab struct {
	*browsertest.Page
	t testing.TB
}

func openCanvasTab(t testing.TB, url string, backend compositor.Backend, flags ...string) canvasTab {
	t.Helper()
	tab := canvasTab{browsertest.Open(t, url, 500, 300, os.Stderr, flags...), t}
	xtest.WaitUntil(t, "the page", func() bool { return tab.Eval("typeof run") == "function" })
	tab.Eval("command('start', '" + backend.String() + "')")
	return tab
}

func (tab canvasTab) number(script string) float64 {
	tab.t.Helper()
	v, err := strconv.ParseFloat(tab.Eval(script), 64)
	succeed(tab.t, err)
	return v
}

// await waits until the page is idle in a state with all these words, and checks
// what it shows.
func (tab canvasTab) await(expected *image.RGBA, words ...string) (state string) {
	tab.t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		state = tab.Eval("command('state')")
		reached := state != "busy"
		for _, word := range words {
			reached = reached && strings.Contains(state, word)
		}
		if reached {
			scenetest.Match(tab.t, crop(tab.Screenshot(), 0, 0, expected.Rect.Dx(), expected.Rect.Dy()), expected, 2)
			return state
		} else if time.Since(start) > xtest.Timeout {
			tab.t.Fatalf("the page's state is %q, expected %q", state, words)
		}
	}
}

func TestCanvasInChromium(t *testing.T) {
	url, reference := serveCanvasPage(t), newHosted(t, compositor.CPU)
	first := reference.offscreen(t)

	t.Run("webgpu", func(t *testing.T) {
		tab := openCanvasTab(t, url, compositor.WebGPU, browsertest.WebGPU...)
		idle := tab.await(first, "losses=0", "on webgpu")
		tab.Eval("command('frame')")
		tab.await(first, idle)

		tab.Eval("command('time', 32)")
		if n := tab.number("calls = 0; command('time', 32).then(() => calls / 32)"); n > 60 {
			t.Errorf("%v calls of syscall/js a frame", n)
		}

		reference.Step(7)
		expected := reference.offscreen(t)
		tab.Eval("command('step', 7)")
		tab.await(expected, "losses=0")
		for i := range 3 {
			tab.Eval("command('lose')")
			tab.await(expected, "losses="+strconv.Itoa(i+1), "on webgpu")
		}

		read := newImage(hosttest.Width, hosttest.Height)
		_, err := base64.StdEncoding.Decode(read.Pix, []byte(tab.Eval("command('offscreen')")))
		succeed(t, err)
		scenetest.Match(t, read, expected, 2)
		tab.Eval("command('frame')")
		tab.await(read, "losses=4")

		resized := newImage(401, 150)
		settle(t, reference.Compositor, resized)
		tab.Eval("command('resize', 401, 150)")
		tab.await(resized, "losses=4", "on webgpu")

		if got := tab.Eval("command('refusals')"); strings.Count(got, "not a canvas") != 3 || !strings.Contains(got, "another kind") {
			t.Errorf("bad elements gave\n%s", got)
		}

		// A browser whose compiler refuses the shaders.
		tab.Eval(`const compile = GPUDevice.prototype.createShaderModule;
			GPUDevice.prototype.createShaderModule = function () { return compile.call(this, {code: "refused"}) };
			command('lose')`)
		tab.await(expected, "on cpu", "WGSL", "8 times")
	})
	t.Run("dying device", func(t *testing.T) {
		openCanvasTab(t, url, compositor.WebGPU, browsertest.WebGPU[:2]...).await(first, "on cpu", "device lost")
	})
	t.Run("no adapter", func(t *testing.T) {
		openCanvasTab(t, url, compositor.Auto, "--disable-gpu").await(first, "losses=0", "on cpu", "no adapter")
	})
}

// BenchmarkCanvas reports the median time within Render, which leaves out the GPU's.
func BenchmarkCanvas(b *testing.B) {
	tab := openCanvasTab(b, serveCanvasPage(b), compositor.WebGPU, browsertest.WebGPU...)
	tab.Eval("command('time', 320)")
	var total float64
	for b.Loop() {
		total += tab.number("command('time', 160)")
	}
	b.ReportMetric(total/float64(b.N), "ns/op")
}
