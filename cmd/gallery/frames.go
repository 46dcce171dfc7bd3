package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/ui"
	"github.com/lamina-gfx/lamina/window"
)

// frameTimes is what show -frames prints.
type frameTimes struct {
	Backend string `json:"backend"`
	Frames  int    `json:"frames"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	// Work runs from the start of a frame until it has been handed to the window,
	// and Interval from then until the same point of the next.
	Work     spread `json:"work_ms"`
	Interval spread `json:"interval_ms"`
}

type spread struct {
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
}

func spreadOf(times []time.Duration) spread {
	slices.Sort(times)
	rank := func(q float64) float64 { return ms(times[int(math.Ceil(q*float64(len(times))))-1]) }
	return spread{rank(0.5), rank(0.99)}
}

// timeFrames scrolls the open page to and fro, a step at each refresh of the display.
// The window's first frame is not counted.
func timeFrames(j *job, w *window.Window, app *ui.App, frames int) error {
	const step = 16
	var (
		work, intervals []time.Duration
		began, shown    time.Time
		steps           float64
		result          frameTimes
	)
	failure := errors.New("the window was closed before the last frame")
	err := w.Run(func(e window.Event) {
		app.Handle(e)
		switch e.(type) {
		case window.Frame:
			if app.MaxScroll() < step {
				failure = errors.New("the page is too short to scroll: choose another, or a smaller size")
				w.Close()
				return
			}
			began, steps = time.Now(), steps+1
			app.JumpTo(bounce(steps*step, app.MaxScroll()))
			w.RequestFrame()
		case window.Drawn:
			now := time.Now()
			if !shown.IsZero() && began.After(shown) {
				work, intervals = append(work, now.Sub(began)), append(intervals, now.Sub(shown))
			}
			shown = now
			w.RequestFrame()
			if len(work) == frames {
				size := w.Size().Mul(w.Scale())
				result = frameTimes{w.Compositor().Info().Backend.String(), frames, int(math.Round(size.X)), int(math.Round(size.Y)), spreadOf(work), spreadOf(intervals)}
				failure = nil
				w.Close()
			}
		}
	})
	if err := cmp.Or(err, failure); err != nil {
		return err
	}
	return json.NewEncoder(j.stdout).Encode(result)
}
