package scene

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A blockState is a text block as a node shows it.
type blockState struct {
	*textlayout.Block
	paint paint.Paint
	size  geom.Point
	// revision is that of the node's picture, if it has one.
	revision   uint64
	queued     bool
	prefetched prefetchedGlyphs
}

// blockMargin is how far outside its box, in pixels, a block counts as in view, for the sake of
// ink that overhangs.
const blockMargin = 32

func (b *blockState) extent() display.Extent {
	box := geom.Rect{Max: b.size}
	if box.Empty() {
		box = display.Thicken(box)
	}
	return display.Extent{Rect: box, Pad: blockMargin}
}

// TextBlock returns the block that n shows, or nil, and its paint.
func (n *Node) TextBlock() (*textlayout.Block, paint.Paint) {
	if b := n.properties().block; b != nil {
		return b.Block, b.paint
	}
	return nil, paint.Paint{}
}

// SetTextBlock makes n show block, which may be nil, in p. The picture of n is left as it is.
func (n *Node) SetTextBlock(block *textlayout.Block, p paint.Paint) {
	if n.properties().block != nil {
		n.scene.Blocks.remove(n)
		n.rare.block = nil
		n.markDirty(dirtyBounds)
	}
	if block != nil {
		n.editProperties().block = &blockState{Block: block, paint: p}
		n.markDirty(dirtyBounds)
	}
}

// isBlockCurrent reports whether n has no block, or a picture of its block's present revision.
func (n *Node) isBlockCurrent() bool {
	b := n.properties().block
	return b == nil || n.picture != nil && b.revision == b.Revision()
}

// recordBlock returns a picture of the block of n, and its revision.
func (n *Node) recordBlock() (*display.List, uint64) {
	b, recorder := n.rare.block, &n.scene.Blocks.recorder
	layout, revision := b.Layout()
	recorder.Text(layout, geom.Point{}, b.paint)
	return (*display.List)(recorder.Finish()), revision
}

// currentPicture returns what n draws now, or nil. It leaves n as it is, so that the scene does not
// come to hold the layouts of blocks that are out of view.
func (n *Node) currentPicture() *display.List {
	if n.isBlockCurrent() {
		return n.picture
	}
	list, _ := n.recordBlock()
	return list
}

// refreshBlock gives n a picture of its block's present layout, if it has a block.
func (n *Node) refreshBlock() {
	if n.isBlockCurrent() {
		return
	}
	if !n.rare.block.Prepared() {
		n.scene.Blocks.inlineCount++
	}
	list, revision := n.recordBlock()
	n.rare.block.revision = revision
	n.SetPicture("SetTextBlock", list)
}

// BlockOptions say how text blocks are laid out before they come into view.
type BlockOptions struct {
	// InSlices does it at the end of each frame, in place of a goroutine. Never leaves it undone.
	InSlices, Never bool
	// Wake is called from any goroutine when another frame is due.
	Wake func()
}

// Blocks prepares the text blocks of the nodes in a scene.
type Blocks struct {
	scene   *Scene
	options BlockOptions
	queue   *textlayout.Queue
	// stop ends the worker's context. It is nil while the worker may not run.
	stop context.CancelFunc
	// nodes lists, for each block in the scene, the nodes that show it.
	nodes map[*textlayout.Block][]*Node
	// unranked lists the nodes whose distance from the view the queue has not been told.
	unranked []*Node
	// prefetching lists the blocks whose glyphs are being rasterised ahead.
	prefetching []*blockState
	// inlineCount counts the blocks laid out on the scene's goroutine since the last frame.
	inlineCount int64
	recorder    picture.Recorder
	finder      blockFinder

	// edited is added to by any goroutine.
	mu     sync.Mutex
	edited map[*textlayout.Block]struct{}
}

func (b *Blocks) init(s *Scene, options BlockOptions) {
	b.scene, b.options = s, options
	b.nodes, b.edited = map[*textlayout.Block][]*Node{}, map[*textlayout.Block]struct{}{}
	b.queue = textlayout.NewQueue(textlayout.QueueOptions{Wake: func(block *textlayout.Block) {
		b.mu.Lock()
		b.edited[block] = struct{}{}
		b.mu.Unlock()
		options.Wake()
	}})
}

// track queues the block of n during a diff, if attached says that n is in the scene. Otherwise it
// notes that n must be diffed again when it is.
func (b *Blocks) track(n *Node, attached bool) {
	switch {
	case !attached:
		n.flags |= holdsDetachedBlocks
		for parent := n.Parent(); parent != nil && !parent.Has(holdsDetachedBlocks); parent = parent.Parent() {
			parent.flags |= holdsDetachedBlocks
		}
	case n.Has(holdsDetachedBlocks):
		n.flags &^= holdsDetachedBlocks
		for child := range n.Children() {
			if child.Has(holdsDetachedBlocks) {
				child.markDirty(dirtyBounds)
			}
		}
	}
	state := n.properties().block
	if state == nil {
		return
	}
	state.size = state.Size()
	if attached && !state.queued {
		state.queued = true
		b.nodes[state.Block] = append(b.nodes[state.Block], n)
		b.queue.Add(state.Block, math.Inf(1))
		n.Retain()
		if !b.options.Never {
			b.unranked = append(b.unranked, n)
		}
	}
}

// remove takes the block of n, which has rare properties, out of the queue.
func (b *Blocks) remove(n *Node) {
	state := n.rare.block
	if state == nil || !state.queued {
		return
	}
	state.queued, state.prefetched = false, prefetchedGlyphs{}
	b.prefetching = slices.DeleteFunc(b.prefetching, func(other *blockState) bool { return other == state })
	b.nodes[state.Block] = deleteElement(b.nodes[state.Block], n)
	if len(b.nodes[state.Block]) == 0 {
		delete(b.nodes, state.Block)
		b.queue.Remove(state.Block)
	}
	// The next diff after n returns to the scene queues it again.
	n.markDirty(dirtyBounds)
	if len(b.nodes) == 0 && b.stop != nil {
		b.stop()
		b.stop = nil
	}
}

// markEdited marks the nodes of the blocks that have been edited.
func (b *Blocks) markEdited() {
	if len(b.nodes) == 0 {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for block := range b.edited {
		for _, n := range b.nodes[block] {
			n.markDirty(dirtyBounds)
		}
	}
	clear(b.edited)
}

// Show brings the blocks in view up to date, and the scene with them. It returns how many blocks
// had to be laid out since the last call.
func (b *Blocks) Show(view *View) (inlineCount int64) {
	if len(b.nodes) > 0 {
		b.commitGlyphs()
		b.refresh(view)
		b.scene.Update()
	}
	inlineCount, b.inlineCount = b.inlineCount, 0
	return inlineCount
}

// refresh gives a current picture to each block whose box, last picture or text may be in view.
func (b *Blocks) refresh(view *View) {
	for found := range b.finder.find(view, 0) {
		n, t := found.node, &found.transform
		if n.isBlockCurrent() {
			continue
		}
		var content summary
		n.summarizeContent(&content)
		ink := display.Extent{Rect: n.rare.block.MaxInk()}
		if t.Pixels(t.Padded(content.extent())).Overlaps(found.area) || t.Pixels(t.Padded(ink)).Overlaps(found.area) {
			n.refreshBlock()
		}
	}
}
