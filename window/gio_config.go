//go:build windows || (darwin && !ios && cgo) || (linux && gio)

package window

import (
	"image"
	"runtime"

	"gioui.org/app"
	"gioui.org/io/system"
	"gioui.org/unit"

	"github.com/lamina-gfx/lamina/geom"
)

var gioModes = [...]app.WindowMode{
	modeWindowed: app.Windowed, modeMaximized: app.Maximized, modeFullScreen: app.Fullscreen, modeMinimized: app.Minimized,
}

func toDp(p geom.Point) (width, height unit.Dp) { return unit.Dp(max(p.X, 1)), unit.Dp(max(p.Y, 1)) }

func (g *gioWindow) configure(old, now settings) {
	g.enqueue(func() {
		g.settings = now
		g.input.cursor, g.input.caret = now.cursor, now.caret
		g.pending.add(old, now)
		if now.title != old.title {
			g.setTitle(now.title)
		}
	})
}

func (g *gioWindow) resize(size geom.Point) { g.enqueue(func() { g.pending.size = size }) }

func (g *gioWindow) raise() {
	g.enqueue(func() {
		g.applyPending() // a hidden window is restored first
		g.app.Perform(system.ActionRaise)
	})
}

// handleConfig follows the focus and the mode that Gio reports.
func (g *gioWindow) handleConfig(config app.Config) {
	g.w.send(Focus{config.Focused})
	for mode := modeWindowed; mode <= modeMinimized; mode++ {
		if gioModes[mode] == config.Mode {
			g.pending.mode = mode
		}
	}
	if fullScreen := config.Mode == app.Fullscreen; fullScreen != g.reportedFullScreen {
		g.reportedFullScreen = fullScreen
		g.w.send(fullScreenChanged(fullScreen))
	}
}

// applyPending passes to Gio the changes that the window can take in its current mode.
func (g *gioWindow) applyPending() {
	for !g.closing {
		change, ok := g.pending.next(g.isMinimized)
		if !ok {
			return
		}
		options := []app.Option{app.Title(g.settings.title), newLimitsOption(g.settings)}
		if change.size != (geom.Point{}) {
			options = append(options, app.Size(toDp(change.size)))
		}
		if change.mode != 0 {
			options = append(options, gioModes[change.mode].Option())
		} else {
			g.resetLimits()
		}
		g.app.Option(options...)
		if change.center {
			g.app.Perform(system.ActionCenter)
		}
	}
}

// newLimitsOption replaces Gio's MinSize and MaxSize, which cannot express a zero size.
func newLimitsOption(s settings) app.Option {
	return func(metric unit.Metric, config *app.Config) {
		toPixels := func(p geom.Point) image.Point { return image.Pt(metric.Dp(unit.Dp(p.X)), metric.Dp(unit.Dp(p.Y))) }
		app.MinSize(toDp(s.minSize))(metric, config)
		config.MaxSize = toPixels(gioMaxSize(s.maxSize, runtime.GOOS))
	}
}
