package fynedriver

import (
	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/window"
)

// The clipboard is the system's, which is reached through a window. While none is
// open, it is the app's own.
type clipboard struct {
	d    *driver
	text string
	// unsent says that the system has not been given the text.
	unsent bool
}

// window prefers the focused window, and then a visible one: under Gio, a minimised window
// cannot reach the clipboard.
func (c *clipboard) window() *window.Window {
	if front := c.d.front; front != nil && front.native != nil {
		return front.native
	}
	var native *window.Window
	for _, w := range c.d.list() {
		if w.native != nil && (native == nil || w.visible) {
			native = w.native
		}
	}
	return native
}

func (c *clipboard) Content() (text string) {
	c.d.onApp(func() {
		text = c.text
		if w := c.window(); w != nil {
			var err error
			if text, err = w.Clipboard(); err != nil {
				fyne.LogError("Failed to paste", err)
			}
		}
	})
	return text
}

func (c *clipboard) SetContent(text string) {
	c.d.onApp(func() {
		c.text, c.unsent = text, true
		c.send()
	})
}

func (c *clipboard) send() {
	if w := c.window(); w != nil && c.unsent {
		c.unsent = false
		if err := w.SetClipboard(c.text); err != nil {
			fyne.LogError("Failed to copy", err)
		}
	}
}
