package picture

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
)

// Limits on a picture, counting the pictures that it draws. The call that
// would pass one draws nothing, and [Picture.Err] names it.
const (
	// MaxDepth limits how deeply groups and pictures nest.
	MaxDepth = 1024
	// MaxOps limits the number of shapes and groups drawn.
	MaxOps = 1 << 25
)

// A Picture is an immutable drawing. Goroutines may share it. A nil *Picture
// draws nothing.
type Picture display.List

func (p *Picture) list() *display.List { return (*display.List)(p) }

// Bounds returns a rectangle that holds the ink, apart from the pixel or two
// that hairlines and the rounding of positions may add on a device.
func (p *Picture) Bounds() geom.Rect {
	if p == nil {
		return geom.Rect{}
	}
	return p.list().Summary().Rect
}

// Static returns p marked as a static document, such as a map or a CAD sheet. On
// WebGPU its shapes and text are then compiled once into GPU memory, so that
// panning, zooming and rotating it rasterise and upload nothing.
func (p *Picture) Static() *Picture {
	if p == nil {
		return nil
	}
	return (*Picture)(p.list().AsStatic())
}

// IsStatic reports whether p was returned by [Picture.Static].
func (p *Picture) IsStatic() bool { return p != nil && p.list().Static() }

// Err describes the first call that was left out of p, wholly or in part, or returns nil.
func (p *Picture) Err() error {
	if p == nil {
		return nil
	}
	return p.list().Err()
}
