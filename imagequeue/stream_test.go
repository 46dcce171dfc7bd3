package imagequeue

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/lamina-gfx/lamina/metrics"
)

func TestSamePixelsForAnyWorkers(t *testing.T) {
	var requests []Request
	for i := range 24 {
		data := encodePNG(randomImage(1+i*37%90, 1+i*53%70, uint64(i)))
		o := Options{ColorSpace: ColorSpace(i % 2), Fit: image.Pt(i%3*20, 0)}
		requests = append(requests, Request{Bytes(fmt.Sprint(i), data), o})
	}
	expected, err := NewCache(CacheOptions{}).Preload(t.Context(), requests, PreloadOptions{})
	check(t, err)
	for _, workers := range []int{0, 1, 2, 8} {
		got, err := NewCache(CacheOptions{}).Preload(t.Context(), requests, PreloadOptions{Workers: workers})
		check(t, err)

		c, u := NewCache(CacheOptions{}), newFakeUploader(t)
		var images []*Image
		for _, r := range requests {
			images = append(images, c.Image(r.Source, r.Options))
		}
		s := NewStream(StreamOptions{Workers: workers})
		s.Want(images)
		report, err := s.Finish(t.Context(), u)
		check(t, err)
		assertEqual(t, "ready", len(report.Ready), len(images))
		assertEqual(t, "bytes in flight", s.Stats().InFlightBytes, 0)
		s.Close()

		for i, w := range expected {
			assertEqual(t, "order", got[i].Image.Name(), fmt.Sprint(i))
			assertEqual(t, "preloaded pixels", equalLevels(got[i].Levels, w.Levels), true)
			assertEqual(t, "streamed pixels", equalLevels(u.resident[images[i]], w.Levels), true)
		}
	}
}

// A streamFixture is a stream with all that surrounds it.
type streamFixture struct {
	*Stream
	cache  *Cache
	screen *fakeUploader
	wakes  atomic.Int64
}

func newStreamFixture(t *testing.T, o StreamOptions) *streamFixture {
	r := &streamFixture{cache: NewCache(CacheOptions{}), screen: newFakeUploader(t)}
	o.Now, o.Wake = r.screen.Now, func() { r.wakes.Add(1) }
	r.Stream = NewStream(o)
	t.Cleanup(r.Close)
	return r
}

// frame pumps, and then lets the workers go as far as they can.
func (r *streamFixture) frame(budget time.Duration) Report {
	report := r.Pump(budget, r.screen)
	synctest.Wait()
	return report
}

// largePNG takes 4 pieces for level 0, and one for each of its 10 mips.
var largePNG = encodePNG(image.NewGray(image.Rect(0, 0, 1024, 1024)))

func TestWindowFollowsPriority(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, d := newStreamFixture(t, StreamOptions{Workers: 2}), newFakeFileSystem("a", "b", "c", "d", "e")
		m := d.images(r.cache, "a", "b", "c", "d", "e", "unseen")
		r.Want(m[:5])
		assertFormatsAs(t, "opened before Pump", d.openedNames(), "[]")
		report := r.frame(time.Hour)
		assertEqual(t, "more", report.More, false)
		assertEqual(t, "pending", report.Pending, 5)
		assertFormatsAs(t, "opened", d.openedNames(), "[a b]")

		r.Want([]*Image{m[4], m[1], nil, m[0], m[4].Sub(image.Rect(0, 0, 1, 1)), Noise(1, 1, 0), m[2], m[3]})
		assertEqual(t, "wakes", r.wakes.Load(), 0)
		d.release("b")
		synctest.Wait()
		assertEqual(t, "wakes", r.wakes.Load(), 1)
		assertFormatsAs(t, "opened between frames", d.openedNames(), "[a b e]")
		assertFormatsAs(t, "ready while a waits", imageNames(r.frame(time.Hour).Ready), "[b]")

		d.release("a", "c", "d", "e")
		synctest.Wait()
		assertFormatsAs(t, "ready", imageNames(r.frame(time.Hour).Ready), "[e a c d]")
		assertEqual(t, "open at once", d.peak, 2)
		assertEqual(t, "unseen", m[5].State(), Pending)
	})
}

func TestWindowIsFullDuringEachUpload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, d := newStreamFixture(t, StreamOptions{Workers: 2}), newFakeFileSystem("b", "c", "d")
		_, err := r.cache.Preload(t.Context(), d.requests("a"), PreloadOptions{})
		check(t, err)
		r.screen.onPiece = func() { assertEqual(t, "decodes in flight", r.Stats().Decoding, 2) }
		r.Want(d.images(r.cache, "a", "b", "c", "d"))
		assertFormatsAs(t, "ready", imageNames(r.frame(time.Hour).Ready), "[a]")
		d.release("b")
		synctest.Wait()
		assertFormatsAs(t, "ready", imageNames(r.frame(time.Hour).Ready), "[b]")
	})
}

func TestBudgetKeepsPixelsAndPosition(t *testing.T) {
	for _, workers := range []int{0, 2} {
		synctest.Test(t, func(t *testing.T) {
			r, d := newStreamFixture(t, StreamOptions{Workers: workers}), newFakeFileSystem("big")
			r.cache = NewCache(CacheOptions{DecodedBytes: 1}) // only the stream can keep the pixels
			d.files["big"] = largePNG
			m := d.images(r.cache, "big")
			r.Want(m)
			if workers > 0 {
				r.frame(0)
			}
			d.release("big")
			synctest.Wait()

			assertEqual(t, "more", r.frame(3*time.Millisecond).More, true)
			assertEqual(t, "pieces in 3 ms", r.screen.pieces, 3)
			r.Want(m)
			r.frame(0)
			assertEqual(t, "pieces after no budget at all", r.screen.pieces, 4)

			report := r.frame(10 * time.Millisecond)
			assertFormatsAs(t, "ready", imageNames(report.Ready), "[big]")
			assertEqual(t, "more", report.More, false)
			assertFormatsAs(t, "log", r.screen.log, "[begin big end big]")
			assertFormatsAs(t, "opened", d.openedNames(), "[big]")
			assertEqual(t, "uploaded", r.Stats().UploadedBytes, (&decodedLevels{r.screen.resident[m[0]]}).byteCount())
		})
	}
}

func TestUrgentImageOvertakesAnUpload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, d := newStreamFixture(t, StreamOptions{}), newFakeFileSystem()
		d.files["big"] = largePNG
		m := d.images(r.cache, "small", "big")
		_, err := r.cache.Preload(t.Context(), d.requests("small"), PreloadOptions{})
		check(t, err)
		r.Want(m[1:])
		r.frame(time.Millisecond)
		r.Want(m)
		r.frame(time.Hour)
		assertFormatsAs(t, "log", r.screen.log, "[begin big begin small end small end big]")
	})
}

func TestRowsLongerThanAPiece(t *testing.T) {
	r := newStreamFixture(t, StreamOptions{})
	got, err := r.cache.Preload(t.Context(),
		[]Request{{Source: Bytes("wide", encodePNG(randomImage(300_000, 2, 1)))}}, PreloadOptions{})
	check(t, err)
	r.Want([]*Image{got[0].Image})
	r.Pump(time.Hour, r.screen)
	assertEqual(t, "pixels", equalLevels(r.screen.resident[got[0].Image], got[0].Levels), true)
}

func TestWithoutWorkersEachStepIsInPump(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newStreamFixture(t, StreamOptions{InFlightBytes: 1})
		here := currentGoroutineID()
		stubDecoder = func() (image.Image, error) {
			assertEqual(t, "goroutine", currentGoroutineID(), here)
			r.screen.log = append(r.screen.log, "decode")
			return newBlankImage(), nil
		}
		data := []byte(stubSignature)
		r.Want([]*Image{r.cache.Image(Bytes("a", data), Options{NoMips: true}),
			r.cache.Image(Bytes("b", data), Options{NoMips: true})})
		for step := range 4 {
			assertEqual(t, "more", r.frame(0).More, step < 3)
		}
		assertFormatsAs(t, "log", r.screen.log, "[decode begin a end a decode begin b end b]")
		assertEqual(t, "wakes", r.wakes.Load(), 0)
	})
}

func TestFreedAtEveryStage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, d := newStreamFixture(t, StreamOptions{Workers: 1}), newFakeFileSystem("decoding")
		d.ignoresCancellation, d.files["uploading"], d.errs["retrying"] = true, largePNG, ErrTransient
		m := d.images(r.cache, "before", "uploading", "decoded", "retrying", "decoding", "queued")
		m[0].Free()
		r.Want(m)
		assertFormatsAs(t, "failed", imageNames(r.frame(0).Failed), "[before]")
		r.frame(0)
		for _, m := range m {
			m.Free()
			assertEqual(t, "error", errors.Is(m.Err(), ErrFreed), true)
		}
		d.release("decoding")
		synctest.Wait()
		assertFormatsAs(t, "failed", imageNames(r.frame(time.Hour).Failed), "[uploading decoded retrying decoding queued]")
		assertFormatsAs(t, "log", r.screen.log, "[begin uploading abandon uploading]")
		assertFormatsAs(t, "opened", d.openedNames(), "[decoded decoding retrying uploading]")
		assertEqual(t, "cached bytes", r.cache.Stats().Bytes, 0)
		assertEqual(t, "bytes in flight", r.Stats().InFlightBytes, 0)
	})
}

func TestFreedInsideTheDecoder(t *testing.T) {
	r := newStreamFixture(t, StreamOptions{})
	m := r.cache.Image(Bytes("p", []byte(stubSignature)), Options{})
	stubDecoder = func() (image.Image, error) { m.Free(); return newBlankImage(), nil }
	r.Want([]*Image{m})
	assertFormatsAs(t, "failed", imageNames(r.Pump(time.Hour, r.screen).Failed), "[p]")
	assertEqual(t, "state", m.State(), Freed)
	assertEqual(t, "entries", r.cache.Stats().Entries, 0)
	assertFormatsAs(t, "log", r.screen.log, "[]")
}

func TestFailureIsReportedAndRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, d := newStreamFixture(t, StreamOptions{Workers: 2}), newFakeFileSystem()
		d.errs["bad"] = fs.ErrNotExist
		m := d.images(r.cache, "bad", "good")
		for range 2 {
			r.Want(m)
			report, err := r.Finish(t.Context(), r.screen)
			check(t, err)
			assertFormatsAs(t, "outcome", [][]string{imageNames(report.Ready), imageNames(report.Failed)}, "[[good] [bad]]")
		}
		assertFormatsAs(t, "opened", d.openedNames(), "[bad good]")
		assertEqual(t, "cause", errors.Is(m[0].Err(), fs.ErrNotExist), true)

		r.Watch(m[0])
		r.Want(m[:1])
		d.errs = nil
		_, err := r.cache.Preload(t.Context(), d.requests("bad"), PreloadOptions{})
		check(t, err)
		assertFormatsAs(t, "changed", imageNames(r.Changed()), "[bad]")
		assertFormatsAs(t, "ready", imageNames(r.frame(time.Hour).Ready), "[bad]")
	})
}

func TestUnlistedImageIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, d := newStreamFixture(t, StreamOptions{Workers: 1}), newFakeFileSystem("decoding")
		d.files["uploading"] = largePNG
		m := d.images(r.cache, "uploading", "decoding", "queued")
		r.Want(m)
		for r.screen.pieces == 0 {
			r.frame(0)
		}
		wakes := r.wakes.Load()
		r.Want(nil)
		assertEqual(t, "pending", r.frame(0).Pending, 0)
		assertFormatsAs(t, "log", r.screen.log, "[begin uploading abandon uploading]")
		assertFormatsAs(t, "opened", d.openedNames(), "[decoding uploading]")
		assertEqual(t, "stats", r.Stats(), StreamStats{Decodes: 2, Cancelled: 1, UploadedBytes: 1 << 20})
		assertEqual(t, "wakes", r.wakes.Load(), wakes)
		assertEqual(t, "state", m[1].State(), Pending)

		d.release("decoding")
		r.Want(m)
		report, err := r.Finish(t.Context(), r.screen)
		check(t, err)
		assertEqual(t, "ready when requested again", len(report.Ready), 3)
	})
}

func TestWorkersDoNotOutrunUploads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 300_000
		r := newStreamFixture(t, StreamOptions{Workers: 4, InFlightBytes: limit})
		var decoded atomic.Int64
		stubDecoder = func() (image.Image, error) { decoded.Add(1); return newBlankImage(), nil }
		var images []*Image
		for i := range 40 {
			images = append(images, r.cache.Image(Bytes(fmt.Sprint(i), []byte(stubSignature)), Options{NoMips: true}))
		}
		r.Want(images)
		for r.frame(0).Pending > 0 {
			if waiting := decoded.Load() - int64(len(r.screen.resident)); waiting*40_000 > limit {
				t.Fatalf("%d images wait for upload", waiting)
			}
		}
		assertEqual(t, "decoded", decoded.Load(), 40)
	})
}

func TestEvictedImageComesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, d := newStreamFixture(t, StreamOptions{}), newFakeFileSystem()
		r.cache = NewCache(CacheOptions{DecodedBytes: 2500}) // two tiny images
		m := d.images(r.cache, "a", "b", "c")
		for _, i := range []int{0, 1, 2, 2, 0} {
			r.Want(m[i : i+1])
			assertEqual(t, "ready", len(r.frame(time.Hour).Ready), 1)
		}
		assertFormatsAs(t, "opened", d.openedNames(), "[a a b c]")
		assertEqual(t, "stats", r.cache.Stats(),
			metrics.Cache{Bytes: 2 * (84 + entryBytes), Budget: 2500, Entries: 2, Hits: 1, Misses: 4, Evictions: 2})
	})
}

func TestFinishGivesUpAndCloseStops(t *testing.T) {
	for _, workers := range []int{0, 2} {
		synctest.Test(t, func(t *testing.T) {
			r, d := newStreamFixture(t, StreamOptions{Workers: workers}), newFakeFileSystem("slow")
			d.errs["retrying"] = ErrTransient
			m := d.images(r.cache, "a", "retrying", "slow")
			r.Want(m)
			ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			defer cancel()
			report, err := r.Finish(ctx, r.screen)
			assertEqual(t, "error", err, context.DeadlineExceeded)
			assertFormatsAs(t, "ready", imageNames(report.Ready), "[a]")
			assertEqual(t, "pending", report.Pending, 2)

			r.Watch(m[0])
			r.Close()
			r.Want(m)
			r.Watch(m[0])
			assertEqual(t, "pending", r.frame(time.Hour).Pending, 0)
			assertEqual(t, "left open", d.open, 0)
			assertEqual(t, "state", m[2].State(), Pending)
			for _, m := range m {
				assertEqual(t, "listeners", len(m.listeners), 0)
			}
		})
	}
}

func TestStreamsShareImages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b, d := newStreamFixture(t, StreamOptions{Workers: 1}), newStreamFixture(t,
			StreamOptions{Workers: 1}), newFakeFileSystem("y")
		m := d.images(a.cache, "x", "y")
		a.Want(m)
		b.Want(m)
		a.frame(0)
		b.frame(0)
		a.Close()
		d.release("y")
		_, err := b.Finish(t.Context(), b.screen)
		check(t, err)
		assertEqual(t, "resident", len(b.screen.resident), 2)
		assertFormatsAs(t, "opened", d.openedNames(), "[x y y]")
	})
}

func TestWatch(t *testing.T) {
	r, other := newStreamFixture(t, StreamOptions{}), newStreamFixture(t, StreamOptions{})
	a, b := Noise(4, 4, 0), Noise(4, 4, 1)
	touch := func(m *Image) { check(t, m.Update(image.Rect(0, 0, 1, 1), image.White, image.Point{})) }
	r.Watch(a.Sub(image.Rect(0, 0, 2, 2)))
	r.Watch(a)
	other.Watch(a)
	touch(a)
	touch(a)
	touch(b)
	assertEqual(t, "wakes", r.wakes.Load(), 1)
	assertEqual(t, "changed", slices.Equal(r.Changed(), []*Image{a}), true)
	assertEqual(t, "changed again", len(r.Changed()), 0)
	assertEqual(t, "changed for the other", len(other.Changed()), 1)

	r.Watch(b)
	touch(a)
	b.Free()
	r.Unwatch(a)
	touch(a)
	assertEqual(t, "changed", slices.Equal(r.Changed(), []*Image{b}), true)
	assertEqual(t, "wakes", r.wakes.Load(), 3)
}

func TestSteadyCallsAllocateNothing(t *testing.T) {
	r, d := newStreamFixture(t, StreamOptions{Workers: 1}), newFakeFileSystem("a")
	m, patch := Noise(8, 8, 0), newBlankImage()
	r.Watch(m)
	var requested []*Image
	frame := func() {
		check(t, m.Update(patch.Rect, patch, image.Point{}))
		r.Want(requested)
		r.Pump(time.Millisecond, r.screen)
		for _, m := range r.Changed() {
			m.Read(2, m.Revision()-1, func(*image.RGBA, image.Rectangle) {})
		}
	}
	frame()
	assertEqual(t, "idle", testing.AllocsPerRun(100, frame), 0)
	check(t, goleak.Find())
	requested = d.images(r.cache, "a", "b", "c")
	assertEqual(t, "waiting for a decode", testing.AllocsPerRun(100, frame), 0)
}

// Wants, frees and evictions at random, on three streams with real threads.
func TestStreamsUnderChurn(t *testing.T) {
	c, d := NewCache(CacheOptions{DecodedBytes: 5000}), newFakeFileSystem()
	var wg sync.WaitGroup
	for workers := range 3 {
		wg.Go(func() {
			random := rand.New(rand.NewPCG(uint64(workers), 0))
			s, u := NewStream(StreamOptions{Workers: 2 * workers, InFlightBytes: 400}), newFakeUploader(t)
			defer s.Close()
			for range 1000 {
				var requested []*Image
				for range 1 + random.IntN(8) {
					requested = append(requested, d.images(c, fmt.Sprint(random.IntN(12)))...)
				}
				s.Want(requested)
				s.Pump(0, u)
				if random.IntN(4) == 0 {
					requested[0].Free()
				}
				if random.IntN(8) == 0 {
					_, err := s.Finish(t.Context(), u)
					if err != nil || len(u.begun) > 0 {
						t.Errorf("Finish: %v, with %d uploads open", err, len(u.begun))
					}
				}
			}
			if s.Close(); s.Stats().InFlightBytes != 0 {
				t.Errorf("after Close: %+v", s.Stats())
			}
		})
	}
	wg.Wait()
	assertEqual(t, "left open", d.open, 0)
}

func TestQueueEveryFormatAndCancelHalf(t *testing.T) {
	files := encodeEveryFormat(t)
	synctest.Test(t, func(t *testing.T) {
		var all []string
		for i := range 100 {
			for format := range files {
				all = append(all, fmt.Sprint(i, ".", format))
			}
		}
		r, d := newStreamFixture(t, StreamOptions{Workers: 4}), newFakeFileSystem(all...)
		for _, name := range all {
			d.files[name] = files[path.Ext(name)[1:]]
		}
		images, half := d.images(r.cache, all...), len(all)/2
		r.Want(images)
		assertEqual(t, "pending after a frame that did not wait", r.frame(time.Hour).Pending, len(all))
		r.Want(images[half:])
		synctest.Wait()
		d.release(all...)
		synctest.Wait()
		assertEqual(t, "wakes", r.wakes.Load(), int64(half))
		assertEqual(t, "ready", slices.Equal(r.frame(time.Hour).Ready, images[half:]), true)
		assertEqual(t, "opened", len(d.openedNames()), half+4)
		assertEqual(t, "cancelled", r.Stats().Cancelled, 4)
	})
}

func TestMemoryReturnsAfterScrolling(t *testing.T) {
	file := encodePNG(image.NewGray(image.Rect(0, 0, 64, 64)))
	r := newStreamFixture(t, StreamOptions{Workers: 2})
	r.cache, r.screen.noPieces = NewCache(CacheOptions{DecodedBytes: 1 << 20}), true
	before := measureLiveHeap()
	for row := range 100 {
		var visible []*Image
		for i := range 20 {
			visible = append(visible, r.cache.Image(Bytes(fmt.Sprint(row, i), file), Options{}))
		}
		r.Want(visible)
		_, err := r.Finish(t.Context(), r.screen)
		check(t, err)
		clear(r.screen.resident)
	}
	if grown := measureLiveHeap() - before; grown > 3<<20 {
		t.Fatalf("the heap grew by %d bytes after 44 MB of thumbnails", grown)
	}
}
