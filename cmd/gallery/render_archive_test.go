package main

import (
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func TestRenderDrawsWhatShotArchived(t *testing.T) {
	dir := t.TempDir()
	for _, page := range []string{"shapes", "markdown", "images"} {
		gallery(t, "shot", "-backend", "cpu", "-no-system-fonts", "-page", page, "-size", "500x400", "-scale", "1.25", "-scroll", "130.3", "-archive", "-o", dir)
		got := drawn(t, "render", compositor.CPU, filepath.Join(dir, page+".lamina"))
		scenetest.Match(t, got, scenetest.Load(t, filepath.Join(dir, page+".png")), 0)
	}
}

func TestRenderFramesAnArchiveAndNamesItsFaults(t *testing.T) {
	archive := func(p *picture.Picture) string {
		var file strings.Builder
		if err := picture.Write(t.Context(), &file, p); err != nil {
			t.Fatal(err)
		}
		return file.String()
	}
	var r picture.Recorder
	r.FillRect(geom.XYWH(-500.5, 1e6, 40, 10), paint.Solid(paint.Black))
	r.FillRect(geom.XYWH(0, 0, math.NaN(), 1), paint.Solid(paint.Black))
	file := archive(r.Finish())
	name := write(t, "far", file)
	for expected, args := range map[image.Point][]string{{41, 10}: {name}, {200, 50}: {"-width", "200", name}} {
		if got := drawn(t, "render", compositor.CPU, args...); got.Rect.Size() != expected || ink(got) != got.Rect {
			t.Errorf("%q: the ink is %v of %v, expected all of %v", args, ink(got), got.Rect, expected)
		}
	}
	out := filepath.Join(t.TempDir(), "out.png")
	if _, warning := gallery(t, "render", "-backend", "cpu", "-o", out, name); !strings.Contains(warning, "FillRect") {
		t.Errorf("the warning is %q", warning)
	}
	for cause, content := range map[string]string{"cut short": file[:len(file)-1], "checksum": file[:len(file)-1] + "?", "is empty": archive(nil)} {
		var errs strings.Builder
		if status := run([]string{"render", "-o", out, write(t, "bad", content)}, &errs, &errs); status != 1 || !strings.Contains(errs.String(), cause) {
			t.Errorf("status %d and %q, expected %q", status, &errs, cause)
		}
	}
}
