package gpu

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/internal/coverage/pathtree"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/frame/reduce"
	"github.com/lamina-gfx/lamina/paint"
)

var (
	//go:embed draw.wgsl
	drawWGSL string
	//go:embed paint.wgsl
	paintWGSL string
	//go:embed blend.wgsl
	blendWGSL string
	//go:embed document.wgsl
	documentWGSL string
	//go:embed fill.wgsl
	fillWGSL string
	//go:embed stroke.wgsl
	strokeWGSL string
)

// features is a set of the optional parts of the shader.
type features uint32

const (
	useMask features = 1 << iota
	useSprite
	useClip
	useRamp     // a padded linear gradient between two colours
	useGradient // any other; implies useRamp
	useCopy
	useSample  // a Smooth paint or a colour matrix; implies useCopy
	useNearest // implies useCopy
	useTile    // a tile that clamping cannot stand for; implies useCopy
	useBlur
	useBackdrop // blend with a copy of the destination
	useInvert   // give the complement of the source
	useDocument // draw the shapes of a document, which may need the rest
	useCurve
	useStroke
	useShapeClip

	// A pipeline with one of these suits only draws that ask for it. The others
	// do no harm.
	exclusive = useBlur | useBackdrop | useInvert | useDocument
)

// featureTable gives each feature's name in WGSL, and roughly what it adds to the
// time of a pixel on a software adapter, where a solid fill takes 1.
var featureTable = [...]struct {
	name string
	cost int64
}{
	{"mask", 1}, {"sprite", 1}, {"clip", 2}, {"ramp", 1}, {"gradient", 10},
	{"copy", 1}, {"sample", 12}, {"nearest", 1}, {"tile", 3}, {"blur", 0}, {"backdrop", 0}, {"invert", 0},
	{"document", 0}, {"curve", 20}, {"stroke", 60}, {"shapeclip", 10},
}

func (f features) when(needed bool) features { return features(flag(needed, uint32(f))) }

func (f features) cost() (sum int64) {
	for i := range featureTable {
		sum += int64(f>>i&1) * featureTable[i].cost
	}
	return sum
}

// hasAny reports whether f has one of the named features.
func (f features) hasAny(names []string) bool {
	for i := range featureTable {
		if f>>i&1 != 0 && slices.Contains(names, featureTable[i].name) {
			return true
		}
	}
	return false
}

// source returns the shader with only the features in f. Overrides would not do:
// they cannot remove the values that pass between the stages.
func (f features) source() string {
	var out strings.Builder
	writeConstants(&out)
	skipped := 0 // the depth of blocks being left out
	for line := range strings.Lines(drawWGSL + paintWGSL + blendWGSL + documentWGSL + fillWGSL + strokeWGSL) {
		text := strings.TrimSpace(line)
		names, opens := strings.CutPrefix(text, "//#if ")
		switch {
		case opens && (skipped > 0 || !f.hasAny(strings.Fields(names))):
			skipped++
		case skipped == 0:
			out.WriteString(line)
		case text == "//#end":
			skipped--
		}
	}
	return out.String()
}

// writeConstants declares the numbers that the shader shares with Go.
func writeConstants(out *strings.Builder) {
	fmt.Fprintf(out, "const CurveStraightFraction = %v;\nconst Flatness = %v;\n", pathtree.CurveStraightFraction, pathtree.Flatness)
	for _, c := range []struct {
		name  string
		value int64
	}{
		{"Reach", reduce.Reach}, {"PageSize", frame.PageSize}, {"PageColumns", pageColumns},
		{"WeightSum", 1 << frame.WeightBits}, {"FillQuad", fillQuad}, {"TableWidth", tableWidth},

		{"Solid", int64(frame.Solid)}, {"StretchX", int64(frame.StretchX)}, {"StretchY", int64(frame.StretchY)}, {"Sprite", int64(frame.Sprite)},

		{"Linear", paintKinds + int64(frame.Linear)}, {"Radial", paintKinds + int64(frame.Radial)},
		{"Conical", paintKinds + int64(frame.Conical)}, {"Sweep", paintKinds + int64(frame.Sweep)},
		{"Copy", paintKinds + int64(frame.Copy)}, {"Smooth", paintKinds + int64(frame.Smooth)}, {"Nearest", paintKinds + int64(frame.Nearest)},
		{"Straight", paintStraight}, {"Repeat", paintRepeat}, {"Reflect", paintReflect}, {"Clamp", paintClamp}, {"Matrix", paintMatrix}, {"Tile", paintTile},
		{"ShiftX", paintShiftX}, {"ShiftY", paintShiftY},

		{"DocumentWidth", documentWidth}, {"EvenOdd", frame.EvenOdd}, {"OnGrid", frame.OnGrid}, {"PenInPixels", frame.PenInPixels},
		{"Move", pathtree.Move}, {"Line", pathtree.Line}, {"Turn", pathtree.Turn}, {"Cap", pathtree.Cap},
		{"ThinPen", pathtree.ThinPen}, {"Cubic", pathtree.Cubic}, {"Run", pathtree.Run}, {"KindBits", pathtree.KindBits},
		{"ButtCap", int64(paint.ButtCap)}, {"RoundCap", int64(paint.RoundCap)}, {"MiterJoin", int64(paint.MiterJoin)}, {"RoundJoin", int64(paint.RoundJoin)},

		{"Src", int64(paint.Src)}, {"SrcIn", int64(paint.SrcIn)}, {"SrcOut", int64(paint.SrcOut)}, {"DstAtop", int64(paint.DstAtop)},
		{"Plus", int64(paint.Plus)}, {"Multiply", int64(paint.Multiply)}, {"Overlay", int64(paint.Overlay)},
		{"Darken", int64(paint.Darken)}, {"Lighten", int64(paint.Lighten)}, {"ColorDodge", int64(paint.ColorDodge)},
		{"ColorBurn", int64(paint.ColorBurn)}, {"HardLight", int64(paint.HardLight)}, {"SoftLight", int64(paint.SoftLight)},
		{"Difference", int64(paint.Difference)}, {"Exclusion", int64(paint.Exclusion)}, {"Hue", int64(paint.Hue)},
		{"Saturation", int64(paint.Saturation)}, {"Luminosity", int64(paint.Luminosity)},
	} {
		fmt.Fprintf(out, "const %s = %d;\n", c.name, c.value)
	}
}
