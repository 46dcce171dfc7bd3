package fynedriver

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/fynedriver/internal/scene"
	"github.com/lamina-gfx/lamina/metrics"
)

// recheckDelay is how long a silent change can go unseen while frames follow reports alone.
const recheckDelay = 100 * time.Millisecond

// frames decides how much of the tree each frame looks at. After most events the
// program may have changed anything, and every object is compared. Scrolling and
// animation follow the reports alone, with a full comparison now and then.
type frames struct {
	// thorough and unpainted are what the next frame owes.
	thorough, unpainted bool
	recheck             timer
	rootList            []fyne.CanvasObject
	last                metrics.Frame
	rejected            string
}

// distrust asks for a frame that compares every object.
func (c *Canvas) distrust() {
	c.thorough = true
	c.SetDirty()
}

// layOut brings the mirror up to date, and grows the canvas to its content.
func (c *Canvas) layOut(thorough bool) {
	if c.w.closed {
		return
	}
	c.unpainted = true
	for range 2 {
		c.rootList = c.roots(c.rootList[:0])
		resized := c.scene.Layout(c.rootList, thorough)
		if clear(c.rootList); !resized || c.w.closed {
			return
		}
		if size := c.size.Max(c.minSize()); size == c.size || c.w.fullScreen && c.w.native != nil {
			c.w.applyLimits()
			return
		}
		c.Resize(c.size.Max(c.minSize()))
	}
}

// update brings the nodes up to date.
func (c *Canvas) update(to *compositor.Compositor) {
	if c.dirty.Swap(false) || c.thorough {
		thorough := c.thorough
		c.thorough = false
		if c.layOut(thorough); c.w.closed {
			return
		}
		if thorough {
			c.d.clock.cancel(&c.recheck)
		} else if c.recheck.f == nil {
			c.d.clock.after(&c.recheck, recheckDelay, c.distrust)
		}
		c.d.sweepLater()
	}
	if c.unpainted {
		c.unpainted = false
		to.SetBackground(scene.Color(theme.Color(theme.ColorNameBackground)))
		c.scene.Paint(to)
	}
}

func (c *Canvas) drawn(f *compositor.Frame) {
	if c.last = f.Metrics; f.Rejected != nil && f.Rejected.Error() != c.rejected {
		c.rejected = f.Rejected.Error()
		fyne.LogError("An object could not be drawn", f.Rejected)
	}
}

func (c *Canvas) close() {
	c.d.clock.cancel(&c.recheck)
	c.d.clock.cancel(&c.pointer.single)
	for _, l := range append(c.overlays.layers, &c.content) {
		l.focus(nil)
	}
	c.scene.Clear()
	c.closeOffscreen()
	c.d.sweepLater()
}

// Stats describes the work and the memory of a canvas.
type Stats struct {
	// Nodes is how many nodes there are now: one for each object that has been shown.
	Nodes int
	// Examined counts the times that an object was compared with its node, and
	// Recorded the pictures made, since the canvas was.
	Examined, Recorded int
	// Frame is the last one that drew anything.
	Frame metrics.Frame
	// The caches of laid-out text, of the program's fonts and of SVG drawings belong
	// to the whole app.
	Lines, Fonts, Drawings metrics.Cache
}

// Stats returns the present figures.
func (c *Canvas) Stats() Stats {
	n := c.scene.Counts
	s := Stats{Nodes: n.Nodes, Examined: n.Examined, Recorded: n.Recorded, Frame: c.last}
	s.Lines, s.Fonts, s.Drawings = c.d.registry.Caches()
	return s
}
