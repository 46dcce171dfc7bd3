//go:build !js

package window

import "github.com/lamina-gfx/lamina/geom"

// A windowMode is one of Gio's. The zero value is no mode.
type windowMode uint8

const (
	modeWindowed windowMode = iota + 1
	modeMaximized
	modeFullScreen
	modeMinimized
)

// A configQueue decides when settings are passed to Gio. It imports nothing of Gio, so that
// it is tested on every system.
//
// Each call of Gio's Window.Option applies the window's mode again. On Windows and macOS, Gio
// reports a minimised window as windowed, so any option restores it. Most systems also ignore
// the title and the limits unless the window is windowed, and a size ends any other mode. So
// changes wait here until the window can take them.
type configQueue struct {
	// mode is the latest that Gio reported or was given. requestedMode awaits its turn.
	mode, requestedMode windowMode
	hidden              bool

	// optionsChanged says that Gio has not been given the title and the limits.
	// optionsUnconfirmed says that it was, in a mode where it may have ignored them.
	optionsChanged, optionsUnconfirmed bool
	size                               geom.Point
	center                             bool
}

// A configChange is one call of Window.Option, which also carries the title and the limits.
type configChange struct {
	// mode and size are zero if they stay as they are.
	mode   windowMode
	size   geom.Point
	center bool
}

// add queues what differs between old and now, except the title.
func (q *configQueue) add(old, now settings) {
	q.optionsChanged = q.optionsChanged || now.minSize != old.minSize || now.maxSize != old.maxSize
	q.center = q.center || now.centerCount != old.centerCount
	// Gio can minimise a window but not hide it.
	switch {
	case !now.visible && !q.hidden:
		q.requestedMode = modeMinimized
	case !now.visible, !q.hidden && now.fullScreen == old.fullScreen:
	case now.fullScreen:
		q.requestedMode = modeFullScreen
	default:
		q.requestedMode = modeWindowed
	}
	q.hidden = !now.visible
}

// next removes and returns a change that the window can take now, if there is one.
// isMinimized asks the system, and is called only if a change is waiting.
func (q *configQueue) next(isMinimized func() bool) (configChange, bool) {
	hasSize := q.size != geom.Point{}
	canApply := func() bool { return q.mode != modeMinimized && !isMinimized() }
	switch {
	case q.mode == modeWindowed && (hasSize || q.center || q.optionsChanged || q.optionsUnconfirmed) && canApply(),
		q.mode == modeMaximized && hasSize && canApply():
		change := configChange{size: q.size, center: q.center}
		*q = configQueue{mode: modeWindowed, requestedMode: q.requestedMode, hidden: q.hidden}
		return change, true
	case q.requestedMode != 0:
		change := configChange{mode: q.requestedMode}
		q.mode, q.requestedMode = q.requestedMode, 0
		q.optionsUnconfirmed = q.optionsUnconfirmed || q.optionsChanged
		q.optionsChanged = false
		return change, true
	case q.mode == modeMaximized && q.optionsChanged && canApply():
		q.optionsChanged, q.optionsUnconfirmed = false, true
		return configChange{}, true
	}
	return configChange{}, false
}

// gioMaxSize returns the maximum size to give Gio on the operating system goos. On Windows
// any maximum disables maximising, and zero removes it. Elsewhere zero does not remove one.
func gioMaxSize(maxSize geom.Point, goos string) geom.Point {
	if maxSize == (geom.Point{}) && goos != "windows" {
		return geom.Pt(MaxSize, MaxSize)
	}
	return maxSize
}
