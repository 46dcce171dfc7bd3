package svg

import (
	"cmp"
	"slices"

	"github.com/lamina-gfx/lamina/paint"
)

type gradientStop struct {
	offset float64
	color  cssColor // with stop-opacity applied
}

func (s gradientStop) toPaintStop() paint.Stop {
	return paint.Stop{Offset: s.offset, Color: s.color.toPaintColor()}
}

// readStops returns the stops of the first gradient of t that has any.
func (r *paintResolver) readStops(t template) (stops []gradientStop) {
	s := new(style)
	for _, e := range t {
		previousOffset := 0.0
		for child := e.first; child != nil && r.chargeBudget(1); child = child.next {
			if child.tag != "stop" {
				continue
			}
			offset, ok := parseOffset(cmp.Or(child.attr("offset"), "0"))
			if ok {
				previousOffset = max(previousOffset, offset)
			} else {
				r.reportValue("offset")
			}
			r.compute(s, child, r.styleOf(e))
			c := r.resolveCSSColor(s.stopColor, s)
			c.channels[alphaIndex] *= s.stopOpacity
			stops = append(stops, gradientStop{previousOffset, c})
		}
		if stops != nil {
			break
		}
	}
	return stops
}

// parseOffset reads a number or a percentage. Unlike a property, the attribute takes no math function.
func parseOffset(text string) (float64, bool) {
	if s := (scanner{text}); s.startsWithWord() {
		return 0, false
	}
	return new(units).parseFraction(text)
}

// interpolateStops returns sRGB stops that follow the interpolation space of a gradient with the style s.
// As in Chromium, that is Oklab if any colour is not a legacy one.
func (r *paintResolver) interpolateStops(stops []gradientStop, s *style) []paint.Stop {
	var space *colorSpace
	switch {
	case s.linearRGB:
		space = predefinedSpaces["srgb-linear"]
	case slices.ContainsFunc(stops, func(stop gradientStop) bool { return !stop.color.isLegacy() }):
		space = oklabSpace
	}
	result := make([]paint.Stop, 0, len(stops))
	for i, stop := range stops {
		if space == nil || i == 0 {
			result = append(result, stop.toPaintStop())
			continue
		}
		from, to := stops[i-1], stop
		from.color, to.color = fillMissing(from.color.convertForMix(space), to.color.convertForMix(space))
		if start := from.toPaintStop(); start != result[len(result)-1] {
			result = append(result, start)
		}
		result = append(r.appendSubdivision(result, from, to), to.toPaintStop())
	}
	return result
}

// appendSubdivision appends the stops between from and to that keep interpolation in sRGB within
// about a level of that in their own space. Alpha is not premultiplied.
func (r *paintResolver) appendSubdivision(stops []paint.Stop, from, to gradientStop) []paint.Stop {
	const (
		shortestSegment = 1.0 / 1024
		// A longer segment may meet the curve at its middle, and only there.
		longestSegment = 1.0 / 4
		tolerance      = 0.5 / 255
	)
	length := to.offset - from.offset
	if length <= shortestSegment || !r.chargeBudget(1) {
		return stops
	}
	middle := gradientStop{from.offset + length/2, from.color}
	for i, channel := range to.color.channels {
		middle.color.channels[i] = (middle.color.channels[i] + channel) / 2
	}
	a, b, exact := from.color.toSRGB(), to.color.toSRGB(), middle.color.toSRGB()
	deviation := 0.0
	for i := range exact {
		difference := (clamp(a[i])+clamp(b[i]))/2 - clamp(exact[i])
		deviation = max(deviation, difference, -difference)
	}
	if deviation <= tolerance && length <= longestSegment {
		return stops
	}
	stops = r.appendSubdivision(stops, from, middle)
	stops = append(stops, middle.toPaintStop())
	return r.appendSubdivision(stops, middle, to)
}
