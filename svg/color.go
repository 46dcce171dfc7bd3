package svg

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/paint"
)

// A cssColor is a colour in the space in which it was written, neither rounded nor limited to a gamut.
type cssColor struct {
	space *colorSpace
	// channels holds the three of the space, and alpha. A missing one, written "none", is NaN.
	channels [4]float64
}

const alphaIndex = 3

func newCSSColor(c paint.Color) cssColor {
	return cssColor{byteRGBSpace, [4]float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A) / 255}}
}

// isLegacy reports whether the space is one of those of sRGB that predate CSS Color 4's own syntax.
func (space *colorSpace) isLegacy() bool {
	return space == byteRGBSpace || space == hslSpace || space == hwbSpace
}

func (c cssColor) isLegacy() bool { return c.space.isLegacy() && !c.hasMissingChannel() }

func (c cssColor) hasMissingChannel() bool { return slices.ContainsFunc(c.channels[:], math.IsNaN) }

// withoutLegacySpace returns the result of a relative colour or a mix, which never counts as a legacy colour.
func (c cssColor) withoutLegacySpace() cssColor {
	if c.space.isLegacy() {
		return c.convert(srgbSpace)
	}
	return c
}

func clamp(v float64) float64 { return max(0, min(v, 1)) }

func zeroIfMissing(channel float64) float64 {
	if math.IsNaN(channel) {
		return 0
	}
	return channel
}

func (c cssColor) toSRGB() vector3 {
	return c.space.toSRGB(vector3{zeroIfMissing(c.channels[0]), zeroIfMissing(c.channels[1]), zeroIfMissing(c.channels[2])})
}

// toPaintColor clips each sRGB channel, as Chromium does to a colour outside the gamut.
func (c cssColor) toPaintColor() paint.Color {
	// The excess over a half rounds up a tie that a conversion has left just below it.
	quantize := func(v float64) uint8 { return uint8(clamp(zeroIfMissing(v))*255 + 0.500001) }
	rgb := c.toSRGB()
	return paint.Color{R: quantize(rgb[0]), G: quantize(rgb[1]), B: quantize(rgb[2]), A: quantize(c.channels[alphaIndex])}
}

// convert returns c in another space, with zero for any missing channel.
func (c cssColor) convert(space *colorSpace) cssColor {
	if space != c.space {
		v := space.fromSRGB(c.toSRGB())
		copy(c.channels[:], v[:])
		c.space = space
	}
	for i, channel := range c.channels {
		c.channels[i] = zeroIfMissing(channel)
	}
	return c
}

// convertForMix returns c in another space. A channel is missing there if it is a hue that has no effect,
// or if its analogue in c is missing. The channels that have no analogue count as one set.
func (c cssColor) convertForMix(space *colorSpace) cssColor {
	if space == c.space {
		return c
	}
	restMissing := true
	for i, channel := range c.space.channels {
		restMissing = restMissing && (space.indexOf(channel.role) >= 0 || math.IsNaN(c.channels[i]))
	}
	result := c.convert(space)
	converted := vector3(result.channels[:])
	for i, channel := range space.channels {
		missing := restMissing
		if analogue := c.space.indexOf(channel.role); analogue >= 0 {
			missing = math.IsNaN(c.channels[analogue])
		}
		if missing || channel.role == hueRole && space.isAchromatic(converted) {
			result.channels[i] = math.NaN()
		}
	}
	result.channels[alphaIndex] = c.channels[alphaIndex]
	return result
}

// indexOf returns the index of the channel that has role, or -1.
func (space *colorSpace) indexOf(role channelRole) int {
	return slices.IndexFunc(space.channels[:], func(c colorChannel) bool { return c.role == role && role != noRole })
}

// channelNamed returns the value of a channel keyword. The zero cssColor has none.
func (c cssColor) channelNamed(name string) (float64, bool) {
	if c.space == nil {
		return 0, false
	}
	if name == "alpha" {
		return c.channels[alphaIndex], true
	}
	for i, channel := range c.space.channels {
		if channel.name == name {
			return c.channels[i], true
		}
	}
	return 0, false
}

// fillMissing gives each of two colours of one space the other's value for a missing channel.
func fillMissing(a, b cssColor) (cssColor, cssColor) {
	for i := range a.channels {
		if math.IsNaN(a.channels[i]) {
			a.channels[i] = b.channels[i]
		} else if math.IsNaN(b.channels[i]) {
			b.channels[i] = a.channels[i]
		}
	}
	return a, b
}

// mixColors interpolates from a, at weight 0, to b, at weight 1, with premultiplied alpha.
// Both are in the same space. If that has a hue, hueMethod names the arc to follow.
func mixColors(a, b cssColor, weight float64, hueMethod string) cssColor {
	a, b = fillMissing(a, b)
	interpolate := func(from, to, weight float64) float64 { return from + (to-from)*weight }
	alpha := interpolate(a.channels[alphaIndex], b.channels[alphaIndex], weight)
	premultipliedWeight := weight
	if alpha > 0 {
		premultipliedWeight = weight * b.channels[alphaIndex] / alpha
	}
	for i, channel := range a.space.channels {
		if channel.role == hueRole {
			a.channels[i] = normalizeHue(a.channels[i] + weight*hueArc(a.channels[i], b.channels[i], hueMethod))
		} else {
			a.channels[i] = interpolate(a.channels[i], b.channels[i], premultipliedWeight)
		}
	}
	a.channels[alphaIndex] = alpha
	return a
}

// hueArc returns the signed angle between two hues, in degrees. The default method is "shorter".
func hueArc(from, to float64, method string) float64 {
	arc := normalizeHue(to) - normalizeHue(from)
	var wraps bool
	switch method {
	case "longer":
		wraps = math.Abs(arc) < 180
	case "increasing":
		wraps = arc < 0
	case "decreasing":
		wraps = arc > 0
	default:
		wraps = math.Abs(arc) > 180
	}
	switch {
	case !wraps:
		return arc
	case arc > 0:
		return arc - 360
	}
	return arc + 360
}

// contrastColor returns white or black, whichever has the higher WCAG 2 contrast ratio with c.
func contrastColor(c cssColor) cssColor {
	luminance := xyzD65Space.fromSRGB(newCSSColor(c.toPaintColor()).toSRGB())[1] + 0.05
	if 1.05/luminance > luminance/0.05 {
		return newCSSColor(paint.White)
	}
	return newCSSColor(paint.Black)
}
