package fynedriver_test

import (
	"fmt"
	"image"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/window"
)

// notch is one click of a wheel, which scrolls Fyne by 25 units.
var notch = window.Wheel{Position: geom.Pt(200, 200), Delta: geom.Pt(0, 60)}

// BenchmarkTableScroll scrolls a table of 1920×1080 by a notch a frame, with Fyne's
// software painter and then with Lamina's CPU back end. "paint" is from the scrolled
// widgets to pixels; "frame" adds the table's own scrolling, and the event's delivery.
func BenchmarkTableScroll(b *testing.B) {
	const fyneFrames = 20
	measure := func(more func() bool, scroll, paint func()) (painting, whole float64) {
		var n float64
		for ; more(); n++ {
			start := time.Now()
			scroll()
			scrolled := time.Now()
			paint()
			painting, whole = painting+time.Since(scrolled).Seconds(), whole+time.Since(start).Seconds()
		}
		return 1e3 * painting / n, 1e3 * whole / n
	}
	test.NewApp().Settings().SetTheme(dark)
	theirs := software.NewCanvas()
	theirs.SetContent(newTable(1_000_000, 30))
	theirs.Resize(fyne.NewSize(1920, 1080))
	theirs.Capture()
	left := fyneFrames
	fynePaint, fyneFrame := measure(func() bool { left--; return left >= 0 },
		func() { test.Scroll(theirs, fyne.NewPos(200, 200), 0, -25) }, func() { theirs.Capture() })

	_, c := show(b, 1920, 1080, func() object { return newTable(1_000_000, 30) })
	paint, frame := measure(b.Loop, func() {
		c.Advance(time.Second / 60) // so that the comparisons of every object come as often as in a window
		c.Send(notch)
	}, func() { render(b, c) })

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(fynePaint, "fyne-paint-ms")
	b.ReportMetric(paint, "lamina-paint-ms")
	b.ReportMetric(fynePaint/paint, "paint-ratio")
	b.ReportMetric(fyneFrame, "fyne-frame-ms")
	b.ReportMetric(frame, "lamina-frame-ms")
	b.ReportMetric(fyneFrame/frame, "frame-ratio")
}

func TestScrollingATableRecordsOnlyNewCells(t *testing.T) {
	_, c := show(t, 1920, 1080, func() object { return newTable(1000, 30) })
	for range 4 {
		c.Send(notch)
		render(t, c)
	}
	columns := len(all[*widget.Label](c)) / 27
	for range 12 {
		before := c.Stats()
		c.Send(notch)
		render(t, c)
		after := c.Stats()
		if recorded, examined := after.Recorded-before.Recorded, after.Examined-before.Examined; recorded > columns+4 || examined > after.Nodes {
			t.Errorf("a notch recorded %d pictures for %d columns, and examined %d objects of %d", recorded, columns, examined, after.Nodes)
		}
	}
	sameAsFresh(t, c)
}

func TestScrollingMovesPixels(t *testing.T) {
	_, c := show(t, 600, 600, func() object {
		lines := column()
		for i := range 100 {
			lines.Add(label(fmt.Sprint("A line of text that has the number ", i)))
		}
		return container.NewVScroll(lines)
	})
	c.Send(notch)
	render(t, c)
	before := c.Stats()
	c.Send(notch)
	_, frame := render(t, c)
	if m, s := frame.Metrics, c.Stats(); m.ScrolledPixels < 500*500 || m.DamagedPixels > 600*80 || s.Recorded != before.Recorded || s.Examined-before.Examined > s.Nodes/2 {
		t.Errorf("%d pixels moved and %d drawn; %d pictures recorded, %d objects examined", m.ScrolledPixels, m.DamagedPixels, s.Recorded-before.Recorded, s.Examined-before.Examined)
	}
	sameAsFresh(t, c)
}

func TestBlinkingCaretDamagesOnlyItself(t *testing.T) {
	var entry *widget.Entry
	_, c := show(t, 800, 600, func() object {
		entry = &widget.Entry{Text: "Hello", CursorColumn: 3}
		return container.NewBorder(entry, nil, nil, nil, newTable(100, 10))
	})
	c.Focus(entry)
	render(t, c)
	var caret image.Rectangle
	for _, p := range all[*canvas.Rectangle](c) {
		if size := p.Object.Size(); p.At.Y < 30 && size.Width < 4 {
			// The compositor's damage allows for rounding.
			caret = image.Rect(int(p.At.X), int(p.At.Y), int(p.At.X+size.Width), int(p.At.Y+size.Height)).Inset(-4)
		}
	}
	blinks, quick := 0, 0
	for range 120 {
		before := c.Stats()
		c.Advance(time.Second / 60)
		_, frame := render(t, c)
		for _, r := range frame.Damage {
			if !r.In(caret) {
				t.Fatalf("%v is damaged, and the caret is within %v", r, caret)
			}
		}
		if after := c.Stats(); len(frame.Damage) > 0 {
			if blinks++; after.Recorded != before.Recorded+1 {
				t.Fatalf("a blink recorded %d pictures", after.Recorded-before.Recorded)
			} else if after.Examined-before.Examined < 30 {
				quick++
			}
		}
	}
	if blinks < 8 || quick < blinks*3/4 {
		t.Errorf("%d frames drew the caret, %d of them without looking at the table", blinks, quick)
	}
}

// Fyne keeps the renderer of a widget for a minute after its last use, and gives no way
// to drop one sooner. The app runs in a bubble, where that time passes at once.
func TestAThousandDialogsLeaveNothing(t *testing.T) {
	now := time.Now()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(now)) // Fyne remembers the real time of its last cleaning
		a := fynedriver.NewWithOptions(fynedriver.Options{Headless: true, Compositor: compositor.Options{Threads: 1, ImageWorkers: -1}})
		w := a.NewWindow("")
		w.SetContent(column(label("Beneath"), button("Button")))
		w.Resize(fyne.NewSize(320, 200))
		c := fynedriver.CanvasOf(w)
		dialogs := func(n int) {
			for i := range n {
				fyne.DoAndWait(func() {
					entry := widget.NewEntry()
					d := dialog.NewCustom(fmt.Sprint("Dialog ", i), "Close", entry, w)
					d.Show()
					c.Focus(entry)
					before := c.Stats().Nodes
					if render(t, c); c.Stats().Nodes < before+10 {
						t.Error("the dialog was not drawn")
					}
					d.Hide()
					render(t, c)
				})
			}
		}
		state := func() (nodes int, heap int64) {
			fyne.DoAndWait(func() { nodes = c.Stats().Nodes })
			time.Sleep(2 * time.Minute)
			var m runtime.MemStats
			runtime.GC()
			runtime.GC()
			runtime.ReadMemStats(&m)
			return nodes, int64(m.HeapAlloc)
		}
		go func() {
			defer a.Quit()
			dialogs(20)
			nodes, heap := state()
			dialogs(1000)
			nodesAfter, heapAfter := state()
			t.Logf("%d nodes and %d KiB, then %d and %d KiB", nodes, heap>>10, nodesAfter, heapAfter>>10)
			if nodesAfter != nodes || heapAfter-heap > 256<<10 {
				t.Error("the dialogs left something behind")
			}
		}()
		a.Run()
	})
}

func TestALongDocumentIsNotLaidOutAgain(t *testing.T) {
	_, c := show(t, 200, 100, func() object {
		lines := container.NewVBox()
		for i := range 3000 { // more than the cache of layouts holds
			lines.Objects = append(lines.Objects, canvas.NewText(fmt.Sprintf("%064d", i), red))
		}
		return container.NewScroll(lines)
	})
	before := c.Stats().Lines
	if render(t, c); before.Evictions == 0 || c.Stats().Lines.Misses != before.Misses {
		t.Errorf("the cache went from %+v to %+v", before, c.Stats().Lines)
	}
}
