package svg

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/corrupt"
)

// A Document is a parsed SVG file. It is immutable, and goroutines may share it.
type Document struct {
	root    *element
	ids     map[string]*element
	skipped names
	size    func() geom.Point

	drawnLimit int
}

// A SyntaxError describes malformed XML.
type SyntaxError struct {
	Line int
	Msg  string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Msg) }

// Unwrap returns picture.ErrCorrupt.
func (e *SyntaxError) Unwrap() error { return corrupt.Err }

// Parse reads a document, which may be gzipped. Malformed XML gives a
// [*SyntaxError]. An invalid value is no error: it is ignored, as in a browser,
// and named in [Drawing.Skipped].
func Parse(r io.Reader) (*Document, error) {
	doc := &Document{ids: map[string]*element{}}
	if err := doc.read(r); err != nil {
		return nil, fmt.Errorf("svg: %w", err)
	}
	doc.size = sync.OnceValue(doc.measure)
	return doc, nil
}

func (doc *Document) read(r io.Reader) error {
	source, err := readSource(r)
	if err != nil {
		return err
	}
	sheets, err := doc.parseXML(source)
	if err != nil {
		return err
	}
	if err := doc.cascade(sheets); err != nil {
		return err
	}
	return doc.computeWeight(doc.root, 1)
}

// Has reports whether an element has the given id.
func (doc *Document) Has(id string) bool { return doc.ids[id] != nil }

// find returns the element that a URL names, if it is in the document.
func (doc *Document) find(url string) *element {
	if id, ok := strings.CutPrefix(strings.TrimSpace(url), "#"); ok {
		return doc.ids[id]
	}
	return nil
}

// Size returns the document's own size in CSS pixels. It comes from the root's
// width and height, failing those from its viewBox, and failing that from how
// far right and down the content reaches.
func (doc *Document) Size() geom.Point { return doc.size() }

// defaultViewport is CSS's size for an image that has none.
var defaultViewport = geom.Pt(300, 150)

func (doc *Document) measure() geom.Point {
	d := newDrawer(doc, Options{Size: defaultViewport})
	s := d.styleOf(doc.root)
	width, hasWidth := d.geometry(doc.root, s, "width")
	height, hasHeight := d.geometry(doc.root, s, "height")
	hasWidth, hasHeight = hasWidth && !width.percent, hasHeight && !height.percent
	size := geom.Pt(max(width.value, 0), max(height.value, 0))
	box, hasBox := parseViewBox(doc.root.attr("viewBox"))
	switch {
	case hasWidth && hasHeight:
		return size
	case hasBox && box.Empty():
		return geom.Point{}
	case hasBox && hasWidth:
		return geom.Pt(size.X, size.X*box.Dy()/box.Dx())
	case hasBox && hasHeight:
		return geom.Pt(size.Y*box.Dx()/box.Dy(), size.Y)
	case hasBox:
		return geom.Pt(box.Dx(), box.Dy())
	}
	d.enter(doc.root) // or a use of the root would ask for its size
	var extent geom.Point
	d.capture(func() { extent = d.children(doc.root, s).stroke.Max })
	if !(extent.X > 0 && extent.Y > 0 && extent.Finite()) {
		extent = defaultViewport
	}
	if !hasWidth {
		size.X = extent.X
	}
	if !hasHeight {
		size.Y = extent.Y
	}
	return size
}

// names is a sorted set of a few strings.
type names []string

func (n *names) add(name string) {
	if i, found := slices.BinarySearch(*n, name); !found {
		*n = slices.Insert(*n, i, name)
	}
}
