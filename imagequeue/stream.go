package imagequeue

import (
	"context"
	"slices"
	"sync"
	"time"
)

// StreamOptions say how a stream runs.
type StreamOptions struct {
	// Workers is the most decodes that run at once. With none, and always on
	// WebAssembly, they run one by one inside Pump.
	Workers int
	// InFlightBytes limits the memory of running decodes and of their pixels
	// until they are uploaded; an image that needs more goes through alone.
	// Zero means DefaultInFlightBytes.
	InFlightBytes int64
	// Wake, if set, is called when there is something new for Pump or Changed.
	// It is called from any goroutine, and must neither block nor use the stream.
	Wake func()
	// Now is the clock of Pump's budget. Nil means time.Now.
	Now func() time.Time
}

// A Stream decodes the images that a compositor wants and hands them to its
// [Uploader]. Its methods belong to one goroutine. Streams may share images and
// caches. Methods that are given a Sub act on its root, and report the root.
type Stream struct {
	options StreamOptions
	limiter *byteLimiter
	signal  chan struct{} // wakes Finish
	wg      sync.WaitGroup

	// These belong to the owner's goroutine.
	report      Report
	abandoned   []*Image // dropped in mid-upload; Abandon has not been called yet
	lastChanged []*Image // what Changed last returned

	mu              sync.Mutex
	closed          bool
	items           map[*Image]*streamItem
	order           []*streamItem // by priorityIndex
	nextQueuedIndex int           // nothing before order[nextQueuedIndex] is queued
	completed       []*streamItem // decoded or failed, the most urgent last
	workerCount     int
	generation      uint64          // counts calls of Want
	watched         map[*Image]bool // whether it is in changed
	changed         []*Image
	stats           StreamStats
}

// A streamItem is the state of one requested image.
type streamItem struct {
	image         *Image
	stage         stage
	priorityIndex int
	generation    uint64 // of the last Want that listed it
	decodeCount   int    // the image's count when the cache last missed
	retryCount    int
	cancel        context.CancelFunc // of the decode or the back-off
	lease         lease
	pixels        *decodedLevels
	upload        uploadCursor
}

type stage uint8

const (
	queued stage = iota
	decoding
	backingOff
	completed
	removed
)

// StreamStats are a stream's present load, and its counts since it was made.
type StreamStats struct {
	Wanted        int   // images not yet ready or failed
	Decoding      int   // decodes running, including cancelled ones that have not stopped yet
	InFlightBytes int64 // see [StreamOptions]
	Decodes       int64 // attempts started
	Cancelled     int64 // those of them that were dropped
	UploadedBytes int64
}

// NewStream returns an idle stream, which has no goroutine.
func NewStream(o StreamOptions) *Stream {
	if o.Now == nil {
		o.Now = time.Now
	}
	if !hasThreads || o.Workers < 0 {
		o.Workers = 0
	}
	return &Stream{
		options: o,
		limiter: newByteLimiter(o.InFlightBytes),
		signal:  make(chan struct{}, 1),
		items:   map[*Image]*streamItem{},
		watched: map[*Image]bool{},
	}
}

// Want replaces the list of images to make resident, the most urgent first.
// Those no longer in it are dropped, and their decodes cancelled. An image
// leaves the list when Pump reports it; wanted again, it is uploaded again, from
// the cache if it is still there. Repeats, nils and images in memory are ignored.
func (s *Stream) Want(images []*Image) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.generation++
	s.order, s.completed, s.nextQueuedIndex = truncateSlice(s.order), truncateSlice(s.completed), 0
	for _, m := range images {
		if m == nil || m.InMemory() {
			continue
		}
		it := s.items[m.root()]
		if it == nil {
			it = s.addItem(m.root())
		}
		if it.generation == s.generation {
			continue
		}
		it.generation, it.priorityIndex = s.generation, len(s.order)
		s.order = append(s.order, it)
		if it.stage == completed {
			s.completed = append(s.completed, it)
		}
	}
	slices.Reverse(s.completed)
	if len(s.items) == len(s.order) {
		return
	}
	for _, it := range s.items {
		if it.generation != s.generation {
			if it.upload.begun {
				s.abandoned = append(s.abandoned, it.image)
			}
			s.removeItem(it)
		}
	}
}

func (s *Stream) addItem(m *Image) *streamItem {
	m.addListener(s)
	it := &streamItem{image: m, decodeCount: m.decodeCount(), lease: lease{limiter: s.limiter}}
	s.items[m] = it
	if m.Err() != nil {
		it.stage = completed
	} else if it.pixels = m.cache.getPixels(m); it.pixels != nil {
		it.stage = completed
	}
	return it
}

// removeItem deletes an item that is not in s.completed. If it is being decoded, the
// worker still owns its lease.
func (s *Stream) removeItem(it *streamItem) {
	if it.cancel != nil {
		it.cancel()
	}
	if it.stage != decoding {
		it.lease.shrinkTo(0)
	}
	it.stage, it.pixels = removed, nil
	it.image.removeListener(s)
	delete(s.items, it.image)
	if len(s.items) == 0 {
		s.order, s.nextQueuedIndex = truncateSlice(s.order), 0
	}
}

// markCompleted passes an item on to Pump.
func (s *Stream) markCompleted(it *streamItem) {
	it.stage = completed
	s.completed = slices.Insert(s.completed, s.findCompletedIndex(it), it)
}

func (s *Stream) removeCompleted(it *streamItem) {
	i := s.findCompletedIndex(it)
	s.completed = slices.Delete(s.completed, i, i+1)
}

func (s *Stream) findCompletedIndex(it *streamItem) int {
	i, _ := slices.BinarySearchFunc(s.completed, it, func(a, b *streamItem) int { return b.priorityIndex - a.priorityIndex })
	return i
}

func (s *Stream) wake() {
	select {
	case s.signal <- struct{}{}:
	default:
	}
	if s.options.Wake != nil {
		s.options.Wake()
	}
}

// Stats returns the load and the counts of s. Any goroutine may call it.
func (s *Stream) Stats() StreamStats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Wanted, stats.InFlightBytes = len(s.items), s.limiter.heldBytes.Load()
	return stats
}

// Close cancels everything and waits for the workers to end. Uploads that have
// begun get no further call. Afterwards the other methods do nothing.
func (s *Stream) Close() {
	s.mu.Lock()
	s.closed = true
	for _, it := range s.items {
		s.removeItem(it)
	}
	for m := range s.watched {
		m.removeListener(s)
	}
	s.completed, s.watched, s.changed = nil, nil, nil
	s.report, s.abandoned, s.lastChanged = Report{}, nil, nil
	s.mu.Unlock()
	s.wg.Wait()
}

// truncateSlice returns s with no elements, and no references to the old ones.
func truncateSlice[T any](s []*T) []*T {
	clear(s)
	return s[:0]
}
