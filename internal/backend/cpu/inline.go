package cpu

import (
	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A transient layer that one pass copies is inlined: it never reaches its
// surface. Each band of the reader draws the part that it shows into a buffer,
// which stays in the cache, and what is hidden is not drawn at all.

// These bound the buffers of one thread.
const maxInlineDepth, maxInlineWidth = 6, 4096

// A passInfo is what the scheduler knows of a pass.
type passInfo struct {
	isInlined bool
	reader    int32 // the last pass to read it
	readCount int32 // how many draws do
	// These include the inlined layers that it reads.
	depth, stage int32
	cost         int64
}

// An inliner decides which passes are inlined.
type inliner struct {
	passes []passInfo
	// sources holds for each draw one more than the pass whose pixels it copies, or 0.
	// It is empty if no pass is transient.
	sources []int32
	writers []int32 // for each surface, one more than the last pass to write it
	// The deepest nesting, and the most pixels in a band of a layer.
	maxDepth, maxBandPixels int
}

// findCandidates marks the passes of f that are read in no way that rules inlining out.
func (n *inliner) findCandidates(f *frame.Frame, surfaceCount int) {
	n.passes, n.sources = scratch.Zeroed(n.passes, len(f.Passes)), n.sources[:0]
	n.maxDepth, n.maxBandPixels = 0, 0
	hasTransient := false
	for i := range f.Passes {
		// Draws are not binned, so every band looks at all of them.
		pass := &f.Passes[i]
		hasFewDraws := int32(pass.Items.Count) <= max(pass.Area.Dx(), 32)
		n.passes[i].isInlined = pass.Transient && pass.Area.X1 <= maxInlineWidth && hasFewDraws
		hasTransient = hasTransient || pass.Transient
	}
	if !hasTransient {
		return
	}
	n.sources, n.writers = scratch.Zeroed(n.sources, len(f.Draws)), scratch.Zeroed(n.writers, surfaceCount)
	recordRead := func(s frame.Surface, reader int, isCopy bool) int32 {
		if writer := n.writers[s]; writer != 0 {
			info := &n.passes[writer-1]
			info.isInlined = info.isInlined && isCopy && (info.readCount == 0 || info.reader == int32(reader))
			info.reader, info.readCount = int32(reader), info.readCount+1
		}
		return n.writers[s]
	}
	for i := range f.Passes {
		switch pass := &f.Passes[i]; pass.Kind {
		case frame.BlurXPass, frame.BlurYPass:
			recordRead(pass.Source.Surface, i, false)
		case frame.DrawPass:
			for d := pass.Items.First; d < pass.Items.First+pass.Items.Count; d++ {
				if p := &f.Paints[f.Draws[d].Paint]; p.Kind >= frame.Copy {
					n.sources[d] = recordRead(p.Image.Surface, i, p.Kind == frame.Copy && !p.Image.Clamp && p.ShiftX|p.ShiftY == 0)
				}
			}
		}
		n.writers[f.Passes[i].Surface] = int32(i + 1)
	}
}

// findInlinedSource returns the pass that the draw at drawIndex copies, if that is inlined.
func (n *inliner) findInlinedSource(drawIndex uint32) (passIndex int32, ok bool) {
	if len(n.sources) == 0 {
		return 0, false
	}
	passIndex = n.sources[drawIndex] - 1
	return passIndex, passIndex >= 0 && n.passes[passIndex].isInlined
}

// decideInlining makes isInlined final for the pass at passIndex. inputs are the surfaces
// that it reads, which must not change before its reader runs.
func (n *inliner) decideInlining(f *frame.Frame, passIndex int, inputs []frame.Surface) {
	info, pass := &n.passes[passIndex], &f.Passes[passIndex]
	info.isInlined = info.isInlined && info.depth < maxInlineDepth
	for _, s := range inputs {
		info.isInlined = info.isInlined && int(n.writers[s]) <= passIndex
	}
	if !info.isInlined || info.readCount == 0 {
		return
	}
	for d := range pass.Items.Count {
		info.cost += estimateCost(&f.Draws[pass.Items.First+d])
	}
	reader := &n.passes[info.reader]
	reader.depth, reader.stage = max(reader.depth, info.depth+1), max(reader.stage, info.stage)
	reader.cost += info.cost
	n.maxDepth = max(n.maxDepth, int(info.depth+1))
	n.maxBandPixels = max(n.maxBandPixels, pitchFor(pass.Area.X1)*int(min(pass.Area.Dy(), 1<<maxBandShift)))
}

// allocateInnerWorkers gives w a worker and a buffer for each level of the frame's inlined layers.
func (n *inliner) allocateInnerWorkers(w *worker) {
	for range n.maxDepth {
		if w.inner == nil {
			w.inner = newWorker()
			w.inner.shader.sampler = new(sampler)
		}
		w = w.inner
		if len(w.layerPixels) < n.maxBandPixels {
			w.layerPixels = make([]uint32, n.maxBandPixels+n.maxBandPixels/4)
		}
	}
}

// bindInlinedLayer draws the inlined pass at passIndex, which p copies, and makes the
// result the current paint for drawing within r, a part of band.
func (w *worker) bindInlinedLayer(p *frame.Paint, passIndex int32, r, band frame.Rect) {
	pass, inner := &w.frame.Passes[passIndex], w.inner
	if w.inliner.passes[passIndex].readCount > 1 {
		r = band // to serve the other draws too
	}
	r = r.Add(-p.X, -p.Y).Intersect(pass.Area).Intersect(p.Image.Area)
	if r.Empty() {
		r = frame.Rect{}
	} else if w.cachedPass != pass || w.cachedArea != r {
		w.cachedPass, w.cachedArea = pass, r
		pitch := pitchFor(pass.Area.X1)
		inner.layer = surface{plane: planeOf(inner.layerPixels, pitch), writableWidth: int32(pitch), top: r.Y0}
		inner.bind(&w.frameState, &inner.layer)
		inner.layerDraws = inner.layerDraws[:0]
		for d := pass.Items.First; d < pass.Items.First+pass.Items.Count; d++ {
			if w.frame.Draws[d].Scissor.Overlaps(r) {
				inner.layerDraws = append(inner.layerDraws, d)
			}
		}
		inner.drawBand(r, inner.layerDraws)
	}
	w.shader.bindRows(p, inner.layer.plane, r)
}
