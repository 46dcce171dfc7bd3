package cpu

import (
	"encoding/binary"
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// convolveGo sets out, of any length but zero, to the weighted mean of the taps.
func convolveGo(a *blurArgs, out []uint32) {
	if len(out) == 1 {
		// One pixel has no neighbour to be read with it.
		var pairs [len(a.taps)][2]uint32
		single := *a
		for i, tap := range a.taps[:a.groups*4] {
			pairs[i][0], single.taps[i] = *tap, &pairs[i][0]
		}
		out[0] = uint32(single.mean(0))
		return
	}
	for x := 0; x < len(out); x += 2 {
		x := min(x, len(out)-2)
		*(*uint64)(unsafe.Pointer(&out[x])) = a.mean(x * 4)
	}
}

// mean returns the two pixels at an offset in bytes.
func (a *blurArgs) mean(offset int) uint64 {
	const (
		even, low = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff
		bits      = frame.WeightBits
		half      = (1<<32 + 1) << (bits - 1)
		result    = 0xff000000ff << bits
	)
	read := func(tap *uint32) uint64 {
		return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(tap), offset))[:])
	}
	// Blue and alpha gather the second pixel's red and green too, which is
	// cheaper to take out afterwards than to mask.
	var r, g, b, alpha uint64
	for i := range min(a.groups, maxGroups) {
		taps := (*[4]*uint32)(a.taps[4*i:])
		p, q, k := read(taps[0]), read(taps[1]), uint64(a.weights[2*i])
		rb, ga := p&even+q&even, p>>8&even+q>>8&even
		r, b, g, alpha = r+rb&low*k, b+rb>>16*k, g+ga&low*k, alpha+ga>>16*k
		p, q, k = read(taps[2]), read(taps[3]), uint64(a.weights[2*i+1])
		rb, ga = p&even+q&even, p>>8&even+q>>8&even
		r, b, g, alpha = r+rb&low*k, b+rb>>16*k, g+ga&low*k, alpha+ga>>16*k
	}
	r, g, b, alpha = r+half, g+half, b-r>>32<<16+half, alpha-g>>32<<16+half
	return r&result>>bits | g&result>>(bits-8) | b&result<<(16-bits) | alpha&result<<(24-bits)
}
