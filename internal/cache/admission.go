package cache

// Content that changes every frame, such as a live chart or a cloud of particles, never hits. Caching it costs
// more than rasterising a small shape, and evicts entries that would hit. Callers do not say which content that
// is, so it is detected: once several frames have brought new keys, a key is admitted only on its second
// recent miss. A wrong guess costs one more rasterisation.

const (
	// Filtering starts after burstFrames frames with new keys, so that opening a page is not taken for an animation.
	burstFrames = 3
	// It ends after quietFrames frames with none: one second at 60 Hz, so that slow updates also count.
	quietFrames = 60
	// Each of the two tables has 1<<tableBits digests: 16 KiB in all, which stays in the first-level cache.
	tableBits = 11
)

// An AdmissionFilter decides which cache misses get an entry. The zero value exempts none.
type AdmissionFilter struct {
	// ExemptMisses is how many misses in each frame are admitted without a test.
	ExemptMisses int

	// recentMisses holds digests of keys. Even and odd frames write different tables, so that two keys
	// that share a slot are both admitted eventually.
	recentMisses *[2][1 << tableBits]uint32
	// missCount counts the misses of the current frame, except those of keys found in recentMisses.
	missCount int
	// activeFrameCount counts the frames that brought a new key, the latest of which is lastActiveFrame.
	frame, lastActiveFrame, activeFrameCount uint64
}

// NextFrame starts a new frame.
func (f *AdmissionFilter) NextFrame() {
	f.frame++
	f.missCount = 0
	if f.frame > f.lastActiveFrame+quietFrames {
		f.activeFrameCount = 0
	}
}

// MissCount returns the number of misses in the current frame, not counting keys admitted on a second miss.
func (f *AdmissionFilter) MissCount() int { return f.missCount }

// ShouldBypassCache records a cache miss for keyHash and reports whether the value should be used without an entry.
func (f *AdmissionFilter) ShouldBypassCache(keyHash uint64) bool {
	if f.missCount < f.ExemptMisses {
		f.missCount++
		return false
	}
	if f.recentMisses == nil {
		f.recentMisses = new([2][1 << tableBits]uint32)
	}
	digest := uint32(keyHash) | 1
	slots := [2]*uint32{&f.recentMisses[0][keyHash>>(64-tableBits)], &f.recentMisses[1][keyHash>>32%(1<<tableBits)]}
	if *slots[0] == digest || *slots[1] == digest {
		return false
	}
	*slots[f.frame%2] = digest
	f.missCount++
	if f.lastActiveFrame != f.frame {
		f.lastActiveFrame = f.frame
		f.activeFrameCount++
	}
	return f.activeFrameCount > burstFrames
}
