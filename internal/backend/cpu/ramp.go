package cpu

import (
	"math"
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

type rampArgs struct {
	intervals []frame.Interval
	spread    paint.Spread
	straight  bool
}

// maxPosition limits a gradient's t.
const maxPosition = 0x1p30

// rampGo finds the colour at each of ts.
func rampGo(a *rampArgs, out []uint32, ts []float32) {
	if a.spread != paint.Pad {
		// Each colour overwrites its t.
		folded := unsafe.Slice((*float32)(unsafe.Pointer(&out[0])), len(out))
		applySpread(folded, ts, a.spread)
		ts = folded
	}
	for i := 0; i < len(ts); {
		if !(ts[i] > noPosition) {
			out[i] = 0
			i++
			continue
		}
		t := [1]float32{clamp(ts[i], -maxPosition, maxPosition)}
		in, from, to := findInterval(a.intervals, t[0])
		n := countInRange(ts[i:], atLeast(from, -maxPosition), atMost(to, maxPosition))
		run := ts[i : i+n]
		if n == 0 {
			run = t[:]
		}
		if in.Slope == [4]float32{} {
			evaluateInterval(out[i:], t[:], in, a.straight)
			fillRow(out[i:i+len(run)], out[i])
		} else {
			evaluateInterval(out[i:], run, in, a.straight)
		}
		i += len(run)
	}
}

// applySpread brings ts into one period of a gradient.
func applySpread(out, ts []float32, spread paint.Spread) {
	whole := func(v float32) float32 { return float32(math.Floor(float64(v))) }
	for i, t := range ts {
		if !(abs(t) < maxPosition) && t > noPosition {
			t = clamp(t, -maxPosition, maxPosition)
		}
		// noPosition becomes NaN, which is treated alike.
		if spread == paint.Repeat {
			out[i] = t - whole(t)
		} else {
			out[i] = abs(t - times(2, whole(times(t, 0.5)+0.5)))
		}
	}
}

// countInRange returns how many of ts, from the first on, lie between from and to.
func countInRange(ts []float32, from, to float32) (n int) {
	in := func(t float32) bool { return t >= from && t < to }
	for n+4 <= len(ts) && in(ts[n]) && in(ts[n+1]) && in(ts[n+2]) && in(ts[n+3]) {
		n += 4
	}
	for n < len(ts) && in(ts[n]) {
		n++
	}
	return n
}

// evaluateInterval finds the colours at ts, which lie in one interval.
func evaluateInterval(out []uint32, ts []float32, in *frame.Interval, straight bool) {
	out = out[:len(ts)]
	at := func(t float32, c int) float32 { return times(t, in.Slope[c]) + in.Base[c] }
	if alpha := roundChannel(in.Base[3], 255); !straight && in.Slope[3] == 0 {
		for i, t := range ts {
			t -= in.Start
			out[i] = roundChannel(at(t, 0), alpha) | roundChannel(at(t, 1), alpha)<<8 | roundChannel(at(t, 2), alpha)<<16 | alpha<<24
		}
		return
	}
	for i, t := range ts {
		t -= in.Start
		k, alpha := float32(1), roundChannel(at(t, 3), 255)
		if straight {
			k = times(at(t, 3), 1.0/255)
		}
		out[i] = roundChannel(times(at(t, 0), k), alpha) | roundChannel(times(at(t, 1), k), alpha)<<8 | roundChannel(times(at(t, 2), k), alpha)<<16 | alpha<<24
	}
}

// findInterval returns the interval that holds t, and its extent.
func findInterval(all []frame.Interval, t float32) (in *frame.Interval, from, to float32) {
	lo, hi := 0, len(all)
	from, to = noPosition, -noPosition
	for hi-lo > 1 {
		if mid := (lo + hi) / 2; all[mid].Start <= t {
			lo, from = mid, all[mid].Start
		} else {
			hi, to = mid, all[mid].Start
		}
	}
	return &all[lo], from, to
}
