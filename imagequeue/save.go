package imagequeue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
)

// Saved is all that another process needs to make an image again. It holds a
// file, pixels or an error.
type Saved struct {
	// InMemory says that the image has no source, and so no name or options.
	InMemory bool
	Name     string
	Options  Options
	// File is the content of the source, which must not be changed.
	File []byte
	// Size and Pixels are those of an image in memory: rows of premultiplied RGBA
	// from the top, with no gaps. One that was freed keeps its size.
	Size   image.Point
	Pixels []byte
	// Err is why the image has failed, or [ErrFreed].
	Err error
}

// Save returns what m's root is made of: a copy of its pixels if it is in memory,
// and otherwise its file, which is read again but not decoded. A file that cannot
// be read, or is longer than limit bytes, is an [*Error].
func (m *Image) Save(ctx context.Context, limit int64) (Saved, error) {
	m = m.root()
	s := Saved{InMemory: m.InMemory(), Name: m.source.Name(), Options: m.options}
	if s.InMemory {
		s.Size, _ = m.Size()
		m.Read(0, 0, func(pix *image.RGBA, _ image.Rectangle) { s.Pixels = slices.Clone(pix.Pix) })
	}
	if s.Pixels != nil {
		return s, nil
	}
	if s.Err = errors.Unwrap(m.Err()); s.Err != nil {
		return s, nil
	}
	var err error
	if s.File, err = m.source.readAll(ctx, limit); err != nil {
		return Saved{}, &Error{Source: s.Name, Err: err}
	}
	return s, nil
}

func (s Source) readAll(ctx context.Context, limit int64) ([]byte, error) {
	f := sourceReader{ctx: ctx, limit: limit}
	if s.id.kind == fromBytes {
		return s.data, f.checkLength(int64(len(s.data)))
	}
	r, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // Nothing was written.
	f.r = r
	return io.ReadAll(&f)
}

// Restore returns a new handle for a saved image, which keeps the file or the
// pixels. The name is only for errors: nothing is ever opened. A file is decoded
// when it is wanted, within the limits of c.
func (c *Cache) Restore(s Saved) *Image {
	m := &Image{canvas: new(memoryPixels)}
	if !s.InMemory {
		source := Bytes(s.Name, s.File)
		m = &Image{cache: c, source: source, options: keyOf(source, s.Options).options}
	} else if err := checkSize(s.Size, DefaultMaxPixels); err != nil {
		s.Err = cmp.Or(s.Err, err)
	} else if m.size = s.Size; s.Err == nil && len(s.Pixels) != 4*s.Size.X*s.Size.Y {
		s.Err = fmt.Errorf("%d bytes are not %d×%d pixels", len(s.Pixels), s.Size.X, s.Size.Y)
	}
	switch {
	case errors.Is(s.Err, ErrFreed):
		m.markFreed()
	case s.Err != nil:
		m.markFailed(&Error{Source: m.Name(), Err: s.Err})
	case s.InMemory:
		pix := &image.RGBA{Pix: s.Pixels, Stride: 4 * s.Size.X, Rect: image.Rectangle{Max: s.Size}}
		m.state, m.revision, m.canvas.levels = Ready, 1, []mipLevel{{pix: pix}}
	}
	return m
}
