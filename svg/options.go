package svg

import (
	"image/color"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// Options say how to draw a document. The zero value draws all of it at its own
// size.
type Options struct {
	// Size is the viewport, whose top left corner is the origin. The document is
	// fitted to it as its preserveAspectRatio says. A zero width or height
	// follows from the other and from [Document.Size].
	Size geom.Point
	// CurrentColor is the colour that the root inherits. Nil stands for black,
	// or for white if the root's color-scheme is dark.
	CurrentColor color.Color
	// ColorScheme is the user's preference, which prefers-color-scheme tests. It
	// selects the side of light-dark() and the system colours only where the
	// color-scheme property lists it. The default is Light.
	ColorScheme ColorScheme
	// Palette gives the variables --color0, --color1 and so on, as in an OpenType
	// font.
	Palette []paint.Color
	// ID, if set, draws only that element, as a use element in the root would. A
	// symbol fills the viewport. Nothing is clipped to the viewport, and only a
	// viewBox scales the content.
	ID string
	// Language is the BCP 47 tag that systemLanguage is tested against. The
	// default is "en".
	Language string
	// MaxDrawn, if positive, is a lower [MaxDrawn] for what this call draws.
	MaxDrawn int
}

// A ColorScheme is a preference for light or dark colours.
type ColorScheme uint8

// The colour schemes.
const (
	Light ColorScheme = iota
	Dark
)

// A Drawing is the result of [Document.Draw].
type Drawing struct {
	Picture *picture.Picture
	// Skipped names what the document asks for and Picture lacks, once each and
	// in order: for example "text", "filter", "pattern", "marker", "image" or
	// "value of fill".
	Skipped []string
	// IDs holds the ids of the elements drawn. A shape's tag (see picture.Recorder.SetTag)
	// is one more than the index of the innermost id on or around it, or 0 if there is none.
	IDs []string
	// UsesCurrentColor reports whether Picture depends on Options.CurrentColor.
	UsesCurrentColor bool
}

// The names in Drawing.Skipped that are not those of elements or at-rules.
const (
	skippedAnimation = "animation"
	skippedExternal  = "external reference"
	skippedCycle     = "reference cycle"
	skippedSelector  = "selector"
	skippedPathData  = "invalid path data"
	skippedVariable  = "variable"
	skippedNesting   = "nested rule"
	// skippedValuePrefix comes before the name of a property or attribute.
	skippedValuePrefix = "value of "
)
