package ui

import (
	"image"
	"math"
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
)

// The instruments show what frames cost, what they drew and what the atlases hold.
//
// Showing a frame makes another frame. So that this ends, a frame in which only the
// instruments changed is an echo, and is not shown.
type instruments struct {
	*App
	graphing, flashing, inspecting bool
	graph, atlases, flashLayer     *compositor.Node

	// own holds the pixels that the instruments have changed since the last frame,
	// and stirred says that something else may have.
	own     []image.Rectangle
	stirred bool

	// history holds the latest frames, and last the newest of them in full.
	history []metrics.Times
	last    metrics.Frame
	flashes []flash
	// pages holds the atlases as they were at misses. Unless it is zero, wait is
	// the time until they are copied again.
	pages  []*imagequeue.Image
	misses int64
	wait   time.Duration
}

const panelMargin, panelPad = 20, 16

// Instruments are dark in both themes.
var panelTheme = pages.Dark

func (in *instruments) build(parent *compositor.Node) {
	in.atlases, in.graph = parent.NewChild(), parent.NewChild()
	in.draw()
}

func (in *instruments) flip(on *bool) {
	*on = !*on
	in.draw()
}

func (in *instruments) draw() {
	in.drawGraph()
	in.drawAtlases()
}

// observe is told of each frame that was drawn.
func (in *instruments) observe(f *compositor.Frame) {
	own, m := in.own, &f.Metrics
	echo := len(own) > 0 && !in.stirred && m.PendingImages == in.last.PendingImages
	if in.own, in.stirred = nil, false; echo {
		return
	}
	if len(in.history) == historyLength {
		in.history = in.history[:copy(in.history, in.history[1:])]
	}
	in.history, in.last = append(in.history, m.Time), *m
	if in.graphing {
		in.drawGraph()
	}
	if in.flashing {
		in.flash(f.Damage, own)
	}
	if in.inspecting && in.wait == 0 && in.misses != atlasMisses(m) {
		in.wait = atlasPeriod
		in.host.RequestFrame()
	}
}

func (in *instruments) advance(elapsed time.Duration) (more bool) {
	in.expire(elapsed)
	if in.wait > 0 {
		if in.wait = max(in.wait-elapsed, 0); in.wait == 0 {
			in.drawAtlases()
		}
	}
	return len(in.flashes) > 0 || in.wait > 0
}

// changed notes that the instruments have drawn on a part of the scene.
func (in *instruments) changed(r geom.Rect) {
	if !r.Empty() {
		r = geom.Rect{Min: r.Min.Mul(in.c.Scale()), Max: r.Max.Mul(in.c.Scale())}.Outset(4)
		in.own = append(in.own, image.Rect(int(math.Floor(r.Min.X)), int(math.Floor(r.Min.Y)), int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y))))
	}
}

// panel records the background of an instrument.
func (in *instruments) panel(width, height float64) {
	box := geom.Rounded(geom.XYWH(0, 0, width, height), 14)
	in.rec.Shadow(box, paint.Shadow{Offset: geom.Pt(0, 4), Sigma: 6, Color: paint.RGBA(0x0f111a50)})
	in.rec.FillBox(box, solid(panelTheme.Background))
	in.rec.Border(box, geom.Uniform(1), solid(panelTheme.Line))
}

// present gives a panel's node what has been recorded, which may be nothing.
func (in *instruments) present(n *compositor.Node, at geom.Point) {
	in.changed(n.Picture().Bounds().Add(n.Offset()))
	n.SetPicture(in.rec.Finish())
	n.SetOffset(at)
	in.changed(n.Picture().Bounds().Add(at))
}
