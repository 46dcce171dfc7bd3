package imagefile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math/bits"
	"slices"
)

// maxTranscodedScans bounds the passes over an image. Encoders write about 10, and Chromium stops at 100.
const maxTranscodedScans = 100

// A coefficientPlane holds all the coefficients of one component.
type coefficientPlane struct {
	jpegComponent
	size         image.Point // in samples
	blocks       []coefficientBlock
	blocksPerRow int
	quantization []byte // its table at its first scan, as in a DQT segment
}

func (p *coefficientPlane) blockAt(x, y int) *coefficientBlock { return &p.blocks[y*p.blocksPerRow+x] }

// A coefficientDecoder reads the scans of a file into planes.
type coefficientDecoder struct {
	header          *jpegHeader
	planes          []*coefficientPlane
	mcuCount        image.Point // of an interleaved scan
	huffman         huffmanTables
	conditioning    arithmeticConditioning
	quantization    [4][]byte
	restartInterval int
	scanCount       int
}

func divideRoundingUp(a, b image.Point) image.Point {
	return image.Pt((a.X+b.X-1)/b.X, (a.Y+b.Y-1)/b.Y)
}

// transcodeJPEG returns the samples of each component of the file in data, whose header is h.
func transcodeJPEG(ctx context.Context, data []byte, h *jpegHeader) ([]*image.Gray, error) {
	d := coefficientDecoder{header: h, conditioning: defaultConditioning}
	d.mcuCount = divideRoundingUp(h.size, h.maxSampling.Mul(8))
	for _, c := range h.components {
		plane := &coefficientPlane{jpegComponent: c, blocksPerRow: d.mcuCount.X * c.sampling.X}
		plane.size = divideRoundingUp(image.Pt(h.size.X*c.sampling.X, h.size.Y*c.sampling.Y), h.maxSampling)
		plane.blocks = make([]coefficientBlock, plane.blocksPerRow*d.mcuCount.Y*c.sampling.Y)
		d.planes = append(d.planes, plane)
	}
	if err := d.decodeSegments(ctx, data); err != nil {
		return nil, err
	}
	var samples []*image.Gray
	for _, plane := range d.planes {
		if plane.quantization == nil {
			return nil, fmt.Errorf("jpeg: component %d has no scan or no quantization table", plane.id)
		}
		decoded, err := jpeg.Decode(newContextReader(ctx, plane.encodeAsGreyscale()))
		if err != nil {
			return nil, err
		}
		gray, _ := decoded.(*image.Gray) // as for any file of one component
		samples = append(samples, gray)
	}
	return samples, nil
}

func (d *coefficientDecoder) decodeSegments(ctx context.Context, data []byte) error {
	if err := d.huffman.parse(defaultHuffmanTables()); err != nil {
		return err
	}
	// Whatever follows the last scan of a sequential file is not read.
	isPending := func(p *coefficientPlane) bool { return p.quantization == nil }
	for d.header.isProgressive || slices.ContainsFunc(d.planes, isPending) {
		marker, body, rest, err := readSegment(data)
		if errors.Is(err, io.EOF) || marker == markerEOI {
			return nil
		}
		switch marker {
		case markerDHT:
			err = d.huffman.parse(body)
		case markerDAC:
			d.conditioning.parse(body)
		case markerDQT:
			err = d.parseQuantization(body)
		case markerDRI:
			if len(body) >= 2 {
				d.restartInterval = int(bigEndian.Uint16(body))
			}
		case markerSOS:
			err = d.decodeScan(ctx, body, rest)
		}
		if err != nil {
			return err
		}
		data = rest
	}
	return nil
}

func (d *coefficientDecoder) parseQuantization(body []byte) error {
	for len(body) > 0 {
		precision, destination := body[0]>>4, body[0]&15
		length := 1 + 64*(1+int(precision))
		if precision > 1 || destination > 3 || len(body) < length {
			return errors.New("jpeg: invalid quantization table")
		}
		d.quantization[destination], body = body[:length], body[length:]
	}
	return nil
}

func (d *coefficientDecoder) decodeScan(ctx context.Context, body, entropyData []byte) error {
	d.scanCount++
	if d.scanCount > maxTranscodedScans {
		return fmt.Errorf("jpeg: the file has over %d scans", maxTranscodedScans)
	}
	scan, err := d.newScanDecoder(body, entropyData)
	if err != nil {
		return err
	}
	return scan.decode(ctx, d.restartInterval)
}

func makeSegment(marker byte, body []byte) []byte {
	return append(bigEndian.AppendUint16([]byte{0xff, marker}, uint16(2+len(body))), body...)
}

// encodeAsGreyscale returns a sequential file of p alone. Each Huffman symbol is its own 8-bit code, and AC values
// are clamped to 14 bits so that the symbol 255, which has no code, does not occur.
func (p *coefficientPlane) encodeAsGreyscale() []byte {
	const endOfBlock, sixteenZeros, maxValue = 0x00, 0xf0, 1<<14 - 1
	identityCode := make([]byte, 16, 16+255)
	identityCode[7] = 255
	for symbol := range byte(255) {
		identityCode = append(identityCode, symbol)
	}
	size := bigEndian.AppendUint32(nil, uint32(p.size.Y)<<16|uint32(p.size.X))
	w := bitWriter{data: slices.Concat(
		[]byte{0xff, markerSOI},
		makeSegment(markerDQT, p.quantization),
		makeSegment(markerSOF1, slices.Concat([]byte{8}, size, []byte{1, 1, 0x11, p.quantizationIndex})),
		makeSegment(markerDHT, slices.Concat([]byte{0x00}, identityCode, []byte{0x10}, identityCode)),
		makeSegment(markerSOS, []byte{1, 1, 0x00, 0, 63, 0}),
	)}
	blockCount, dcPrediction := divideRoundingUp(p.size, image.Pt(8, 8)), 0
	for index := range blockCount.X * blockCount.Y {
		block := p.blockAt(index%blockCount.X, index/blockCount.X)
		dc := min(max(int(block[0]), -maxValue), maxValue)
		w.writeCoefficient(0, dc-dcPrediction)
		dcPrediction = dc
		zeroCount := 0
		for _, value := range block[1:] {
			if value == 0 {
				zeroCount++
				continue
			}
			for ; zeroCount >= 16; zeroCount -= 16 {
				w.writeBits(sixteenZeros, 8)
			}
			w.writeCoefficient(zeroCount, min(max(int(value), -maxValue), maxValue))
			zeroCount = 0
		}
		if zeroCount > 0 {
			w.writeBits(endOfBlock, 8)
		}
	}
	w.writeBits(0x7f, 7)
	return append(w.data, 0xff, markerEOI)
}

// A bitWriter appends entropy-coded data.
type bitWriter struct {
	data     []byte
	buffer   uint64
	bitCount int
}

// writeBits writes the low count bits of value.
func (w *bitWriter) writeBits(value, count int) {
	w.buffer = w.buffer<<count | uint64(value&(1<<count-1))
	for w.bitCount += count; w.bitCount >= 8; w.bitCount -= 8 {
		next := byte(w.buffer >> (w.bitCount - 8))
		w.data = append(w.data, next)
		if next == 0xff {
			w.data = append(w.data, 0)
		}
	}
}

// writeCoefficient writes value, which follows zeroCount zeros, in the identity code.
func (w *bitWriter) writeCoefficient(zeroCount, value int) {
	category := bits.Len(uint(max(value, -value)))
	if value < 0 {
		value--
	}
	w.writeBits(zeroCount<<4|category, 8)
	w.writeBits(value, category)
}
