package fynedriver_test

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/metrics"
)

// renderTextWindow returns a new window of app that has drawn text, and the state of its glyph atlas.
func renderTextWindow(t *testing.T, app fyne.App, text string) (fyne.Window, metrics.Cache) {
	w := app.NewWindow("")
	t.Cleanup(w.Close)
	w.SetContent(widget.NewLabel(text))
	w.Resize(fyne.NewSize(200, 50))
	_, frame := render(t, fynedriver.CanvasOf(w))
	return w, frame.Metrics.Caches.GlyphAtlas
}

func TestWindowsShareGlyphsUntilTheLastCloses(t *testing.T) {
	// No other test has these options, so none keeps the device open.
	app := fynedriver.NewWithOptions(fynedriver.Options{Headless: true, Compositor: compositor.Options{Threads: 3}})
	first, filled := renderTextWindow(t, app, "Shared glyphs")
	second, after := renderTextWindow(t, app, "Shared glyphs")
	if filled.Misses == 0 || after.Misses != filled.Misses || after.Entries != filled.Entries || after.Hits <= filled.Hits {
		t.Errorf("the glyph atlas went from %+v to %+v, expected only hits", filled, after)
	}
	first.Close()
	sameAsFresh(t, fynedriver.CanvasOf(second))
	second.Close()
	if _, initial := renderTextWindow(t, app, ""); initial.Entries != 0 {
		t.Errorf("%d glyphs outlived the last window", initial.Entries)
	}
}

func TestWindowsUseTheCallersDevice(t *testing.T) {
	t.Setenv("LAMINA_BACKEND", "cpu")
	device, err := compositor.NewDevice(compositor.DeviceOptions{Backend: compositor.CPU})
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	app := fynedriver.NewWithOptions(fynedriver.Options{Headless: true, Compositor: compositor.Options{Device: device}})
	first, filled := renderTextWindow(t, app, "Shared glyphs")
	first.Close()
	if _, after := renderTextWindow(t, app, ""); filled.Entries == 0 || after.Entries != filled.Entries {
		t.Errorf("the glyph atlas went from %d entries to %d, expected it to outlive the window", filled.Entries, after.Entries)
	}
}
