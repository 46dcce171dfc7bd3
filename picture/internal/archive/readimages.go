package archive

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/lamina-gfx/lamina/imagequeue"
)

// A packedImage is a saved image whose pixels, if it has any, are still in a blob.
type packedImage struct {
	imagequeue.Saved
	blob ref
}

// maxInflation is more than the most bytes that one byte of DEFLATE can give.
const maxInflation = 1040

func (r *reader) packedImage(m *imageRecord) (p packedImage) {
	p.InMemory, p.Size, p.Err = m.Source == nil, image.Pt(int(m.Width), int(m.Height)), m.Error.restore()
	r.require(p.Err == nil || m.Pixels == 0 && (p.InMemory || m.Source.File == 0), "it has an error as well as content")
	if s := m.Source; s != nil {
		r.require(m.Pixels == 0, "it has a source as well as pixels")
		p.Name, p.Options = s.Name, imagequeue.Options{
			ColorSpace: colorSpaces.value(&r.fault, s.ColorSpace), Alpha: alphas.value(&r.fault, s.Alpha),
			Fit: image.Pt(int(s.FitWidth), int(s.FitHeight)), NoMips: s.NoMips, Placeholder: s.Placeholder.value(), Retries: int(s.Retries),
		}
		if p.Err == nil {
			p.File, _ = find(r, "blob", r.blobs, s.File)
		}
	} else if p.Err == nil {
		packed, _ := find(r, "blob", r.blobs, m.Pixels)
		size := 4 * min(uint64(m.Width)*uint64(m.Height), 1<<60)
		p.blob, r.load.pixels = m.Pixels, r.load.pixels+size
		r.fail(r.load.check())
		r.require(size > 0 && size <= maxInflation*uint64(len(packed)), "its size does not match its pixels")
	}
	return p
}

func (r *reader) restoreImages(images []packedImage) {
	cache := imagequeue.NewCache(imagequeue.CacheOptions{})
	in := inflater{blobs: r.blobs, done: map[ref][]byte{}}
	for i := 0; i < len(images) && r.err == nil; i++ {
		m := images[i]
		if m.blob != 0 {
			var err error
			if m.Pixels, err = in.pixels(m.blob, 4*m.Size.X*m.Size.Y); err != nil {
				r.fail(fmt.Errorf("its pixels: %w", err))
			}
		}
		handle := cache.Restore(m.Saved)
		if err := handle.Err(); err != nil && m.Err == nil { // only its size is left to be wrong
			r.fail(fmt.Errorf("%w: %w", ErrTooLarge, err))
		}
		r.images = append(r.images, handle)
		r.blame("image", i)
	}
}

// An inflater inflates each blob once, since a long one may hold few pixels.
type inflater struct {
	blobs [][]byte
	done  map[ref][]byte
	// z is kept because it outweighs a small image.
	z io.ReadCloser
}

// pixels returns a new copy of what a blob holds, which must be size bytes.
func (in *inflater) pixels(blob ref, size int) ([]byte, error) {
	if known := in.done[blob]; len(known) == size {
		return slices.Clone(known), nil
	}
	in.done[blob] = make([]byte, size)
	return in.done[blob], in.inflate(in.done[blob], in.blobs[blob-1])
}

// inflate fills pixels from a zlib stream that holds exactly that much.
func (in *inflater) inflate(pixels, packed []byte) (err error) {
	source := bytes.NewReader(packed)
	if z, ok := in.z.(zlib.Resetter); ok {
		err = z.Reset(source, nil)
	} else {
		in.z, err = zlib.NewReader(source)
	}
	if err == nil {
		_, err = io.ReadFull(in.z, pixels)
	}
	if ended(err) { // which is not the end of the file
		return fmt.Errorf("there are fewer than %d bytes", len(pixels))
	} else if err != nil {
		return err
	}
	if n, err := io.CopyN(io.Discard, in.z, 1); n > 0 || source.Len() > 0 {
		return fmt.Errorf("there are more than %d bytes", len(pixels))
	} else if err != io.EOF { //nolint:errorlint // Only a bare EOF is the end of a stream.
		return err
	}
	return nil
}
