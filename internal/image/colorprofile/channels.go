package colorprofile

import (
	"encoding/binary"
	"math"
)

// channelTables convert an additive colour space with three lookups, a sum, and three lookups to encode.
// An entry packs what one device value contributes to red, green and blue into 16-bit lanes of a word.
type channelTables struct {
	packed8  [3][256]uint64
	packed16 *[3][4096]uint64 // by the top 12 bits of a 16-bit value; made on first use
	light    [3][256][3]float32
	encoding *encodingTable
}

// newChannelTables samples evaluate. It returns nil if some colour would overflow the fixed-point range.
func newChannelTables(evaluate evaluator) *channelTables {
	t := &channelTables{encoding: sharedEncodingTable()}
	black := evaluate([4]float64{})
	var minimum, maximum [3]float64
	for channel := range 3 {
		var low, high [3]float64
		for level := range 256 {
			var device [4]float64
			device[channel] = float64(level) / 255
			for i, light := range evaluate(device) {
				light -= black[i] * 2 / 3 // The sum of three entries counts black once.
				t.light[channel][level][i] = float32(light)
				low[i], high[i] = min(low[i], light), max(high[i], light)
			}
			t.packed8[channel][level] = packLight(t.light[channel][level])
		}
		for i := range 3 {
			minimum[i] += low[i]
			maximum[i] += high[i]
		}
	}
	for i := range 3 {
		if !(minimum[i] > -1.49 && maximum[i] < 2.49) {
			return nil
		}
	}
	return t
}

// packLight returns a table entry, with a third of the bias. A negative lane borrows from the next one, and the sum
// of three entries repays it.
func packLight(light [3]float32) uint64 {
	var packed int64
	for i, value := range light {
		packed += (int64(math.Floor(float64(value)*fixedOne+0.5)) + fixedZero/3) << (16 * i)
	}
	return uint64(packed)
}

func (t *channelTables) convert(pixels []byte) {
	packed, encoding := &t.packed8, t.encoding
	_ = encoding[0] // Checks for nil once.
	for i := 0; i < len(pixels)-3; i += 4 {
		sum := packed[0][pixels[i]] + packed[1][pixels[i+1]] + packed[2][pixels[i+2]]
		pixels[i] = encoding[uint16(sum)]
		pixels[i+1] = encoding[uint32(sum)>>16]
		pixels[i+2] = encoding[uint16(sum>>32)]
	}
}

func (t *channelTables) convert16(dst, src []byte) {
	if t.packed16 == nil {
		t.packed16 = t.interpolateTo12Bits()
	}
	packed, encoding := t.packed16, t.encoding
	for ; len(dst) >= 4; dst, src = dst[4:], src[8:] {
		samples := binary.BigEndian.Uint64(src)
		sum := packed[0][samples>>52] + packed[1][samples>>36&0xfff] + packed[2][samples>>20&0xfff]
		dst[0] = encoding[uint16(sum)]
		dst[1] = encoding[uint16(sum>>16)]
		dst[2] = encoding[uint16(sum>>32)]
		dst[3] = roundTo8Bits(src[6:])
	}
}

// interpolateTo12Bits refines the tables, so that the dark values of a linear 16-bit file show no banding.
func (t *channelTables) interpolateTo12Bits() *[3][4096]uint64 {
	packed := new([3][4096]uint64)
	for channel := range packed {
		for index := range packed[channel] {
			position := float32(index) * (255.0 / 4095)
			level := min(int(position), 254)
			light := t.light[channel][level]
			for i, next := range t.light[channel][level+1] {
				light[i] += (next - light[i]) * (position - float32(level))
			}
			packed[channel][index] = packLight(light)
		}
	}
	return packed
}
