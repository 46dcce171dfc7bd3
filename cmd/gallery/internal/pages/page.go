// Package pages holds the gallery's pages, one in each file of its name. They use
// only Lamina's public API, and know nothing of the program that shows them.
package pages

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A Page describes one page. It is immutable.
type Page struct {
	Name, Title, Summary string
	build                func(*View)
}

// All lists the pages in the order that they are shown.
var All = []Page{shapesPage, vectorsPage, effectsPage, imagesPage, emojiPage, glyphsPage, documentsPage, markdownPage, interPage, mapPage, chartPage, gridPage}

// Names lists the names of all pages.
func Names() string {
	names := make([]string, len(All))
	for i, p := range All {
		names[i] = p.Name
	}
	return strings.Join(names, ", ")
}

// Find returns the page of a name.
func Find(name string) (Page, error) {
	for _, p := range All {
		if p.Name == name {
			return p, nil
		}
	}
	return Page{}, fmt.Errorf("no such page: expected one of %s", Names())
}

// A View is a page built for one size and theme; for another, open the page
// again. It belongs to its compositor's goroutine.
type View struct {
	// Theme and assets are what the page draws with.
	Theme
	assets *Assets
	rec    picture.Recorder

	// frame holds the whole page, and content the part that scrolls.
	frame, content *compositor.Node
	size           geom.Point
	// The page is a column between left and left+width, filled down to bottom.
	left, width, bottom float64
	// reveal, if not nil, is told what part of the content is about to be seen.
	reveal func(top, bottom float64)
	// advance, if not nil, moves a page that is live on by a time.
	advance func(time.Duration)
	parts   map[*compositor.Node]Part
	texts   []Text
	err     error
}

// A Part is what a node of a page offers to the pointer.
type Part struct {
	// Touch, if not nil, takes each point of the node that the pointer is dragged over.
	Touch func(geom.Point)
	// Pan, if not nil, takes how far the pointer has dragged the node. Zoom then takes
	// each turn of the wheel, and Pick the tag of each shape that is clicked.
	Pan  func(by geom.Point)
	Zoom func(at geom.Point, factor float64)
	Pick func(tag uint64)
	// Card, if not empty, is the outline of a card, to be marked under the pointer.
	Card geom.Box
}

// Part returns what n offers, which for most nodes is nothing.
func (v *View) Part(n *compositor.Node) Part { return v.parts[n] }

// A Text is a layout that may be selected, drawn at the origin of a node.
type Text struct {
	Node   *compositor.Node
	Layout *textlayout.Layout
}

// Texts returns the page's prose in reading order.
func (v *View) Texts() []Text { return v.texts }

// Err returns the first failure in building or touching the page.
func (v *View) Err() error { return v.err }

func (v *View) check(err error) { v.err = cmp.Or(v.err, err) }

// Open builds p in a new child of parent, scrolled to its top.
func (p Page) Open(parent *compositor.Node, size geom.Point, theme Theme, assets *Assets) *View {
	v := &View{Theme: theme, assets: assets, size: size, frame: parent.NewChild(), parts: map[*compositor.Node]Part{}}
	v.rec.FillRect(geom.Rect{Max: size}, solid(v.Background))
	v.frame.SetPicture(v.rec.Finish())
	v.frame.SetClipRect(geom.Rect{Max: size})
	v.content = v.frame.NewChild()

	v.width = min(max(size.X, minWidth)-2*v.margin(), maxWidth)
	v.left = max(v.margin(), float64(int(size.X-v.width)/2))
	v.heading(p.Title, p.Summary)
	p.build(v)
	v.ScrollTo(0)
	return v
}

// MaxScroll returns how far down the page scrolls.
func (v *View) MaxScroll() float64 { return max(v.bottom+v.margin()-v.size.Y, 0) }

// Scroll returns how far down the page is scrolled.
func (v *View) Scroll() float64 { return v.content.Scroll().Y }

// ScrollTo scrolls to y, or as near as the page goes.
func (v *View) ScrollTo(y float64) {
	y = min(max(y, 0), v.MaxScroll())
	v.content.SetScroll(geom.Pt(0, y))
	if v.reveal != nil {
		v.reveal(y, y+v.size.Y)
	}
}

// Advance moves the page on by a time, and reports whether it is one that moves.
func (v *View) Advance(elapsed time.Duration) bool {
	if v.advance != nil {
		v.advance(elapsed)
	}
	return v.advance != nil
}

// Close detaches the page, which ends any background work on its text.
func (v *View) Close() { v.frame.Remove() }
