package gpu

import (
	"slices"

	"github.com/lamina-gfx/lamina/internal/backend/occlusion"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// A plan is a frame as the GPU runs it: the contents of the quad and record
// tables, and a list of steps. Making one calls nothing of WebGPU.
type plan struct {
	records
	quads []uint32
	steps []step

	culler       occlusion.Culler
	order        drawOrder
	pendingBatch batch // the latest quads, not yet in a step

	// camera is the address of lastCamera, or 0.
	camera     uint32
	lastCamera frame.Camera

	// Of the pass being planned.
	frame   *frame.Frame
	surface frame.Surface
	size    frame.Size
}

// Hardware draws hidden pixels sooner than they are found, so only whole draws are culled,
// and coarsely. A software adapter gains from culling each instance: a drawing of many filled
// paths is mostly hidden. Cells of 1 to 8 pixels give it the same frame time within 4 %, and
// the widest take the least time to cull. A cropped quad needs records of its own, so costs two.
var (
	hardwareGranularity = occlusion.Granularity{CellShift: 4, PartCost: fillPartCost, InstanceCost: quadPixels}
	softwareGranularity = occlusion.Granularity{
		CellShift: 3, PerInstance: true, PartCost: fillPartCost, InstanceCost: 2 * quadPixels,
	}
)

// fillPartCost is far above the cost of a quad, because most draws without instances are
// clears, whose pixels are cheap. Lower values only add quads around the content of layers.
const fillPartCost = 8192

// newPlan returns an empty plan. isSoftware says whether the adapter runs on the CPU.
func newPlan(isSoftware bool) plan {
	if isSoftware {
		return plan{culler: occlusion.Culler{Granularity: softwareGranularity}}
	}
	return plan{culler: occlusion.Culler{Granularity: hardwareGranularity}}
}

type stepKind uint8

const (
	drawStep   stepKind = iota
	clearStep           // the whole surface, to color
	scrollStep          // area, from dx and dy before it
	viewStep            // view, with its draw at the address first
)

type step struct {
	kind stepKind
	batch
	color  frame.Color
	dx, dy int32
	view   *frame.View
}

// build replaces p with the plan of f, whose target has the size target.
func (p *plan) build(f *frame.Frame, target frame.Size) {
	p.reset(f)
	p.frame, p.quads, p.steps, p.camera = f, p.quads[:0], p.steps[:0], 0
	for i := range f.Passes {
		pass := &f.Passes[i]
		p.surface, p.size = pass.Surface, target
		if pass.Surface != frame.Target {
			p.size = f.Surfaces[pass.Surface]
		}
		switch pass.Kind {
		case frame.DrawPass:
			p.addDrawPass(pass)
		case frame.ScrollPass:
			p.addStep(step{kind: scrollStep, surface: p.surface, area: pass.Area, dx: pass.DX, dy: pass.DY})
		case frame.BlurXPass, frame.BlurYPass:
			b := batch{pipelineKey: pipelineKey{useBlur, replace}, source: pass.Source.Surface, reads: true}
			p.addFill(b, pass.Area, frame.White, noClip, p.blur(pass, frame.Of(f.Weights, pass.Items)))
		}
	}
	p.flush()
}

func (p *plan) addStep(s step) {
	p.flush()
	p.steps = append(p.steps, s)
}

// addDrawPass adds the visible parts of the draws of pass.
func (p *plan) addDrawPass(pass *frame.Pass) {
	items := pass.Items
	if items.Count == 0 {
		return
	}
	// A clear of the whole surface is free, even where it is hidden.
	if d := &p.frame.Draws[items.First]; isClear(d) && d.Scissor == (frame.Rect{X1: p.size.W, Y1: p.size.H}) {
		s := step{kind: clearStep, surface: p.surface}
		if d.Blend != paint.Clear {
			s.color = d.Color
		}
		p.addStep(s)
		items = frame.Span{First: items.First + 1, Count: items.Count - 1}
	}
	drawIndices := p.order.hoistClears(p.frame, pass.Area, items)
	for parts := p.culler.Cull(p.frame, pass.Area, drawIndices); len(parts) > 0; {
		first := len(parts) - 1
		for first > 0 && parts[first-1].Draw == parts[first].Draw {
			first--
		}
		p.addParts(&p.frame.Draws[parts[first].Draw], parts[first:])
		parts = parts[:first]
	}
}

// addParts adds d, of which parts are visible.
func (p *plan) addParts(d *frame.Draw, parts []occlusion.Part) {
	switch {
	case parts[0].Instance != occlusion.WholeDraw:
		p.addClippedDraw(d, d.Scissor, parts)
	case d.View != 0:
		p.addView(d, getBounds(parts))
	case blendKey(d.Blend, d.Clip != 0).features&useBackdrop != 0:
		p.addQuads(d, getBounds(parts), nil)
	default:
		for _, part := range parts {
			p.addClippedDraw(d, part.Area, nil)
		}
	}
}

// getBounds returns the union of parts, for a draw that would take a draw call for each.
func getBounds(parts []occlusion.Part) (bounds frame.Rect) {
	for _, part := range parts {
		bounds = bounds.Union(part.Area)
	}
	return bounds
}

// isClear reports whether d sets every pixel of its scissor to one colour.
func isClear(d *frame.Draw) bool {
	return d.Instances.Count == 0 && d.Clip == 0 && d.Paint == 0 && d.View == 0 &&
		(d.Blend == paint.Src || d.Blend == paint.Clear || d.Blend == paint.Normal && d.Color.Alpha() == 0xff)
}

// addClippedDraw is addQuads, but splits a large area so that only the parts near the
// edge of the clip of d compute its coverage.
func (p *plan) addClippedDraw(d *frame.Draw, area frame.Rect, instanceParts []occlusion.Part) {
	inside := area
	if d.Clip != 0 && area.Area() > maxMergeCost {
		inside = p.frame.Clips[d.Clip].LargestInside(area)
		if inside.Area() <= maxMergeCost {
			inside = area
		}
	}
	p.addQuads(d, inside, instanceParts)
	if inside != area {
		for _, rest := range area.Around(inside) {
			if !rest.Empty() {
				p.addQuads(d, rest, instanceParts)
			}
		}
	}
}

// addQuads adds the quads of d within area: those of instanceParts, or if that is nil of all instances.
func (p *plan) addQuads(d *frame.Draw, area frame.Rect, instanceParts []occlusion.Part) {
	blend, color, paintIndex := d.Blend, d.Color, d.Paint
	switch {
	case blend == paint.Dst:
		return
	case blend == paint.Clear:
		blend, color, paintIndex = paint.DstOut, frame.White, 0
	case blend == paint.Src && paintIndex == 0 && color.Alpha() == 0xff:
		blend = paint.Normal // to share a draw call with what follows
	}
	clip, fill := p.clip(p.frame.Clips, d.Clip, area), p.paint(p.frame, paintIndex)
	b := batch{pipelineKey: blendKey(blend, clip.features != 0)}
	b.features |= clip.features | fill.features
	if fill.features&useCopy != 0 {
		b.source, b.reads = p.frame.Paints[paintIndex].Image.Surface, true
	}
	if d.Instances.Count == 0 {
		p.addFill(b, area, color, clip.address, uint32(blend)<<24|fill.address)
		return
	}

	b.surface, b.first = p.surface, len(p.quads)
	instances := p.frame.Instances.Of(d.Instances)
	// Quads that are cut only by area share a draw record while it can number them.
	var shared, base, end uint32
	add := func(i uint32, r frame.Rect, isCropped bool) {
		if isCropped {
			p.quads = append(p.quads, p.addDraw(r, d.X, d.Y, d.Instances.First+i, clip.address, fill.address))
		} else {
			if i >= end {
				shared, base, end = p.addDraw(area, d.X, d.Y, d.Instances.First+i, clip.address, fill.address), i, i+maxInstances
			}
			p.quads = append(p.quads, shared|(i-base))
		}
		b.pixels += r.Area() + quadPixels
		b.features |= kindFeatures[instances[i].Source.Kind()]
	}
	if instanceParts != nil {
		for _, part := range slices.Backward(instanceParts) {
			if r := part.Area.Intersect(area); !r.Empty() {
				add(uint32(part.Instance), r, r != instances[part.Instance].Rect().Add(d.X, d.Y).Intersect(area))
			}
		}
	} else {
		local := area.Add(-d.X, -d.Y)
		for i := range instances {
			if r := local.Intersect(instances[i].Rect()); !r.Empty() {
				add(uint32(i), r, false)
			}
		}
	}
	b.count = len(p.quads) - b.first
	if b.count > 0 {
		p.addBatch(&b)
	}
}

var kindFeatures = [8]features{frame.Mask: useMask, frame.StretchX: useMask, frame.StretchY: useMask, frame.Sprite: useSprite}

// addFill adds to b a quad that covers area with color. clip and paint are addresses of records.
func (p *plan) addFill(b batch, area frame.Rect, color frame.Color, clip, paint uint32) {
	b.surface, b.area, b.first, b.count, b.pixels = p.surface, area, len(p.quads), 1, area.Area()+quadPixels
	p.quads = append(p.quads, p.addDraw(area, 0, 0, uint32(color), clip, paint)|fillQuad)
	p.addBatch(&b)
}

// addDraw stores the records of a draw, whose instances are moved by (x, y), and returns its
// first quad. clip and paint are addresses of records.
func (p *plan) addDraw(scissor frame.Rect, x, y int32, firstOrColor, clip, paint uint32) uint32 {
	return p.add(
		record{packUint16Pair(scissor.X0, scissor.Y0), packUint16Pair(scissor.X1, scissor.Y1), uint32(x), uint32(y)},
		record{firstOrColor, packUint16Pair(p.size.W, p.size.H), clip, paint},
	) << 8
}
