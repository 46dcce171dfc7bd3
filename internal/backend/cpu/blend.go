package cpu

import "github.com/lamina-gfx/lamina/paint"

// An operator is a Porter-Duff operator: the weights of source and destination.
type operator struct{ src, dst weight }

// A weight is (alpha & and) ^ xor, with the alpha of the other side.
type weight struct{ and, xor byte }

var (
	zero, one      = weight{0, 0}, weight{0, 255}
	alpha, inverse = weight{255, 0}, weight{255, 255}

	operators = [paint.Multiply]operator{
		paint.Normal: {one, inverse}, paint.Clear: {zero, zero}, paint.Src: {one, zero}, paint.Dst: {zero, one},
		paint.DstOver: {inverse, one}, paint.SrcIn: {alpha, zero}, paint.DstIn: {zero, alpha},
		paint.SrcOut: {inverse, zero}, paint.DstOut: {zero, inverse}, paint.SrcAtop: {alpha, inverse},
		paint.DstAtop: {inverse, alpha}, paint.Xor: {inverse, inverse}, paint.Plus: {one, one},
	}
)

func (w weight) of(other uint32) uint32 { return uint32(byte(other>>24)&w.and ^ w.xor) }

// porterDuffGo combines src with dst, in out, which may be either.
func porterDuffGo(out, src, dst []uint32, op *operator) {
	out, dst = out[:len(src)], dst[:len(src)]
	weights := *op
	if weights.src == zero {
		maskQuads(quads(out), quads(src), quads(dst), weights.dst)
		return
	}
	for i, s := range src {
		d := dst[i]
		sum := widen(scale(s, weights.src.of(d))) + widen(scale(d, weights.dst.of(s)))
		out[i] = narrow(sum | sum>>8&0x0001000100010001*255)
	}
}

// maskQuads weights dst by src, which is mostly empty or opaque.
func maskQuads(out, src, dst []quad, w weight) {
	out, dst = out[:len(src)], dst[:len(src)]
	for i := range src {
		o, s, d := &out[i], &src[i], &dst[i]
		if (s[0]^s[1]|(s[1]^s[2])|(s[2]^s[3]))>>24 == 0 {
			b := uint64(w.of(s[0]))
			o.pairs()[0], o.pairs()[1] = scaleTwo(d.pairs()[0], b), scaleTwo(d.pairs()[1], b)
			continue
		}
		o[0] = scale(d[0], w.of(s[0]))
		o[1] = scale(d[1], w.of(s[1]))
		o[2] = scale(d[2], w.of(s[2]))
		o[3] = scale(d[3], w.of(s[3]))
	}
}

type rgb struct{ r, g, b float32 }

// hasIntegerFormula reports whether a CSS mode needs no straight colours, and so can be
// worked out exactly in integers.
func hasIntegerFormula(mode paint.Blend) bool {
	return mode <= paint.Exclusion && mode != paint.ColorDodge && mode != paint.ColorBurn && mode != paint.SoftLight
}

// blendGo is porterDuffGo for the CSS modes.
func blendGo(out, src, dst []uint32, mode paint.Blend) {
	blendPixel := blendStraight
	if hasIntegerFormula(mode) {
		blendPixel = blendInteger
	}
	out, dst = out[:len(src)], dst[:len(src)]
	// Neighbours are often alike.
	var s, d, both uint32
	for i := range src {
		if src[i] != s || dst[i] != d {
			s, d = src[i], dst[i]
			if s == 0 || d == 0 {
				both = s | d
			} else {
				both = blendPixel(s, d, mode)
			}
		}
		out[i] = both
	}
}

// blendInteger finds how much each channel falls short of the sum of both sides,
// in 255ths of a level. Only the total need fit 16 bits.
func blendInteger(src, dst uint32, mode paint.Blend) (out uint32) {
	if mode == paint.Overlay {
		src, dst = dst, src
	}
	sa, da := uint16(src>>24), uint16(dst>>24)
	for shift := 0; shift < 32; shift += 8 {
		s, d := uint16(byte(src>>shift)), uint16(byte(dst>>shift))
		var less uint16
		switch mode {
		case paint.Multiply:
			less = s*(da-d) + d*sa
		case paint.Screen, paint.Exclusion:
			less = s * d
		case paint.Darken:
			less = max(s*da, d*sa)
		case paint.Lighten, paint.Difference:
			less = min(s*da, d*sa)
		default: // HardLight and Overlay
			less = s*(da-d) + d*(sa-s)
			if 2*s > sa {
				less = sa*da - less
			}
		}
		if mode >= paint.Difference && shift < 24 {
			less *= 2
		}
		sum := (s+d)*255 - less + 128
		out |= uint32((sum+sum>>8)>>8) << shift
	}
	return out
}

func blendStraight(src, dst uint32, mode paint.Blend) uint32 {
	sr, sg, sb, sa := unpack(src)
	dr, dg, db, da := unpack(dst)
	ks, kd := float32(max(src>>24, 1)), float32(max(dst>>24, 1))
	s, d := rgb{sr / ks, sg / ks, sb / ks}, rgb{dr / kd, dg / kd, db / kd}
	var mix rgb
	switch mode {
	case paint.Hue:
		mix = s.withSaturation(d.saturation()).withLuminosity(d.luminosity())
	case paint.Saturation:
		mix = d.withSaturation(s.saturation()).withLuminosity(d.luminosity())
	case paint.Colorize:
		mix = s.withLuminosity(d.luminosity())
	case paint.Luminosity:
		mix = d.withLuminosity(s.luminosity())
	default:
		mix = rgb{blendChannel(mode, s.r, d.r), blendChannel(mode, s.g, d.g), blendChannel(mode, s.b, d.b)}
	}
	both := times(sa, da)
	alpha := roundChannel(sa+da-times(both, 1.0/255), 255)
	channel := func(s, d, mix float32) uint32 {
		return roundChannel(times(times(s, 255-da)+times(d, 255-sa)+times(mix, both), 1.0/255), alpha)
	}
	return channel(sr, dr, mix.r) | channel(sg, dg, mix.g)<<8 | channel(sb, db, mix.b)<<16 | alpha<<24
}

// blendChannel is one of the remaining separable blends, of straight channels from 0 to 1.
func blendChannel(mode paint.Blend, s, d float32) float32 {
	switch mode {
	case paint.ColorDodge:
		return clamp(d/(1-s), 0, 1)
	case paint.ColorBurn:
		return 1 - clamp((1-d)/s, 0, 1)
	}
	change := sqrt(d) - d // SoftLight
	if s <= 0.5 {
		change = times(d, 1-d)
	} else if d <= 0.25 {
		change = times(times(times(d, 16)-12, d)+3, d)
	}
	return d + times(s+s-1, change)
}

func (c rgb) minimum() float32    { return atMost(atMost(c.r, c.g), c.b) }
func (c rgb) maximum() float32    { return atLeast(atLeast(c.r, c.g), c.b) }
func (c rgb) saturation() float32 { return c.maximum() - c.minimum() }
func (c rgb) luminosity() float32 { return times(c.r, 0.3) + times(c.g, 0.59) + times(c.b, 0.11) }

func (c rgb) withSaturation(s float32) rgb {
	minimum, k := c.minimum(), s/atLeast(c.saturation(), 1e-9)
	return rgb{times(c.r-minimum, k), times(c.g-minimum, k), times(c.b-minimum, k)}
}

// withLuminosity moves c to l, and then towards grey until it is in gamut.
func (c rgb) withLuminosity(l float32) rgb {
	own := c.luminosity()
	c = rgb{c.r - own, c.g - own, c.b - own}
	k := atMost(atMost(l/atLeast(0-c.minimum(), 1e-9), (1-l)/atLeast(c.maximum(), 1e-9)), 1)
	return rgb{times(c.r, k) + l, times(c.g, k) + l, times(c.b, k) + l}
}
