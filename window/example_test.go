package window_test

import (
	"errors"
	"fmt"
	"time"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/window"
)

// A dot follows the pointer, and fades in at each click.
func Example() {
	window.Main(func() error {
		w, err := window.Open(window.Options{Title: "Dot", Size: geom.Pt(640, 480)})
		if err != nil {
			return err
		}
		var r picture.Recorder
		r.FillEllipse(geom.XYWH(-20, -20, 40, 40), paint.Solid(paint.RGB(0x3366ff)))
		dot := w.Compositor().Root().NewChild()
		dot.SetPicture(r.Finish())

		var clicked time.Time
		return w.Run(func(e window.Event) {
			switch e := e.(type) {
			case window.Pointer:
				if dot.SetOffset(e.Position); e.Action == window.Press {
					clicked = time.Now()
					w.RequestFrame()
				}
			case window.Frame:
				if dot.SetOpacity(min(max(e.Time.Sub(clicked).Seconds(), 0), 1)); dot.Opacity() < 1 {
					w.RequestFrame()
				}
			case window.Key:
				if e.Down && e.Name == "W" && e.Modifiers.Shortcut() {
					w.Close()
				}
			}
		})
	})
}

func ExampleOpen() {
	w, err := window.Open(window.Options{})
	switch {
	case errors.Is(err, window.ErrNoDisplay):
		fmt.Println("render to a file instead")
	case err != nil:
		fmt.Println(err)
	default:
		w.Close()
	}
}

// Closing either window ends the program.
func ExampleLoop_Open() {
	window.Main(func() error {
		var loop window.Loop
		for _, title := range []string{"Document", "Inspector"} {
			w, err := loop.Open(window.Options{Title: title})
			if err != nil {
				return err
			}
			defer w.Close()
			w.Handle(func(e window.Event) {
				if e == (window.Close{}) {
					loop.Stop()
				}
			})
		}
		return loop.Run()
	})
}

func ExampleLoop_Post() {
	var loop window.Loop
	go func() {
		result := 6 * 7
		loop.Post(func() { fmt.Println("on the loop's goroutine:", result) })
		loop.Stop()
	}()
	fmt.Println(loop.Run())
	// Output:
	// on the loop's goroutine: 42
	// <nil>
}
