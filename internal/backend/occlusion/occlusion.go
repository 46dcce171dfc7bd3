// Package occlusion finds the parts of a pass's draws that later opaque drawing does not
// hide. Both executors draw only those.
//
// A [Culler] visits the draws from the last to the first, while a [Grid] records the
// cells that are hidden so far. Each draw, or each of its instances, is split into
// rectangles that hold its other cells. Drawing a hidden pixel is harmless, so neighbouring
// rectangles are merged wherever their union costs the executor less than two parts.
package occlusion

import (
	"math/bits"

	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A Granularity says how precisely an executor can profit from culling.
type Granularity struct {
	// CellShift is the binary logarithm of a cell's width in pixels.
	CellShift uint8
	// PerInstance splits each instance in place of its draw, and lets each opaque one occlude.
	PerInstance bool
	// The costs of one more part, in pixels drawn. A part of an instance costs InstanceCost.
	// A part of a whole draw costs PartCost, and InstanceCost for each of its instances.
	PartCost, InstanceCost int32
}

// A Part is a rectangle in which a draw may be visible. Those of one draw, or with
// [Granularity.PerInstance] those of one instance, are disjoint.
type Part struct {
	Draw uint32 // index in the frame's Draws
	// Instance is an index within the draw, or WholeDraw.
	Instance int32
	Area     frame.Rect
}

// WholeDraw is the Instance of a [Part] that stands for all of a draw's instances.
const WholeDraw = -1

// A Culler holds the memory for culling. It belongs to one goroutine at a time.
type Culler struct {
	Granularity
	hidden Grid
	parts  []Part
}

// Cull returns the parts within area of the draws of f at drawIndices, in reverse drawing
// order. area is not empty. The result is valid until the next call.
func (c *Culler) Cull(f *frame.Frame, area frame.Rect, drawIndices []uint32) []Part {
	c.hidden.Reset(area, c.CellShift)
	c.parts = c.parts[:0]
	for i := len(drawIndices) - 1; i >= 0; i-- {
		d := &f.Draws[drawIndices[i]]
		part := Part{drawIndices[i], WholeDraw, d.Scissor.Intersect(area)}
		switch {
		case part.Area.Empty():
			continue
		case c.PerInstance && d.Instances.Count > 0:
			c.cullInstances(f, d, part)
		case part.Area.Overlaps(c.hidden.bounds):
			c.split(part, c.PartCost+c.InstanceCost*int32(d.Instances.Count))
		default:
			c.parts = append(c.parts, part)
		}
		if i > 0 && !d.Opaque.Empty() {
			c.addOccluder(f, d)
		}
	}
	return c.parts
}

// cullInstances adds the parts of each instance of d. whole is the part for all of d.
func (c *Culler) cullInstances(f *frame.Frame, d *frame.Draw, whole Part) {
	isUnclipped := d.Clip == 0 || f.Clips[d.Clip].LargestInside(whole.Area) == whole.Area
	canOcclude := isUnclipped && hasOpaquePaint(f, d)
	instances := f.Instances.Of(d.Instances)
	for i := len(instances) - 1; i >= 0; i-- {
		in := &instances[i]
		part := Part{whole.Draw, int32(i), in.Rect().Add(d.X, d.Y).Intersect(whole.Area)}
		partCount := len(c.parts)
		switch {
		case part.Area.Empty():
			continue
		case part.Area.Overlaps(c.hidden.bounds):
			c.split(part, c.InstanceCost)
		default:
			c.parts = append(c.parts, part)
		}
		if canOcclude && len(c.parts) > partCount && isOpaqueFill(in) {
			c.hidden.Add(part.Area)
		}
	}
}

func hasOpaquePaint(f *frame.Frame, d *frame.Draw) bool {
	return d.Paint == 0 || f.Paints[d.Paint].Opaque
}

func isOpaqueFill(in *frame.Instance) bool {
	return in.Source == frame.SolidSource && in.Color.Alpha() == 0xff
}

// maxNinePatchInstances bounds the search in addOccluder. It allows for corners of several instances each.
const maxNinePatchInstances = 24

// addOccluder hides what lies under d, whose Opaque is not empty. If that is the middle of a
// nine-patch, the opaque instances beside it extend it to a cross, which saves the CPU
// executor a tenth of a frame of overlapping cards.
func (c *Culler) addOccluder(f *frame.Frame, d *frame.Draw) {
	count := d.Instances.Count
	if d.Clip != 0 || count < 2 || count > maxNinePatchInstances || !hasOpaquePaint(f, d) {
		c.hidden.Add(d.Opaque)
		return
	}
	middle := d.Opaque.Add(-d.X, -d.Y)
	wide, tall, instances := middle, middle, f.Instances.Of(d.Instances)
	for i := range instances {
		in := &instances[i]
		if !isOpaqueFill(in) {
			continue
		}
		switch x0, y0, x1, y1 := int32(in.X0), int32(in.Y0), int32(in.X1), int32(in.Y1); {
		case y0 == middle.Y0 && y1 == middle.Y1 && x0 <= middle.X1 && x1 >= middle.X0:
			wide.X0, wide.X1 = min(wide.X0, x0), max(wide.X1, x1)
		case x0 == middle.X0 && x1 == middle.X1 && y0 <= middle.Y1 && y1 >= middle.Y0:
			tall.Y0, tall.Y1 = min(tall.Y0, y0), max(tall.Y1, y1)
		}
	}
	c.hidden.Add(wide.Add(d.X, d.Y).Intersect(d.Scissor))
	if d.Opaque.Y0 > c.hidden.area.Y0 || d.Opaque.Y1 < c.hidden.area.Y1 {
		c.hidden.Add(tall.Add(d.X, d.Y).Intersect(d.Scissor))
	}
}

// split adds copies of part whose areas hold the cells of its own that are not hidden.
// Two are merged if their union has at most partCost more pixels.
func (c *Culler) split(part Part, partCost int32) {
	g, r, parts := &c.hidden, part.Area, c.parts
	first, end := g.columnAt(r.X0), g.columnAt(r.X1-1)+1
	previousStart, cellShift := len(parts), g.cellShift&31
	for top := g.stripTop(r.Y0); top < r.Y1; top += stripHeight {
		words, rows, start := g.getWords(top, first, end), getRowMask(top, r), len(parts)
		for i := 0; i < len(words); {
			runStart, visible := i, rows&^words[i]
			for i++; i < len(words) && rows&^words[i] == visible; i++ {
			}
			if visible == 0 {
				continue
			}
			run := frame.Rect{
				X0: max(r.X0, (first+int32(runStart))<<cellShift), Y0: top + int32(bits.TrailingZeros64(visible)),
				X1: min(r.X1, (first+int32(i))<<cellShift), Y1: top + int32(bits.Len64(visible)),
			}
			if len(parts) == start || !merge(&parts[len(parts)-1].Area, run, partCost) {
				parts = append(parts, Part{part.Draw, part.Instance, run})
			}
		}
		// The union of two strips' only parts overlaps no other part.
		areSingle := start == previousStart+1 && len(parts) == start+1
		if areSingle && merge(&parts[previousStart].Area, parts[start].Area, partCost) {
			parts = parts[:start]
		} else {
			previousStart = start
		}
	}
	c.parts = parts
}

// merge extends *a to hold b, which is disjoint from it, and reports true, unless that
// would add more than maxExtraPixels that are in neither.
func merge(a *frame.Rect, b frame.Rect, maxExtraPixels int32) bool {
	x0, y0, x1, y1 := min(a.X0, b.X0), min(a.Y0, b.Y0), max(a.X1, b.X1), max(a.Y1, b.Y1)
	if (x1-x0)*(y1-y0)-a.Dx()*a.Dy()-b.Dx()*b.Dy() > maxExtraPixels {
		return false
	}
	*a = frame.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1}
	return true
}

// Reserve gives c as much memory as other has, so that it can do the same work without allocating.
func (c *Culler) Reserve(other *Culler) {
	scratch.Reserve(&c.parts, cap(other.parts))
	scratch.Reserve(&c.hidden.words, cap(other.hidden.words))
}
