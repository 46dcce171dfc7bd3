package imagequeue

import "slices"

// Watch has m put in [Stream.Changed], and Wake called, whenever it is updated,
// freed, or preloaded after a failure. Watch before reading an image, so that
// no change falls between the two. The stream refers to m until Unwatch.
func (s *Stream) Watch(m *Image) {
	m = m.root()
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.watched[m]; !ok && !s.closed {
		s.watched[m] = false
		m.addListener(s)
	}
}

// Unwatch undoes any number of calls of Watch.
func (s *Stream) Unwatch(m *Image) {
	m = m.root()
	s.mu.Lock()
	defer s.mu.Unlock()
	listed, ok := s.watched[m]
	if !ok {
		return
	}
	delete(s.watched, m)
	m.removeListener(s)
	if listed {
		i := slices.Index(s.changed, m)
		s.changed = slices.Delete(s.changed, i, i+1)
	}
}

// Changed returns, once each, the watched images that have changed since it was
// last called. The slice is valid until the next call.
func (s *Stream) Changed() []*Image {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastChanged, s.changed = s.changed, truncateSlice(s.lastChanged)
	for _, m := range s.lastChanged {
		s.watched[m] = false
	}
	return s.lastChanged
}

// imageChanged is called on the goroutine that changed m.
func (s *Stream) imageChanged(m *Image) {
	s.mu.Lock()
	shouldWake := false
	if listed, ok := s.watched[m]; ok && !listed {
		s.watched[m], s.changed, shouldWake = true, append(s.changed, m), true
	}
	if it := s.items[m]; it != nil && m.State() == Freed {
		if it.cancel != nil {
			it.cancel()
		}
		if it.stage == queued || it.stage == backingOff {
			s.markCompleted(it)
			shouldWake = true
		}
	}
	s.mu.Unlock()
	if shouldWake {
		s.wake()
	}
}
