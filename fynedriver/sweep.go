package fynedriver

import (
	"time"

	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
)

// Fyne keeps each widget's renderer, and so the widget, until a driver lets those that
// have been unused for a minute expire. Sweeps go on for a while after the last frame,
// and then an idle app has no timer.
const (
	sweepInterval = 15 * time.Second
	sweeps        = 6
)

type sweeper struct {
	timer timer
	left  int
	// last is the real time of the last sweep, since Fyne's cache follows that.
	last time.Time
}

// sweepLater is for when objects may have left a canvas.
func (d *driver) sweepLater() {
	s := &d.sweeper
	if s.left = sweeps; s.last.IsZero() {
		s.last = time.Now()
	}
	if !d.running.Load() && time.Since(s.last) > sweepInterval {
		d.sweep()
	} else if s.timer.f == nil {
		d.clock.after(&s.timer, sweepInterval, d.sweep)
	}
}

func (d *driver) sweep() {
	s := &d.sweeper
	for _, w := range d.list() {
		w.canvas.scene.KeepAlive()
	}
	tree.Expire()
	d.registry.Age(int(time.Minute / sweepInterval))
	s.last = time.Now()
	if s.left--; s.left > 0 {
		d.clock.after(&s.timer, sweepInterval, d.sweep)
	} else {
		d.registry.Trim()
	}
}
