package pathtree

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// Cost estimates the most steps of a stream that one walk takes, if it enters the boxes
// within reach of its pixel, and takes the chord of each run that is flatter than flat.
func Cost(stream [][4]uint32, reach, flat float64) float64 {
	steps, shared, maxCost := 0.0, 0.0, 0.0
	var all geom.Rect
	for len(stream) > 0 {
		head, size := stream[0], 1
		kind := head[2] & (1<<KindBits - 1)
		if steps++; kind >= Cubic {
			size = 2
		}
		inside := stream[size:][:head[2]>>KindBits]
		if kind == Cluster || kind == Run && float64(math.Float32frombits(head[3])) >= flat {
			at := func(i int) float64 { return float64(int32(stream[1][i])) }
			box, cost := geom.LTRB(at(0), at(1), at(2), at(3)).Outset(reach+0.5), Cost(inside, reach, flat)
			all, shared, maxCost = all.Union(box), shared+cost*box.Dx()*box.Dy(), max(maxCost, cost)
		}
		stream = stream[size+len(inside):]
	}
	// Boxes that overlap are entered together, as often as their areas suggest.
	if maxCost > 0 {
		steps += max(maxCost, shared/(all.Dx()*all.Dy()))
	}
	return steps
}
