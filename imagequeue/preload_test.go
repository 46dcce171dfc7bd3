package imagequeue

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// The scheduler's tests run in a synctest bubble, where Wait returns once every
// other goroutine is blocked, time is virtual, and a goroutine left over fails.

type batch struct {
	results []Decoded
	err     error
	done    chan struct{}
}

// startBatch runs a Preload until it ends or can go no further.
func startBatch(ctx context.Context, c *Cache, requests []Request, o PreloadOptions) *batch {
	b := &batch{done: make(chan struct{})}
	go func() {
		defer close(b.done)
		b.results, b.err = c.Preload(ctx, requests, o)
	}()
	synctest.Wait()
	return b
}

func (b *batch) order() (out []string) {
	<-b.done
	for _, r := range b.results {
		out = append(out, r.Image.Name())
	}
	return out
}

func currentGoroutineID() string {
	buf := make([]byte, 64)
	return strings.Fields(string(buf[:runtime.Stack(buf, false)]))[1]
}

// stubDecoder decodes the files that start with stubSignature.
var stubDecoder func() (image.Image, error)

const stubSignature = "PROBE"

func init() {
	image.RegisterFormat("probe", stubSignature,
		func(io.Reader) (image.Image, error) { return stubDecoder() },
		func(io.Reader) (image.Config, error) {
			return image.Config{ColorModel: color.RGBAModel, Width: 100, Height: 100}, nil
		})
}

func newBlankImage() *image.RGBA { return image.NewRGBA(image.Rect(0, 0, 100, 100)) }

func TestJobsAtOnceAndTheirGoroutines(t *testing.T) {
	for _, workers := range []int{-1, 0, 1, 2, 8} {
		for _, count := range []int{0, 1, 3, 20} {
			synctest.Test(t, func(t *testing.T) {
				var mu sync.Mutex
				ran, running, peak := map[string]bool{}, 0, 0
				step := func(n int) {
					mu.Lock()
					defer mu.Unlock()
					ran[currentGoroutineID()], running = true, running+n
					peak = max(peak, running)
				}
				stubDecoder = func() (image.Image, error) {
					step(1)
					defer step(-1)
					<-time.After(time.Second) // passes only when all who can run are here
					return newBlankImage(), nil
				}
				var requests []Request
				for i := range count {
					requests = append(requests, Request{Source: Bytes(fmt.Sprint(i), []byte(stubSignature))})
				}
				got, err := NewCache(CacheOptions{}).Preload(t.Context(), requests, PreloadOptions{Workers: workers})
				check(t, err)
				expected := min(max(workers, 1), count)
				assertEqual(t, "results", len(got), count)
				assertEqual(t, "jobs at once", peak, expected)
				assertEqual(t, "goroutines", len(ran), expected)
				assertEqual(t, "on the caller's goroutine", ran[currentGoroutineID()], expected == 1)
			})
		}
	}
	assertEqual(t, "allocations of an empty batch", testing.AllocsPerRun(10, func() { runJobs(0, 8, nil) }),
		testing.AllocsPerRun(10, func() { runJobs(0, 1, nil) }))
}

func TestLaterJobsFinishWhileTheFirstWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newFakeFileSystem("a")
		var progress []string
		b := startBatch(t.Context(), NewCache(CacheOptions{}), d.requests("a", "b", "c", "d", "e"), PreloadOptions{
			Workers:  2,
			Progress: func(done, total int) { progress = append(progress, fmt.Sprint(done, "/", total)) },
		})
		assertFormatsAs(t, "while a waits", progress, "[1/5 2/5 3/5 4/5]")
		d.release("a")
		assertFormatsAs(t, "order", b.order(), "[a b c d e]")
		assertEqual(t, "last progress", progress[4], "5/5")
	})
}

func TestFilesAreOpenedOnlyOnceClaimed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newFakeFileSystem("a", "b", "c")
		b := startBatch(t.Context(), NewCache(CacheOptions{}), d.requests("a", "b", "c", "d"), PreloadOptions{Workers: 2})
		assertFormatsAs(t, "opened", d.openedNames(), "[a b]")
		d.release("b")
		synctest.Wait()
		assertFormatsAs(t, "opened", d.openedNames(), "[a b c]")
		d.release("a", "c")
		<-b.done
		assertEqual(t, "open at once", d.peak, 2)
		assertEqual(t, "left open", d.open, 0)
	})
}

func measureLiveHeap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func TestCompressedBytesGoBeforeTheNextClaim(t *testing.T) {
	padded := append(slices.Clone(tinyPNG), make([]byte, 4<<20)...)
	var heap []int64
	open := func(context.Context, string) (io.ReadCloser, error) {
		heap = append(heap, measureLiveHeap())
		return io.NopCloser(bytes.NewReader(padded)), nil
	}
	requests := []Request{{Source: Opener("a", open)}, {Source: Opener("b", open)}, {Source: Opener("c", open)}}
	_, err := NewCache(CacheOptions{}).Preload(t.Context(), requests, PreloadOptions{})
	check(t, err)
	assertEqual(t, "a file is still held", heap[2]-heap[0] > 1<<20, false)
}

func TestBuffersMoveWithoutACopy(t *testing.T) {
	rgba, nrgba := newBlankImage(), (*image.NRGBA)(newBlankImage())
	for first, m := range map[*byte]image.Image{&rgba.Pix[0]: rgba, &nrgba.Pix[0]: nrgba} {
		stubDecoder = func() (image.Image, error) { return m, nil }
		c, u, s := NewCache(CacheOptions{}), newFakeUploader(t), NewStream(StreamOptions{})
		got, err := c.Preload(t.Context(), []Request{{Source: Bytes("p", []byte(stubSignature))}}, PreloadOptions{})
		check(t, err)
		assertEqual(t, "level 0 is the decoder's", &got[0].Levels[0].Pix[0], first)
		u.noPieces = true
		s.Want([]*Image{got[0].Image})
		s.Pump(0, u)
		assertEqual(t, "the uploader has the same levels", slices.Equal(u.resident[got[0].Image], got[0].Levels), true)
		assertEqual(t, "pieces", u.pieces, 0)
	}
}

func TestKeyIsSourceAndColourSpace(t *testing.T) {
	d, c := newFakeFileSystem(), NewCache(CacheOptions{})
	requests := d.requests("b", "a", "b", "a", "b")
	requests[3].Options.ColorSpace = Linear
	requests[4].Options = Options{ColorSpace: SRGB, Alpha: Premultiply, Retries: 5}
	got, err := c.Preload(t.Context(), requests, PreloadOptions{Workers: 8})
	check(t, err)
	assertFormatsAs(t, "opened", d.openedNames(), "[a a b]")
	assertEqual(t, "results", len(got), 3)
	for i, r := range []Request{requests[0], requests[1], requests[3]} {
		assertEqual(t, "handle", got[i].Image, c.Image(r.Source, r.Options))
		assertEqual(t, "state", got[i].Image.State(), Ready)
	}
	assertEqual(t, "same mips in both spaces", equalLevels(got[1].Levels, got[2].Levels), false)
}

func TestFirstErrorInSourceOrder(t *testing.T) {
	silent := errors.New("")
	for _, firstIsRead := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			d := newFakeFileSystem("a", "b", "c")
			stubDecoder = func() (image.Image, error) { return nil, silent }
			if firstIsRead {
				d.errs["b"], d.files["c"] = silent, []byte("not an image")
			} else {
				d.files["b"], d.errs["c"] = []byte(stubSignature), fs.ErrNotExist
			}
			finished := 0
			b := startBatch(t.Context(), NewCache(CacheOptions{}), d.requests("a", "b", "c", "d", "e"),
				PreloadOptions{Workers: 3, Progress: func(int, int) { finished++ }})
			for _, name := range []string{"c", "b", "a"} {
				d.release(name)
				synctest.Wait()
			}
			<-b.done
			var e *Error
			assertEqual(t, "is an Error", errors.As(b.err, &e), true)
			assertEqual(t, "message", e.Error(), "imagequeue: b: ")
			assertEqual(t, "cause", errors.Unwrap(b.err), silent)
			assertEqual(t, "claimed jobs that finished", finished, 1)
			assertFormatsAs(t, "opened", d.openedNames(), "[a b c]")
		})
	}
}

func TestCursorNeitherOverflowsNorGoesBack(t *testing.T) {
	c := jobCursor{end: math.MaxInt64}
	c.next.Store(math.MaxInt64 - 1)
	for i := range 4 {
		_, ok := c.claimIndex()
		assertEqual(t, "claimed", ok, i == 0)
		assertEqual(t, "cursor", c.next.Load(), c.end)
		c.stop()
	}
}

func TestFailedPreloadChangesNothing(t *testing.T) {
	d, c := newFakeFileSystem(), NewCache(CacheOptions{})
	_, err := c.Preload(t.Context(), d.requests("old", "new"), PreloadOptions{})
	check(t, err)
	waiting, before := d.images(c, "a")[0], c.Stats()

	d.errs["bad"] = fs.ErrNotExist
	requests := d.requests("old", "a", "b", "bad", "a")
	_, err = c.Preload(t.Context(), requests, PreloadOptions{Workers: 2})
	assertEqual(t, "cause", errors.Is(err, fs.ErrNotExist), true)
	assertEqual(t, "cache", c.Stats(), before)
	assertEqual(t, "handles", handleCount(c), 3)
	assertEqual(t, "state", waiting.State(), Pending)

	d.errs, d.opened = nil, nil
	_, err = c.Preload(t.Context(), requests, PreloadOptions{Workers: 2})
	check(t, err)
	assertFormatsAs(t, "opened by the retry", d.openedNames(), "[a b bad]")
	assertEqual(t, "entries", c.Stats().Entries, 5)
	assertEqual(t, "bytes", c.Stats().Bytes, before.Bytes/2*5)
	assertEqual(t, "state", waiting.State(), Ready)
}

func TestPreloadCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, c := newFakeFileSystem("b", "c"), NewCache(CacheOptions{})
		ctx, cancel := context.WithCancel(t.Context())
		b := startBatch(ctx, c, d.requests("a", "b", "c", "d"), PreloadOptions{Workers: 2})
		cancel()
		<-b.done
		assertEqual(t, "cause", errors.Is(b.err, context.Canceled), true)
		_, err := c.Preload(ctx, d.requests("e"), PreloadOptions{})
		assertEqual(t, "cause", err, context.Canceled)
		assertFormatsAs(t, "opened", d.openedNames(), "[a b c]")
		assertEqual(t, "entries", c.Stats().Entries, 0)
	})
}

func TestBytesInFlight(t *testing.T) {
	// A probe needs 40,000 bytes for the decoder, as many for the result, and a third more for mips.
	for limit, expected := range map[int64]int{1000: 1, 100_000: 1, 200_000: 2, 300_000: 3, 0: 8} {
		synctest.Test(t, func(t *testing.T) {
			entered, leave := make(chan bool, 8), make(chan bool)
			stubDecoder = func() (image.Image, error) {
				entered <- true
				<-leave
				return newBlankImage(), nil
			}
			var requests []Request
			for i := range 8 {
				requests = append(requests, Request{Source: Bytes(fmt.Sprint(i), []byte(stubSignature))})
			}
			b := startBatch(t.Context(), NewCache(CacheOptions{}), requests, PreloadOptions{Workers: 8, InFlightBytes: limit})
			assertEqual(t, "decoding at once", len(entered), expected)
			close(leave)
			assertEqual(t, "results", len(b.order()), 8)
		})
	}
}

func TestPanicIsThatJobsError(t *testing.T) {
	stubDecoder = func() (image.Image, error) { panic(io.ErrNoProgress) }
	d := newFakeFileSystem()
	d.files["b"] = []byte(stubSignature)
	_, err := NewCache(CacheOptions{}).Preload(t.Context(), d.requests("a", "b", "c"),
		PreloadOptions{Workers: 2, InFlightBytes: 1})
	assertEqual(t, "cause", errors.Is(err, io.ErrNoProgress), true)
	assertEqual(t, "message", strings.HasPrefix(err.Error(), "imagequeue: b: panic"), true)
	assertEqual(t, "left open", d.open, 0)
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

func TestRetries(t *testing.T) {
	for _, tc := range []struct {
		name            string
		err             error // after 40 bytes
		failures        int
		retries, opened int
		waited          time.Duration
		state           State
	}{
		{"recovers", fmt.Errorf("busy: %w", ErrTransient), 2, 0, 3, 60, Ready},
		{"gives up", context.DeadlineExceeded, 99, 0, 6, 620, Failed},
		{"once", io.ErrUnexpectedEOF, 99, 1, 2, 20, Failed},
		{"never", ErrTransient, 99, -1, 1, 0, Failed},
		{"permanent", fs.ErrPermission, 99, 0, 1, 0, Failed},
		{"truncated file", io.EOF, 99, 0, 1, 0, Failed},
	} {
		for _, workers := range []int{-1, 0, 2} { // Preload, then streams
			synctest.Test(t, func(t *testing.T) {
				opened, began, c := 0, time.Now(), NewCache(CacheOptions{})
				r := Request{Options: Options{Retries: tc.retries},
					Source: Opener("f", func(context.Context, string) (io.ReadCloser, error) {
						if opened++; opened > tc.failures {
							return io.NopCloser(bytes.NewReader(tinyPNG)), nil
						}
						return io.NopCloser(io.MultiReader(bytes.NewReader(tinyPNG[:40]), failingReader{tc.err})), nil
					})}
				var err error
				if workers < 0 {
					_, err = c.Preload(t.Context(), []Request{r}, PreloadOptions{})
				} else {
					s, m, u := NewStream(StreamOptions{Workers: workers}), c.Image(r.Source, r.Options), newFakeUploader(t)
					defer s.Close()
					s.Want([]*Image{m})
					s.Pump(time.Hour, u)
					assertEqual(t, "time spent in Pump", time.Since(began), 0)
					_, err = s.Finish(t.Context(), u)
					check(t, err)
					assertEqual(t, "state", m.State(), tc.state)
					err = m.Err()
				}
				assertEqual(t, tc.name+": succeeded", err == nil, tc.state == Ready)
				assertEqual(t, tc.name+": opened", opened, tc.opened)
				assertEqual(t, tc.name+": waited", time.Since(began), tc.waited*time.Millisecond)
			})
		}
	}
}
