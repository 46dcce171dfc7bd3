package imagequeue

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/lamina-gfx/lamina/internal/image/imagefile"
)

// hasThreads is false where a goroutine cannot run in parallel with the frame.
const hasThreads = runtime.GOARCH != "wasm"

// A byteLimiter limits the bytes in flight. Jobs pass in the order in which they
// arrive, so small ones cannot starve a large one.
type byteLimiter struct {
	limit     int64
	semaphore *semaphore.Weighted
	heldBytes atomic.Int64
}

func newByteLimiter(limit int64) *byteLimiter {
	limit = positiveOr(limit, DefaultInFlightBytes)
	return &byteLimiter{limit: limit, semaphore: semaphore.NewWeighted(limit)}
}

// A lease is one job's share of a byteLimiter.
type lease struct {
	limiter *byteLimiter
	bytes   int64
}

// acquire waits for n bytes. More than the limit takes all of it, and so runs alone.
func (l *lease) acquire(ctx context.Context, n int64) error {
	n = min(n, l.limiter.limit)
	if err := l.limiter.semaphore.Acquire(ctx, n); err != nil {
		return err
	}
	l.bytes = n
	l.limiter.heldBytes.Add(n)
	return nil
}

// shrinkTo releases all but n bytes.
func (l *lease) shrinkTo(n int64) {
	if surplus := l.bytes - n; surplus > 0 {
		l.bytes = n
		l.limiter.heldBytes.Add(-surplus)
		l.limiter.semaphore.Release(surplus)
	}
}

// decode makes one attempt at a source. It reads the header, checks the size,
// acquires memory from l, and only then reads the rest. On return l holds just the
// bytes of the pixels.
func (c *Cache) decode(ctx context.Context, s Source, o Options, l *lease) (p *decodedLevels, failure *Error) {
	defer func() {
		if r := recover(); r != nil {
			cause, ok := r.(error)
			if !ok {
				cause = fmt.Errorf("%v", r)
			}
			failure = &Error{Source: s.Name(), Err: fmt.Errorf("panic while decoding: %w", cause)}
		}
		if failure != nil {
			l.shrinkTo(0)
		} else {
			l.shrinkTo(p.byteCount())
		}
	}()
	// No format needs more than 8 bytes a pixel and some space for metadata.
	f := sourceReader{ctx: ctx, limit: min(8*c.maxPixels+64<<20, math.MaxInt/2)}
	options := o.toDecodeOptions()
	header, data, err := f.readFile(s, func(h imagefile.Header) error {
		if err := checkSize(h.Size, c.maxPixels); err != nil {
			return err
		}
		n := f.size
		if n == 0 && s.data == nil { // a stream of unknown length
			n = int64(h.Size.X) * int64(h.Size.Y)
		}
		return l.acquire(ctx, n+h.EstimateMemory(options))
	})
	if f.err != nil { // rather than what a decoder made of it
		return nil, &Error{Source: s.Name(), Err: f.err, transient: ctx.Err() == nil && isTransient(f.err)}
	}
	if err == nil {
		p = new(decodedLevels)
		p.levels, err = header.Decode(ctx, data, options)
	}
	if err != nil {
		return nil, &Error{Source: s.Name(), Err: err, isCorrupt: ctx.Err() == nil && !errors.Is(err, ErrTooLarge)}
	}
	return p, nil
}

// A sourceReader reads a source, and distinguishes its errors from a decoder's.
type sourceReader struct {
	ctx               context.Context
	r                 io.Reader
	size, read, limit int64 // size is 0 if unknown
	err               error
}

// readFile returns the header and the bytes of s, calling admit between the two.
func (f *sourceReader) readFile(s Source, admit func(h imagefile.Header) error) (imagefile.Header, []byte, error) {
	if s.id.kind == fromBytes {
		h, err := imagefile.ParseHeader(f.ctx, s.data)
		if err == nil {
			err = admit(h)
		}
		return h, s.data, err
	}
	r, err := s.open(f.ctx)
	if err != nil {
		f.err = err
		return imagefile.Header{}, nil, err
	}
	defer r.Close() //nolint:errcheck // Nothing was written.
	f.r = r
	if r, ok := r.(fs.File); ok {
		if info, err := r.Stat(); err == nil {
			f.size = max(info.Size(), 0)
		}
	}
	if err := f.checkLength(f.size); err != nil {
		return imagefile.Header{}, nil, err
	}
	var buf bytes.Buffer
	h, err := imagefile.ReadHeader(io.TeeReader(f, &buf))
	if err == nil {
		err = admit(h)
	}
	if err == nil {
		buf.Grow(int(max(f.size-f.read, 0)) + bytes.MinRead)
		_, err = buf.ReadFrom(f)
	}
	return h, buf.Bytes(), err
}

func (f *sourceReader) checkLength(n int64) error {
	if n > f.limit {
		return fmt.Errorf("%w: the file is over the limit of %d bytes", ErrTooLarge, f.limit)
	}
	return nil
}

func (f *sourceReader) Read(p []byte) (n int, err error) {
	if err = f.ctx.Err(); err == nil {
		err = f.checkLength(f.read)
	}
	if err == nil {
		n, err = f.r.Read(p)
		f.read += int64(n)
	}
	if err != nil && err != io.EOF { //nolint:errorlint // Only a bare EOF is the end of a file.
		f.err = err
	}
	return n, err
}
