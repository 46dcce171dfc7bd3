package compositor

import (
	"errors"
	"syscall/js"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
)

// A Canvas is an HTMLCanvasElement or an OffscreenCanvas that has no context of
// another kind. Its surface sets its width and height.
//
// A canvas keeps its first kind of context for good: to show images after
// [ErrNoSurface], replace the element.
type Canvas struct{ Element js.Value }

func (w Canvas) source() (webgpu.SurfaceSource, error) {
	if w.Element.Type() != js.TypeObject || w.Element.Get("getContext").Type() != js.TypeFunction {
		return webgpu.SurfaceSource{}, errors.New("the element is null or not a canvas")
	}
	return webgpu.SurfaceSource{Kind: webgpu.WindowCanvas, Canvas: w.Element}, nil
}
