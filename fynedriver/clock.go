package fynedriver

import (
	"slices"
	"sync"
	"time"
)

// A clock keeps the driver's own timers. It follows the real time while the app runs,
// and otherwise moves only by [Canvas.Advance]. It belongs to the app's goroutine,
// apart from now.
type clock struct {
	d      *driver
	timers []*timer

	mu sync.Mutex
	// The time is elapsed, and what has passed since origin unless that is zero.
	elapsed time.Duration
	origin  time.Time
}

// A timer calls a function on the app's goroutine. The zero timer is stopped.
type timer struct {
	f    func()
	due  time.Duration
	real *time.Timer
}

func (c *clock) now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.origin.IsZero() {
		return c.elapsed
	}
	return c.elapsed + time.Since(c.origin)
}

// start goes over to the real time.
func (c *clock) start() {
	now := c.now()
	c.mu.Lock()
	c.elapsed, c.origin = now, time.Now()
	c.mu.Unlock()
	for _, t := range c.timers {
		c.arm(t)
	}
}

// after sets t, in place of what it was waiting for.
func (c *clock) after(t *timer, delay time.Duration, f func()) {
	if t.f == nil {
		c.timers = append(c.timers, t)
	}
	if t.f, t.due = f, c.now()+delay; c.d.running.Load() {
		c.arm(t)
	}
}

func (c *clock) arm(t *timer) {
	if t.real == nil {
		fire := c.fire
		t.real = time.AfterFunc(t.due-c.now(), func() { c.d.loop.Post(fire) })
	} else {
		t.real.Reset(t.due - c.now())
	}
}

func (c *clock) cancel(t *timer) {
	if t.f = nil; t.real != nil {
		t.real.Stop()
	}
	c.timers = slices.DeleteFunc(c.timers, func(u *timer) bool { return u == t })
}

// fire calls the timers that are due.
func (c *clock) fire() {
	now := c.now()
	for {
		i := slices.IndexFunc(c.timers, func(t *timer) bool { return t.due <= now })
		if i < 0 {
			return
		}
		f := c.timers[i].f
		c.cancel(c.timers[i])
		f()
	}
}

func (c *clock) advance(d time.Duration) {
	c.mu.Lock()
	c.elapsed += max(d, 0)
	c.mu.Unlock()
	c.fire()
}
