package display

// A Node makes a group round its position as a node of a scene does. Its effects
// are applied at the rounded position, and Isolate always takes a layer.
type Node struct {
	// Snap and Animating turn those modes on for all that the group holds.
	Snap, Animating bool
	// Scrolled rounds the translation of the group's op, which has no other part,
	// to whole device pixels.
	Scrolled bool
	// OnPixel moves the group, with all that it holds, to the nearest pixel.
	OnPixel bool
	// Rounded draws the content at the rounded position too. Otherwise it keeps the
	// exact one, so that rounding does not add up with depth.
	Rounded bool
	// Scale is the device scale at which an animating node counts as untransformed.
	Scale float64
}

// Pads, in device pixels, for an origin moved to a whole pixel, and for one rounded
// in any mode.
const (
	PixelPad = 1.0/2 + 1.0/1024
	roundPad = PixelPad + SnapPad
)

// Inside describes what the effects of g apply to, given its content.
func (g *Group) Inside(content Summary) Summary {
	if g.Node != nil {
		content.Blends = content.Blends || g.Isolate
		if g.Node.Rounded || g.Clip != nil {
			content.Pad += roundPad
		}
	}
	return content
}

// Apply describes the result of g, given its content.
func (g *Group) Apply(content Summary) Summary {
	s := g.Effects.Apply(g.Inside(content))
	if n := g.Node; n != nil {
		if g.Clip != nil && content.Erases || g.HasBackdrop() {
			s.Pad += roundPad // the extent is that of the clip or of the backdrop's box
		}
		if n.Scrolled {
			s.Pad += PixelPad
		}
		if n.OnPixel {
			s.Pad += PixelPad
		}
	}
	return s
}
