package cpu

import "math"

// The product a*b/255 is everywhere (a*factor(b) + 1<<14) >> 15, which is one
// instruction in AVX2 and in NEON. It is within 0.51 of the true value, and
// exact when a or b is 0 or 255.
func factor(b uint32) uint64 { return uint64(b * 257 >> 1) }

func mul(a, b byte) byte { return byte((uint64(a)*factor(uint32(b)) + 1<<14) >> 15) }

// A packedPixelPair holds two copies of a pixel. Red and alpha of the first, and blue of
// the first with green of the second, are far enough apart to share a product.
type packedPixelPair uint64

// A packedProduct holds those four bytes, multiplied, 15 bits further up.
type packedProduct uint64

func packPixel(p uint32) packedPixelPair { return packedPixelPair(p) | packedPixelPair(p)<<32 }

func (v packedPixelPair) times(factor uint64) packedProduct {
	const ra, half = 0xff0000ff, 0x01000001 << 14
	return packedProduct((uint64(v)&ra*factor+half)&(ra<<15) | (uint64(v>>16)&ra*factor+half)&(ra<<15)<<16)
}

func (v packedProduct) pixel() uint32 { return uint32(v>>15 | v>>47) }

// scale multiplies each channel of p by b/255.
func scale(p, b uint32) uint32 { return packPixel(p).times(factor(b)).pixel() }

// scaleTwo is scale for two pixels, with the same product worked out in 16 bits.
func scaleTwo(p, b uint64) uint64 {
	const low, half = 0x00ff00ff00ff00ff, 0x0080008000800080
	even, odd := p&low, p>>8&low
	return (even*b+even*(b&^1)>>8&low+half)>>8&low | (odd*b+odd*(b&^1)>>8&low+half)&^low
}

// over puts s over d.
func over(s, d uint32) uint32 { return s + packPixel(d).times(factor(^s>>24)).pixel() }

// widen gives each channel 16 bits, in the order R, B, G, A. Narrow takes the low
// byte of each back.
func widen(p uint32) uint64 { return (uint64(p) | uint64(p)<<24) & 0x00ff00ff00ff00ff }

func narrow(v uint64) uint32 { return uint32(v&0x00ff00ff | v>>24&0xff00ff00) }

// times keeps the compiler from fusing a product into a sum, which would round
// differently from one processor to another.
func times(a, b float32) float32 { return float32(a * b) }

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// atLeast and atMost are max and min as vector units have them: NaN gives limit.
func atLeast(v, limit float32) float32 {
	if v > limit {
		return v
	}
	return limit
}

func atMost(v, limit float32) float32 {
	if v < limit {
		return v
	}
	return limit
}

func clamp(v, lo, hi float32) float32 { return atMost(atLeast(v, lo), hi) }

// unpack returns the channels of p, from 0 to 255.
func unpack(p uint32) (r, g, b, a float32) {
	return float32(byte(p)), float32(byte(p >> 8)), float32(byte(p >> 16)), float32(byte(p >> 24))
}

// roundChannel rounds v, keeping it between 0 and maximum, which NaN gives. It picks among
// integers, which unlike floats needs no jump.
func roundChannel(v float32, maximum uint32) uint32 {
	// Adding 1<<23 leaves the nearest whole number in the low bits.
	n := min(math.Float32bits(v+1<<23)-0x4b000000, maximum)
	if v <= 0 {
		n = 0
	}
	return n
}
