package ui

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/textlayout"
	"github.com/lamina-gfx/lamina/window"
)

const (
	fieldHeight, fieldInset = 34, 34
	// maxField limits the bytes in the field.
	maxField = 4096
)

// A field is the line of editable text that searches the pages. Its caret does not
// blink, so that the window can rest.
type field struct {
	*App
	node, content *compositor.Node
	line          *textlayout.Layout
	value         string
	// The selection runs from anchor to caret.
	anchor  int
	caret   textlayout.Position
	pending string // an input method's unfinished text
	focused bool
	clicks  int
}

func (f *field) build(parent *compositor.Node, x, y float64) {
	f.node = f.addNode(parent, x, y)
	f.content = f.addNode(f.node, fieldInset, 0)
	f.content.SetClipRect(geom.LTRB(-1, 0, rowWidth-fieldInset-8, fieldHeight))
	f.pointer.controls[f.node] = control{cursor: window.CursorText, drag: f.drag}
	f.line = f.layout(f.value, itemStyle)
	f.draw()
}

func (f *field) draw() {
	box := geom.Rounded(geom.XYWH(0, 0, rowWidth, fieldHeight), 8)
	if f.rec.FillBox(box, solid(f.Well)); f.focused {
		f.rec.Border(box, geom.Uniform(1.5), solid(f.Accent))
	}
	f.icon("search", 10, fieldHeight/2, f.Muted)
	f.node.SetPicture(f.rec.Finish())

	shown, at, ink := f.line, f.caret, f.Ink
	switch {
	case f.pending != "":
		underlined := itemStyle
		underlined.Underline = true
		shown = f.assets.Fonts().LayoutSpans([]textlayout.Span{
			{Text: f.value[:at.Offset], Style: itemStyle}, {Text: f.pending, Style: underlined}, {Text: f.value[at.Offset:], Style: itemStyle},
		}, textlayout.Paragraph{})
		at.Offset += len(f.pending)
	case f.value == "":
		shown, ink = f.layout("Search pages", itemStyle), f.Muted
	}
	caret := geom.XYWH(math.Round(shown.Caret(at).Min.X), 8, 1, fieldHeight-16)
	f.rec.PushTransform(geom.Translate(0, fieldHeight/2+5-shown.Baseline()))
	if f.focused && f.pending == "" {
		f.highlight(shown, f.anchor, at.Offset)
	}
	f.rec.Text(shown, geom.Point{}, solid(ink))
	if f.rec.Pop(); f.focused {
		f.rec.FillRect(caret, solid(f.Accent))
	}
	f.content.SetPicture(f.rec.Finish())

	// Scroll no more than keeps the caret in view and the field full.
	const room = rowWidth - fieldInset - 10
	x := min(f.content.Scroll().X, caret.Min.X, max(math.Ceil(shown.Size().X)-room, 0))
	f.content.SetScroll(geom.Pt(max(x, caret.Min.X-room), 0))
	if caret = f.content.ToScene().ApplyRect(caret); !f.focused {
		caret = geom.Rect{}
	}
	f.host.SetCaret(caret)
}

func (f *field) focus(focused bool) {
	if focused != f.focused {
		f.focused, f.pending = focused, ""
		f.draw()
	}
}

// dismiss empties the field and leaves it.
func (f *field) dismiss() {
	f.selectAll()
	f.replace("")
	f.focus(false)
}

func (f *field) selectRange(anchor, caret int) {
	f.anchor, f.caret = anchor, textlayout.Position{Offset: caret}
	f.draw()
}

func (f *field) selectAll() { f.selectRange(0, len(f.value)) }

func (f *field) span() (start, end int) {
	return min(f.anchor, f.caret.Offset), max(f.anchor, f.caret.Offset)
}

func (f *field) moveTo(p textlayout.Position, extend bool) {
	if f.caret = p; !extend {
		f.anchor = p.Offset
	}
	f.draw()
}

// replace puts text, as one line, in place of the selection.
func (f *field) replace(text string) {
	start, end := f.span()
	if len(f.value)-(end-start)+len(text) > maxField {
		f.warn(fmt.Errorf("the search field holds at most %d bytes", maxField))
		return
	}
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }), " ")
	f.value = f.value[:start] + text + f.value[end:]
	f.line = f.layout(f.value, itemStyle)
	f.selectRange(start+len(text), start+len(text))
	f.sidebar.list()
}

func (f *field) typed(text string) {
	if f.focused {
		f.replace(text)
	}
}

func (f *field) compose(text string) {
	if f.focused {
		f.pending = text
		f.draw()
	}
}

func (f *field) drag(e window.Pointer) {
	at := f.line.PositionAt(geom.Pt(local(f.content, e.Position).X, f.line.Baseline()))
	if e.Action == window.Press {
		f.clicks = e.Clicks
	}
	if f.clicks < 2 {
		f.moveTo(at, e.Action == window.Move || e.Modifiers == window.Shift)
	} else if e.Action == window.Press {
		f.selectRange(clicked(f.line, at.Offset, e.Clicks))
	}
}

func (f *field) key(e window.Key) {
	start, end := f.span()
	extend, shortcut := e.Modifiers&window.Shift != 0, e.Modifiers.Shortcut()
	switch {
	case e.Name == window.KeyLeft && start < end && !extend:
		f.selectRange(start, start)
	case e.Name == window.KeyRight && start < end && !extend:
		f.selectRange(end, end)
	case e.Name == window.KeyLeft:
		f.moveTo(f.line.Left(f.caret), extend)
	case e.Name == window.KeyRight:
		f.moveTo(f.line.Right(f.caret), extend)
	case e.Name == window.KeyHome:
		f.moveTo(textlayout.Position{}, extend)
	case e.Name == window.KeyEnd:
		f.moveTo(textlayout.Position{Offset: len(f.value)}, extend)
	case e.Name == window.KeyBackspace, e.Name == window.KeyDelete:
		if start == end && e.Name == window.KeyBackspace {
			f.anchor = f.line.Prev(start)
		} else if start == end {
			f.anchor = f.line.Next(start)
		}
		f.replace("")
	case e.Name == window.KeyEnter:
		if found := f.sidebar.matches(); len(found) > 0 {
			f.dismiss()
			f.sidebar.choose(found[0])
		}
	case shortcut && e.Name == "A":
		f.selectAll()
	case shortcut && e.Name == "C":
		f.copyText(f.value[start:end])
	case shortcut && e.Name == "X":
		f.copyText(f.value[start:end])
		f.replace("")
	case shortcut && e.Name == "V":
		text, err := f.host.Clipboard()
		if f.check(err); text != "" {
			f.replace(text)
		}
	}
}
