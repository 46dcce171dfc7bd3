package fynedriver

import (
	"bytes"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/lamina-gfx/lamina/window"
)

// A runner holds the app's goroutine and the calls that wait for it.
type runner struct {
	loop    window.Loop
	owner   atomic.Uint64
	running atomic.Bool
	// failure is why a window could not be opened.
	failure error

	queueMu sync.Mutex
	queue   []func()
	// ended says that the loop has stopped, and nobody will empty the queue.
	ended bool
}

// goroutine returns the caller's number. Fyne's rules depend on who calls: before Run,
// for one, the app's own fyne.Do runs at once and anybody else's waits.
func goroutine() uint64 {
	var stack [32]byte
	number, _, _ := bytes.Cut(bytes.TrimPrefix(stack[:runtime.Stack(stack[:], false)], []byte("goroutine ")), []byte(" "))
	id, _ := strconv.ParseUint(string(number), 10, 64)
	return id
}

func (d *driver) DoFromGoroutine(f func(), wait bool) {
	switch {
	case f == nil:
	case (wait || !d.running.Load()) && d.owner.Load() == goroutine():
		f()
	case wait:
		done := make(chan struct{})
		d.post(func() {
			defer close(done)
			f()
		})
		<-done
	default:
		d.post(f)
	}
}

// onApp calls f and, while the app runs, does so on its goroutine. Like Fyne's own
// driver, it forgives programs that predate fyne.Do.
func (d *driver) onApp(f func()) {
	if d.running.Load() {
		d.DoFromGoroutine(f, true)
	} else {
		f()
	}
}

// adopt gives a headless app that is not running to the caller, since tests hand one
// from goroutine to goroutine.
func (d *driver) adopt() {
	if d.headless && !d.running.Load() {
		d.owner.Store(goroutine())
	}
}

// post queues f for the app's goroutine.
func (d *driver) post(f func()) {
	d.queueMu.Lock()
	if d.ended {
		d.queueMu.Unlock()
		f()
		return
	}
	d.queue = append(d.queue, f)
	first := len(d.queue) == 1
	d.queueMu.Unlock()
	if first && d.running.Load() {
		d.loop.Post(d.drain)
	}
}

// drain makes the calls that are waiting now, which may change anything.
func (d *driver) drain() {
	d.queueMu.Lock()
	calls := d.queue
	d.queue = nil
	d.queueMu.Unlock()
	for _, f := range calls {
		f()
	}
	if len(calls) > 0 {
		d.distrust()
	}
}

// distrust is for when the program has run, and may have changed any window silently.
func (d *driver) distrust() {
	for _, w := range d.list() {
		w.canvas.distrust()
	}
}

// Run serves the windows until Quit. If a window cannot be opened or the display is
// lost, it stops the app, prints the error and exits with status 1.
func (d *driver) Run() {
	if !d.running.Swap(true) {
		window.Main(d.run)
	}
}

func (d *driver) run() error {
	d.owner.Store(goroutine())
	d.queueMu.Lock()
	d.ended = false
	d.queueMu.Unlock()
	defer d.stop()
	if !d.headless {
		defer d.app.watch()()
		defer d.quitOnSignal()()
	}
	d.clock.start()
	for _, w := range d.list() {
		if w.visible {
			w.open()
		}
	}
	if d.failure != nil {
		return d.failure
	}
	d.loop.Post(func() {
		call(d.app.lifecycle.started)
		d.drain()
		d.wakeAnimations()
	})
	if err := d.loop.Run(); err != nil {
		return err
	}
	return d.failure
}

// stop calls the program's hook last, as Fyne does: it may wait for a goroutine that
// uses fyne.Do, so by then nothing may be left to wait in the queue.
func (d *driver) stop() {
	if d.front != nil {
		d.focused(d.front, false)
	}
	for _, w := range d.list() {
		w.destroy()
	}
	d.running.Store(false)
	d.queueMu.Lock()
	d.ended = true
	d.queueMu.Unlock()
	d.drain()
	call(d.app.lifecycle.stopped)
	d.app.store.Sync()
}

// quitOnSignal stops the app in good order at the first signal, and leaves a second
// to end the process.
func (d *driver) quitOnSignal() (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if _, ok := <-signals; ok {
			signal.Stop(signals)
			d.Quit()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

func (d *driver) Quit() {
	if d.running.Load() {
		d.loop.Stop()
	} else {
		d.app.store.Sync()
	}
}
