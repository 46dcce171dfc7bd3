package window

import (
	"image"
	"sync/atomic"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// openTextWindow returns a window with its own loop that has drawn a line in fonts, and the state of
// its glyph atlas before and after that frame.
func openTextWindow(t *testing.T, options compositor.Options, fonts *textlayout.Fonts) (h *fakeHost, before, after metrics.Cache) {
	t.Helper()
	h = openFakeWithOptions(t, new(Loop), options)
	before = h.w.drawn.Metrics.Caches.GlyphAtlas
	var r picture.Recorder
	r.Text(fonts.Layout("Shared glyphs", textlayout.Style{Size: 12}), geom.Point{}, paint.Solid(paint.Black))
	h.w.c.Root().SetPicture(r.Finish())
	h.play()
	if h.err != nil || len(h.shown) != 1 {
		t.Fatalf("%d frames were shown, with the error %v", len(h.shown), h.err)
	}
	return h, before, h.w.drawn.Metrics.Caches.GlyphAtlas
}

// A fakeHost has no surface, so on WebGPU this also covers windows that present images.
func TestWindowsShareGlyphsUntilTheLastCloses(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		options, fonts := compositor.Options{Backend: backend}, textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
		scenetest.New(t, options).Close() // skips the test if there is no adapter
		first, _, filled := openTextWindow(t, options, fonts)
		second, before, after := openTextWindow(t, options, fonts)
		if filled.Misses == 0 || after.Misses != filled.Misses || after.Entries != filled.Entries || after.Hits <= before.Hits {
			t.Errorf("the glyph atlas went from %+v to %+v, expected only hits", filled, after)
		}

		first.w.Close()
		second.w.c.Invalidate()
		second.play()
		if second.err != nil || len(second.shown) != 1 || second.shown[0][0] != image.Rect(0, 0, 200, 100) {
			t.Errorf("the remaining window showed %v, with the error %v", second.shown, second.err)
		}
		second.w.Close()
		if _, initial, _ := openTextWindow(t, options, fonts); initial.Entries != 0 {
			t.Errorf("%d glyphs outlived the last window", initial.Entries)
		}
	})
}

func TestDeviceLossWakesEveryWindow(t *testing.T) {
	scenetest.New(t, compositor.Options{Backend: compositor.WebGPU}).Close() // skips the test if there is no adapter
	var hosts [2]*fakeHost
	var isWoken [2]atomic.Bool
	for i := range hosts {
		options := compositor.Options{Backend: compositor.WebGPU, Wake: func() { isWoken[i].Store(true) }}
		hosts[i] = openFakeWithOptions(t, new(Loop), options)
		isWoken[i].Store(false)
	}
	hosts[0].w.c.LoseDevice()
	for i, h := range hosts {
		isStale := h.w.stale.Load()
		h.play()
		if lossCount := h.w.drawn.Metrics.DeviceLosses; !isStale || !isWoken[i].Load() || lossCount != 1 || h.err != nil {
			t.Errorf("window %d: stale %v, woken %v, %d losses, error %v", i, isStale, isWoken[i].Load(), lossCount, h.err)
		}
	}
}
