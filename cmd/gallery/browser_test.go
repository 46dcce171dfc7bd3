//go:build linux

package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/uitest"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/browsertest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
)

// served runs gallery serve until the test ends, and returns the address that it prints.
func served(t testing.TB) string {
	temporary, complaints := t.TempDir(), new(transcript)
	cmd := exec.Command(xtest.Build(t, importPath, hosts[0].tags, hosts[0].cgo), "serve")
	cmd.Env, cmd.Stderr = append(os.Environ(), "TMPDIR="+temporary), complaints
	out, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		err := errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait())
		if left, _ := os.ReadDir(temporary); err != nil || len(left) > 0 {
			t.Errorf("serve ended with %v and left %v: %s", err, left, complaints)
		}
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	if !strings.HasPrefix(line, "Serving at http://127.0.0.1:") {
		t.Fatalf("serve printed %q (%v)", line, err)
	}
	return strings.Fields(line)[2]
}

// browse opens the gallery with WebGPU, or else in a browser that has none, where
// it is left to find that out.
func browse(t testing.TB, url string, backend compositor.Backend, width, height int) (*browsertest.Page, *transcript) {
	var flags []string
	if backend == compositor.WebGPU {
		url, flags = url+"&backend=webgpu", browsertest.WebGPU
	}
	said := new(transcript)
	return browsertest.Open(t, url, width, height, said, flags...), said
}

func TestBrowser(t *testing.T) {
	expected, address := offscreen(t), served(t)
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		page, said := browse(t, address+"?page=emoji", backend, visitWidth, visitHeight)
		said.await(t, "Back end: ")
		defer said.check(t, backend)
		for i, step := range visit {
			t.Log(step.name)
			step.do(page)
			got := page.Until(func(got *image.RGBA) bool {
				if got.Rect != expected[i].Rect {
					return false
				}
				levels, _ := scenetest.Difference(got, expected[i])
				return levels <= tolerance[backend]
			})
			if scenetest.Match(t, got, expected[i], tolerance[backend]); t.Failed() {
				return
			}
		}
	})
	t.Run("static", func(t *testing.T) {
		const w, h = 420, 360
		expected := uitest.New(t, "map", w, h).Screenshot()
		page, said := browse(t, address+"?page=map", compositor.WebGPU, w, h)
		said.await(t, "Back end: ")
		defer said.check(t, compositor.WebGPU)
		scenetest.Match(t, page.Until(func(got *image.RGBA) bool {
			levels, _ := scenetest.Difference(got, expected)
			return levels <= 8
		}), expected, 8)
	})
	t.Run("rejection", func(t *testing.T) {
		page, said := browse(t, address+"?page=<b>nope", compositor.CPU, 400, 300)
		said.await(t, "for usage")
		if got := page.Eval("document.body.innerText"); !strings.Contains(got, `"<b>nope" for flag -page`) {
			t.Errorf("the page says %q", got)
		}
	})
	t.Run("frames", func(t *testing.T) {
		_, said := browse(t, address+"?page=grid&frames=5", compositor.CPU, 800, 300)
		if got := parseFrames(t, said.await(t, "interval_ms")); got.Frames != 5 || got.Width != 800 {
			t.Errorf("timed %+v", got)
		}
	})
}

func TestServeOutsideTheSource(t *testing.T) {
	t.Chdir(t.TempDir())
	var said strings.Builder
	if status := run([]string{"serve"}, &said, &said); status != 1 || !strings.Contains(said.String(), "Lamina's source") {
		t.Errorf("status %d: %s", status, &said)
	}
}

func BenchmarkBrowserFrames(b *testing.B) {
	address := served(b)
	eachTimed(b, func(b *testing.B, backend compositor.Backend, name string) frameTimes {
		_, said := browse(b, address+"?page="+name+"&frames="+timedFrames, backend, 1280, 880)
		return parseFrames(b, said.await(b, "interval_ms"))
	})
}

func BenchmarkWasmSize(b *testing.B) {
	dir := b.TempDir()
	for b.Loop() {
		if err := buildSite(b.Context(), dir); err != nil {
			b.Fatal(err)
		}
	}
	wasm, err := os.ReadFile(filepath.Join(dir, "gallery.wasm"))
	if err != nil {
		b.Fatal(err)
	}
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	if _, err := z.Write(wasm); errors.Join(err, z.Close()) != nil {
		b.Fatal("gzip failed")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(wasm)), "raw-bytes")
	b.ReportMetric(float64(packed.Len()), "gzip-bytes")
}
