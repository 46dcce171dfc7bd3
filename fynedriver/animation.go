package fynedriver

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
)

const (
	// Animations tick before each frame, but not twice for two windows' frames.
	leastTick = 2 * time.Millisecond
	// Where no window is drawing they tick this often, since programs wait for them.
	unseenTick = 50 * time.Millisecond
)

// animations are started and stopped from any goroutine, and tick on the app's.
type animations struct {
	mu      sync.Mutex
	playing []*playing

	ticking []*playing
	last    time.Duration
	unseen  timer
}

type playing struct {
	*fyne.Animation
	start   time.Duration
	lap     int64
	stopped atomic.Bool
}

// StartAnimation starts again one that is playing.
func (d *driver) StartAnimation(a *fyne.Animation) {
	if a == nil || a.Tick == nil {
		return
	}
	d.StopAnimation(a)
	d.animations.mu.Lock()
	d.animations.playing = append(d.animations.playing, &playing{Animation: a, start: d.clock.now()})
	first := len(d.animations.playing) == 1
	d.animations.mu.Unlock()
	if first && d.running.Load() {
		d.loop.Post(d.wakeAnimations)
	}
}

func (d *driver) StopAnimation(a *fyne.Animation) {
	d.animations.mu.Lock()
	defer d.animations.mu.Unlock()
	d.animations.playing = slices.DeleteFunc(d.animations.playing, func(p *playing) bool {
		if p.Animation == a {
			p.stopped.Store(true)
		}
		return p.stopped.Load()
	})
}

// wakeAnimations arranges the next tick, if any animation is playing.
func (d *driver) wakeAnimations() {
	d.animations.mu.Lock()
	idle := len(d.animations.playing) == 0
	d.animations.mu.Unlock()
	if idle || !d.running.Load() {
		d.clock.cancel(&d.animations.unseen)
		return
	}
	for _, w := range d.list() {
		w.requestFrame()
	}
	if d.animations.unseen.f == nil {
		d.clock.after(&d.animations.unseen, unseenTick, func() { d.animate(unseenTick / 2) })
	}
}

// animate ticks the animations, unless the last tick was less than gap ago.
func (d *driver) animate(gap time.Duration) {
	a, now := &d.animations, d.clock.now()
	if len(a.ticking) > 0 { // a Tick has called Advance
		return
	}
	defer d.wakeAnimations()
	if now-a.last < gap {
		return
	}
	a.mu.Lock()
	a.last, a.ticking = now, append(a.ticking, a.playing...)
	a.mu.Unlock()
	for _, p := range a.ticking {
		if p.stopped.Load() {
			continue
		}
		value, done := p.at(now)
		if done {
			d.StopAnimation(p.Animation)
			d.distrust()
		}
		p.Tick(value)
	}
	clear(a.ticking)
	a.ticking = a.ticking[:0]
}

// at returns the value at a time, and whether it is the last. Each lap ends with a tick
// of exactly 1, or 0 on the way back, which programs count.
func (p *playing) at(now time.Duration) (value float32, done bool) {
	if p.Duration <= 0 {
		return p.end(p.laps() - 1), p.RepeatCount >= 0
	}
	lap := int64(max(now-p.start, 0) / p.Duration)
	if p.RepeatCount >= 0 && lap >= p.laps() {
		return p.end(p.laps() - 1), true
	}
	if lap > p.lap {
		p.lap = lap
		return p.end(lap - 1), false
	}
	value = float32(max(now-p.start, 0)%p.Duration) / float32(p.Duration)
	if p.end(lap) == 0 {
		value = 1 - value
	}
	if p.Curve == nil {
		return fyne.AnimationEaseInOut(value), false
	}
	return p.Curve(value), false
}

func (p *playing) laps() int64 {
	laps := int64(min(max(p.RepeatCount, 0), 1<<30)) + 1
	if p.AutoReverse {
		return 2 * laps
	}
	return laps
}

func (p *playing) end(lap int64) float32 {
	if p.AutoReverse && lap%2 == 1 {
		return 0
	}
	return 1
}
