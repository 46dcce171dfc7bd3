package scene

import (
	"context"
	"iter"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/textlayout"
)

// Laying a block out ahead leaves its glyphs to be rasterised in the frame where it appears, which
// for a new font costs as much again. So for blocks within half a screen of the view, the worker
// rasterises the missing glyphs too, into memory of its own, and a later frame commits them.

// These spread the work over frames: how many blocks one frame looks through for missing glyphs,
// and how many blocks' masks it commits.
const (
	prefetchesPerFrame = 8
	commitsPerFrame    = 2
)

// rankedScreens is how far from the view blocks are ranked again in each frame.
const rankedScreens = 3

// A GlyphPrefetcher finds the glyphs that drawing will need.
type GlyphPrefetcher interface {
	// PrefetchGlyphs returns those that are missing for the part of layout within area, under t, or nil.
	PrefetchGlyphs(layout *textlayout.Layout, t *display.DeviceTransform, area geom.Rect) GlyphBatch
}

// A GlyphBatch is glyphs that are rasterised ahead of need.
type GlyphBatch interface {
	// Rasterize runs on the worker. Done reports whether it has finished.
	Rasterize()
	Done() bool
	// Commit makes the glyphs available for drawing.
	Commit()
}

// prefetchedGlyphs says which glyphs of a block have been requested.
type prefetchedGlyphs struct {
	revision uint64
	local    geom.Affine
	area     geom.Rect
	// batch is set until it has been committed.
	batch GlyphBatch
}

// Prepare orders the waiting blocks after the frame frameNumber of view, and gets them laid out.
// moved says that the frame drew something.
func (b *Blocks) Prepare(view *View, frameNumber int64, moved bool, prefetcher GlyphPrefetcher) {
	// Blocks that are far away keep the rank of an earlier frame, so later frames come first.
	setDistance := func(state *blockState, t *display.DeviceTransform) {
		const frameWeight = 1 << 26
		b.queue.SetDistance(state.Block, min(state.distance(t, view), frameWeight-1)-float64(frameNumber)*frameWeight)
	}
	for _, n := range b.unranked {
		if state := n.properties().block; state != nil && state.queued {
			setDistance(state, new(n.contentTransform()))
		}
	}
	b.unranked = nil
	if b.options.Never || len(b.nodes) == 0 {
		return
	}
	screen := max(view.Bounds.Dx(), view.Bounds.Dy())
	if moved && !b.queue.Idle() {
		for found := range b.finder.find(view, rankedScreens*screen) {
			if state := found.node.rare.block; !state.Prepared() {
				setDistance(state, &found.transform)
			}
		}
	}
	if moved {
		b.prefetchGlyphs(view, screen/2, prefetcher, setDistance)
	}
	switch {
	case b.options.InSlices:
		if b.queue.RunFor(textlayout.Slice) {
			b.options.Wake()
		}
	case b.stop == nil:
		var ctx context.Context
		ctx, b.stop = context.WithCancel(context.Background())
		b.queue.Start(ctx)
	}
}

// distance returns how many pixels the block is from view under t.
func (b *blockState) distance(t *display.DeviceTransform, view *View) float64 {
	r, bounds := b.extent().Device(t.Matrix()), view.Bounds.Geom()
	return max(r.Min.X-bounds.Max.X, bounds.Min.X-r.Max.X, r.Min.Y-bounds.Max.Y, bounds.Min.Y-r.Max.Y, 0)
}

// prefetchGlyphs asks the worker for the glyphs of the nearest prepared blocks, within margin pixels
// of view, that have not had their turn. setDistance ranks a block.
func (b *Blocks) prefetchGlyphs(view *View, margin int32, prefetcher GlyphPrefetcher,
	setDistance func(*blockState, *display.DeviceTransform),
) {
	localArea := func(t *display.DeviceTransform, margin int32) geom.Rect {
		return display.Extent{}.Local(view.Bounds.Outset(margin, margin).Geom(), t.Matrix())
	}
	nearest, count := &b.finder.nearest, 0
	for found := range b.finder.find(view, margin) {
		state, t := found.node.rare.block, found.transform.Rounded(b.scene.Scale)
		last := &state.prefetched
		if !state.Prepared() || b.isPrefetching(state.Block) || last.revision == state.Revision() && last.local == t.Local &&
			localArea(&t, margin).Intersect(state.extent().Rect).In(last.area) {
			continue
		}
		i, distance := count, state.distance(&t, view)
		for ; i > 0 && nearest[i-1].distance > distance; i-- {
			nearest[i] = nearest[i-1]
		}
		nearest[i], count = prefetchCandidate{state, t, distance}, min(count+1, prefetchesPerFrame)
	}
	for i := range count {
		state, t := nearest[i].state, &nearest[i].transform
		if b.isPrefetching(state.Block) {
			continue
		}
		layout, revision := state.Layout()
		area := localArea(t, 2*margin)
		batch := prefetcher.PrefetchGlyphs(layout, t, area)
		state.prefetched = prefetchedGlyphs{revision, t.Local, area, batch}
		if batch != nil {
			b.prefetching = append(b.prefetching, state)
			setDistance(state, t)
			b.queue.Then(state.Block, batch.Rasterize)
		}
	}
	clear(nearest[:])
}

// isPrefetching reports whether block has a batch, for any node that shows it.
func (b *Blocks) isPrefetching(block *textlayout.Block) bool {
	return slices.ContainsFunc(b.prefetching, func(state *blockState) bool { return state.Block == block })
}

// commitGlyphs commits some of the batches that are done.
func (b *Blocks) commitGlyphs() {
	remaining := commitsPerFrame
	b.prefetching = slices.DeleteFunc(b.prefetching, func(state *blockState) bool {
		if remaining == 0 || !state.prefetched.batch.Done() {
			return false
		}
		state.prefetched.batch.Commit()
		state.prefetched.batch = nil
		remaining--
		return true
	})
}

// A blockFinder collects the nodes that show text blocks.
type blockFinder struct {
	margin  int32
	found   []foundBlock
	nearest [prefetchesPerFrame + 1]prefetchCandidate
}

// A foundBlock is a node with a block, the transform of its content, and the pixels of that in view.
type foundBlock struct {
	node      *Node
	transform display.DeviceTransform
	area      frame.Rect
}

type prefetchCandidate struct {
	state     *blockState
	transform display.DeviceTransform
	distance  float64
}

// find yields the blocks that may be in view, with its bounds and every clip widened by margin.
func (f *blockFinder) find(view *View, margin int32) iter.Seq[*foundBlock] {
	return func(yield func(*foundBlock) bool) {
		near := View{view.Top, view.Transform, view.Bounds.Outset(margin, margin)}
		f.margin = margin
		near.Accept(f, hasBlocks)
		for i := 0; i < len(f.found) && yield(&f.found[i]); i++ {
		}
		f.found = slices.Delete(f.found, 0, len(f.found))
	}
}

// VisitNode implements Visitor.
func (f *blockFinder) VisitNode(v *Visit) bool {
	area := v.contentArea(f.margin)
	if v.Node.properties().block != nil {
		f.found = append(f.found, foundBlock{v.Node, *v.ContentTransform(), area})
	}
	return v.VisitChildren(f, &Query{Area: area, Required: hasBlocks})
}
