// Package scene mirrors a Fyne canvas's objects as nodes of a compositor.
//
// Each object has an element, and each element a node. A frame has two steps.
// [Scene.Layout] finds what has changed, and lays out again where a minimum size did.
// [Scene.Paint] then moves nodes, and records those that would look different.
//
// Fyne does not report every change: adding to a container, showing one, or resizing
// a rectangle is silent, because its own painters read the whole tree each frame. So
// Layout has two modes: it follows the reports alone, or it compares every object.
package scene

import (
	"sync"

	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/fynedriver/internal/budget"
	"github.com/lamina-gfx/lamina/fynedriver/internal/text"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A Registry holds what an app's scenes share. Report and Measure may be called from
// any goroutine; the rest belongs to the app's.
type Registry struct {
	// mu guards elements, departed, and the reports of every scene and element.
	mu sync.Mutex
	// elements leads to the first of an object's elements, and twin to the others.
	elements map[fyne.CanvasObject]*element
	departed departures

	theme    func() fyne.Theme
	text     *text.Engine
	drawings *budget.Cache[drawingKey, *picture.Picture]
}

// NewRegistry returns a registry for an app with a theme.
func NewRegistry(theme func() fyne.Theme, o textlayout.Options) *Registry {
	return &Registry{
		elements: map[fyne.CanvasObject]*element{},
		departed: departures{},
		theme:    theme,
		text:     text.New(o),
		drawings: budget.New[drawingKey, *picture.Picture](drawingBudget),
	}
}

// A Report says what may have happened to an object.
type Report uint8

const (
	// Touched is for an object that may have been moved or hidden.
	Touched Report = 1 << iota
	// Refreshed is for one that may have changed in any way, with all that it holds.
	Refreshed
)

// Report notes news of obj for the next Layout, and returns its canvas or nil.
func (r *Registry) Report(obj fyne.CanvasObject, what Report) (c fyne.Canvas) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for e := r.elements[obj]; e != nil; e = e.twin {
		if e.report == 0 {
			e.scene.reported = append(e.scene.reported, e)
		}
		if e.report |= what; c == nil {
			c = e.scene.canvas
		} else if what == Refreshed && e.scene.canvas != c {
			e.scene.wake()
		}
	}
	if c == nil {
		return r.departed[obj].canvas
	}
	return c
}

func (r *Registry) add(e *element) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e.twin, r.elements[e.obj] = r.elements[e.obj], e
}

func (r *Registry) remove(e *element) {
	r.mu.Lock()
	defer r.mu.Unlock()
	first := r.elements[e.obj]
	link := &first
	for *link != e {
		link = &(*link).twin
	}
	if *link, e.twin = e.twin, nil; first == nil {
		delete(r.elements, e.obj)
		r.departed.note(e)
	} else {
		r.elements[e.obj] = first
	}
}

// unclaimed returns an element of obj among parent's children that is not yet kept.
func (r *Registry) unclaimed(obj fyne.CanvasObject, parent *element) *element {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := r.elements[obj]
	for e != nil && (e.parent != parent || e.kept) {
		e = e.twin
	}
	return e
}

// Measure returns the size and baseline of text in a font, or else in the theme's.
func (r *Registry) Measure(s string, size float32, style fyne.TextStyle, source fyne.Resource) (fyne.Size, float32) {
	line := r.text.Measure(text.Key{Text: s, Size: size, Style: style, Font: r.font(style, source)})
	return line.Size, line.Baseline
}

func (r *Registry) font(style fyne.TextStyle, source fyne.Resource) *textlayout.Font {
	if source != nil {
		return r.text.Font(source)
	}
	return r.text.Themed(r.theme(), false, style)
}

// Trim empties the caches of lines and drawings, and forgets the themes' fonts. Nodes
// keep what they show.
func (r *Registry) Trim() {
	r.text.Trim()
	r.drawings.Clear()
}

// Caches returns the sizes of the caches.
func (r *Registry) Caches() (lines, fonts, drawings metrics.Cache) {
	lines, fonts = r.text.Stats()
	return lines, fonts, r.drawings.Stats()
}
