package compositor

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/lamina-gfx/lamina/internal/backend/gpu"
)

const (
	// After maxLosses within lossPeriod a new GPU device would not last either. The period is long
	// because a driver takes seconds to give up on a hung GPU.
	maxLosses  = 8
	lossPeriod = time.Minute

	// In a browser, a frame callback that waits for anything never returns.
	inBrowser = runtime.GOOS == "js"
)

// errOpening says that a new GPU device is on its way, and Wake will be called.
var errOpening = errors.New("a device is being opened")

// recovery is the state of replacing lost GPU devices.
type recovery struct {
	lossCount    int64
	recentLosses []time.Time
	// opening, if not nil, brings the next executor. The lost one is still the output's.
	opening chan openResult
}

type openResult struct {
	executor *gpu.Executor
	err      error
}

// abandonOpening closes the executor that is being opened, if any, when it comes.
func (r *recovery) abandonOpening() {
	if opening := r.opening; opening != nil {
		go func() {
			if result := <-opening; result.err == nil {
				result.executor.Close()
			}
		}()
	}
	r.opening = nil
}

// retryOnDeviceLoss calls action on a GPU that works, or on the CPU. It calls it again whenever it
// fails with the GPU lost, or for a window that another adapter can present to. Unless mayWait is
// set, it can return errOpening. The caller holds the lock.
func (d *Device) retryOnDeviceLoss(mayWait bool, action func() error) (err error) {
	for failed := false; ; failed = true {
		var loss error
		if d.gpu != nil {
			d.injectLoss()
			loss = d.gpu.Lost()
		}
		switch {
		case loss == nil && failed && !d.switchAdapter(err):
			return err
		case loss != nil && !d.replaceExecutor(loss, mayWait):
			return errOpening
		}
		err = action()
		if err == nil {
			return nil
		}
	}
}

// runBetweenFrames is retryOnDeviceLoss, with the lock, for a call other than Render.
func (d *Device) runBetweenFrames(action func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.retryOnDeviceLoss(true, action)
}

// replaceExecutor puts a new executor, or else the CPU, in the place of the one that has this loss.
// It reports false if that is not done yet, which it is if mayWait is set.
func (d *Device) replaceExecutor(loss error, mayWait bool) bool {
	if d.opening == nil {
		d.startOpening(loss, mayWait)
	}
	if !mayWait && len(d.opening) == 0 {
		return false
	}
	result := <-d.opening
	d.opening = nil
	d.adoptExecutor(result.executor, result.err)
	return true
}

// startOpening closes the executor that has this loss, and sets d.opening. If mayWait is set, that has its result.
func (d *Device) startOpening(loss error, mayWait bool) {
	for _, s := range d.surfaces {
		s.release()
		s.adaptersSearched = false
	}
	d.gpu.Close()
	now := time.Now()
	d.lossCount++
	d.recentLosses = append(slices.DeleteFunc(d.recentLosses, func(t time.Time) bool { return now.Sub(t) > lossPeriod }), now)
	opening := make(chan openResult, 1)
	d.opening = opening
	open := func() {
		e, err := gpu.New(d.options.adapterOptions())
		if err != nil {
			err = fmt.Errorf("%w; and there is no other: %w", loss, err)
		}
		opening <- openResult{e, err}
	}
	switch {
	case len(d.recentLosses) >= maxLosses:
		opening <- openResult{err: fmt.Errorf("%w; that was %d times in a minute", loss, maxLosses)}
	case mayWait:
		open()
	default:
		go func() {
			open()
			d.wakeAll()
		}()
	}
}

// switchAdapter replaces the executor if err says that it cannot present to the only surface and some
// adapter can, and reports whether it did. With several surfaces the adapter stays, since the others
// may depend on it.
func (d *Device) switchAdapter(err error) bool {
	if inBrowser || d.gpu == nil || len(d.surfaces) != 1 || !errors.Is(err, ErrNoSurface) || d.surfaces[0].adaptersSearched {
		return false
	}
	s := d.surfaces[0]
	s.adaptersSearched = true
	s.release()
	options := d.options.adapterOptions()
	options.Window, options.WindowConfiguration = &s.source, s.configuration()
	e, err := gpu.New(options)
	if err != nil {
		return false
	}
	d.gpu.Close()
	d.adoptExecutor(e, nil)
	return true
}

// adoptExecutor is setExecutor for any but the first. It wakes each compositor, whose next frame redraws.
func (d *Device) adoptExecutor(e *gpu.Executor, fallback error) {
	_ = d.setExecutor(e, fallback) // the CPU rasterises, and Info says so
	d.generation++
	d.wakeAll()
}
