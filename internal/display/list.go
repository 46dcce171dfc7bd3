// Package display is the inside of a picture: an immutable list of operations with their
// bounds, their traversal, and the rules by which they are positioned on device pixels.
// Package picture writes lists; packages scene and render read them.
package display

import "github.com/lamina-gfx/lamina/internal/base/spatial"

// A List is a sequence of operations, drawn in order. Its fields are hidden so
// that picture.Picture can be defined as a List.
type List struct {
	ops     []Op
	summary Summary
	// index is nil for a short list.
	index *index
	err   error
	// static asks for the list to be kept on the GPU.
	static bool
}

// A Summary is what is known of some drawing without looking inside it.
type Summary struct {
	Extent
	// Ops counts operations at every depth, each time they are drawn.
	Ops int64
	// Depth is how deeply groups nest.
	Depth int32
	// Blends says that the result depends on what lies beneath in some other way
	// than by source-over; Backdrop, that it does so through a filter.
	Blends, Backdrop bool
	// Erases says that it also changes what lies beneath outside its extent.
	Erases bool
	// Images says that it is painted with an image somewhere.
	Images bool
}

// Reach returns the extent of the pixels that the drawing may change.
func (s *Summary) Reach() Extent {
	if s.Erases {
		return Extent{Rect: Everything}
	}
	return s.Extent
}

// Add includes t, which is in the same space.
func (s *Summary) Add(t *Summary) {
	if !t.Rect.Empty() {
		if s.Rect = s.Rect.Union(t.Rect); t.Pad > s.Pad {
			s.Pad = t.Pad
		}
	}
	s.Ops += t.Ops
	s.Depth = max(s.Depth, t.Depth)
	s.Blends, s.Backdrop, s.Erases = s.Blends || t.Blends, s.Backdrop || t.Backdrop, s.Erases || t.Erases
	s.Images = s.Images || t.Images
}

// New returns a list that owns ops. err is what went wrong in recording them.
func New(ops []Op, summary Summary, err error) *List {
	l := &List{ops: ops, summary: summary, err: err}
	if len(ops) > 2*spatial.Fanout {
		l.index = newIndex(l)
	}
	return l
}

// Ops returns the operations, which the caller must not change.
func (l *List) Ops() []Op { return l.ops }

// Summary describes the whole list.
func (l *List) Summary() *Summary { return &l.summary }

// IsSingleShape reports whether l, which may be nil, draws no pixel twice.
func (l *List) IsSingleShape() bool {
	if l == nil || len(l.ops) != 1 {
		return false
	}
	switch l.ops[0].Shape.(type) {
	case *Box, *Shadow, *Fill, *Stroke:
		return true
	}
	return false
}

// Static reports whether l came from [List.AsStatic].
func (l *List) Static() bool { return l.static }

// AsStatic returns a list of the same operations that asks to be kept on the GPU.
func (l *List) AsStatic() *List {
	if l.static {
		return l
	}
	if l.index != nil {
		l.index.sorted.Build(len(l.ops), l.bounds)
	}
	marked := *l
	marked.static = true
	return &marked
}

// Err returns the first fault met in recording.
func (l *List) Err() error { return l.err }
