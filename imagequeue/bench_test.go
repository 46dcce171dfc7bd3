package imagequeue

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	rtmetrics "runtime/metrics"
	"slices"
	"sync"
	"testing"
	"time"
)

// writePhotograph writes a JPEG of gradients and grain, about 2 bits a pixel, and returns its path.
func writePhotograph(b *testing.B, w, h int) string {
	m, random := image.NewYCbCr(image.Rect(0, 0, w, h), image.YCbCrSubsampleRatio420), rand.NewPCG(1, 1)
	for i := range m.Y {
		m.Y[i] = byte(120 + 90*math.Sin(float64(i%w)/190+float64(i/w)/130) + float64(random.Uint64()%20))
	}
	for i := range m.Cb {
		m.Cb[i], m.Cr[i] = byte(108+40*(i%m.CStride)/m.CStride), byte(108+40*i/len(m.Cr))
	}
	var buf bytes.Buffer
	check(b, jpeg.Encode(&buf, m, &jpeg.Options{Quality: 88}))
	path := filepath.Join(b.TempDir(), "photo.jpg")
	check(b, os.WriteFile(path, buf.Bytes(), 0o600))
	return path
}

// makeThumbnailRequests returns n requests that go round the files, each with its own key.
func makeThumbnailRequests(n int, fit image.Point, files ...string) (out []Request) {
	for i := range n {
		out = append(out, Request{File(files[i%len(files)]), Options{Fit: fit, Retries: 10 + i}})
	}
	return out
}

// samplePeakHeap samples the heap, garbage included, each millisecond until stop
// reports how far it rose.
func samplePeakHeap(b *testing.B) (stop func()) {
	sample := []rtmetrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	read := func() uint64 { rtmetrics.Read(sample); return sample[0].Value.Uint64() }
	runtime.GC()
	base := read()
	peak, done := base, make(chan struct{})
	var wg sync.WaitGroup
	wg.Go(func() {
		for tick := time.Tick(time.Millisecond); ; peak = max(peak, read()) {
			select {
			case <-tick:
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		wg.Wait()
		b.ReportMetric(float64(peak-base)/1e6, "peak-MB")
	}
}

// runWithFixedStride gives worker w the jobs w, w+workers, and so on.
func runWithFixedStride(count, workers int, do func(int) bool) {
	var wg sync.WaitGroup
	for w := range workers {
		wg.Go(func() {
			for i := w; i < count; i += workers {
				do(i)
			}
		})
	}
	wg.Wait()
}

// runInBatches starts one job on each worker, and waits for all before the next.
func runInBatches(count, workers int, do func(int) bool) {
	for first := 0; first < count; first += workers {
		n := min(workers, count-first)
		runWithFixedStride(n, n, func(i int) bool { return do(first + i) })
	}
}

// BenchmarkScheduler runs the same jobs, thumbnails of 32 files on two workers,
// under Preload's scheduler and under two simpler ones.
func BenchmarkScheduler(b *testing.B) {
	small, medium, big := writePhotograph(b, 320, 240), writePhotograph(b, 1024, 768), writePhotograph(b, 2048, 1536)
	for _, load := range []struct {
		name  string
		files []string
	}{
		{"uniform", []string{medium}},
		{"every-second-large", []string{big, small}},
		{"mixed", []string{small, big, medium, small, small, medium, small}},
	} {
		requests := makeThumbnailRequests(32, image.Pt(256, 256), load.files...)
		for _, scheduler := range []struct {
			name string
			run  func(count, workers int, do func(int) bool)
		}{{"queue", runJobs}, {"stride", runWithFixedStride}, {"batches", runInBatches}} {
			b.Run(load.name+"/"+scheduler.name, func(b *testing.B) {
				defer samplePeakHeap(b)()
				for b.Loop() {
					c, g, jobs := NewCache(CacheOptions{}), newByteLimiter(0), make([]job, len(requests))
					scheduler.run(len(jobs), 2, func(i int) bool {
						jobs[i].Request = requests[i]
						if !jobs[i].run(context.Background(), c, g) {
							b.Error(jobs[i].err)
						}
						return true
					})
				}
			})
		}
	}
}

// A copyingUploader copies each piece to a staging buffer, and then waits as for a bus.
type copyingUploader struct {
	staging [pieceBytes]byte
	perMiB  time.Duration
}

func (*copyingUploader) Begin(*Image, []*image.RGBA) bool { return true }
func (*copyingUploader) End(*Image)                       {}
func (*copyingUploader) Abandon(*Image)                   {}
func (d *copyingUploader) Piece(_ *Image, _ int, pix *image.RGBA, r image.Rectangle) {
	n := copy(d.staging[:4*r.Dx()*r.Dy()], pix.Pix[pix.PixOffset(r.Min.X, r.Min.Y):])
	for end := time.Now().Add(d.perMiB * time.Duration(n) >> 20); time.Now().Before(end); {
		continue
	}
}

func makeHandles(c *Cache, requests []Request) (out []*Image) {
	for _, r := range requests {
		out = append(out, c.Image(r.Source, r.Options))
	}
	return out
}

// BenchmarkUpload brings in 16 images of 3 megapixels: each decoded and then
// uploaded, all decoded and then all uploaded, or the two overlapped.
func BenchmarkUpload(b *testing.B) {
	requests := makeThumbnailRequests(16, image.Point{}, writePhotograph(b, 2048, 1536))
	for _, perMiB := range []time.Duration{0, 2 * time.Millisecond} {
		for _, way := range []struct {
			name             string
			preload, workers int
		}{{"serial", 0, 0}, {"overlapped-1", 0, 1}, {"decode-2-then-upload", 2, 0}, {"overlapped-2", 0, 2}} {
			b.Run(fmt.Sprintf("%v-per-MiB/%s", perMiB, way.name), func(b *testing.B) {
				u := &copyingUploader{perMiB: perMiB}
				defer samplePeakHeap(b)()
				for b.Loop() {
					c := NewCache(CacheOptions{DecodedBytes: 1})
					if way.preload > 0 {
						c = NewCache(CacheOptions{DecodedBytes: 1 << 30})
						_, err := c.Preload(b.Context(), requests, PreloadOptions{Workers: way.preload})
						check(b, err)
					}
					s := NewStream(StreamOptions{Workers: way.workers})
					s.Want(makeHandles(c, requests))
					report, err := s.Finish(b.Context(), u)
					check(b, err)
					assertEqual(b, "ready", len(report.Ready), len(requests))
					s.Close()
				}
			})
		}
	}
}

// BenchmarkPhotographs streams thumbnails of 12-megapixel files, one for each
// iteration, pumping for 2 ms in each frame of 60 a second.
func BenchmarkPhotographs(b *testing.B) {
	c := NewCache(CacheOptions{})
	images := makeHandles(c, makeThumbnailRequests(b.N, image.Pt(256, 256), writePhotograph(b, 4000, 3000)))
	s, u := NewStream(StreamOptions{Workers: 2}), new(copyingUploader)
	defer s.Close()
	defer samplePeakHeap(b)()
	b.ResetTimer()
	s.Want(images)
	var pumps []time.Duration
	var inFlight int64
	for range time.Tick(time.Second / 60) {
		began := time.Now()
		report := s.Pump(2*time.Millisecond, u)
		pumps, inFlight = append(pumps, time.Since(began)), max(inFlight, s.Stats().InFlightBytes)
		if assertEqual(b, "failed", len(report.Failed), 0); report.Pending == 0 {
			break
		}
	}
	slices.Sort(pumps)
	b.ReportMetric(pumps[len(pumps)*99/100].Seconds()*1e3, "p99-pump-ms")
	b.ReportMetric(pumps[len(pumps)-1].Seconds()*1e3, "worst-pump-ms")
	b.ReportMetric(float64(inFlight)/1e6, "in-flight-MB")
	b.ReportMetric(float64(c.Stats().Bytes)/1e6, "cached-MB")
}

// BenchmarkDecode takes one 12-megapixel JPEG from its file to its levels.
func BenchmarkDecode(b *testing.B) {
	path := writePhotograph(b, 4000, 3000)
	b.Run("image-jpeg-alone", func(b *testing.B) {
		for b.Loop() {
			data, err := os.ReadFile(path)
			check(b, err)
			_, err = jpeg.Decode(bytes.NewReader(data))
			check(b, err)
		}
	})
	for _, way := range []struct {
		name string
		Options
	}{{"thumbnail", Options{Fit: image.Pt(256, 256)}}, {"whole", Options{NoMips: true}}, {"with-mips", Options{}}} {
		b.Run(way.name, func(b *testing.B) {
			for b.Loop() {
				_, err := load(File(path), way.Options)
				check(b, err)
			}
		})
	}
}

func BenchmarkHit(b *testing.B) {
	c := NewCache(CacheOptions{})
	m := c.Image(File("photos/a.jpg"), Options{})
	for b.Loop() {
		c.Image(File("photos/a.jpg"), Options{})
	}
	runtime.KeepAlive(m)
}

// BenchmarkWant names the same waiting images again, as a scrolling frame does.
func BenchmarkWant(b *testing.B) {
	for _, n := range []int{100, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			s, images := NewStream(StreamOptions{}), makeHandles(NewCache(CacheOptions{}),
				makeThumbnailRequests(n, image.Point{}, "a"))
			defer s.Close()
			s.Want(images)
			for b.Loop() {
				s.Want(images)
			}
		})
	}
}
