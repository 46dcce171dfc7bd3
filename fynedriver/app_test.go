package fynedriver_test

import (
	"errors"
	"io"
	"slices"
	"sync"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/data/binding"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"github.com/lamina-gfx/lamina/fynedriver"
)

func TestLifecycleWindowsAndDo(t *testing.T) {
	var d diary
	a := fynedriver.NewHeadless()
	first, second := a.NewWindow("first"), a.NewWindow("second")
	box, count := canvas.NewRectangle(red), binding.NewInt()
	text := widget.NewLabelWithData(binding.IntToString(count))
	first.SetContent(box)
	second.SetContent(text)
	first.SetOnClosed(func() { d.note("first closed") })
	fyne.Do(func() { d.note("at once") })
	a.Lifecycle().SetOnStopped(func() { d.note("stopped at ", text.Text) })
	a.Lifecycle().SetOnStarted(func() {
		fyne.Do(func() { d.note("later") })
		fyne.DoAndWait(func() { d.note("started") })
		go func() {
			var workers sync.WaitGroup
			n := 0
			for range 4 {
				workers.Go(func() {
					for range 50 {
						box.Refresh() // as programs did before fyne.Do
						fyne.Do(func() { n++; _ = count.Set(n) })
						first.Canvas().Capture()
					}
				})
			}
			workers.Wait()
			first.Close()
			fyne.NewAnimation(time.Millisecond, func(v float32) {
				if v == 1 {
					second.Close() // the last window
				}
			}).Start()
		}()
	})
	first.ShowAndRun()
	fyne.DoAndWait(func() { d.note("after") })
	d.expect(t, "at once, started, later, first closed, stopped at 200, after")
}

func TestPreferencesAndDocumentsPersist(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	start := func() fyne.App {
		a := fynedriver.NewWithOptions(fynedriver.Options{Headless: true, Metadata: fyne.AppMetadata{ID: "org.lamina.test"}})
		t.Cleanup(a.Quit)
		return a
	}
	a := start()
	if err := binding.BindPreferenceString("name", a.Preferences()).Set("Ada"); err != nil {
		t.Fatal(err)
	}
	w, err := a.Storage().Create("note.txt")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.WriteString(w, "text"); err != nil || w.Close() != nil {
		t.Fatal(err)
	}

	a = start()
	r, err := a.Storage().Open("note.txt")
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(r)
	if err != nil || r.Close() != nil || string(text) != "text" || a.Preferences().String("name") != "Ada" || !slices.Equal(a.Storage().List(), []string{"note.txt"}) {
		t.Errorf("read %q, %q and %q: %v", text, a.Preferences().String("name"), a.Storage().List(), err)
	}
	_, exists := a.Storage().Create("note.txt")
	_, missing := a.Storage().Save("other.txt")
	_, outside := a.Storage().Create("../note.txt")
	if !errors.Is(exists, storage.ErrAlreadyExists) || !errors.Is(missing, storage.ErrNotExists) || outside == nil || a.Storage().Remove("note.txt") != nil {
		t.Error(exists, missing, outside)
	}
}

func TestDoFromAnotherGoroutineWaitsForAFrame(t *testing.T) {
	box := canvas.NewRectangle(red)
	_, c := show(t, 20, 20, func() object { return box })
	var other sync.WaitGroup
	other.Go(func() { fyne.Do(func() { box.FillColor = blue }) })
	if other.Wait(); box.FillColor != red || c.Capture().At(10, 10) != blue {
		t.Error("the call was not made just before the frame")
	}
}

func TestTheStoppedHookMayWaitForAWorker(t *testing.T) {
	var d diary
	a := fynedriver.NewHeadless()
	w := a.NewWindow("")
	a.Lifecycle().SetOnStarted(a.Driver().Quit)
	a.Lifecycle().SetOnStopped(func() {
		done := make(chan struct{})
		go func() {
			defer close(done)
			w.SetTitle("last")
			fyne.Do(func() { d.note("first") })
			fyne.DoAndWait(func() { d.note(w.Title()) })
		}()
		select {
		case <-done:
		case <-time.After(10 * time.Second):
			t.Error("the worker's calls wait for the hook")
		}
	})
	w.ShowAndRun()
	d.expect(t, "first, last")
}

func TestAWidgetKnowsItsCanvasForAMinuteAfterLeaving(t *testing.T) {
	old, kept := widget.NewLabel("old"), widget.NewLabel("kept")
	w, c := show(t, 50, 50, func() object { return old })
	other := fyne.CurrentApp().NewWindow("") // takes what has no canvas
	defer other.Close()
	canvasFor := fyne.CurrentApp().Driver().CanvasForObject
	if w.SetContent(kept); canvasFor(old) != c {
		t.Error("the last content has lost its canvas at once")
	}
	for range 6 {
		c.Advance(15 * time.Second)
	}
	if canvasFor(old) == c {
		t.Error("the last content is still remembered")
	}
	w.SetContent(nil)
	if w.Close(); canvasFor(kept) == c {
		t.Error("a closed canvas is still remembered")
	}
}

// A fontFile is a resource that cannot be the key of a map.
type fontFile struct {
	fyne.Theme
	data []byte
}

func (f fontFile) Name() string                      { return "font.ttf" }
func (f fontFile) Content() []byte                   { return f.data }
func (f fontFile) Font(fyne.TextStyle) fyne.Resource { return f }

func TestAThemesFontMayBeOfAnyType(t *testing.T) {
	a := fynedriver.NewHeadless()
	expected := fyne.MeasureText("ill", 14, fyne.TextStyle{Monospace: true})
	a.Settings().SetTheme(fontFile{dark, dark.Font(fyne.TextStyle{Monospace: true}).Content()})
	if got := fyne.MeasureText("ill", 14, fyne.TextStyle{}); got != expected {
		t.Errorf("the text measures %v, not %v", got, expected)
	}
}
