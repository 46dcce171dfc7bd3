//go:build windows || (darwin && !ios && cgo) || (linux && gio)

package window

import (
	"cmp"
	"io"
	"math"
	"slices"

	"gioui.org/app"
	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/transfer"
	"gioui.org/op"
	"gioui.org/op/clip"

	"github.com/lamina-gfx/lamina/geom"
)

var gioCursors = [cursorCount]pointer.Cursor{
	CursorText: pointer.CursorText, CursorPointer: pointer.CursorPointer, CursorCrosshair: pointer.CursorCrosshair,
	CursorGrab: pointer.CursorGrab, CursorGrabbing: pointer.CursorGrabbing, CursorMove: pointer.CursorAllScroll,
	CursorResizeX: pointer.CursorEastWestResize, CursorResizeY: pointer.CursorNorthSouthResize,
	CursorNotAllowed: pointer.CursorNotAllowed, CursorWait: pointer.CursorWait, CursorNone: pointer.CursorNone,
}

// gioKeys holds the names that differ from ours.
var gioKeys = map[key.Name]KeyName{
	key.NameLeftArrow: KeyLeft, key.NameRightArrow: KeyRight, key.NameUpArrow: KeyUp, key.NameDownArrow: KeyDown,
	key.NameReturn: KeyEnter, key.NameEnter: KeyEnter, key.NameEscape: KeyEscape, key.NameHome: KeyHome, key.NameEnd: KeyEnd,
	key.NameDeleteBackward: KeyBackspace, key.NameDeleteForward: KeyDelete, key.NamePageUp: KeyPageUp, key.NamePageDown: KeyPageDown,
	key.NameCtrl: KeyControl, key.NameCommand: KeySuper,
}

func gioModifiers(m key.Modifiers) Modifiers {
	return modifiers(m&key.ModShift != 0, m&key.ModCtrl != 0, m&key.ModAlt != 0, m&(key.ModSuper|key.ModCommand) != 0)
}

func convertGioKey(e key.Event) Key {
	k := Key{Name: cmp.Or(gioKeys[e.Name], KeyName(e.Name)), Down: e.State == key.Press, Modifiers: gioModifiers(e.Modifiers)}
	if e.Name == key.NameEnter {
		k.Location = LocationKeypad
	}
	return k
}

// gioInput is a widget that fills the window and takes all its input. It belongs to
// Gio's goroutine.
type gioInput struct {
	w       *Window
	view    *gioView
	pasted  chan io.ReadCloser
	cursor  Cursor
	caret   geom.Rect
	filters []event.Filter

	held   heldButtons
	inside bool
	// activePointer is the pointer that holds the buttons.
	activePointer pointer.ID

	// Gio's input methods edit a document. Ours holds this frame's typing, of which
	// the first sent runes have been passed on, and any composition.
	text                 []rune
	sent                 int
	composing, selection key.Range
	lastSelection        key.SelectionCmd
	snippet              string
}

func (in *gioInput) frame(e app.FrameEvent, ops *op.Ops) {
	if in.filters == nil {
		const all = ^key.Modifiers(0)
		unbounded := pointer.ScrollRange{Min: math.MinInt32, Max: math.MaxInt32}
		in.filters = []event.Filter{
			pointer.Filter{Target: in, ScrollX: unbounded, ScrollY: unbounded, Kinds: pointer.Press | pointer.Release | pointer.Move |
				pointer.Drag | pointer.Scroll | pointer.Leave | pointer.Cancel},
			key.FocusFilter{Target: in}, key.Filter{Optional: all}, key.Filter{Name: key.NameTab, Optional: all},
			transfer.TargetFilter{Target: in, Type: gioText},
		}
	}
	for {
		next, ok := e.Source.Event(in.filters...)
		if !ok {
			break
		}
		in.handle(next, float64(e.Metric.PxPerDp))
	}
	in.flush()
	if !e.Source.Focused(in) {
		e.Source.Execute(key.FocusCmd{Tag: in})
	}
	in.updateInputMethod(e)

	area := clip.Rect{Max: e.Size}.Push(ops)
	event.Op(ops, in)
	gioCursors[in.cursor].Add(ops)
	area.Pop()
}

func (in *gioInput) handle(e event.Event, scale float64) {
	switch e := e.(type) {
	case pointer.Event:
		in.flush()
		in.pointer(e, scale)
	case key.Event:
		in.flush()
		in.w.send(in.view.correctKey(convertGioKey(e)))
	case key.EditEvent:
		// What has been passed on cannot be taken back.
		from, to := in.clamp(min(e.Range.Start, e.Range.End)), in.clamp(max(e.Range.Start, e.Range.End))
		in.text = slices.Replace(in.text, from, to, []rune(e.Text)...)
	case key.CompositionEvent:
		in.composing = key.Range(e)
	case key.SelectionEvent:
		in.selection = key.Range(e)
	case transfer.DataEvent:
		select {
		case in.pasted <- e.Open():
		default:
		}
	}
}

func (in *gioInput) clamp(i int) int { return min(max(i, in.sent), len(in.text)) }

// flush passes on what has been typed, and what is being composed.
func (in *gioInput) flush() {
	if len(in.text) == in.sent && in.snippet == "" {
		return
	}
	end := len(in.text)
	if in.composing.End > in.composing.Start {
		end = in.clamp(in.composing.Start)
	}
	if end > in.sent {
		in.w.send(Text{string(in.text[in.sent:end])})
	}
	in.sent = end
	in.w.send(Composition{string(in.text[end:])})
}

// updateInputMethod tells the input method of the document, emptied unless it is in use.
func (in *gioInput) updateInputMethod(e app.FrameEvent) {
	if in.sent == len(in.text) {
		in.text, in.sent, in.selection = in.text[:0], 0, key.Range{}
	}
	if text := string(in.text); text != in.snippet {
		in.snippet = text
		e.Source.Execute(key.SnippetCmd{Tag: in, Snippet: key.Snippet{Range: key.Range{End: len(in.text)}, Text: text}})
	}
	scale := e.Metric.PxPerDp
	caret := key.Caret{Pos: f32.Pt(float32(in.caret.Min.X), float32(in.caret.Max.Y)).Mul(scale), Ascent: float32(in.caret.Dy()) * scale}
	if c := (key.SelectionCmd{Tag: in, Range: in.selection, Caret: caret}); c != in.lastSelection {
		if editing := caret != (key.Caret{}); editing != (in.lastSelection.Caret != key.Caret{}) {
			e.Source.Execute(key.SoftKeyboardCmd{Show: editing})
		}
		in.lastSelection = c
		e.Source.Execute(c)
	}
}

func (in *gioInput) pointer(e pointer.Event, scale float64) {
	p := Pointer{Position: geom.Pt(float64(e.Position.X), float64(e.Position.Y)), Modifiers: gioModifiers(e.Modifiers)}
	held := Buttons(e.Buttons) // the bits are the same
	if e.Source == pointer.Touch && e.Kind != pointer.Release {
		held = Primary
	}
	switch {
	case e.Kind == pointer.Scroll:
		in.w.send(Wheel{p.Position, geom.Pt(float64(e.Scroll.X), float64(e.Scroll.Y)).Mul(in.view.scrollFactor(scale)), p.Modifiers})
	case e.Kind == pointer.Cancel || e.Kind == pointer.Leave && in.held == 0:
		if p.Action = Leave; in.inside {
			in.w.send(p)
		}
		in.held, in.inside = 0, false
	case e.Kind != pointer.Leave && (in.held == 0 || e.PointerID == in.activePointer):
		in.activePointer, in.inside = e.PointerID, true
		in.held.update(in.w, p, held)
	}
}
