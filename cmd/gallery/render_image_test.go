package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// copied returns a copy of the start of a corpus file, under another name.
func copied(t *testing.T, from, to string, fraction float64) string {
	t.Helper()
	data, err := os.ReadFile(testenv.Corpus(t, from))
	if err != nil {
		t.Fatal(err)
	}
	return write(t, to, string(data[:int(fraction*float64(len(data)))]))
}

func TestRenderImage(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend compositor.Backend) {
		const png = "images/webp/yellow_rose.png" // translucent, and in sRGB
		got := drawn(t, "render", backend, copied(t, png, "misnamed.svg", 1))
		scenetest.Match(t, got, scenetest.Load(t, testenv.Corpus(t, png)), 1)

		var upright *image.RGBA
		for n := 1; n <= 8; n++ {
			img := drawn(t, "render", backend, "-width", "50", testenv.Corpus(t, fmt.Sprintf("images/exif-orientation/Landscape_%d.jpg", n)))
			if img.Rect.Max != image.Pt(50, 38) || !img.Opaque() {
				t.Fatalf("orientation %d is %v; opaque: %v", n, img.Rect.Max, img.Opaque())
			}
			// The files differ only in the middle.
			if img = img.SubImage(image.Rect(0, 0, 50, 4)).(*image.RGBA); n == 1 {
				upright = img
			}
			scenetest.Match(t, img, upright, 24)
		}
	})
}

func TestImageFailuresNameTheFile(t *testing.T) {
	cut, out := copied(t, "images/exif-orientation/Landscape_1.jpg", "cut.jpg", 0.5), t.TempDir()
	for cause, args := range map[string][]string{
		"cut.jpg":        {"render", "-o", filepath.Join(out, "a.png"), cut},
		cut:              {"shot", "-page", "images", "-images", filepath.Dir(cut), "-o", out},
		"no image files": {"shot", "-images", out, "-o", out},
		"nowhere":        {"shot", "-images", "nowhere", "-o", out},
	} {
		var said strings.Builder
		if status := run(args, &said, &said); status != 1 || !strings.Contains(said.String(), cause) {
			t.Errorf("%q: status %d and %q, expected a failure that says %q", args, status, &said, cause)
		}
	}
}
