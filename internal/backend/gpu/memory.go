package gpu

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
)

// maxIdleSubmissions is how many submissions memory may go mostly unused before it is
// given back, so that alternating large and small frames allocate nothing.
const maxIdleSubmissions = 120

// A capacity follows a need in powers of two.
type capacity struct {
	size int
	idle int // how many times running it has been mostly unused
}

func powerOfTwo(n int) int { return 1 << bits.Len(uint(max(n, 1)-1)) }

// change returns a new size for this need, or 0 if the old one will do.
func (c *capacity) change(need int) int {
	size := powerOfTwo(need)
	c.idle++
	if size*4 > c.size {
		c.idle = 0
	}
	if size <= c.size && c.idle < maxIdleSubmissions {
		return 0
	}
	return size
}

// A buffer has a capacity in bytes.
type buffer struct {
	webgpu.Buffer
	capacity
}

// fit makes b hold at least size bytes, and reports whether it is new.
func (b *buffer) fit(dev *webgpu.Device, size int, usage webgpu.BufferUsage) (reallocated bool, err error) {
	const minSize = 16 << 10
	size = b.change(max(size, minSize))
	if size == 0 {
		return false, nil
	}
	b.release()
	if b.Buffer, err = dev.CreateBuffer(size, usage|webgpu.BufferUsageCopyDst); err == nil {
		b.size = size
	}
	return true, err
}

func (b *buffer) release() {
	b.Release()
	b.capacity = capacity{}
}

const (
	tableWidth   = 1024
	maxTableRows = 8192 // which every device allows
)

// A table is an array of one-word or four-word elements for the shader, with a
// capacity in rows. It is a texture because lavapipe reads storage buffers one
// vertex at a time, which makes a page of text half as slow again.
type table[T any] struct {
	webgpu.Texture
	capacity
}

func (t *table[T]) elementBytes() int { return int(unsafe.Sizeof(*new(T))) }

// fit makes t hold at least n elements, and reports whether it is new.
func (t *table[T]) fit(c *deviceContext, n int) (reallocated bool, err error) {
	if n > tableWidth*maxTableRows {
		return false, fmt.Errorf("gpu: a frame has more than %d instances, quads or records", tableWidth*maxTableRows)
	}
	rows := t.change((n + tableWidth - 1) / tableWidth)
	if rows == 0 {
		return false, nil
	}
	t.release()
	c.mainBindings.Release()
	format := webgpu.TextureFormatRGBA32Uint
	if t.elementBytes() == 4 {
		format = webgpu.TextureFormatR32Uint
	}
	t.Texture, err = c.dev.CreateTexture(webgpu.TextureDescriptor{
		Size: webgpu.Extent{Width: tableWidth, Height: rows}, Format: format,
		Usage: webgpu.TextureUsageTextureBinding | webgpu.TextureUsageCopyDst,
	})
	if err == nil {
		t.size = rows
	}
	return true, err
}

// write copies data to t from element first on.
func (t *table[T]) write(c *deviceContext, first int, data []T) {
	writeRows(c, t.Texture, tableWidth, first, data)
}

// writeRows copies data to a texture of this width, in at most three rectangles.
func writeRows[T any](c *deviceContext, t webgpu.Texture, width, first int, data []T) {
	bytes := int(unsafe.Sizeof(data[0]))
	c.stats.UploadedBytes += int64(len(data) * bytes)
	for len(data) > 0 {
		at := webgpu.TexelCopyTextureInfo{Texture: t, X: first % width, Y: first / width}
		size := webgpu.Extent{Width: min(len(data), width-at.X), Height: 1}
		if size.Width == width {
			size.Height = len(data) / width
		}
		n := size.Width * size.Height
		webgpu.WriteTexture(c.dev, at, data[:n], size.Width*bytes, size)
		first, data = first+n, data[n:]
	}
}

func (t *table[T]) release() {
	t.Release()
	t.capacity = capacity{}
}
