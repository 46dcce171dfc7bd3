package imagefile

import (
	"context"
	"errors"
	"image"
	"io"
	"slices"
)

// A coefficientBlock holds the quantized coefficients of 8×8 samples, in zigzag order.
type coefficientBlock [64]int16

// A scanComponent is the state of one component during a scan.
type scanComponent struct {
	plane            *coefficientPlane
	mcuBlocks        image.Point // its blocks in a minimum coded unit
	dcTable, acTable *huffmanTable
	dcIndex, acIndex byte // the destinations of its tables
	dcPrediction     int
	dcContextOffset  int // for arithmetic coding
}

// A scanDecoder reads one scan, sequential or progressive (T.81 Annexes F and G).
type scanDecoder struct {
	bitReader
	components    []scanComponent
	mcuCount      image.Point
	isProgressive bool
	first, last   int // the band of coefficients
	shift         int // the point transform
	isRefinement  bool
	endOfBandRun  int
	conditioning  *arithmeticConditioning
	arithmetic    *arithmeticDecoder // nil for Huffman coding
}

// newScanDecoder parses body, that of an SOS segment, which entropyData follows.
func (d *coefficientDecoder) newScanDecoder(body, entropyData []byte) (*scanDecoder, error) {
	if len(body) < 6 || len(body) != 4+2*int(body[0]) {
		return nil, errors.New("jpeg: the scan header has the wrong length")
	}
	s := &scanDecoder{bitReader: bitReader{data: entropyData}, mcuCount: d.mcuCount, last: 63}
	if d.header.isArithmetic {
		s.conditioning, s.arithmetic = &d.conditioning, new(arithmeticDecoder)
	}
	if d.header.isProgressive { // A sequential scan's parameters are ignored: some cameras write zeros.
		parameters := body[len(body)-3:]
		s.isProgressive, s.first, s.last = true, int(parameters[0]), int(parameters[1])
		s.isRefinement, s.shift = parameters[2]>>4 != 0, int(parameters[2]&15)
		if s.first > s.last || s.last > 63 || s.first == 0 && s.last != 0 || s.first != 0 && body[0] != 1 {
			return nil, errors.New("jpeg: invalid spectral selection")
		}
	}
	unused := slices.Clone(d.planes) // Identifiers may repeat: each use takes the next component.
	for selectors := range slices.Chunk(body[1:len(body)-3], 2) {
		index := slices.IndexFunc(unused, func(p *coefficientPlane) bool { return p.id == selectors[0] })
		if index < 0 {
			return nil, errors.New("jpeg: a scan selects an unknown component")
		}
		plane := unused[index]
		unused = slices.Delete(unused, index, index+1)
		if plane.quantization == nil {
			plane.quantization = d.quantization[plane.quantizationIndex]
		}
		c := scanComponent{plane: plane, mcuBlocks: plane.sampling, dcIndex: selectors[1] >> 4 & 3, acIndex: selectors[1] & 3}
		c.dcTable, c.acTable = &d.huffman[0][c.dcIndex], &d.huffman[1][c.acIndex]
		lacksTable := s.first == 0 && !s.isRefinement && c.dcTable.symbols == nil || s.last > 0 && c.acTable.symbols == nil
		if lacksTable && s.arithmetic == nil {
			return nil, errors.New("jpeg: a scan selects an undefined Huffman table")
		}
		if body[0] == 1 {
			c.mcuBlocks, s.mcuCount = image.Pt(1, 1), divideRoundingUp(plane.size, image.Pt(8, 8))
		}
		s.components = append(s.components, c)
	}
	return s, nil
}

// decode reads the scan. If a marker ends its data early, the remaining blocks keep their coefficients.
func (s *scanDecoder) decode(ctx context.Context, restartInterval int) error {
	s.startInterval()
	for index := range s.mcuCount.X * s.mcuCount.Y {
		mcu := image.Pt(index%s.mcuCount.X, index/s.mcuCount.X)
		if mcu.X == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if restartInterval > 0 && index > 0 && index%restartInterval == 0 {
			s.restart(index/restartInterval - 1)
			s.startInterval()
		}
		if !s.isExhausted || s.arithmetic != nil { // An arithmetic encoder omits trailing zeros.
			s.decodeMCU(mcu)
		}
	}
	if s.isExhausted && findMarker(s.data) == nil {
		return io.ErrUnexpectedEOF
	}
	return nil
}

func (s *scanDecoder) startInterval() {
	s.endOfBandRun = 0
	for i := range s.components {
		s.components[i].dcPrediction, s.components[i].dcContextOffset = 0, 0
	}
	if s.arithmetic != nil {
		*s.arithmetic = arithmeticDecoder{qmDecoder: newQMDecoder(&s.bitReader), scan: s}
	}
}

func (s *scanDecoder) decodeMCU(mcu image.Point) {
	for i := range s.components {
		c := &s.components[i]
		for y := range c.mcuBlocks.Y {
			for x := range c.mcuBlocks.X {
				s.decodeBlock(c, c.plane.blockAt(mcu.X*c.mcuBlocks.X+x, mcu.Y*c.mcuBlocks.Y+y))
			}
		}
	}
}

func (s *scanDecoder) decodeBlock(c *scanComponent, block *coefficientBlock) {
	switch {
	case s.arithmetic != nil:
		s.arithmetic.decodeBlock(c, block)
	case s.isRefinement && s.first == 0:
		block[0] |= int16(s.readBits(1) << s.shift)
	case s.isRefinement:
		s.refineAC(c.acTable, block)
	default:
		if s.first == 0 {
			c.dcPrediction += s.readSigned(s.readSymbol(c.dcTable) & 15)
			block[0] = int16(c.dcPrediction << s.shift)
		}
		s.decodeAC(c.acTable, block)
	}
}

func (s *scanDecoder) decodeAC(table *huffmanTable, block *coefficientBlock) {
	if s.endOfBandRun > 0 {
		s.endOfBandRun--
		return
	}
	for index := max(s.first, 1); index <= s.last; index++ {
		symbol := s.readSymbol(table)
		zeroCount, category := symbol>>4, symbol&15
		if category == 0 && zeroCount < 15 {
			if s.isProgressive {
				s.endOfBandRun = 1<<zeroCount + s.readBits(zeroCount) - 1
			}
			return
		}
		index += zeroCount
		if category != 0 {
			block[min(index, 63)] = int16(s.readSigned(category) << s.shift)
		}
	}
}

func (s *scanDecoder) refineAC(table *huffmanTable, block *coefficientBlock) {
	index := s.first
	for ; s.endOfBandRun == 0 && index <= s.last; index++ {
		symbol := s.readSymbol(table)
		zeroCount, value := symbol>>4, 0
		if symbol&15 != 0 {
			value = s.readSigned(1) << s.shift
		} else if zeroCount < 15 {
			s.endOfBandRun = 1<<zeroCount + s.readBits(zeroCount)
			break
		}
		index = s.refineNonzero(block, index, zeroCount)
		if value != 0 {
			block[min(index, 63)] = int16(value)
		}
	}
	if s.endOfBandRun > 0 {
		s.refineNonzero(block, index, len(block))
		s.endOfBandRun--
	}
}

// refineNonzero reads a correction bit for each nonzero coefficient from index on. It skips zeroCount zero
// coefficients, and returns the index of the next one, or the end of the band.
func (s *scanDecoder) refineNonzero(block *coefficientBlock, index, zeroCount int) int {
	bit := int16(1) << s.shift
	for ; index <= s.last; index++ {
		if block[index] == 0 {
			if zeroCount == 0 {
				break
			}
			zeroCount--
			continue
		}
		correction := int16(s.readBits(1)) * bit &^ block[index]
		if block[index] < 0 {
			correction = -correction
		}
		block[index] += correction
	}
	return index
}
