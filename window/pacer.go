//go:build linux || windows || (darwin && !ios && cgo)

package window

import (
	"sync/atomic"
	"time"
)

// A pacer keeps to a display's rate where the system does not. It belongs to the
// loop's goroutine, but fires on any.
type pacer struct {
	fire  func(time.Time)
	timer *time.Timer
	next  atomic.Pointer[time.Time]
}

// at fires at a time, with that time, so that an animation does not drift. If the
// time has passed it fires now, so that the answer to a key waits for nothing.
func (p *pacer) at(next time.Time) {
	now := time.Now()
	if !next.After(now) {
		p.fire(now)
		return
	}
	p.next.Store(&next)
	if p.timer == nil {
		p.timer = time.AfterFunc(next.Sub(now), func() { p.fire(*p.next.Load()) })
	} else {
		p.timer.Reset(next.Sub(now))
	}
}

func (p *pacer) stop() {
	if p.timer != nil {
		p.timer.Stop()
	}
}
