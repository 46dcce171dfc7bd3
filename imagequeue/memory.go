package imagequeue

import (
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"math/rand/v2"
	"sync"

	"github.com/lamina-gfx/lamina/internal/image/imagepix"
	"github.com/lamina-gfx/lamina/paint"
)

// A memoryPixels holds the pixels of an image in memory.
type memoryPixels struct {
	mu     sync.Mutex
	levels []mipLevel // as far as they have been read; nil once freed

	// changes[r%len] is what revision r changed. The Image's lock guards it.
	changes [32]image.Rectangle
}

type mipLevel struct {
	pix       *image.RGBA
	dirtyRect image.Rectangle // in the pixels of level 0
}

// newInMemory returns an image that fill has drawn, or a failed one.
func newInMemory(size image.Point, fill func(*image.RGBA)) *Image {
	m := &Image{canvas: new(memoryPixels)}
	if err := checkSize(size, DefaultMaxPixels); err != nil {
		m.markFailed(&Error{Source: m.Name(), Err: err})
		return m
	}
	pix := image.NewRGBA(image.Rectangle{Max: size})
	fill(pix)
	m.state, m.size, m.revision, m.canvas.levels = Ready, size, 1, []mipLevel{{pix: pix}}
	return m
}

// FromImage returns a copy of src, taken to be sRGB, with its top left at
// (0, 0). If src is nil, empty or over [DefaultMaxPixels], the handle has failed.
func FromImage(src image.Image) *Image {
	var b image.Rectangle
	if src != nil {
		b = src.Bounds()
	}
	return newInMemory(b.Size(), func(pix *image.RGBA) { imagepix.RowsOf(src).Draw(pix, pix.Rect, b.Min) })
}

// Solid returns an image of one colour. A transparent one is a blank for Update.
func Solid(width, height int, c paint.Color) *Image {
	return newInMemory(image.Pt(width, height), func(pix *image.RGBA) {
		draw.Draw(pix, pix.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	})
}

// Noise returns opaque grey white noise, which tiles. A seed always gives the same pixels.
func Noise(width, height int, seed uint64) *Image {
	return newInMemory(image.Pt(width, height), func(pix *image.RGBA) {
		random := rand.NewPCG(seed, 0)
		for p := pix.Pix; len(p) > 0; p = p[4:] {
			binary.LittleEndian.PutUint32(p, uint32(random.Uint64()>>56)*0x010101|0xff<<24)
		}
	})
}

// Update replaces the part r of an image in memory with the pixels of src from
// sp on, clipped to both as by [draw.Draw], and makes a new revision.
func (m *Image) Update(r image.Rectangle, src image.Image, sp image.Point) error {
	root, subRect := m.Root()
	switch {
	case root.isZero():
		return errZeroImage
	case root.canvas == nil:
		return &Error{Source: m.Name(), Err: errors.New("only an image in memory can be updated")}
	case src == nil:
		return &Error{Source: m.Name(), Err: errors.New("update from a nil image")}
	}
	r = r.Add(subRect.Min)
	toSource := sp.Sub(r.Min)
	r = r.Intersect(subRect).Intersect(src.Bounds().Sub(toSource))
	if r.Empty() || !root.replaceRect(r, src, r.Min.Add(toSource)) {
		return m.Err()
	}
	root.notifyListeners()
	return nil
}

func (m *Image) replaceRect(r image.Rectangle, src image.Image, sp image.Point) bool {
	c := m.canvas
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.levels == nil {
		return false
	}
	if rgba, ok := src.(*image.RGBA); ok { // without allocating
		draw.Draw(c.levels[0].pix, r, rgba, sp, draw.Src)
	} else {
		imagepix.RowsOf(src).Draw(c.levels[0].pix, r, sp)
	}
	for i := 1; i < len(c.levels); i++ {
		c.levels[i].dirtyRect = c.levels[i].dirtyRect.Union(r)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.revision++
	c.changes[m.revision%uint64(len(c.changes))] = r
	return true
}

// Revision is 0 until m has pixels, then 1, and grows with each Update.
func (m *Image) Revision() uint64 {
	m = m.root()
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.revision
}

// changedSince returns the present revision, and a rectangle of m's root that
// holds all that has changed since an earlier one. That is the whole root for
// revision 0, or one more than 32 updates old.
func (m *Image) changedSince(since uint64) (changed image.Rectangle, revision uint64) {
	m = m.root()
	m.mu.Lock()
	defer m.mu.Unlock()
	if since >= m.revision {
		return image.Rectangle{}, m.revision
	}
	if since == 0 || m.revision-since > uint64(len(m.canvas.changes)) {
		return image.Rectangle{Max: m.size}, m.revision
	}
	for r := since + 1; r <= m.revision; r++ {
		changed = changed.Union(m.canvas.changes[r%uint64(len(m.canvas.changes))])
	}
	return changed, m.revision
}

// LevelCount returns the number of mip levels of m's root, or 0 while its size
// is unknown. Each is half the one before, rounded up, so pixel (x, y) of level
// n covers the square of side 1<<n at (x<<n, y<<n).
func (m *Image) LevelCount() int {
	size, known := m.root().Size()
	switch {
	case !known:
		return 0
	case m.root().options.NoMips:
		return 1
	}
	return imagepix.LevelCount(size)
}

// Read calls f with level n of the root of an image in memory, and the part of
// that level that has changed since a revision: all of it for 0, or for one more
// than 32 updates old. It returns the revision that f saw, or 0 without calling f if
// m has a source, has failed or is freed. Mips are made, and brought up to date,
// only when they are read; n is clamped to the levels that there are.
//
// Updates wait until f returns. F must not change the pixels, use them
// afterwards, or call Read, Update or Free on m.
func (m *Image) Read(n int, since uint64, f func(pix *image.RGBA, changed image.Rectangle)) (revision uint64) {
	c := m.root().canvas
	if c == nil {
		return 0
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.levels == nil {
		return 0
	}
	bounds := c.levels[0].pix.Rect
	n = min(max(n, 0), imagepix.LevelCount(bounds.Max)-1)
	for i := 1; i <= n; i++ {
		if i == len(c.levels) {
			c.levels = append(c.levels, mipLevel{image.NewRGBA(imagepix.AtLevel(bounds, i)), bounds})
		}
		l := &c.levels[i]
		imagepix.SRGB().Halve(l.pix, imagepix.AtLevel(l.dirtyRect, i), c.levels[i-1].pix)
		l.dirtyRect = image.Rectangle{}
	}
	changed, revision := m.changedSince(since)
	f(c.levels[n].pix, imagepix.AtLevel(changed, n))
	return revision
}
