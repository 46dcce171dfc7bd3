package gpu

import "github.com/lamina-gfx/lamina/internal/frame"

// Neighbouring draws share a draw call, whose shader has the features of all.
// Hardware hardly notices features that a quad does not use; a software adapter
// runs them for every pixel. So a batch ends where sharing would waste much:
// about ten times what a draw call costs there, which keeps draw calls few on
// every adapter.
const (
	maxMergeCost = 1 << 18 // in pixels of solid fill
	quadPixels   = 128     // what a quad costs besides its pixels

	// Between two draws that read one surface, more is allowed: a wall of
	// thumbnails, each on a card and with a caption, is one draw call.
	maxBridgeCost = 16 * maxMergeCost
)

// A batch is consecutive quads for one draw call.
type batch struct {
	pipelineKey
	surface      frame.Surface
	source       frame.Surface // what its paints read, if reads is set
	reads        bool
	area         frame.Rect // the backdrop, if it uses one
	first, count int
	pixels       int64
}

// mergeCost returns the extra cost of drawing b with more features.
func (b *batch) mergeCost(with features) int64 { return b.pixels * (with &^ b.features).cost() }

// merge adds next, whose quads follow, to b if that is possible and wastes no
// more than limit.
func (b *batch) merge(next *batch, limit int64) bool {
	if b.surface != next.surface || b.blend != next.blend || (b.features^next.features)&exclusive != 0 ||
		b.features&useBackdrop != 0 || b.reads && next.reads && b.source != next.source ||
		b.features != next.features && b.mergeCost(next.features)+next.mergeCost(b.features) > limit {
		return false
	}
	if next.reads {
		b.source, b.reads = next.source, true
	}
	b.features |= next.features
	b.count += next.count
	b.pixels += next.pixels
	return true
}

// addBatch adds the quads of one draw. Draws that need less than the last step
// gather in pendingBatch, to be weighed together: a page of plain text then does not
// pay, line by line, for one gradient before it.
func (p *plan) addBatch(b *batch) {
	both := p.pendingBatch.features | b.features
	last := p.lastBatch()
	lighter := last != nil && both != last.features && both&^last.features == 0
	belongs := p.pendingBatch.count > 0 && (lighter || b.features == p.pendingBatch.features)
	if !belongs || !p.pendingBatch.merge(b, maxMergeCost) {
		p.flush()
		p.pendingBatch = *b
	}
}

// flush moves pendingBatch to the steps.
func (p *plan) flush() {
	last := p.lastBatch()
	if p.pendingBatch.count > 0 && !p.bridgeBatches() && (last == nil || !last.merge(&p.pendingBatch, maxMergeCost)) {
		p.steps = append(p.steps, step{kind: drawStep, batch: p.pendingBatch})
	}
	p.pendingBatch = batch{}
}

// bridgeBatches merges a pendingBatch that reads a surface to the last step that read it, with
// the steps in between, and reports whether it could.
func (p *plan) bridgeBatches() bool {
	if !p.pendingBatch.reads {
		return false
	}
	all := p.pendingBatch
	for i := len(p.steps) - 1; i >= 0 && p.steps[i].kind == drawStep; i-- {
		b := p.steps[i].batch
		if !b.merge(&all, maxBridgeCost) {
			break
		}
		all = b
		if p.steps[i].reads {
			p.steps[i].batch, p.steps = all, p.steps[:i+1]
			return true
		}
	}
	return false
}

// lastBatch returns the last step if it draws.
func (p *plan) lastBatch() *batch {
	if n := len(p.steps); n > 0 && p.steps[n-1].kind == drawStep {
		return &p.steps[n-1].batch
	}
	return nil
}
