package fynedriver_test

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/lamina-gfx/lamina/window"
)

func TestKeysHaveFynesNames(t *testing.T) {
	_, c := show(t, 100, 100, func() fyne.CanvasObject { return canvas.NewRectangle(red) })
	var actual fyne.KeyName
	c.SetOnKeyDown(func(e *fyne.KeyEvent) { actual = e.Name })
	for expected, key := range map[fyne.KeyName]window.Key{
		fyne.KeyReturn:         {Name: window.KeyEnter},
		fyne.KeyEnter:          {Name: window.KeyEnter, Location: window.LocationKeypad},
		fyne.Key7:              {Name: "7", Location: window.LocationKeypad},
		desktop.KeyShiftLeft:   {Name: window.KeyShift},
		desktop.KeyShiftRight:  {Name: window.KeyShift, Location: window.LocationRight},
		desktop.KeyPrintScreen: {Name: window.KeyPrintScreen},
	} {
		key.Down = true
		c.Send(key)
		if actual != expected {
			t.Errorf("%+v is named %q, expected %q", key, actual, expected)
		}
	}
}
