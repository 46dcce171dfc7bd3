package compositor_test

import (
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu/hosttest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

func TestEveryCallOfAClosedSurfaceIsHarmless(t *testing.T) {
	w, h := hosttest.NewWindow(t), newHosted(t, compositor.WebGPU)
	closed := h.surface(t, w.XCB, compositor.PresentFifo)
	scenetest.Render(t, h.Compositor, closed)
	closed.Close()
	next := h.surface(t, w.XCB, compositor.PresentFifo)
	callAll(t, func() *compositor.Surface { return closed }, func(s *compositor.Surface) {
		_, err := h.Render(s)
		expectedClosed(t, err)
		scenetest.Render(t, h.Compositor, next)
	})
	h.Close()
	callAll(t, func() *compositor.Surface { return next }, func(s *compositor.Surface) {
		_, err := h.Render(s)
		expectedClosed(t, err)
	})
}
