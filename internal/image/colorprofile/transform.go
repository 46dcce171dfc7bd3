// Package colorprofile converts pixels to sRGB from the colour space that a file declares: an ICC profile, CICP code
// points, or primaries and gamma. Like browsers, it clips colours outside sRGB and does not compensate the black point.
//
// Each declaration becomes a function from device values to linear sRGB, which is sampled into lookup tables: one
// table per channel where the channels add up (channelTables), and otherwise a grid (gridTable).
package colorprofile

import (
	"encoding/binary"
	"math"
	"sync"
)

var littleEndian = binary.LittleEndian

// An evaluator maps device values in [0, 1] to linear sRGB, without clipping.
type evaluator func(device [4]float64) [3]float64

// A Transform converts pixels to sRGB. It fills its tables on demand, so it belongs to one goroutine.
// The constructors return nil for sRGB itself and for an invalid declaration: both leave pixels unchanged.
type Transform struct {
	channels *channelTables // nil if grid is set
	grid     *gridTable
}

// newAdditiveTransform returns the transform for a colour space whose light is a sum of one term per channel.
func newAdditiveTransform(evaluate evaluator) *Transform {
	if isSRGB(evaluate) {
		return nil
	}
	if channels := newChannelTables(evaluate); channels != nil {
		return &Transform{channels: channels}
	}
	return &Transform{grid: newGridTable(evaluate, 3)}
}

// isSRGB reports whether the additive evaluate is sRGB within the rounding of the sRGB profiles in common use.
func isSRGB(evaluate evaluator) bool {
	const toleranceLevels = 1.5
	for _, level := range [...]float64{0, 8, 20, 48, 96, 160, 208, 255} {
		for channel := range 3 {
			var device [4]float64
			device[channel] = level / 255
			for i, light := range evaluate(device) {
				if !(math.Abs(encodeSRGB(light)-device[i]) <= toleranceLevels/255) {
					return false
				}
			}
		}
	}
	return true
}

// Convert converts pixels of four bytes in place: RGBA with straight alpha, which is preserved, or for a CMYK
// profile amounts of ink, which become opaque RGBA.
func (t *Transform) Convert(pixels []byte) {
	// Screenshots and drawings decode several times faster than photographs, and consist of runs of one colour.
	// A block that repeats the previous one is therefore copied. Testing single pixels would mispredict branches.
	const blockBytes = 256
	var previous [blockBytes]byte
	offset := 0
	for ; offset+blockBytes <= len(pixels); offset += blockBytes {
		block := (*[blockBytes]byte)(pixels[offset:])
		if offset > 0 && littleEndian.Uint64(block[:]) == littleEndian.Uint64(previous[:]) && *block == previous {
			*block = [blockBytes]byte(pixels[offset-blockBytes:])
			continue
		}
		previous = *block
		t.convertBlock(block[:])
	}
	t.convertBlock(pixels[offset:])
}

func (t *Transform) convertBlock(pixels []byte) {
	if t.channels != nil {
		t.channels.convert(pixels)
	} else {
		t.grid.convert(pixels)
	}
}

// Convert16 converts src, big-endian 16-bit RGBA with straight alpha, to 8-bit RGBA with straight alpha in dst.
func (t *Transform) Convert16(dst, src []byte) {
	if t.channels != nil {
		t.channels.convert16(dst, src)
		return
	}
	for i := range dst {
		dst[i] = roundTo8Bits(src[2*i:])
	}
	t.Convert(dst)
}

func roundTo8Bits(sample []byte) byte {
	return byte((uint32(binary.BigEndian.Uint16(sample)) + 128) / 257)
}

// Tables hold linear light in 16-bit fixed point, from -1.5 to 2.5, which covers ProPhoto RGB.
// One step is at most 0.2 of an sRGB level.
const (
	fixedOne  = 1 << 14
	fixedZero = 3 << 13
)

// An encodingTable maps fixed-point linear light to the clipped sRGB level.
type encodingTable [1 << 16]byte

var sharedEncodingTable = sync.OnceValue(func() *encodingTable {
	table := new(encodingTable)
	index := 0
	for level := range 256 {
		end := fixedZero + fixedOne*decodeSRGB((float64(level)+0.5)/255)
		for ; index < len(table) && (float64(index) < end || level == 255); index++ {
			table[index] = byte(level)
		}
	}
	return table
})

func decodeSRGB(value float64) float64 {
	if value <= 0.04045 {
		return value / 12.92
	}
	return math.Pow((value+0.055)/1.055, 2.4)
}

func encodeSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return light * 12.92
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}
