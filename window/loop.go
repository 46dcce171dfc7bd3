package window

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"
)

// Main calls run, lending the main thread to the window system where it needs it.
// Call it from main. If run fails, Main prints the error and exits with status 1.
// On macOS it exits in any case.
func Main(run func() error) {
	hostMain(func() {
		if err := run(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	})
}

// A Loop serves several windows on one goroutine, so that any handler may touch any
// of them. The zero value is ready to use. Post and Stop may be called from any
// goroutine; the rest belongs to the one that calls Run.
type Loop struct {
	mu sync.Mutex
	// queue[head:] waits for its turn. signal says that there may be work.
	queue  []message
	head   int
	signal chan struct{}

	windows          []*Window
	running, stopped bool
	// sceneMayHaveChanged says that the program has run since frames were last scheduled.
	sceneMayHaveChanged bool
	err                 error
	iterationCount      int64
}

type message struct {
	to    *Window
	event Event
	at    time.Time
}

// Run serves the windows, however few, until Stop is called or one of them fails,
// which closes that one. On macOS it also returns if the user quits and no window is
// kept open. It may be called again.
func (l *Loop) Run() error {
	l.stopped = false
	return l.run(func() bool { return false })
}

// Stop makes Run return, once what was posted before has been called. The windows
// stay open.
func (l *Loop) Stop() { l.Post(func() { l.stopped = true }) }

// Post has f called on the loop's goroutine, after what was posted before. It never
// blocks.
func (l *Loop) Post(f func()) { l.send(nil, posted(f)) }

func (l *Loop) run(finished func() bool) error {
	if l.running {
		return errors.New("window: Run was called from a handler")
	}
	l.running, l.sceneMayHaveChanged, l.err = true, true, nil
	defer func() { l.running, l.stopped = false, false }()
	runningLoops.Store(l, nil)
	defer runningLoops.Delete(l)
	done := func() bool { return l.stopped || l.err != nil || finished() }
	for !done() {
		for _, w := range l.windows {
			w.schedule(l.sceneMayHaveChanged)
		}
		l.sceneMayHaveChanged = false
		// Only what is waiting now is handled, so that a burst of events cannot delay frames.
		for n := l.wait(); n > 0 && !done(); n-- {
			if m := l.next(); m.to != nil {
				m.to.receive(m.event, m.at)
			} else {
				l.call(m.event.(posted))
			}
		}
		for _, w := range l.windows {
			if !done() {
				w.draw()
			}
		}
	}
	return l.err
}

func (l *Loop) call(f func()) {
	if f != nil {
		l.sceneMayHaveChanged = true
		f()
	}
}

// removeWindow copies the list, over which the loop may be iterating.
func (l *Loop) removeWindow(w *Window) {
	l.windows = slices.DeleteFunc(slices.Clone(l.windows), func(v *Window) bool { return v == w })
}

func (l *Loop) send(to *Window, e Event) {
	l.mu.Lock()
	m := message{to, e, time.Now()}
	if last := len(l.queue) - 1; last >= l.head && l.queue[last].to == to && supersedes(e, l.queue[last].event) {
		l.queue[last] = m
	} else {
		l.queue = append(l.queue, m)
	}
	l.mu.Unlock()
	l.wake()
}

// supersedes reports whether e says all that the event before it did.
func supersedes(e, before Event) bool {
	switch e := e.(type) {
	case Pointer:
		b, ok := before.(Pointer)
		return ok && e.Action == Move && b.Action == Move
	case geometry:
		_, ok := before.(geometry)
		return ok
	}
	return false
}

// wake makes the loop run an iteration. It may be called from any goroutine.
func (l *Loop) wake() {
	select {
	case l.signals() <- struct{}{}:
	default:
	}
}

func (l *Loop) signals() chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.signal == nil {
		l.signal = make(chan struct{}, 1)
	}
	return l.signal
}

// wait blocks until there may be work, and returns the number of messages.
func (l *Loop) wait() int {
	l.iterationCount++
	if l.waiting() == 0 {
		<-l.signals()
	}
	return l.waiting()
}

func (l *Loop) waiting() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queue, l.head = slices.Delete(l.queue, 0, l.head), 0
	return len(l.queue)
}

func (l *Loop) next() message {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.head++
	return l.queue[l.head-1]
}
