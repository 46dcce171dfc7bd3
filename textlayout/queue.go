package textlayout

import (
	"container/heap"
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Slice is the time to give [Queue.RunFor] in each frame where there are no threads.
const Slice = 4 * time.Millisecond

// QueueOptions configure [NewQueue].
type QueueOptions struct {
	// Wake, if set, is called when a block of the queue is edited, on the
	// editor's goroutine and with no lock held.
	Wake func(*Block)
	// Now is the clock of RunFor: time.Now by default.
	Now func() time.Time
}

// A Queue prepares blocks one at a time, nearest to the view first: on a worker
// goroutine after [Queue.Start], or in slices by [Queue.RunFor]. It is safe for
// concurrent use.
type Queue struct {
	options QueueOptions

	mu      sync.Mutex
	members map[*Block]*member
	pending memberHeap
	added   uint64
	ctx     context.Context // nil until Start
	done    chan struct{}   // closed when the worker ends; nil when there is none
}

type member struct {
	block    *Block
	distance float64
	order    uint64 // of adding, which settles ties
	index    int    // in the heap, or -1
	then     func()
}

func (m *member) idle() bool { return m.then == nil && m.block.Prepared() }

// NewQueue returns an empty queue that has not been started.
func NewQueue(o QueueOptions) *Queue {
	if o.Now == nil {
		o.Now = time.Now
	}
	return &Queue{options: o, members: map[*Block]*member{}}
}

// Add puts b in the queue at a distance from the view, or moves it there. It stays
// until it is removed, and is prepared again after each edit.
func (q *Queue) Add(b *Block, distance float64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	m := q.members[b]
	if m == nil {
		q.added++
		m = &member{block: b, order: q.added, index: -1}
		q.members[b] = m
		b.mu.Lock()
		b.queues = append(slices.Clip(b.queues), q)
		b.mu.Unlock()
	}
	q.move(m, distance)
	q.enqueue(m)
}

// SetDistance moves b, if it is in the queue. It does not allocate.
func (q *Queue) SetDistance(b *Block, distance float64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if m := q.members[b]; m != nil {
		q.move(m, distance)
	}
}

func (q *Queue) move(m *member, distance float64) {
	if math.IsNaN(distance) {
		distance = math.Inf(1)
	}
	m.distance = distance
	if m.index >= 0 {
		heap.Fix(&q.pending, m.index)
	}
}

// Then has f called in b's turn, once b is prepared, in place of any function that
// is still waiting. It is for more work towards showing b, such as rasterising its
// glyphs. It is dropped if b is not in the queue, or leaves it.
func (q *Queue) Then(b *Block, f func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if m := q.members[b]; m != nil {
		m.then = f
		q.enqueue(m)
	}
}

// Remove takes b out of the queue.
func (q *Queue) Remove(b *Block) {
	q.mu.Lock()
	defer q.mu.Unlock()
	m := q.members[b]
	if m == nil {
		return
	}
	delete(q.members, b)
	if m.index >= 0 {
		heap.Remove(&q.pending, m.index)
	}
	b.mu.Lock()
	b.queues = slices.DeleteFunc(slices.Clone(b.queues), func(other *Queue) bool { return other == q })
	b.mu.Unlock()
}

func (q *Queue) edited(b *Block) {
	q.mu.Lock()
	m := q.members[b]
	if m != nil {
		q.enqueue(m)
	}
	q.mu.Unlock()
	if m != nil && q.options.Wake != nil {
		q.options.Wake(b)
	}
}

func (q *Queue) enqueue(m *member) {
	if m.index < 0 && !m.idle() {
		heap.Push(&q.pending, m)
		q.spawn()
	}
}

// Start lets a worker run until ctx ends, in place of any earlier context. Its
// goroutine exists only while blocks are pending.
func (q *Queue) Start(ctx context.Context) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.ctx = ctx
	q.spawn()
}

func (q *Queue) spawn() {
	if q.done == nil && q.ctx != nil && q.ctx.Err() == nil && q.hasWork() {
		q.done = make(chan struct{})
		go q.work()
	}
}

// hasWork drops from the front those blocks that a reader has prepared.
func (q *Queue) hasWork() bool {
	for len(q.pending) > 0 && q.pending[0].idle() {
		heap.Pop(&q.pending)
	}
	return len(q.pending) > 0
}

// moveCaret does the nearest work. It is called with the lock held, and releases it.
func (q *Queue) moveCaret() {
	m := heap.Pop(&q.pending).(*member)
	then := m.then
	m.then = nil
	q.mu.Unlock()
	if m.block.prepare(); then != nil { // an edit that overtakes this has queued m again
		then()
	}
}

func (q *Queue) work() {
	for {
		q.mu.Lock()
		if q.ctx.Err() != nil || !q.hasWork() {
			close(q.done)
			q.done = nil
			q.mu.Unlock()
			return
		}
		q.moveCaret()
		runtime.Gosched()
	}
}

// RunFor prepares blocks on the calling goroutine until d has passed, and reports
// whether any remain. It finishes each block that it starts, and starts at least one.
func (q *Queue) RunFor(d time.Duration) (more bool) {
	var start time.Time
	for first := true; ; first = false {
		q.mu.Lock()
		if more = q.hasWork(); more && first {
			start = q.options.Now()
		} else if !more || q.options.Now().Sub(start) >= d {
			q.mu.Unlock()
			return more
		}
		q.moveCaret()
	}
}

// Running reports whether the worker's goroutine exists.
func (q *Queue) Running() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.done != nil
}

// Wait returns when the worker, if it is running, has ended.
func (q *Queue) Wait() {
	q.mu.Lock()
	done := q.done
	q.mu.Unlock()
	if done != nil {
		<-done
	}
}

// Idle reports whether no work is waiting. Unlike Pending, it does not look at
// every block.
func (q *Queue) Idle() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return !q.hasWork()
}

// Pending returns how many blocks are waiting to be prepared.
func (q *Queue) Pending() (n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, m := range q.pending {
		if !m.idle() {
			n++
		}
	}
	return n
}

// A memberHeap implements heap.Interface, nearest first.
type memberHeap []*member

func (h memberHeap) Len() int { return len(h) }

func (h memberHeap) Less(i, j int) bool {
	a, b := h[i], h[j]
	return a.distance < b.distance || a.distance == b.distance && a.order < b.order
}

func (h memberHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *memberHeap) Push(x any) {
	m := x.(*member)
	m.index, *h = len(*h), append(*h, m)
}

func (h *memberHeap) Pop() any {
	last := len(*h) - 1
	m := (*h)[last]
	m.index, *h = -1, slices.Delete(*h, last, last+1)
	return m
}
