package render

import (
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
)

// surfaceStep rounds sizes up, so that a layer that changes a little finds its surface again.
const surfaceStep = 64

type surface struct {
	size frame.Size
	// holdCount counts the results and waiting draws that need the pixels. The image store holds
	// its surfaces for good, and keeps its own accounts.
	holdCount     int
	lastUsedFrame uint64
	// cached names the cachedLayer that keeps the pixels, if any.
	cached cache.Handle
	// pass, if not 0, is one more than the index of the pass that drew all of a layer here, in submission.
	pass       int
	submission uint64
}

func (s *surface) isCached() bool { return s.cached != cache.Handle{} }

// isEvictable reports whether s exists and nothing holds it.
func (s *surface) isEvictable() bool { return s.size.W > 0 && s.holdCount == 0 }

func surfaceBytes(size frame.Size) int64 { return 4 * int64(size.W) * int64(size.H) }

// A surfacePool numbers surfaces. The executor owns their pixels.
type surfacePool struct {
	all     []surface
	cached  cache.Pool[cachedLayer]
	maxSide int32
	stats   metrics.Cache
}

// add numbers s with the lowest number free.
func (p *surfacePool) add(s surface) frame.Surface {
	id := 1
	for id < len(p.all) && p.all[id].size.W > 0 {
		id++
	}
	if id == len(p.all) {
		p.all = append(p.all, surface{})
	}
	p.all[id] = s
	return frame.Surface(id)
}

func (p *surfacePool) hold(id frame.Surface) {
	if id != frame.Target {
		p.all[id].holdCount++
	}
}

func (p *surfacePool) appendSizes(dst []frame.Size) []frame.Size {
	for i := range p.all {
		dst = append(dst, p.all[i].size)
	}
	return dst
}

// roundSize returns the size of a new surface for area.
func (p *surfacePool) roundSize(area frame.Rect) frame.Size {
	round := func(v int32) int32 { return min((v+surfaceStep-1)&^(surfaceStep-1), p.maxSide) }
	return frame.Size{W: round(area.Dx()), H: round(area.Dy())}
}

// findIdle returns the smallest unused surface that fits size and has at most maxBytes, or 0.
func (p *surfacePool) findIdle(size frame.Size, maxBytes int64) (best frame.Surface) {
	for i := range p.all {
		s := &p.all[i]
		if s.holdCount == 0 && !s.isCached() && s.size.W >= size.W && s.size.H >= size.H && surfaceBytes(s.size) <= maxBytes {
			best, maxBytes = frame.Surface(i), surfaceBytes(s.size)-1
			if s.size == size {
				break
			}
		}
	}
	return best
}

// take holds the idle surface id or, if that is 0, a new one of this size, for the frame frameNumber.
func (p *surfacePool) take(id frame.Surface, size frame.Size, frameNumber uint64) frame.Surface {
	if id != 0 {
		p.stats.Hits++
	} else {
		id = p.add(surface{size: size})
		p.stats.Bytes += surfaceBytes(size)
		p.stats.Entries++
		p.stats.Misses++
	}
	p.all[id].holdCount, p.all[id].lastUsedFrame = 1, frameNumber
	return id
}

// uncache forgets the cached layer that handle names, if any. Its surface can then be reused.
func (p *surfacePool) uncache(handle cache.Handle) {
	if c := p.cached.Get(handle); c != nil {
		p.all[c.surface].cached = cache.Handle{}
		clear(c.images)
		c.images = c.images[:0]
		p.cached.Remove(handle)
	}
}

func (p *surfacePool) evict(s *surface) {
	p.uncache(s.cached)
	p.stats.Bytes -= surfaceBytes(s.size)
	p.stats.Entries--
	p.stats.Evictions++
	*s = surface{}
}

// shrink frees surfaces that nothing holds, unused before cached and oldest first, until at most maxBytes are left.
func (p *surfacePool) shrink(maxBytes int64) {
	goesBefore := func(s, other *surface) bool {
		if s.isCached() != other.isCached() {
			return other.isCached()
		}
		return s.lastUsedFrame < other.lastUsedFrame
	}
	for p.stats.Bytes > maxBytes {
		var victim *surface
		for i := range p.all {
			if s := &p.all[i]; s.isEvictable() && (victim == nil || goesBefore(s, victim)) {
				victim = s
			}
		}
		if victim == nil {
			return
		}
		p.evict(victim)
	}
}

// trim ends the frame frameNumber, and reports whether it freed anything.
func (p *surfacePool) trim(frameNumber uint64) bool {
	before := p.stats.Evictions
	for i := 0; cache.IsSweepDue(frameNumber) && i < len(p.all); i++ {
		if s := &p.all[i]; s.isEvictable() && cache.IsIdle(s.lastUsedFrame, frameNumber) {
			p.evict(s)
		}
	}
	p.shrink(p.stats.Budget)
	return p.stats.Evictions > before
}
