package cache

// minShrunkPeak is the fewest elements whose memory is worth allocating again later.
const minShrunkPeak = 4096

// A PeakTracker ages scratch memory, which keeps the size of its largest use. Its zero value is ready.
type PeakTracker struct {
	peak int
	// lastUsedFrame is the last frame that needed a quarter of the peak.
	lastUsedFrame uint64
}

// ShouldShrink notes that currentFrame needed count elements, and reports whether to free the memory
// because most of it is idle.
func (t *PeakTracker) ShouldShrink(count int, currentFrame uint64) bool {
	t.peak = max(t.peak, count)
	if t.peak < minShrunkPeak || 4*count >= t.peak {
		t.lastUsedFrame = currentFrame
	}
	if !IsIdle(t.lastUsedFrame, currentFrame) {
		return false
	}
	t.peak = 0
	return true
}
