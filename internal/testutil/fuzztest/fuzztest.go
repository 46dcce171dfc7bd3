// Package fuzztest holds what the fuzz targets ask of every input: that it does
// not panic, hang or take much memory. The fuzzing engine notices the first two.
package fuzztest

import (
	"image"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
)

// Side is the width and height of the target that Draw draws on.
const Side = 32

// maxBytes is far more than a small input needs, garbage included.
const maxBytes = 256 << 20

// Allocated returns the bytes that the process has ever allocated.
func Allocated() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// Frugal fails the test if it has allocated much by the time that it ends.
func Frugal(t testing.TB) {
	before := Allocated()
	t.Cleanup(func() {
		if n := Allocated() - before; n > maxBytes {
			t.Errorf("allocated %d MiB", n>>20)
		}
	})
}

// Draw draws p under m on a small CPU target, and hit-tests it. It returns what
// the frame rejected.
func Draw(t testing.TB, p *picture.Picture, m geom.Affine) error {
	t.Helper()
	c, err := compositor.New(compositor.Options{Backend: compositor.CPU, Threads: 1, ImageWorkers: -1})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	n := c.Root().NewChild()
	n.SetPicture(p)
	n.SetTransform(m)
	frame, err := c.Render(image.NewRGBA(image.Rect(0, 0, Side, Side)))
	if err != nil && !strings.Contains(err.Error(), "needs a layer of") { // a stated limit
		t.Fatal(err)
	}
	c.HitTest(geom.Pt(Side/2, Side/2))
	c.HitTest(geom.Pt(3.5, 4.5))
	return frame.Rejected
}
