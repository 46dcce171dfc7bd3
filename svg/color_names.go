package svg

import (
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/lamina-gfx/lamina/paint"
)

// systemColors holds Chromium's RGBA values on Linux, indexed by ColorScheme.
var systemColors = map[string][2]uint32{
	"accentcolor":      {0x0075ffff, 0x0075ffff},
	"accentcolortext":  {0xffffffff, 0xffffffff},
	"activetext":       {0xff0000ff, 0xff0000ff},
	"buttonborder":     {0x000000ff, 0xffffffff},
	"buttonface":       {0xefefefff, 0x6b6b6bff},
	"buttontext":       {0x000000ff, 0xffffffff},
	"canvas":           {0xffffffff, 0x121212ff},
	"canvastext":       {0x000000ff, 0xffffffff},
	"field":            {0xffffffff, 0x3b3b3bff},
	"fieldtext":        {0x000000ff, 0xffffffff},
	"graytext":         {0x808080ff, 0x808080ff},
	"highlight":        {0x0041c6cc, 0x0041c6cc},
	"highlighttext":    {0xffffffff, 0xffffffff},
	"linktext":         {0x0000eeff, 0x9e9effff},
	"mark":             {0xffff00ff, 0xffff00ff},
	"marktext":         {0x000000ff, 0x000000ff},
	"selecteditem":     {0x1967d2ff, 0x99c8ffff},
	"selecteditemtext": {0xffffffff, 0x3b3b3bff},
	"visitedtext":      {0x551a8bff, 0xd0adf0ff},
}

// parseColorLiteral reads a hexadecimal, named or system colour.
func parseColorLiteral(text string, scheme ColorScheme) (paint.Color, bool) {
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHex(digits)
	}
	name := strings.ToLower(text)
	if c, ok := colornames.Map[name]; ok {
		return paint.Color(c), true
	}
	switch name {
	case "transparent":
		return paint.Transparent, true
	case "rebeccapurple":
		return paint.RGB(0x663399), true
	// The system colours of CSS 2 are aliases.
	case "activeborder", "inactiveborder", "threeddarkshadow", "threedhighlight", "threedlightshadow",
		"threedshadow", "windowframe":
		name = "buttonborder"
	case "activecaption", "appworkspace", "background", "inactivecaption", "infobackground", "menu",
		"scrollbar", "window":
		name = "canvas"
	case "buttonhighlight", "buttonshadow", "threedface":
		name = "buttonface"
	case "captiontext", "infotext", "menutext", "windowtext":
		name = "canvastext"
	case "inactivecaptiontext":
		name = "graytext"
	}
	values, ok := systemColors[name]
	return paint.RGBA(values[scheme]), ok
}

func parseHex(digits string) (paint.Color, bool) {
	v, err := strconv.ParseUint(digits, 16, 32)
	if len(digits) == 3 || len(digits) == 4 {
		v = (v&0xf | v&0xf0<<4 | v&0xf00<<8 | v&0xf000<<12) * 0x11
	}
	switch len(digits) {
	case 3, 6:
		return paint.RGB(uint32(v)), err == nil
	case 4, 8:
		return paint.RGBA(uint32(v)), err == nil
	}
	return paint.Color{}, false
}
