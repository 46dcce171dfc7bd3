package svg

import (
	"iter"
	"sync/atomic"

	"github.com/lamina-gfx/lamina/geom"
)

// An element is a node of the document. Its values stay text until it is drawn,
// so that drawing one glyph of a font costs only that glyph.
type element struct {
	tag   string // empty outside the SVG namespace
	attrs []attribute
	// css holds the declarations that apply, weakest first.
	css []*declarationList

	parent, previous, next, first *element
	hasText, hasCSSGeometry       bool

	// cost counts the element by the size of its values, and weight adds all that
	// drawing it may visit.
	cost, weight int
	path         atomic.Pointer[parsedPath]
}

// An attribute is an XML attribute or a CSS declaration.
type attribute struct{ name, value string }

type parsedPath struct {
	geom.Path
	source  string
	invalid bool
}

func (e *element) lookup(name string) (string, bool) {
	for _, a := range e.attrs {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (e *element) attr(name string) string {
	value, _ := e.lookup(name)
	return value
}

// declarations yields the attributes and then the CSS of e, weakest first. It leaves out
// those whose queries media fails, unless media is nil.
func (e *element) declarations(media *mediaEnvironment) iter.Seq2[attribute, bool] {
	return func(yield func(a attribute, css bool) bool) {
		for _, a := range e.attrs {
			if !yield(a, false) {
				return
			}
		}
		for _, list := range e.css {
			if list.media != nil && media != nil && !media.matches(list.media) {
				continue
			}
			for _, a := range list.declarations {
				if !yield(a, true) {
					return
				}
			}
		}
	}
}

// A slab hands out small slices from a few large allocations.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if len(s.free) < n {
		s.size = min(2*s.size+8, 1024)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}
