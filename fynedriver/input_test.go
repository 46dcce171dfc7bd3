package fynedriver_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/window"
)

// A diary notes what happens.
type diary struct{ notes []string }

func (d *diary) note(what ...any) { d.notes = append(d.notes, fmt.Sprint(what...)) }

func (d *diary) expect(t *testing.T, expected string) {
	t.Helper()
	if got := strings.Join(d.notes, ", "); got != expected {
		t.Errorf("got  %s\nexpected %s", got, expected)
	}
	d.notes = nil
}

// A probe is a custom widget that takes every gesture.
type probe struct {
	widget.BaseWidget
	diary
}

func (p *probe) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(canvas.NewRectangle(nil))
}
func (p *probe) Tapped(e *fyne.PointEvent)        { p.note("tap ", e.Position) }
func (p *probe) DoubleTapped(*fyne.PointEvent)    { p.note("double") }
func (p *probe) TappedSecondary(*fyne.PointEvent) { p.note("secondary") }
func (p *probe) MouseIn(*desktop.MouseEvent)      { p.note("in") }
func (p *probe) MouseMoved(*desktop.MouseEvent)   {}
func (p *probe) MouseOut()                        { p.note("out") }
func (p *probe) Dragged(e *fyne.DragEvent)        { p.note("drag ", e.Position, e.Dragged) }
func (p *probe) DragEnd()                         { p.note("end") }
func (p *probe) Scrolled(e *fyne.ScrollEvent)     { p.note("scroll ", e.Scrolled) }
func (p *probe) Cursor() desktop.Cursor           { return desktop.CrosshairCursor }

func drag(c *fynedriver.Canvas, from geom.Point, path ...geom.Point) {
	c.Send(window.Pointer{Action: window.Press, Position: from, Button: window.Primary, Buttons: window.Primary})
	for _, p := range path {
		c.Send(window.Pointer{Position: p, Buttons: window.Primary})
	}
	c.Send(window.Pointer{Action: window.Release, Position: path[len(path)-1], Button: window.Primary})
}

func TestGestures(t *testing.T) {
	p := new(probe)
	p.ExtendBaseWidget(p)
	_, c := show(t, 100, 100, func() object { return p })
	at := fyne.NewPos(14, 24)
	c.Click(at, window.Primary)
	if p.expect(t, "in"); c.Cursor() != desktop.CrosshairCursor {
		t.Error("the cursor is", c.Cursor())
	}
	c.Advance(time.Second)
	p.expect(t, "tap {10 20}")
	c.Click(at, window.Primary)
	c.Click(at, window.Primary)
	c.Click(at, window.Secondary)
	c.Send(window.Wheel{Position: pt(at), Delta: geom.Pt(0, 60)})
	c.Advance(time.Second)
	p.expect(t, "double, secondary, scroll {-0 -25}")
	drag(c, pt(at), geom.Pt(15, 24), geom.Pt(20, 24), geom.Pt(200, 24))
	c.Advance(time.Second)
	p.expect(t, "drag {16 20} {6 0}, drag {196 20} {180 0}, end, out")
}

func TestDraggingStandardWidgets(t *testing.T) {
	slider := widget.NewSlider(0, 100)
	var split *container.Split
	_, c := show(t, 400, 100, func() object { split = container.NewHSplit(slider, label("")); return split })
	drag(c, pt(middle(split)), geom.Pt(250, 50), geom.Pt(300, 50))
	drag(c, geom.Pt(20, 50), geom.Pt(100, 50), geom.Pt(390, 50))
	if split.Offset < 0.73 || split.Offset > 0.78 || slider.Value != 100 {
		t.Errorf("the split is at %v and the slider at %v", split.Offset, slider.Value)
	}
}

func TestTypingTabOrderAndShortcuts(t *testing.T) {
	var d diary
	first, off, hidden, last := widget.NewEntry(), widget.NewEntry(), widget.NewEntry(), widget.NewMultiLineEntry()
	_, c := show(t, 200, 300, func() object { return column(first, off, container.NewStack(hidden), last) })
	off.Disable()
	hidden.Hide()
	c.Click(middle(first), window.Primary)
	c.Send(window.Text{Text: "héllo!"})
	c.Press(window.KeyBackspace, 0)
	c.Press("A", window.Control)
	c.Press("X", window.Control)
	c.Press(window.KeyTab, 0)
	c.Press("V", window.Control)
	c.Press(window.KeyTab, 0) // a multi-line entry takes it
	if first.Text != "" || last.Text != "héllo\t" || fyne.CurrentApp().Clipboard().Content() != "héllo" {
		t.Errorf("the entries hold %q and %q", first.Text, last.Text)
	}
	if c.FocusNext(); c.Focused() != first {
		t.Error("the focus did not wrap round")
	}
	if c.Press(window.KeyTab, window.Shift); c.Focused() != last {
		t.Error("the focus did not go back")
	}
	c.Click(fyne.NewPos(100, 290), window.Primary)
	c.AddShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyK, Modifier: fyne.KeyModifierAlt}, func(fyne.Shortcut) { d.note("shortcut") })
	c.SetOnKeyDown(func(e *fyne.KeyEvent) { d.note("down ", e.Name) })
	c.SetOnTypedKey(func(e *fyne.KeyEvent) { d.note("key ", e.Name) })
	c.SetOnTypedRune(func(r rune) { d.note(string(r)) })
	c.Press("K", window.Alt)
	c.Press(window.KeyPageDown, 0)
	c.Send(window.Text{Text: "z"})
	d.expect(t, "down K, shortcut, down Next, key Next, z")
}

func TestSelectingTextWithThePointer(t *testing.T) {
	entry := &widget.Entry{Text: "one two three"}
	_, c := show(t, 200, 60, func() object { return column(entry) })
	c.Click(fyne.NewPos(50, 20), window.Primary)
	if c.Click(fyne.NewPos(50, 20), window.Primary); entry.SelectedText() != "two" {
		t.Errorf("a double click selected %q", entry.SelectedText())
	}
	entry = &widget.Entry{Text: "one two three"}
	c.SetContent(column(entry))
	if drag(c, geom.Pt(12, 20), geom.Pt(30, 20), geom.Pt(66, 20)); entry.SelectedText() != "one two" {
		t.Errorf("a drag selected %q", entry.SelectedText())
	}
}

func clickText(t *testing.T, c *fynedriver.Canvas, text string) {
	t.Helper()
	for _, p := range all[*canvas.Text](c) {
		if p.Object.(*canvas.Text).Text == text {
			c.Click(p.At.AddXY(4, 8), window.Primary)
			return
		}
	}
	t.Fatalf("nothing says %q", text)
}

func TestPopUpsTakeThePointerAndTheFocus(t *testing.T) {
	var d diary
	entry, choice := widget.NewEntry(), widget.NewSelect(options, func(s string) { d.note(s) })
	w, c := show(t, 400, 300, func() object { return column(entry, choice) })
	c.Click(middle(choice), window.Primary)
	clickText(t, c, "Two")
	c.Click(middle(choice), window.Primary)
	c.Click(fyne.NewPos(200, 290), window.Primary)
	if d.expect(t, "Two"); c.Overlays().Top() != nil {
		t.Error("a click outside left the menu open")
	}
	c.Focus(entry)
	dialog.ShowConfirm("Sure?", "Really?", func(yes bool) { d.note(yes) }, w)
	c.Click(middle(choice), window.Primary)
	c.Send(window.Text{Text: "lost"})
	clickText(t, c, "Yes")
	if d.expect(t, "true"); entry.Text != "" || c.Focused() != entry {
		t.Errorf("the entry holds %q, and %T has the focus", entry.Text, c.Focused())
	}
}

func TestMainMenu(t *testing.T) {
	var d diary
	entry := widget.NewEntry()
	w, c := show(t, 300, 200, func() object { return column(entry) })
	save := fyne.NewMenuItem("Save", func() { d.note("save") })
	save.Shortcut = &desktop.CustomShortcut{KeyName: fyne.KeyS, Modifier: fyne.KeyModifierControl}
	w.SetMainMenu(fyne.NewMainMenu(fyne.NewMenu("File", save), fyne.NewMenu("Edit", fyne.NewMenuItem("Find", func() { d.note("find") }))))
	w.SetCloseIntercept(func() { d.note("quit") })
	w.MainMenu().Refresh()
	c.Focus(entry)
	c.Press("S", window.Control)
	c.Click(fyne.NewPos(25, 12), window.Primary)
	c.Click(fyne.NewPos(30, 45), window.Primary)
	d.expect(t, "save, save")
	for _, key := range []window.KeyName{window.KeyAlt, window.KeyRight, window.KeyDown, window.KeyEnter, window.KeyAlt, window.KeyUp, window.KeyEnter, window.KeyAlt, window.KeyEscape} {
		c.Press(key, 0)
		render(t, c)
	}
	c.Press("A", 0)
	c.Send(window.Text{Text: "a"})
	if d.expect(t, "find, quit"); entry.Text != "a" || entry.Position().Y+c.Content().Position().Y < 25 {
		t.Errorf("the entry holds %q, under a bar of %v", entry.Text, c.Content().Position())
	}
}

func TestDroppedFiles(t *testing.T) {
	var d diary
	w, c := show(t, 50, 50, func() object { return label("") })
	w.SetOnDropped(func(at fyne.Position, uris []fyne.URI) { d.note(at, uris[0].Path()) })
	c.Send(window.Drop{Position: geom.Pt(1, 2), List: "file:///tmp/a%20b.txt\r\n"})
	d.expect(t, "{1 2}/tmp/a b.txt")
}

func TestAnimationLaps(t *testing.T) {
	var d diary
	_, c := show(t, 50, 50, func() object { return label("") })
	(&fyne.Animation{Duration: time.Second, AutoReverse: true, RepeatCount: 1, Curve: fyne.AnimationLinear, Tick: func(v float32) { d.note(v) }}).Start()
	for range 7 {
		c.Advance(750 * time.Millisecond)
	}
	d.expect(t, "0.75, 1, 0, 1, 0.25, 0")
}
