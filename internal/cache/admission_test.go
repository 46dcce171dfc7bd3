package cache

import (
	"math/rand/v2"
	"testing"
)

// countBypassed starts a frame, records a miss for each of keyHashes, and returns how many bypass the cache.
func countBypassed(filter *AdmissionFilter, keyHashes []uint64) (count int) {
	filter.NextFrame()
	for _, hash := range keyHashes {
		bypassesCache := filter.ShouldBypassCache(hash)
		if bypassesCache {
			count++
		}
	}
	return count
}

func generateHashes(random *rand.Rand, count int) (hashes []uint64) {
	for range count {
		hashes = append(hashes, random.Uint64())
	}
	return hashes
}

func TestAdmissionFilterStartsAfterABurstAndStopsWhenQuiet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, exemptCount := range []int{0, 4} {
		filter := AdmissionFilter{ExemptMisses: exemptCount}
		expectBypassed := func(step string, hashes []uint64, expected int) {
			t.Helper()
			actual := countBypassed(&filter, hashes)
			if actual != expected {
				t.Errorf("%d exempt, %s: %d keys bypass the cache, expected %d", exemptCount, step, actual, expected)
			}
		}
		for range burstFrames {
			expectBypassed("burst", generateHashes(random, 10), 0)
		}
		hashes := generateHashes(random, 10)
		expectBypassed("first miss", hashes, 10-exemptCount)
		expectBypassed("second miss", hashes, 0)
		for range quietFrames {
			filter.NextFrame()
		}
		expectBypassed("after quiet frames", generateHashes(random, 10), 0)
	}
}

func TestKeysThatShareASlotAreBothAdmitted(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var filter AdmissionFilter
	for range burstFrames {
		countBypassed(&filter, generateHashes(random, 1))
	}
	// The keys differ only in their digests and in their slots of one table.
	hashes := []uint64{1<<32 | 2, 2<<32 | 4}
	counts := [3]int{}
	for i := range counts {
		counts[i] = countBypassed(&filter, hashes)
	}
	if counts[0] != 2 || counts[2] != 0 {
		t.Errorf("the bypassed keys of three frames are %v, expected 2 at first and 0 at last", counts)
	}
}
