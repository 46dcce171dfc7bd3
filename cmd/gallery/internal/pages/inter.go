package pages

import (
	"fmt"
	"math"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/textlayout"
)

var interPage = Page{
	Name: "inter", Title: "Specimens",
	Summary: "112 instances of a font. Each is a text block, laid out in the background before it comes into view.",
	build:   buildSpecimens,
}

// The specimens make 8 sweeps from light to heavy. Each sweep is a little heavier
// than the last, and a step further along any other axes.
const (
	weightSteps, otherSteps = 14, 8
	specimens               = weightSteps * otherSteps
)

var headlines = []string{
	"Light through glass", "Quartz & zephyrs", "Waves at 589 nm", "Fjords after dusk",
	"Jade, onyx, amber", "Kerning: AV To Wa", "Eight bright moons",
}

const specimenText = "A typeface is a family of decisions: how thick a stem should be, where a curve leaves it, " +
	"how much air stands between one letter and the next. A variable font keeps every answer in one file, and lets " +
	"the reader’s screen choose among them. Small sizes want open shapes and generous spacing; headlines can afford " +
	"fine joints and a tighter fit. Between the two lies a continuous space (0123456789, ½ × ¾ ≈ 0.38), and each " +
	"card on this page is one point in it. Größe, façade, naïve, smörgåsbord, żółw, příliš. Γράμματα από φως και " +
	"σκιά. Буквы из света и тени. Nothing here is shaped until it is needed: the page knows only how tall each " +
	"block will be, and a worker fills them in, nearest first, while you read the ones above. "

func buildSpecimens(v *View) {
	const pad, caption, headline, body, lines, leading = 20, 44, 26, 14, 12, 1.45
	blockHeight := math.Ceil((headline + (lines-1)*body) * leading)
	height := caption + blockHeight + pad
	n, width := v.columns(380, gap)
	font := v.assets.specimen()
	for i := range specimens {
		x, w := v.column(i%n, width, gap)
		style, name := instance(v, font, i)
		v.panel(w, height)
		v.rec.Text(v.fitted(name, codeStyle, w-2*pad), geom.Pt(pad, pad), solid(v.Accent))
		card := v.addNode(v.content, geom.Pt(v.left+x, v.bottom+float64(i/n)*(height+gap)))

		// A fixed line height and a line limit give the block's height without a layout.
		big, small := style, style
		big.Size, small.Size = headline, body
		block := v.assets.fonts.NewBlock([]textlayout.Span{
			{Text: headlines[i%len(headlines)] + "\n", Style: big},
			{Text: specimenText, Style: small},
		}, textlayout.Paragraph{Width: w - 2*pad, LineHeight: leading, MaxLines: lines}, blockHeight)
		text := card.NewChild()
		text.SetOffset(geom.Pt(pad, caption))
		text.SetTextBlock(block, solid(v.Ink))
	}
	v.bottom += math.Ceil(specimens/float64(n))*(height+gap) - gap
}

// instance returns the style of the i-th specimen, and its name.
func instance(v *View, font *textlayout.Font, i int) (textlayout.Style, string) {
	weight := float64(i%weightSteps*otherSteps+i/weightSteps) / (specimens - 1)
	other := float64(i/weightSteps) / (otherSteps - 1)
	style := textlayout.Style{Font: font}
	if font == nil || len(font.Axes()) == 0 {
		// Without axes, the specimens vary in what any family can.
		style.Weight = [...]float64{300, 400, 500, 700}[i%4]
		style.Italic = i/4%2 == 1
		style.LetterSpacing = float64(i/8-2) / 20
		name := fmt.Sprintf("%s %.0f", v.assets.fonts.Face(style).Font().Family(), style.Weight)
		if style.Italic {
			name += " italic"
		}
		return style, fmt.Sprintf("%s · spacing %+.2f", name, style.LetterSpacing)
	}
	parts := []string{font.Family()}
	for _, axis := range font.Axes() {
		t := other
		if axis.Tag == "wght" {
			t = weight
		}
		value := axis.Min + t*(axis.Max-axis.Min)
		style.Variations = append(style.Variations, textlayout.Variation{Tag: axis.Tag, Value: value})
		parts = append(parts, fmt.Sprintf("%s %g", axis.Tag, math.Round(value*10)/10))
	}
	return style, strings.Join(parts, " · ")
}
