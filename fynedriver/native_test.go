//go:build linux

package fynedriver_test

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
)

func TestFixedWindowReturnsFromFullScreen(t *testing.T) {
	server := xtest.Start(t)
	server.StartWindowManager()
	for name, value := range map[string]string{
		"DISPLAY": server.Display, "XDG_CONFIG_HOME": t.TempDir(), "FYNE_THEME": "dark", "FYNE_SCALE": "1", "LAMINA_BACKEND": "cpu",
	} {
		t.Setenv(name, value)
	}
	windowed, screen := fyne.NewSize(300, 200), fyne.NewSize(1920, 1200)
	a := fynedriver.New()
	w := a.NewWindow("fixed")
	w.SetContent(canvas.NewRectangle(red))
	w.Resize(windowed)
	w.SetFixedSize(true)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		w.ShowAndRun()
	}()
	defer func() {
		a.Quit()
		<-stopped
	}()
	native := server.Find("fixed")
	waitForState := func(size fyne.Size, fullScreen bool) {
		t.Helper()
		xtest.WaitUntil(t, "the size and the full-screen state", func() (matches bool) {
			fyne.DoAndWait(func() { matches = w.Canvas().Size() == size && w.FullScreen() == fullScreen })
			return matches
		})
	}
	for _, leaveFullScreen := range []func(){native.ToggleFullScreen, func() { w.SetFullScreen(false) }} {
		w.SetFullScreen(true)
		waitForState(screen, true)
		leaveFullScreen()
		waitForState(windowed, false)
		native.WaitForSizeLimits(image.Pt(300, 200), image.Pt(300, 200))
	}
}
