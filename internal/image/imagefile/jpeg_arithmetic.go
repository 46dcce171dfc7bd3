package imagefile

// arithmeticConditioning holds the values of DAC segments, by class, 0 for DC and 1 for AC, and by destination.
type arithmeticConditioning [2][4]byte

var defaultConditioning = arithmeticConditioning{{0x10, 0x10, 0x10, 0x10}, {5, 5, 5, 5}}

func (c *arithmeticConditioning) parse(body []byte) {
	for ; len(body) >= 2; body = body[2:] {
		c[body[0]>>4&1][body[0]&3] = body[1]
	}
}

// An arithmeticDecoder reads the blocks of one restart interval (T.81 F.2.4 and G.2).
// The numbers in its methods are the offsets of contexts that the standard assigns.
type arithmeticDecoder struct {
	qmDecoder
	scan       *scanDecoder
	dcContexts [4][64]qmContext
	acContexts [4][256]qmContext
}

func (d *arithmeticDecoder) decodeFixedBit() bool {
	return d.decodeBit(&qmContext{state: qmFixedState})
}

// decodeSign returns 1 or -1.
func (d *arithmeticDecoder) decodeSign() int {
	if d.decodeFixedBit() {
		return -1
	}
	return 1
}

func (d *arithmeticDecoder) decodeBlock(c *scanComponent, block *coefficientBlock) {
	s := d.scan
	switch {
	case s.first == 0 && !s.isRefinement:
		c.dcPrediction += d.decodeDCDifference(c)
		block[0] = int16(c.dcPrediction << s.shift)
	case s.first == 0 && d.decodeFixedBit():
		block[0] |= 1 << s.shift
	}
	lastNonzero := s.last // of earlier scans; no block ends before it
	for lastNonzero > 0 && (!s.isRefinement || block[lastNonzero] == 0) {
		lastNonzero--
	}
	contexts := &d.acContexts[c.acIndex]
	for index := max(s.first, 1); index <= s.last; index++ {
		if index > lastNonzero && d.decodeBit(&contexts[3*index-3]) { // the end of the block
			return
		}
		for (!s.isRefinement || block[index] == 0) && !d.decodeBit(&contexts[3*index-2]) { // a zero
			index++
			if index > s.last {
				return
			}
		}
		switch {
		case !s.isRefinement:
			sign := d.decodeSign()
			block[index] = int16(sign * d.decodeACMagnitude(c, index) << s.shift)
		case block[index] == 0:
			block[index] = int16(d.decodeSign() << s.shift)
		case d.decodeBit(&contexts[3*index-1]):
			block[index] += min(max(block[index], -1), 1) << s.shift
		}
	}
}

func (d *arithmeticDecoder) decodeDCDifference(c *scanComponent) int {
	contexts, offset := &d.dcContexts[c.dcIndex], c.dcContextOffset
	c.dcContextOffset = 0
	if !d.decodeBit(&contexts[offset]) {
		return 0
	}
	sign, signBit := 1, 0
	if d.decodeBit(&contexts[offset+1]) {
		sign, signBit = -1, 1
	}
	magnitude, topBit := 1, 0
	if d.decodeBit(&contexts[offset+2+signBit]) {
		magnitude, topBit = d.decodeMagnitude(contexts[20:], 1)
	}
	bounds := d.scan.conditioning[0][c.dcIndex]
	switch {
	case topBit < 1<<(bounds&15)>>1:
	case topBit > 1<<(bounds>>4)>>1:
		c.dcContextOffset = 12 + 4*signBit
	default:
		c.dcContextOffset = 4 + 4*signBit
	}
	return sign * magnitude
}

func (d *arithmeticDecoder) decodeACMagnitude(c *scanComponent, index int) int {
	contexts := &d.acContexts[c.acIndex]
	for magnitude := 1; magnitude <= 2; magnitude++ {
		if !d.decodeBit(&contexts[3*index-1]) {
			return magnitude
		}
	}
	offset := 189
	if index > int(d.scan.conditioning[1][c.acIndex]) {
		offset = 217
	}
	magnitude, _ := d.decodeMagnitude(contexts[offset:], 2)
	return magnitude
}

// decodeMagnitude returns a magnitude above minimum, a power of two, and the top bit of that magnitude less one.
func (d *arithmeticDecoder) decodeMagnitude(contexts []qmContext, minimum int) (magnitude, topBit int) {
	for topBit = minimum; topBit < 1<<15 && d.decodeBit(&contexts[0]); topBit *= 2 {
		contexts = contexts[1:]
	}
	magnitude = topBit + 1
	for bit := topBit / 2; bit > 0; bit /= 2 {
		if d.decodeBit(&contexts[14]) {
			magnitude += bit
		}
	}
	return magnitude, topBit
}
