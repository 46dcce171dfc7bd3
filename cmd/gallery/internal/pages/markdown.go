package pages

import (
	_ "embed" // for the guide
	"math"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

//go:embed guide.md
var guide []byte

var markdownPage = Page{
	Name: "markdown", Title: "Markdown",
	Summary: "Rich text: styled spans that wrap as one paragraph, in lists, quotations, code and tables.",
	build:   buildMarkdown,
}

// buildMarkdown sets the guide, with its source beside it where there is room.
func buildMarkdown(v *View) {
	n, width := v.columns(max(500, v.width/2-gap), gap)
	pad := min(v.margin(), 32)
	x, w := v.column(0, width, gap)
	a := article{View: v, node: v.content.NewChild(), y: pad}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Parser()
	a.blocks(parser.Parse(text.NewReader(guide)), pad, w-pad, bodyStyle)
	height := a.y + pad - gap
	v.panel(w, height)
	a.node.SetPicture(v.rec.Finish())
	a.node.SetOffset(geom.Pt(v.left+x, v.bottom))

	if n > 1 {
		x, w = v.column(1, width, gap)
		source := listing(v, string(guide), "#", w-2*pad, paint.RGB(0xc9cdf0), amber)
		height = max(height, source.Size().Y+2*pad)
		v.rec.FillRoundRect(geom.XYWH(0, 0, w, height), radius, solid(night))
		v.prose(v.addNode(v.content, geom.Pt(v.left+x, v.bottom)), source, geom.Pt(pad, pad), paint.White)
	}
	v.bottom += height
}

// listing lays out code, with the lines that start with a mark in another colour.
func listing(v *View, code, mark string, width float64, plain, marked paint.Color) *textlayout.Layout {
	var spans []textlayout.Span
	for line := range strings.Lines(strings.TrimSpace(code)) {
		style := codeStyle
		if style.Color = plain; strings.HasPrefix(line, mark) {
			style.Color = marked
		}
		spans = append(spans, textlayout.Span{Text: line, Style: style})
	}
	return v.assets.fonts.LayoutSpans(spans, textlayout.Paragraph{Width: width, LineHeight: 1.65})
}

// An article sets blocks one beneath another, each on a child of its node.
type article struct {
	*View
	node *compositor.Node
	y    float64
}

// emit adds what has been recorded as a node, and moves down.
func (a *article) emit(height float64) {
	a.addNode(a.node, geom.Pt(0, a.y))
	a.y += math.Ceil(height)
}

func (a *article) blocks(parent ast.Node, left, right float64, style textlayout.Style) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			if n.PreviousSibling() != nil {
				a.y += 8
			}
			style := textlayout.Style{Size: [...]float64{28, 22, 17}[min(n.Level, 3)-1], Weight: 700}
			a.emit(a.inline(n, left, right, style) + 6)
		case *ast.Paragraph:
			a.emit(a.inline(n, left, right, style) + gap)
		case *ast.TextBlock:
			a.emit(a.inline(n, left, right, style) + 4)
		case *ast.List:
			a.items(n, left, right, style)
		case *ast.Blockquote:
			top, quoted := a.y, style
			quoted.Italic, quoted.Color = true, a.Muted
			a.blocks(n, left+20, right, quoted)
			a.rec.FillRoundRect(geom.LTRB(left, top-a.y, left+4, -gap), 2, solid(a.Accent))
			a.emit(0)
		case *ast.FencedCodeBlock:
			code := listing(a.View, string(n.Lines().Value(guide)), "//", right-left-2*gap, a.Ink, a.Accent)
			height := math.Ceil(code.Size().Y) + 24
			a.rec.FillRoundRect(geom.LTRB(left, 0, right, height), 8, solid(a.Well))
			a.emit(12)
			a.prose(a.node, code, geom.Pt(left+gap, a.y), a.Ink)
			a.y += height - 12 + gap
		case *gfm.Table:
			a.table(n, left, right)
		case *ast.ThematicBreak:
			a.rec.FillRect(geom.LTRB(left, 8, right, 9), solid(a.Line))
			a.emit(8 + gap)
		}
	}
}

func (a *article) items(list *ast.List, left, right float64, style textlayout.Style) {
	for i, item := list.Start, list.FirstChild(); item != nil; i, item = i+1, item.NextSibling() {
		marker := "•"
		if list.IsOrdered() {
			marker = strconv.Itoa(i) + "."
		}
		a.rec.Text(a.paragraph(marker, style, textlayout.Paragraph{Width: 18, Align: textlayout.Right, LineHeight: leading}), geom.Pt(left, 0), solid(a.Accent))
		a.emit(0)
		a.blocks(item, left+26, right, style)
	}
	if list.Parent().Kind() != ast.KindListItem {
		a.y += gap - 4
	}
}

func (a *article) table(table *gfm.Table, left, right float64) {
	width := (right - left) / float64(len(table.Alignments))
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		style := textlayout.Style{Size: min(14, math.Floor(width/5.4))}
		if row.Kind() == gfm.KindTableHeader {
			style.Weight, style.Color = 700, a.Muted
		}
		x, height := left, 0.0
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			height = max(height, math.Ceil(a.inline(cell, x, x+width-4, style)))
			x += width
		}
		a.rec.FillRect(geom.LTRB(left, height+5, right, height+6), solid(a.Line))
		a.emit(height + 11)
	}
	a.y += 8
}

const leading = 1.55

// inline lays out the text within n as one paragraph, and returns its height.
func (a *article) inline(n ast.Node, left, right float64, style textlayout.Style) float64 {
	spans := a.spans(nil, n, style)
	l := a.assets.fonts.LayoutSpans(spans, textlayout.Paragraph{Width: right - left, LineHeight: leading})
	offset := 0
	for _, span := range spans {
		if span.Style.Family == codeStyle.Family {
			for _, r := range l.Selection(offset, offset+len(span.Text)) {
				a.rec.FillBox(geom.Rounded(r, 2).Inset(geom.Insets{Top: 3, Right: -2, Bottom: 2, Left: -2}), solid(a.Well))
			}
		}
		offset += len(span.Text)
	}
	a.prose(a.node, l, geom.Pt(left, a.y), a.Ink)
	return l.Size().Y
}

// spans appends the text within n, each piece in the style that its ancestors give it.
func (a *article) spans(spans []textlayout.Span, n ast.Node, style textlayout.Style) []textlayout.Span {
	switch n := n.(type) {
	case *ast.Text:
		s := string(n.Value(guide))
		if n.SoftLineBreak() {
			s += " "
		}
		return append(spans, textlayout.Span{Text: s, Style: style})
	case *ast.Emphasis:
		if n.Level == 1 {
			style.Italic = true
		} else {
			style.Weight = 700
		}
	case *ast.CodeSpan:
		style.Family, style.Size = codeStyle.Family, style.Size*0.875
	case *ast.Link:
		style.Color, style.Underline = a.Accent, true
	case *gfm.Strikethrough:
		style.Color, style.Strike = a.Muted, true
	}
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		spans = a.spans(spans, child, style)
	}
	return spans
}
