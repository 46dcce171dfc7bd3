package cache

// Age is counted in frames, so that an idle program runs no timer and finds its caches warm.
const (
	// IdleFrames is how many frames a cache keeps an unused entry: ten seconds of animation at 60 Hz.
	IdleFrames = 600
	// SweepFrames is the interval between searches for idle entries. It delays their release by a tenth of IdleFrames.
	SweepFrames = 64
)

// IsIdle reports whether an entry that was last used in lastUsedFrame should be freed in currentFrame.
func IsIdle(lastUsedFrame, currentFrame uint64) bool { return lastUsedFrame+IdleFrames < currentFrame }

// IsSweepDue reports whether a cache should search for idle entries in currentFrame.
func IsSweepDue(currentFrame uint64) bool { return currentFrame%SweepFrames == 0 }
