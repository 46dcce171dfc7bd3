package gpu

import (
	"errors"
	"fmt"
	"image"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// maxReadBytes bounds the buffer that Read copies through. A 1920×1080 texture
// takes one trip.
const maxReadBytes = 8 << 20

var errReleased = errors.New("gpu: the texture was released")

// A Texture is a premultiplied RGBA8 target that keeps its pixels between frames.
// It belongs to its executor's goroutine.
type Texture struct {
	surface
	e *Executor // nil once released
}

// NewTexture makes a transparent texture.
func (e *Executor) NewTexture(w, h int) (*Texture, error) {
	if e.closed {
		return nil, errClosed
	}
	t := &Texture{e: e}
	if err := t.allocate(&e.deviceContext, w, h); err != nil {
		return nil, err
	}
	e.textures[t] = struct{}{}
	return t, nil
}

// Release frees t. It may be called again, and after its executor is closed.
func (t *Texture) Release() {
	if t.e != nil {
		t.release()
		delete(t.e.textures, t)
		t.e = nil
	}
}

// A band is rows of a texture on their way through the read buffer.
type band struct {
	area           frame.Rect
	offset, stride int
}

// Released reports whether t has been released, or its executor closed.
func (t *Texture) Released() bool { return t.e == nil }

// Read waits for what has been drawn, and copies each of rects to the same position
// in dst, counted from dst.Rect.Min.
func (t *Texture) Read(dst *image.RGBA, rects []frame.Rect) error {
	e := t.e
	if e == nil {
		return errReleased
	}
	bounds := frame.Rect{X1: int32(min(dst.Rect.Dx(), int(t.size.W))), Y1: int32(min(dst.Rect.Dy(), int(t.size.H)))}
	for _, r := range rects {
		if !r.Empty() && !r.In(bounds) {
			return fmt.Errorf("gpu: cannot read %v of a %d×%d texture into an image of size %v", r.Image(), t.size.W, t.size.H, dst.Rect.Size())
		}
	}

	e.bands = e.bands[:0]
	size := 0
	for _, r := range rects {
		const align = webgpu.BytesPerRowAlignment
		stride := (int(r.Dx())*4 + align - 1) / align * align
		for !r.Empty() {
			if size+stride > maxReadBytes {
				if err := t.readBands(dst, size); err != nil {
					return err
				}
				e.bands, size = e.bands[:0], 0
			}
			b := band{r, size, stride}
			b.area.Y1 = min(r.Y1, r.Y0+int32((maxReadBytes-size)/stride))
			e.bands = append(e.bands, b)
			size += int(b.area.Dy()) * stride
			r.Y0 = b.area.Y1
		}
	}
	if size == 0 {
		return nil
	}
	return t.readBands(dst, size)
}

// readBands copies the executor's bands, of size bytes in all, to dst.
func (t *Texture) readBands(dst *image.RGBA, size int) error {
	e := t.e
	if _, err := e.readback.fit(e.dev, size, webgpu.BufferUsageMapRead); err != nil {
		return err
	}
	encoder := e.dev.CreateCommandEncoder()
	for _, b := range e.bands {
		encoder.CopyTextureToBuffer(t.at(b.area.X0, b.area.Y0),
			webgpu.TexelCopyBufferInfo{Buffer: e.readback.Buffer, Offset: b.offset, BytesPerRow: b.stride}, extent(b.area))
	}
	if err := e.dev.Submit(encoder); err != nil {
		return err
	}
	pix, err := e.readback.MapRead(size)
	if err != nil {
		e.readback.release()
		return err
	}
	defer e.readback.Unmap()
	for _, b := range e.bands {
		for y := range int(b.area.Dy()) {
			copy(dst.Pix[(int(b.area.Y0)+y)*dst.Stride+int(b.area.X0)*4:], pix[b.offset+y*b.stride:][:b.area.Dx()*4])
		}
	}
	return nil
}
