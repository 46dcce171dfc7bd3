package pages

import (
	"math"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func (v *View) narrow() bool { return v.size.X < 680 }

func (v *View) margin() float64 {
	if v.narrow() {
		return gap
	}
	return 40
}

// label lays out one line.
func (v *View) label(text string, style textlayout.Style) *textlayout.Layout {
	return v.assets.fonts.Layout(text, style)
}

// paragraph lays out text in one style.
func (v *View) paragraph(text string, style textlayout.Style, p textlayout.Paragraph) *textlayout.Layout {
	return v.assets.fonts.LayoutSpans([]textlayout.Span{{Text: text, Style: style}}, p)
}

// fitted lays out one line, cut with an ellipsis at a width.
func (v *View) fitted(text string, style textlayout.Style, width float64) *textlayout.Layout {
	return v.paragraph(text, style, textlayout.Paragraph{Width: width, MaxLines: 1})
}

// addNode gives what has been recorded to a new child of parent.
func (v *View) addNode(parent *compositor.Node, at geom.Point) *compositor.Node {
	n := parent.NewChild()
	n.SetPicture(v.rec.Finish())
	n.SetOffset(at)
	return n
}

// prose is addNode for text that may be selected, drawn over what has been recorded.
func (v *View) prose(parent *compositor.Node, l *textlayout.Layout, at geom.Point, c paint.Color) {
	// A transparent shape draws nothing, but lets the pointer hit between the lines.
	v.rec.FillRect(geom.Rect{Max: l.Size()}, paint.Paint{})
	v.rec.Text(l, geom.Point{}, solid(c))
	v.texts = append(v.texts, Text{v.addNode(parent, at), l})
}

// stack puts what has been recorded at the bottom of the page, and moves that down.
func (v *View) stack(height float64) {
	v.addNode(v.content, geom.Pt(v.left, v.bottom))
	v.bottom += math.Ceil(height)
}

func (v *View) heading(title, summary string) {
	big, small := titleStyle, bodyStyle
	if v.narrow() {
		big, small = sectionStyle, smallStyle
	}
	v.bottom = math.Round(v.margin() * 0.8)
	name := v.label(title, big)
	about := v.paragraph(summary, small, textlayout.Paragraph{Width: v.width, LineHeight: 1.45})
	v.prose(v.content, name, geom.Pt(v.left, v.bottom), v.Ink)
	v.prose(v.content, about, geom.Pt(v.left, v.bottom+math.Round(name.Size().Y+4)), v.Muted)
	v.bottom += math.Ceil(name.Size().Y + 4 + about.Size().Y + min(v.margin(), 24))
}

// columns divides the page into as many columns of at least a width as fit.
func (v *View) columns(least, spacing float64) (n int, width float64) {
	n = max(int((v.width+spacing)/(least+spacing)), 1)
	return n, (v.width+spacing)/float64(n) - spacing
}

// column returns the left edge and the width of a column, both in whole units.
func (v *View) column(i int, width, spacing float64) (x, w float64) {
	x = math.Round(float64(i) * (width + spacing))
	return x, math.Round(float64(i+1)*(width+spacing)) - spacing - x
}

// panel records the background of a card.
func (v *View) panel(w, h float64) {
	box := geom.Rounded(geom.XYWH(0, 0, w, h), radius)
	v.rec.FillBox(box, solid(v.Surface))
	v.rec.Border(box, geom.Uniform(1), solid(v.Line))
}

// A demo is a drawing with a caption. It records on a stage of a fixed size, and
// may add children to the stage's node.
type demo struct {
	title, api string
	draw       func(v *View, r *picture.Recorder, stage *compositor.Node)
}

const stageW, stageH = 256, 144

var stageCenter = geom.Pt(stageW/2, stageH/2)

// cards lays demos out in a grid, each on a card, with its stage scaled to fit.
func (v *View) cards(demos []demo) {
	const pad, caption = 16, 52
	n, width := v.columns(stageW+pad/2, gap)
	// Rows are kept full, where a column or two fewer will do that.
	for fewer := n; fewer >= max(n-2, 2); fewer-- {
		if len(demos)%fewer == 0 {
			n, width = fewer, (v.width+gap)/float64(fewer)-gap
			break
		}
	}
	// Eighths keep a stage's round numbers round.
	zoom := min(math.Floor((width-2*pad)/stageW*8)/8, 1.75)
	height := stageH*zoom + 2*pad + caption
	for i, d := range demos {
		x, w := v.column(i%n, width, gap)
		v.panel(w, height)
		v.rec.Text(v.fitted(d.title, labelStyle, w-2*pad), geom.Pt(pad, height-caption), solid(v.Ink))
		v.rec.Text(v.fitted(d.api, codeStyle, w-2*pad), geom.Pt(pad, height-caption+22), solid(v.Muted))
		card := v.addNode(v.content, geom.Pt(v.left+x, v.bottom+float64(i/n)*(height+gap)))
		v.parts[card] = Part{Card: geom.Rounded(geom.XYWH(0, 0, w, height), radius)}

		stage := card.NewChild()
		stage.SetTransform(geom.Scale(zoom, zoom))
		stage.SetOffset(geom.Pt(math.Round((w-stageW*zoom)/2), pad))
		var r picture.Recorder
		d.draw(v, &r, stage)
		stage.SetPicture(r.Finish())
	}
	v.bottom += float64((len(demos)+n-1)/n)*(height+gap) - gap
}

// centered records a layout with its middle at a point.
func centered(r *picture.Recorder, l *textlayout.Layout, at geom.Point, c paint.Color) {
	r.Text(l, at.Sub(l.Size().Mul(0.5)), solid(c))
}

// note records small print with its middle at (x, y).
func (v *View) note(r *picture.Recorder, text string, x, y float64) {
	centered(r, v.label(text, textlayout.Style{Size: 11}), geom.Pt(x, y), v.Muted)
}

// section starts a part of the page under a heading.
func (v *View) section(title string) {
	v.bottom += 2 * gap
	l := v.fitted(title, sectionStyle, v.width)
	v.rec.Text(l, geom.Point{}, solid(v.Ink))
	v.stack(l.Size().Y + 12)
}

// list ends the page with rows that exist only while they are in view. A node
// that leaves at one edge is given the row that enters at the other.
func (v *View) list(rows int, pitch float64, record func(r *picture.Recorder, row int)) {
	type slot struct {
		node *compositor.Node
		row  int
	}
	start, slots := v.bottom, make([]slot, int(v.size.Y/pitch)+2)
	for i := range slots {
		slots[i] = slot{v.content.NewChild(), -1}
	}
	v.bottom += float64(rows) * pitch
	v.reveal = func(top, bottom float64) {
		for row := max(int((top-start)/pitch), 0); row < rows && start+float64(row)*pitch < bottom; row++ {
			if s := &slots[row%len(slots)]; s.row != row {
				record(&v.rec, row)
				s.row = row
				s.node.SetPicture(v.rec.Finish())
				s.node.SetOffset(geom.Pt(v.left, start+float64(row)*pitch))
			}
		}
	}
}
