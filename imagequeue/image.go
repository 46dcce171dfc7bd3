package imagequeue

import (
	"cmp"
	"image"
	"slices"
	"sync"
	"weak"

	"github.com/lamina-gfx/lamina/paint"
)

// A State is the progress of an image.
type State uint8

// The states of an image.
const (
	Pending State = iota // not decoded yet
	Ready                // decoded; it stays Ready when evicted, since it comes back by itself
	Failed               // see [Image.Err]
	Freed
)

func (s State) String() string { return [...]string{"pending", "ready", "failed", "freed"}[s] }

// An Image is a handle to pixels that may not exist yet. It comes from
// [Cache.Image], [FromImage], [Solid], [Noise] or [Image.Sub], and is safe for
// concurrent use. The zero Image has failed.
type Image struct {
	// These never change. A Sub has only parent and subRect.
	parent  *Image
	subRect image.Rectangle
	cache   *Cache
	source  Source
	options Options
	canvas  *memoryPixels

	// Locks are taken in the order Stream, Cache or canvas, Image.
	mu        sync.Mutex
	state     State
	err       error
	size      image.Point
	revision  uint64
	decodes   int                         // how often pixels have been stored
	pixels    weak.Pointer[decodedLevels] // the last of them, while anything holds them
	listeners []*Stream                   // once for each reason to listen
}

func (m *Image) root() *Image { return cmp.Or(m.parent, m) }

// isZero reports whether the root m came from no constructor.
func (m *Image) isZero() bool { return m.cache == nil && m.canvas == nil }

// Sub returns the part r of m, whose top left is (0, 0). It shares m's pixels
// and state. Whatever of r lies outside m is left out.
func (m *Image) Sub(r image.Rectangle) *Image {
	if m.parent != nil {
		r = r.Intersect(image.Rectangle{Max: m.subRect.Size()}).Add(m.subRect.Min)
	} else {
		r = r.Intersect(image.Rectangle{Max: r.Max})
	}
	return &Image{parent: m.root(), subRect: r}
}

// Root returns the handle that owns m's pixels, which is m unless it is a Sub,
// and m's rectangle in it. Until the root's size is known, a root's rectangle
// is empty and a Sub's is not clipped to it.
func (m *Image) Root() (*Image, image.Rectangle) {
	root := m.root()
	root.mu.Lock()
	bounds := image.Rectangle{Max: root.size}
	root.mu.Unlock()
	switch {
	case m == root:
		return root, bounds
	case bounds.Empty():
		return root, m.subRect
	}
	return root, m.subRect.Intersect(bounds)
}

// Size returns the upright size of level 0, and whether it is known yet.
func (m *Image) Size() (size image.Point, known bool) {
	_, bounds := m.root().Root()
	_, r := m.Root()
	return r.Size(), !bounds.Empty()
}

// State returns the progress of m.
func (m *Image) State() State {
	if m = m.root(); m.isZero() {
		return Failed
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.state
}

// Err returns an [*Error] if m has failed or been freed, and otherwise nil. To
// try a failed source again, free its handle and ask the cache for a new one.
func (m *Image) Err() error {
	if m = m.root(); m.isZero() {
		return errZeroImage
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.err
}

// Name returns the name of m's source, or "image in memory".
func (m *Image) Name() string {
	if m.InMemory() {
		return "image in memory"
	}
	return m.root().source.Name()
}

// Placeholder returns the colour to draw until m is ready.
func (m *Image) Placeholder() paint.Color {
	return cmp.Or(m.root().options.Placeholder, DefaultPlaceholder)
}

// InMemory reports whether m has no source: its pixels come from [Image.Read]
// rather than through a Stream.
func (m *Image) InMemory() bool { return m.root().cache == nil }

// Free releases m's pixels now and cancels its decoding. From then on m draws
// nothing, and its key gives a new handle. It is optional: unused handles are
// collected. A Sub owns no pixels, so freeing one does nothing.
func (m *Image) Free() {
	switch {
	case m.cache != nil:
		m.cache.freeImage(m)
	case m.canvas != nil:
		m.canvas.mu.Lock()
		m.canvas.levels = nil
		m.markFreed()
		m.canvas.mu.Unlock()
	}
	m.notifyListeners()
}

func (m *Image) markFreed() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.state, m.err = Freed, &Error{Source: m.Name(), Err: ErrFreed}
}

func (m *Image) markFailed(err *Error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.state != Freed {
		m.state, m.err = Failed, err
	}
}

func (m *Image) decodeCount() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.decodes
}

func (m *Image) addListener(s *Stream) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.listeners = append(m.listeners, s)
}

func (m *Image) removeListener(s *Stream) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.Index(m.listeners, s); i >= 0 {
		m.listeners = slices.Delete(m.listeners, i, i+1)
	}
}

// notifyListeners tells the streams that m has changed. The caller holds no lock.
func (m *Image) notifyListeners() {
	m.mu.Lock()
	listeners := append(make([]*Stream, 0, 4), m.listeners...)
	m.mu.Unlock()
	for _, s := range listeners {
		s.imageChanged(m)
	}
}
