package colorprofile

import "math"

// A gridTable converts any colour space by simplex interpolation (tetrahedral, for three channels) between nodes of
// unclipped linear light. A node is evaluated on first use: an image touches a small part of the grid.
type gridTable struct {
	evaluate     evaluator
	channelCount int
	step         uint32 // levels between nodes; divides 255
	// nodes pack red, green and blue into 21-bit lanes, scaled so that weights that add up to step give
	// fixed-point light with 5 more bits. A node is zero until it has been evaluated, and then has evaluatedBit.
	nodes []uint64
	// cells give, for a channel's value, the index offset of the node below it. weights give its distance from
	// that node above strideBits, and the channel's stride below, so that sorting them orders the simplex's edges.
	cells, weights [4][256]uint32
	encoding       *encodingTable
}

const (
	strideBits        = 24
	strideMask        = 1<<strideBits - 1
	laneBits          = 21
	weightBits        = laneBits - 16
	evaluatedBit      = 1 << 63
	rgbStep, cmykStep = 5, 15
)

// newGridTable returns a grid of 52³ nodes for a channelCount of 3, and of 18⁴ for 4. Each takes about 1 MB.
func newGridTable(evaluate evaluator, channelCount int) *gridTable {
	t := &gridTable{evaluate: evaluate, channelCount: channelCount, step: rgbStep, encoding: sharedEncodingTable()}
	if channelCount == 4 {
		t.step = cmykStep
	}
	stride := uint32(1)
	for channel := range channelCount {
		for level := range uint32(256) {
			cell := min(level, 254) / t.step
			t.cells[channel][level] = cell * stride
			t.weights[channel][level] = (level-cell*t.step)<<strideBits | stride
		}
		stride *= 255/t.step + 1
	}
	t.nodes = make([]uint64, stride)
	return t
}

func (t *gridTable) convert(pixels []byte) {
	for len(pixels) >= 4 {
		var vertices [5]uint32
		if t.channelCount == 4 {
			pixels, vertices = t.interpolateCMYK(pixels)
		} else {
			pixels, vertices = t.interpolateRGB(pixels)
		}
		for _, index := range vertices {
			if t.nodes[index] == 0 {
				t.evaluateNode(index)
			}
		}
	}
}

// sortPair returns the larger and the smaller of a and b. The compiler would make branches of min and max here, which
// the noise of a photograph makes unpredictable.
func sortPair(a, b uint32) (larger, smaller uint32) {
	shortfall := (a - b) & uint32(int32(a-b)>>31)
	return a - shortfall, b + shortfall
}

// interpolateRGB converts pixels up to the first that needs an unevaluated node. It returns the remaining pixels, and
// the node indices of that one's simplex. Leaving the evaluation to the caller keeps the loop in registers.
func (t *gridTable) interpolateRGB(pixels []byte) (remaining []byte, vertices [5]uint32) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		v0 := t.cells[0][pixels[0]] + t.cells[1][pixels[1]] + t.cells[2][pixels[2]]
		a, b := sortPair(t.weights[0][pixels[0]], t.weights[1][pixels[1]])
		b, c := sortPair(b, t.weights[2][pixels[2]])
		a, b = sortPair(a, b)
		v1, v2, v3 := (v0+a)&strideMask, (v0+a+b)&strideMask, (v0+a+b+c)&strideMask
		n0, n1, n2, n3 := t.nodes[v0], t.nodes[v1], t.nodes[v2], t.nodes[v3]
		if n0&n1&n2&n3 < evaluatedBit {
			return pixels, [5]uint32{v0, v1, v2, v3}
		}
		t.store(pixels, n0*rgbStep+(n1-n0)*weightOf(a)+(n2-n1)*weightOf(b)+(n3-n2)*weightOf(c))
	}
	return nil, vertices
}

// interpolateCMYK is interpolateRGB for four channels.
func (t *gridTable) interpolateCMYK(pixels []byte) (remaining []byte, vertices [5]uint32) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		v0 := t.cells[0][pixels[0]] + t.cells[1][pixels[1]] + t.cells[2][pixels[2]] + t.cells[3][pixels[3]]
		a, b := sortPair(t.weights[0][pixels[0]], t.weights[1][pixels[1]])
		c, d := sortPair(t.weights[2][pixels[2]], t.weights[3][pixels[3]])
		a, c = sortPair(a, c)
		b, d = sortPair(b, d)
		b, c = sortPair(b, c)
		v1, v2, v3, v4 := (v0+a)&strideMask, (v0+a+b)&strideMask, (v0+a+b+c)&strideMask, (v0+a+b+c+d)&strideMask
		n0, n1, n2, n3, n4 := t.nodes[v0], t.nodes[v1], t.nodes[v2], t.nodes[v3], t.nodes[v4]
		if n0&n1&n2&n3&n4 < evaluatedBit {
			return pixels, [5]uint32{v0, v1, v2, v3, v4}
		}
		t.store(pixels, n0*cmykStep+(n1-n0)*weightOf(a)+(n2-n1)*weightOf(b)+(n3-n2)*weightOf(c)+(n4-n3)*weightOf(d))
		pixels[3] = 0xff
	}
	return nil, vertices
}

func weightOf(entry uint32) uint64 { return uint64(entry >> strideBits) }

// store writes the colour of sum, a weighted sum of nodes, to the first three bytes of pixel.
func (t *gridTable) store(pixel []byte, sum uint64) {
	pixel[0] = t.encoding[uint16(sum>>weightBits)]
	pixel[1] = t.encoding[uint16(sum>>(laneBits+weightBits))]
	pixel[2] = t.encoding[uint16(sum>>(2*laneBits+weightBits))]
}

func (t *gridTable) evaluateNode(index uint32) {
	var device [4]float64
	nodesPerAxis, remainder := 255/t.step+1, index
	for channel := range t.channelCount {
		device[channel] = float64(remainder%nodesPerAxis*t.step) / 255
		remainder /= nodesPerAxis
	}
	t.nodes[index] = evaluatedBit
	for i, light := range t.evaluate(device) {
		if math.IsNaN(light) {
			light = 0
		}
		fixed := min(max(light*fixedOne+fixedZero+0.5, 0), 0xffff)
		t.nodes[index] |= uint64(fixed*(1<<weightBits)/float64(t.step)) << (laneBits * i)
	}
}
