package scene

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/internal/frame"
)

const (
	// maxRects bounds a region: each rectangle costs a walk of the tree.
	maxRects = 32
	// mergeWaste is how many clean pixels are cheaper to draw than another walk.
	mergeWaste = 4096
)

// A Region is a set of disjoint rectangles that covers all that was added to it.
type Region struct {
	bounds frame.Rect
	rects  []frame.Rect
	full   bool
}

// Reset empties g, and limits it to bounds.
func (g *Region) Reset(bounds frame.Rect) { g.bounds, g.rects, g.full = bounds, g.rects[:0], false }

// setBounds limits g, with the rectangles that it has, to bounds.
func (g *Region) setBounds(bounds frame.Rect) {
	for i := range g.rects {
		g.rects[i] = g.rects[i].Intersect(bounds)
	}
	g.bounds, g.rects = bounds, slices.DeleteFunc(g.rects, frame.Rect.Empty)
	if g.full {
		g.Fill()
	}
}

// Bounds returns the rectangle that limits g.
func (g *Region) Bounds() frame.Rect { return g.bounds }

// Rects returns the rectangles, which are valid until g changes.
func (g *Region) Rects() []frame.Rect { return g.rects }

// IsFull reports whether g holds all of its bounds.
func (g *Region) IsFull() bool { return g.full }

// Fill adds all of the bounds.
func (g *Region) Fill() {
	g.rects, g.full = g.rects[:0], true
	if !g.bounds.Empty() {
		g.rects = append(g.rects, g.bounds)
	}
}

// Area returns the number of pixels in g.
func (g *Region) Area() (area int64) {
	for _, r := range g.rects {
		area += r.Area()
	}
	return area
}

// AddRegion adds the rectangles of other, or fills g if other is full.
func (g *Region) AddRegion(other *Region) {
	switch {
	case other.full:
		g.Fill()
	case len(g.rects) == 0 && g.bounds == other.bounds:
		g.rects = append(g.rects, other.rects...)
	default:
		for _, r := range other.rects {
			g.Add(r)
		}
	}
}

// Add adds the part of r that is within the bounds.
func (g *Region) Add(r frame.Rect) {
	r = r.Intersect(g.bounds)
	if r.Empty() || g.full {
		return
	}
	// The nearest is the one whose union with r has the fewest pixels that are in neither.
	nearest, least, area := -1, int32(math.MaxInt32), r.Dx()*r.Dy()
	for i := range g.rects {
		e := &g.rects[i]
		w, h := max(e.X1, r.X1)-min(e.X0, r.X0), max(e.Y1, r.Y1)-min(e.Y0, r.Y0)
		grown := w*h - e.Dx()*e.Dy()
		if grown == 0 {
			return
		}
		if grown-area < least {
			shared := max(e.Dx()+r.Dx()-w, 0) * max(e.Dy()+r.Dy()-h, 0)
			if waste := grown - area + shared; waste < least {
				nearest, least = i, waste
			}
		}
	}
	if least <= mergeWaste || len(g.rects) >= maxRects {
		g.addWhole(r.Union(g.rects[nearest]))
	} else {
		g.addAround(r, 0)
	}
	if g.Area() > g.bounds.Area()*7/8 {
		g.Fill()
	}
}

// addAround adds the parts of r outside the rectangles from index first on.
func (g *Region) addAround(r frame.Rect, first int) {
	if r.Empty() {
		return
	}
	for i := first; i < len(g.rects); i++ {
		if hole := r.Intersect(g.rects[i]); !hole.Empty() {
			for _, part := range r.Around(hole) {
				g.addAround(part, i+1)
			}
			return
		}
	}
	g.rects = append(g.rects, r)
}

// addWhole adds r, which is within the bounds, as part of a single rectangle.
func (g *Region) addWhole(r frame.Rect) {
	for i := 0; i < len(g.rects); i++ {
		if e := g.rects[i]; e.Overlaps(r) {
			last := len(g.rects) - 1
			r, g.rects[i], g.rects = r.Union(e), g.rects[last], g.rects[:last]
			i = -1
		}
	}
	g.rects = append(g.rects, r)
}

// touches reports whether g shares a pixel with r, and whether one rectangle
// holds all of r.
func (g *Region) touches(r frame.Rect) (some, all bool) {
	for _, e := range g.rects {
		if e.Overlaps(r) {
			return true, r.In(e)
		}
	}
	return false, false
}
