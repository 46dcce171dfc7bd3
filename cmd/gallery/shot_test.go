package main

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

func TestNoArguments(t *testing.T) {
	t.Chdir(t.TempDir())
	if runtime.GOOS != "linux" {
		t.Skip("this system always has a display")
	}
	for _, name := range []string{"LAMINA_CORPUS", "DISPLAY", "WAYLAND_DISPLAY"} {
		t.Setenv(name, "")
	}
	stdout, _ := gallery(t)
	if !strings.HasPrefix(stdout, "Back end: ") {
		t.Errorf("the back end is not named: %s", stdout)
	}
	for _, page := range pages.All {
		name, err := filepath.Abs(filepath.Join("out", "gallery", page.Name+".png"))
		if err != nil || !strings.Contains(stdout, name) {
			t.Errorf("%s is not named (%v): %s", name, err, stdout)
		}
		img, colors := scenetest.Load(t, name), map[[4]byte]bool{}
		// Beneath the heading, a page has more than flat panels.
		for i := img.PixOffset(0, 200); i < len(img.Pix); i += 4 * 7 {
			colors[[4]byte(img.Pix[i:])] = true
		}
		if len(colors) < 100 || !img.Opaque() {
			t.Errorf("%s has %d colours; opaque: %v", page.Name, len(colors), img.Opaque())
		}
	}
}

func TestShotSize(t *testing.T) {
	for _, c := range []struct {
		size, scale string
		expected    image.Point
	}{{"320x240", "1.5", image.Pt(480, 360)}, {"330x250", "1.1", image.Pt(363, 275)}, {"321x241", "1.25", image.Pt(402, 302)}, {"1x1", "0.5", image.Pt(1, 1)}} {
		dir := t.TempDir()
		gallery(t, "shot", "-backend", "cpu", "-page", "grid", "-size", c.size, "-scale", c.scale, "-o", dir)
		if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
			t.Errorf("wrote %v (%v), expected one file", files, err)
		}
		if got := scenetest.Load(t, filepath.Join(dir, "grid.png")).Rect.Size(); got != c.expected {
			t.Errorf("%s at %s is %v, expected %v", c.size, c.scale, got, c.expected)
		}
	}
}

// A page is the same alone as after others, and all but the same on each back end.
func TestShotRepeats(t *testing.T) {
	for name, flags := range map[string][]string{
		"whole":    {"-size", "1280x1600"},
		"fraction": {"-size", "700x500", "-scale", "1.5", "-scroll", "301", "-theme", "dark"},
	} {
		t.Run(name, func(t *testing.T) {
			shot := func(t *testing.T, dir string, backend compositor.Backend, more ...string) {
				gallery(t, append(append([]string{"shot", "-backend", backend.String(), "-o", dir}, flags...), more...)...)
			}
			dirs := map[compositor.Backend]string{compositor.CPU: t.TempDir(), compositor.WebGPU: t.TempDir()}
			shot(t, dirs[compositor.CPU], compositor.CPU)
			eachBackend(t, func(t *testing.T, backend compositor.Backend) {
				if backend != compositor.CPU {
					shot(t, dirs[backend], backend)
				}
				for _, page := range pages.All {
					t.Run(page.Name, func(t *testing.T) {
						load := func(dir string) *image.RGBA { return scenetest.Load(t, filepath.Join(dir, page.Name+".png")) }
						alone := t.TempDir()
						shot(t, alone, backend, "-page", page.Name)
						got := load(alone)
						scenetest.Match(t, got, load(dirs[backend]), 0)
						if backend != compositor.CPU {
							tolerance := 2
							if page.Name == "map" { // a static picture has a rasteriser of its own on the GPU
								tolerance = 8
							}
							scenetest.Match(t, got, load(dirs[compositor.CPU]), tolerance)
						}
					})
				}
			})
		})
	}
}
