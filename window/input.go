package window

import (
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/lamina-gfx/lamina/geom"
)

// Presses this close in time and in units make a double click.
const (
	clickTime     = 500 * time.Millisecond
	clickDistance = 4
)

// input turns a host's events into the program's, so that all hosts behave alike.
type input struct {
	buttons Buttons
	// press is the last one, which came at pressed.
	press   Pointer
	pressed time.Time

	keys        keyTracker
	focused     bool
	composition Composition
}

func (in *input) translate(e Event, at time.Time, scale float64, deliver func(Event)) {
	switch e := e.(type) {
	case Pointer:
		e.Position = e.Position.Mul(1 / scale)
		if in.pointer(&e, at) {
			deliver(e)
		}
	case Wheel:
		e.Position, e.Delta = e.Position.Mul(1/scale), e.Delta.Mul(1/scale)
		if e.Modifiers&Shift != 0 && e.Delta.X == 0 {
			e.Delta = geom.Pt(e.Delta.Y, 0)
		}
		deliver(e)
	case Drop:
		e.Position = e.Position.Mul(1 / scale)
		deliver(e)
	case Key:
		in.keys.translate(e, deliver)
	case Composition:
		in.compose(e, deliver)
	case Text:
		in.compose(Composition{}, deliver)
		if e.Text = strings.Map(printable, e.Text); e.Text != "" {
			deliver(e)
		}
	case Focus:
		if !e.Focused {
			in.compose(Composition{}, deliver)
			in.keys.releaseAll(deliver)
		}
		if e.Focused != in.focused {
			in.focused = e.Focused
			deliver(e)
		}
	}
}

// pointer completes e, and reports whether the program should see it.
func (in *input) pointer(e *Pointer, at time.Time) bool {
	switch e.Action {
	case Press:
		in.buttons, e.Clicks = in.buttons|e.Button, 1
		if d := e.Position.Sub(in.press.Position); e.Button == in.press.Button &&
			at.Sub(in.pressed) <= clickTime && max(math.Abs(d.X), math.Abs(d.Y)) <= clickDistance {
			e.Clicks += in.press.Clicks
		}
		in.press, in.pressed = *e, at
	case Release:
		if in.buttons&e.Button == 0 {
			return false
		}
		if in.buttons, e.Clicks = in.buttons&^e.Button, 1; e.Button == in.press.Button {
			e.Clicks = in.press.Clicks
		}
	case Leave:
		in.buttons = 0
	}
	e.Buttons = in.buttons
	return true
}

func (in *input) compose(c Composition, deliver func(Event)) {
	if c != in.composition {
		in.composition = c
		deliver(c)
	}
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return -1
	}
	return r
}
