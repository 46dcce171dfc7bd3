package imagequeue

import (
	"context"
	"time"
)

// The window is the decodes in flight. Pump opens it; after that each worker
// claims its own next image, so the window stays full between frames, and ends
// when there is none. The byteLimiter keeps the workers from running far ahead of the
// uploads. Except for runWorker, these methods are called with s.mu held.

// startWorkers starts workers until the window is full or nothing is queued.
func (s *Stream) startWorkers() {
	for s.workerCount < s.options.Workers {
		it, ctx := s.claimNextItem(context.Background())
		if it == nil {
			return
		}
		s.workerCount++
		s.wg.Go(func() { s.runWorker(ctx, it) })
	}
}

func (s *Stream) runWorker(ctx context.Context, it *streamItem) {
	for it != nil {
		p, err := it.decode(ctx)
		s.mu.Lock()
		before := len(s.completed)
		s.finishDecode(ctx, it, p, err)
		it, ctx = s.claimNextItem(context.Background())
		if it == nil {
			s.workerCount--
		}
		shouldWake := len(s.completed) > before
		s.mu.Unlock()
		if shouldWake {
			s.wake()
		}
	}
}

// firstQueued returns the most urgent item that waits for a decode, or nil.
func (s *Stream) firstQueued() *streamItem {
	for ; s.nextQueuedIndex < len(s.order); s.nextQueuedIndex++ {
		if it := s.order[s.nextQueuedIndex]; it.stage == queued {
			return it
		}
	}
	return nil
}

// claimNextItem takes the next item to decode, marking as completed those that have
// failed, been freed or been decoded by another stream while they were queued.
func (s *Stream) claimNextItem(parent context.Context) (*streamItem, context.Context) {
	for it := s.firstQueued(); it != nil; it = s.firstQueued() {
		m := it.image
		if n := m.decodeCount(); n != it.decodeCount {
			it.decodeCount, it.pixels = n, m.cache.getPixels(m)
		}
		if it.pixels != nil || m.Err() != nil {
			s.markCompleted(it)
			continue
		}
		ctx, cancel := context.WithCancel(parent)
		it.stage, it.cancel = decoding, cancel
		s.stats.Decoding++
		s.stats.Decodes++
		return it, ctx
	}
	return nil, nil
}

// decode runs without the stream's lock.
func (it *streamItem) decode(ctx context.Context) (*decodedLevels, *Error) {
	m, c := it.image, it.image.cache
	p, err := c.decode(ctx, m.source, m.options, &it.lease)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	recovered := c.storePixels(m, p)
	c.mu.Unlock()
	if recovered {
		m.notifyListeners()
	}
	return p, nil
}

// finishDecode records the result, p or err, of the decode of it.
func (s *Stream) finishDecode(ctx context.Context, it *streamItem, p *decodedLevels, err *Error) {
	cancelled := ctx.Err() != nil
	it.cancel()
	it.cancel = nil
	s.stats.Decoding--
	switch {
	case it.stage == removed || it.image.State() == Freed:
		s.stats.Cancelled++
		it.lease.shrinkTo(0)
		if it.stage != removed {
			s.markCompleted(it)
		}
	case err == nil:
		it.pixels = p
		s.markCompleted(it)
	case cancelled: // Finish's context ended, so the image has not failed
		s.stats.Cancelled++
		s.requeue(it)
	default:
		if delay, retry := err.retryDelay(it.image.options, it.retryCount); retry {
			s.scheduleRetry(it, delay)
			return
		}
		it.image.markFailed(err)
		s.markCompleted(it)
	}
}

func (s *Stream) requeue(it *streamItem) {
	it.stage, s.nextQueuedIndex = queued, min(s.nextQueuedIndex, it.priorityIndex)
}

// scheduleRetry queues an item again after delay, blocking neither a worker nor a frame.
func (s *Stream) scheduleRetry(it *streamItem, delay time.Duration) {
	it.stage = backingOff
	it.retryCount++
	s.wg.Add(1)
	timer := time.AfterFunc(delay, func() {
		defer s.wg.Done()
		s.mu.Lock()
		isDue := it.stage == backingOff
		if isDue {
			s.requeue(it)
		}
		s.mu.Unlock()
		if isDue {
			s.wake()
		}
	})
	it.cancel = func() {
		if timer.Stop() {
			s.wg.Done()
		}
	}
}
