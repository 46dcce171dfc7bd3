// Package menubar shows a window's main menu, which Fyne leaves to its drivers.
package menubar

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Bar is a row of titles, one of whose menus may be open. While one is, the bar
// covers the canvas and wants the keyboard. It belongs to the app's goroutine.
type Bar struct {
	widget.BaseWidget
	canvas fyne.Canvas
	menus  []*fyne.Menu
	// open and hovered are indices of menus, or -1.
	open, hovered int
	drop          *widget.Menu

	background, highlight *canvas.Rectangle
	shadow                *canvas.LinearGradient
	titles                []*canvas.Text
	// edges holds where each title starts, and where the last ends.
	edges []float32
}

// New returns the bar of a main menu that is not empty. The first menu ends with an
// item that calls quit, unless the program has its own.
func New(main *fyne.MainMenu, c fyne.Canvas, quit func()) *Bar {
	b := &Bar{
		canvas: c, menus: slices.Clone(main.Items), open: -1, hovered: -1,
		background: canvas.NewRectangle(nil), highlight: canvas.NewRectangle(nil), shadow: canvas.NewVerticalGradient(nil, nil),
	}
	first := b.menus[0]
	if n := len(first.Items); n == 0 || !first.Items[n-1].IsQuit && first.Items[n-1].Label != lang.L("Quit") {
		first.Items = append(first.Items, fyne.NewMenuItemSeparator(), fyne.NewMenuItem(lang.L("Quit"), nil))
	}
	first.Items[len(first.Items)-1].IsQuit = true
	for _, item := range first.Items {
		if item.IsQuit && item.Action == nil {
			item.Action = quit
		}
	}
	for range b.menus {
		b.titles = append(b.titles, new(canvas.Text))
	}
	b.ExtendBaseWidget(b)
	b.Refresh()
	return b
}

// IsOpen reports whether a menu is open.
func (b *Bar) IsOpen() bool { return b.open >= 0 }

// Toggle opens the first menu, or closes the one that is open.
func (b *Bar) Toggle() {
	if b.IsOpen() {
		b.show(-1)
	} else {
		b.show(0)
	}
}

func (b *Bar) show(i int) {
	if i == b.open {
		return
	}
	if b.open, b.drop = i, nil; i >= 0 {
		b.drop = widget.NewMenu(b.menus[i])
		b.drop.OnDismiss = func() { b.show(-1) }
	}
	b.Refresh()
}

// titleAt returns the index of the title at p, or -1.
func (b *Bar) titleAt(p fyne.Position) int {
	if i, _ := slices.BinarySearch(b.edges, p.X); p.Y < b.MinSize().Height && i <= len(b.menus) {
		return i - 1
	}
	return -1
}

// Tapped opens the menu of a title. Elsewhere it closes the one that is open.
func (b *Bar) Tapped(e *fyne.PointEvent) {
	if b.IsOpen() {
		b.show(-1)
	} else {
		b.show(b.titleAt(e.Position))
	}
}

// MouseIn implements desktop.Hoverable.
func (b *Bar) MouseIn(e *desktop.MouseEvent) { b.MouseMoved(e) }

// MouseMoved lights a title, or goes over to its menu if one is open.
func (b *Bar) MouseMoved(e *desktop.MouseEvent) { b.hover(b.titleAt(e.Position)) }

// MouseOut implements desktop.Hoverable.
func (b *Bar) MouseOut() { b.hover(-1) }

func (b *Bar) hover(i int) {
	if i == b.hovered {
		return
	}
	if b.hovered = i; i >= 0 && b.IsOpen() {
		b.show(i)
	}
	b.Refresh()
}

// TypedKey works the open menu.
func (b *Bar) TypedKey(e *fyne.KeyEvent) {
	n := len(b.menus)
	switch e.Name {
	case fyne.KeyEscape:
		b.show(-1)
	case fyne.KeyDown:
		b.drop.ActivateNext()
	case fyne.KeyUp:
		b.drop.ActivatePrevious()
	case fyne.KeyRight, fyne.KeyTab:
		if e.Name == fyne.KeyTab || !b.drop.ActivateLastSubmenu() {
			b.show((b.open + 1) % n)
		}
	case fyne.KeyLeft:
		if !b.drop.DeactivateLastSubmenu() {
			b.show((b.open + n - 1) % n)
		}
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace:
		b.drop.TriggerLast()
	}
}

// Fit gives the bar the canvas's width, and its height too while a menu is open.
func (b *Bar) Fit() {
	size := b.canvas.Size()
	if !b.IsOpen() {
		size.Height = b.MinSize().Height
	}
	b.Resize(size)
}

// CreateRenderer implements fyne.Widget.
func (b *Bar) CreateRenderer() fyne.WidgetRenderer { return &renderer{b: b} }

type renderer struct {
	b       *Bar
	objects []fyne.CanvasObject
}

func (r *renderer) Destroy() {}

func (r *renderer) Objects() []fyne.CanvasObject {
	b := r.b
	r.objects = append(r.objects[:0], b.shadow, b.background, b.highlight)
	for _, t := range b.titles {
		r.objects = append(r.objects, t)
	}
	if b.drop != nil {
		r.objects = append(r.objects, b.drop)
	}
	return r.objects
}

func (r *renderer) MinSize() fyne.Size {
	pad := theme.InnerPadding()
	size := fyne.NewSize(2*pad, r.b.titles[0].MinSize().Height+pad)
	for _, t := range r.b.titles {
		size.Width += t.MinSize().Width + 2*pad + theme.Padding()
	}
	return size
}

func (r *renderer) Layout(size fyne.Size) {
	const shadowDepth = 4
	b, pad, height := r.b, theme.InnerPadding(), r.MinSize().Height
	b.background.Resize(fyne.NewSize(size.Width, height))
	b.shadow.Move(fyne.NewPos(0, height))
	b.shadow.Resize(fyne.NewSize(size.Width, shadowDepth))
	b.edges = append(b.edges[:0], pad)
	b.highlight.Hidden = true
	for i, t := range b.titles {
		x, width := b.edges[i], t.MinSize().Width+2*pad
		b.edges = append(b.edges, x+width+theme.Padding())
		t.Move(fyne.NewPos(x+pad, pad/2))
		t.Resize(t.MinSize())
		if i == b.open || i == b.hovered && !b.IsOpen() {
			b.highlight.Move(fyne.NewPos(x, 0))
			b.highlight.Resize(fyne.NewSize(width, height))
			b.highlight.Hidden = false
		}
	}
	if b.drop != nil {
		want := b.drop.MinSize()
		b.drop.Move(fyne.NewPos(max(min(b.edges[b.open], size.Width-want.Width), 0), height))
		b.drop.Resize(fyne.NewSize(want.Width, min(want.Height, size.Height-height)))
	}
}

func (r *renderer) Refresh() {
	b := r.b
	b.background.FillColor = theme.Color(theme.ColorNameBackground)
	b.shadow.StartColor = theme.Color(theme.ColorNameShadow)
	b.highlight.FillColor, b.highlight.CornerRadius = theme.Color(theme.ColorNameHover), theme.SelectionRadiusSize()
	if b.IsOpen() {
		b.highlight.FillColor = theme.Color(theme.ColorNameFocus)
	}
	for i, t := range b.titles {
		t.Text, t.TextSize, t.Color = b.menus[i].Label, theme.TextSize(), theme.Color(theme.ColorNameForeground)
	}
	b.Fit()
	r.Layout(b.Size())
	canvas.Refresh(b)
}
