package fynedriver

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/lamina-gfx/lamina/window"
)

// keyNames holds the keys that Fyne names otherwise.
var keyNames = map[window.KeyName]fyne.KeyName{
	window.KeyEnter: fyne.KeyReturn, window.KeyBackspace: fyne.KeyBackspace, window.KeyMenu: desktop.KeyMenu,
	window.KeyLeft: fyne.KeyLeft, window.KeyRight: fyne.KeyRight, window.KeyUp: fyne.KeyUp, window.KeyDown: fyne.KeyDown,
	window.KeyPageUp: fyne.KeyPageUp, window.KeyPageDown: fyne.KeyPageDown,
	window.KeyShift: desktop.KeyShiftLeft, window.KeyControl: desktop.KeyControlLeft,
	window.KeyAlt: desktop.KeyAltLeft, window.KeySuper: desktop.KeySuperLeft,
}

// rightKeyNames holds Fyne's names for the right key of each pair of modifiers.
var rightKeyNames = map[window.KeyName]fyne.KeyName{
	window.KeyShift: desktop.KeyShiftRight, window.KeyControl: desktop.KeyControlRight,
	window.KeyAlt: desktop.KeyAltRight, window.KeySuper: desktop.KeySuperRight,
}

func toFyneKeyName(e window.Key) fyne.KeyName {
	switch {
	case e.Location == window.LocationKeypad && e.Name == window.KeyEnter:
		return fyne.KeyEnter
	case e.Location == window.LocationRight && rightKeyNames[e.Name] != "":
		return rightKeyNames[e.Name]
	}
	return cmp.Or(keyNames[e.Name], fyne.KeyName(e.Name))
}

// keyboard hands keys to the menu, the focused object or the canvas's handlers.
type keyboard struct {
	c                     *Canvas
	onRune                func(rune)
	onTyped, onDown, onUp func(*fyne.KeyEvent)
	// altAlone says that Alt is down and nothing else has been, so it opens the menu.
	altAlone bool
	// inMenu says that the last key went to the menu, and its text is not for others.
	inMenu bool
}

func (k *keyboard) key(e window.Key) {
	c, event := k.c, &fyne.KeyEvent{Name: toFyneKeyName(e)}
	hasMenu := c.menu != nil && c.overlays.Top() == nil
	if !e.Down && e.Name == window.KeyAlt && k.altAlone && hasMenu {
		c.menu.Toggle()
	}
	k.altAlone = e.Down && e.Name == window.KeyAlt && e.Modifiers&^window.Alt == 0
	if k.inMenu = e.Down && hasMenu && c.menuIsOpen(); k.inMenu {
		c.menu.TypedKey(event)
		return
	}
	if !e.Repeat {
		k.raw(event, e.Down)
	}
	if !e.Down {
		return
	}
	focused := c.Focused()
	if t, ok := focused.(fyne.Tabbable); e.Name == window.KeyTab && e.Modifiers&^window.Shift == 0 && (!ok || !t.AcceptsTab()) {
		c.topLayer().step(e.Modifiers != 0)
	} else if s := k.shortcut(e, event.Name); s != nil {
		k.deliver(s)
	} else if focused != nil {
		focused.TypedKey(event)
	} else if k.onTyped != nil {
		k.onTyped(event)
	}
}

func (k *keyboard) raw(e *fyne.KeyEvent, down bool) {
	onDown, onUp := k.onDown, k.onUp
	if f, ok := k.c.Focused().(desktop.Keyable); ok {
		onDown, onUp = f.KeyDown, f.KeyUp
	} else if k.c.Focused() != nil {
		return
	}
	if down && onDown != nil {
		onDown(e)
	} else if !down && onUp != nil {
		onUp(e)
	}
}

func (k *keyboard) text(s string) {
	if k.inMenu {
		return
	}
	for _, r := range s {
		if f := k.c.Focused(); f != nil {
			f.TypedRune(r)
		} else if k.onRune != nil {
			k.onRune(r)
		}
	}
}

// shortcut returns what a key stands for, or nil.
func (k *keyboard) shortcut(e window.Key, name fyne.KeyName) fyne.Shortcut {
	m, clipboard := modifiers(e.Modifiers), &k.c.d.clipboard
	command, shift := m == fyne.KeyModifierShortcutDefault, m == fyne.KeyModifierShift
	switch {
	case e.Name == window.KeyShift, e.Name == window.KeyControl, e.Name == window.KeyAlt, e.Name == window.KeySuper:
		return nil
	case command && name == fyne.KeyX, shift && name == fyne.KeyDelete:
		return &fyne.ShortcutCut{Clipboard: clipboard}
	case command && (name == fyne.KeyC || name == fyne.KeyInsert):
		return &fyne.ShortcutCopy{Clipboard: clipboard}
	case command && name == fyne.KeyV, shift && name == fyne.KeyInsert:
		return &fyne.ShortcutPaste{Clipboard: clipboard}
	case command && name == fyne.KeyA:
		return &fyne.ShortcutSelectAll{}
	case command && name == fyne.KeyZ:
		return &fyne.ShortcutUndo{}
	case command && name == fyne.KeyY:
		return &fyne.ShortcutRedo{}
	case m == 0, shift:
		return nil
	}
	return &desktop.CustomShortcut{KeyName: name, Modifier: m}
}

// deliver offers a shortcut to the main menu, the focused object and the canvas.
func (k *keyboard) deliver(s fyne.Shortcut) {
	c := k.c
	if c.w.menu != nil {
		for _, menu := range c.w.menu.Items {
			if item := itemFor(s, menu); item != nil {
				item.Action()
				return
			}
		}
	}
	f, ok := c.Focused().(fyne.Shortcutable)
	if !ok {
		c.TypedShortcut(s)
		return
	}
	_, text := f.(selectable)
	if _, copying := s.(*fyne.ShortcutCopy); copying || !text || !disabled(c.Focused()) {
		f.TypedShortcut(s)
	}
}

func itemFor(s fyne.Shortcut, menu *fyne.Menu) *fyne.MenuItem {
	if menu == nil {
		return nil
	}
	for _, item := range menu.Items {
		if item.Disabled {
			continue
		}
		if item.Action != nil && item.Shortcut != nil && item.Shortcut.ShortcutName() == s.ShortcutName() {
			return item
		}
		if found := itemFor(s, item.ChildMenu); found != nil {
			return found
		}
	}
	return nil
}

// OnTypedRune implements fyne.Canvas.
func (c *Canvas) OnTypedRune() func(rune) { return c.keyboard.onRune }

// SetOnTypedRune implements fyne.Canvas.
func (c *Canvas) SetOnTypedRune(f func(rune)) { c.keyboard.onRune = f }

// OnTypedKey implements fyne.Canvas.
func (c *Canvas) OnTypedKey() func(*fyne.KeyEvent) { return c.keyboard.onTyped }

// SetOnTypedKey implements fyne.Canvas.
func (c *Canvas) SetOnTypedKey(f func(*fyne.KeyEvent)) { c.keyboard.onTyped = f }

// OnKeyDown implements desktop.Canvas.
func (c *Canvas) OnKeyDown() func(*fyne.KeyEvent) { return c.keyboard.onDown }

// SetOnKeyDown implements desktop.Canvas.
func (c *Canvas) SetOnKeyDown(f func(*fyne.KeyEvent)) { c.keyboard.onDown = f }

// OnKeyUp implements desktop.Canvas.
func (c *Canvas) OnKeyUp() func(*fyne.KeyEvent) { return c.keyboard.onUp }

// SetOnKeyUp implements desktop.Canvas.
func (c *Canvas) SetOnKeyUp(f func(*fyne.KeyEvent)) { c.keyboard.onUp = f }
