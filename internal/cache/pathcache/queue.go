package pathcache

import (
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/coverage"
)

// Misses are queued so that they can be rasterised on all threads and still be
// delivered in order. The limits bound the coverage that waits to be copied to the atlas.
const (
	maxQueuedRequests = 256
	maxQueuedArea     = 32 << 20
	// Once each thread has minRequestsPerThread, the queue is full at maxEdgePerThread pixels of edge for
	// each, so that the coverage stays in the processor's cache.
	minRequestsPerThread, maxEdgePerThread = 8, 4000
	// minParallelCost is the cost from which a second thread saves time. The unit is a pixel of edge.
	minParallelCost = 4000
	// pointCost is the cost of flattening one point of a path.
	pointCost = 8
)

// A requestQueue holds the requests from the first miss that has not been delivered on.
type requestQueue struct {
	requests []request
	rings    []ringRequest
	// missHashes holds the hashes of the requests that need rasterising, so that a repeated shape is rasterised once.
	missHashes atlas.Index[uint64, struct{}]
	// area, edgeLength and cost are sums over those requests.
	area             int64
	edgeLength, cost int
	workers          []coverage.Worker
}

// hasMiss reports whether a request with hash is queued for rasterising.
func (q *requestQueue) hasMiss(hash uint64) bool { return q.missHashes.Find(hash|1) != nil }

// recordMiss accounts for r, which needs rasterising and is about to be queued.
func (q *requestQueue) recordMiss(r *request) {
	edgeLength := int(r.key.window.Dx() + r.key.window.Dy())
	q.missHashes.Add(r.hash|1, struct{}{})
	q.area += r.key.window.Area()
	q.edgeLength += edgeLength
	q.cost += edgeLength + pointCost*len(r.key.Path.Points())
}

// Do implements work.Job.
func (q *requestQueue) Do(thread, index int) {
	if r := &q.requests[index]; r.needsRasterizing {
		r.rasterize(&q.workers[thread])
	}
}

// isFull reports whether q should be drained. With one thread there is no work to share, so it always should.
func (q *requestQueue) isFull() bool {
	threads := len(q.workers)
	return threads == 1 || len(q.requests) == maxQueuedRequests || q.area > maxQueuedArea ||
		len(q.requests) >= minRequestsPerThread*threads && q.edgeLength > maxEdgePerThread*threads
}

func (q *requestQueue) reset() {
	for i := range q.requests {
		if hash := q.requests[i].hash; q.hasMiss(hash) {
			q.missHashes.Remove(hash | 1)
		}
	}
	clear(q.requests)
	q.requests, q.rings = q.requests[:0], q.rings[:0]
	q.area, q.edgeLength, q.cost = 0, 0, 0
	for i := range q.workers {
		q.workers[i].Reset()
	}
}

// HasPending reports whether any shape or ring is queued.
func (c *Cache) HasPending() bool { return len(c.queue.requests) > 0 }

// enqueue appends a copy of r to the queue, and drains that to sink if it is full.
func (c *Cache) enqueue(r *request, sink Sink) {
	c.queue.requests = append(c.queue.requests, *r)
	if c.queue.isFull() {
		c.Drain(sink)
	}
}

// Drain passes the coverage of all queued shapes and rings to sink, in order.
func (c *Cache) Drain(sink Sink) {
	if !c.HasPending() {
		return
	}
	q := &c.queue
	if q.cost >= minParallelCost {
		c.pool.Run(len(q.requests), q)
	} else {
		for i := range q.requests {
			q.Do(0, i)
		}
	}
	for i := range q.requests {
		if r := &q.requests[i]; r.ringNumber == 0 {
			c.commitShape(r, sink)
		} else {
			queued := &q.rings[r.ringNumber-1]
			c.commitRing(r.shapeID, &queued.ring, queued.view, sink)
		}
	}
	q.reset()
}
