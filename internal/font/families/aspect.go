package families

import (
	"math"

	"github.com/go-text/typesetting/font"
)

// An Aspect is the weight and slope that a style asks of a family.
type Aspect struct {
	Weight float64
	Italic bool
}

// Distance orders the members of a family as CSS does: by width, then slope, then weight.
func (a Aspect) Distance(member font.Aspect) float64 {
	distance := math.Abs(float64(member.Stretch)-1) * 1e6
	if (member.Style == font.StyleItalic) != a.Italic {
		distance += 1e4
	}
	weight := float64(member.Weight)
	switch {
	case weight >= a.Weight && (a.Weight > 500 || a.Weight >= 400 && weight <= 500):
	case weight <= a.Weight && a.Weight <= 500:
		distance += 1000
	default:
		distance += 2000
	}
	return distance + math.Abs(weight-a.Weight)
}
