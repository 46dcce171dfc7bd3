package compositor_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

var encoders = map[string]func(io.Writer, image.Image) error{
	"png": png.Encode, "bmp": bmp.Encode,
	"jpeg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
	"gif":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
	"tiff": func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) },
}

func encode(t testing.TB, format string, m image.Image) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := encoders[format](&b, m); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func encoded(t testing.TB, cache *imagequeue.Cache, format string, side int) *imagequeue.Image {
	return cache.Image(imagequeue.Bytes(format, encode(t, format, generate(side, side, plaid))), imagequeue.Options{})
}

// waker returns a Wake callback and the channel that it signals.
func waker() (func(), chan struct{}) {
	woken := make(chan struct{}, 1)
	return func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}, woken
}

// Package imagequeue checks its decoding of these files against another decoder's.
func TestEveryCorpusImageDrawsAsDecoded(t *testing.T) {
	var requests []imagequeue.Request
	err := filepath.WalkDir(testenv.Corpus(t, "images"), func(path string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp"}, filepath.Ext(path)) {
			requests = append(requests, imagequeue.Request{Source: imagequeue.File(path)})
		}
		return err
	})
	decoded, loadErr := imagequeue.NewCache(imagequeue.CacheOptions{}).Preload(t.Context(), requests, imagequeue.PreloadOptions{Workers: 2})
	if err != nil || loadErr != nil || len(decoded) < 180 {
		t.Fatal(err, loadErr, len(decoded))
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c, cache := scenetest.New(t, compositor.Options{Backend: backend}), imagequeue.NewCache(imagequeue.CacheOptions{})
		for i, r := range requests {
			expected := decoded[i].Levels[0]
			c.Root().SetPicture(record(show(cache.Image(r.Source, r.Options), float64(expected.Rect.Dx()), float64(expected.Rect.Dy()))))
			got := image.NewRGBA(expected.Rect)
			settle(t, c, got)
			if levels, at := scenetest.Difference(got, expected); levels > 0 {
				t.Errorf("%s differs by %d at %v", r.Source.Name(), levels, at)
			}
		}
	})
}

func TestImagesStreamInDuringAnAnimation(t *testing.T) {
	files := map[string][]byte{}
	for format := range encoders {
		files[format] = encode(t, format, generate(8, 8, func(int, int) color.RGBA { return pureBlue }))
	}
	var err error
	if files["webp"], err = os.ReadFile(testenv.Corpus(t, "images/webp/blue-purple-pink.lossy.webp")); err != nil {
		t.Fatal(err)
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		wake, woken := waker()
		c := scenetest.New(t, compositor.Options{Backend: backend, ImageWorkers: 2, Wake: wake})
		cache, img := imagequeue.NewCache(imagequeue.CacheOptions{}), newImage(640, 260)
		gate := make(chan struct{})
		var opened atomic.Int64
		var nodes []*compositor.Node
		var handles []*imagequeue.Image
		for _, data := range files {
			for range 100 {
				i := len(nodes)
				handles = append(handles, cache.Image(imagequeue.Opener(fmt.Sprint(i), func(ctx context.Context, _ string) (io.ReadCloser, error) {
					select {
					case <-gate:
						opened.Add(1)
						return io.NopCloser(bytes.NewReader(data)), nil
					case <-ctx.Done():
						return nil, ctx.Err()
					}
				}), imagequeue.Options{Placeholder: paint.RGB(0xff0000)}))
				nodes = append(nodes, add(c.Root(), float64(i%40*16), float64(i/40*16), show(handles[i], 8, 8)))
			}
		}

		// No file can be read yet, so a frame that waited for one would never end.
		spinner := add(c.Root(), 0, 250, rect(4, 4, black))
		for f := range 10 {
			spinner.SetOffset(geom.Pt(float64(f), 250))
			if pending := scenetest.Render(t, c, img).Metrics.PendingImages; pending != 600 {
				t.Fatalf("%d images pending, expected 600", pending)
			}
		}
		expectPixel(t, img, geom.Pt(4, 4), pureRed)
		for i := 0; i < len(nodes); i += 4 {
			nodes[i].Remove()
			handles[i+2].Free()
		}
		scenetest.Render(t, c, img)

		close(gate)
		for pending := int64(300); pending > 0; {
			<-woken
			m := scenetest.Render(t, c, img).Metrics
			if pending-m.PendingImages == 1 {
				metrics.Limits{"damaged_pixels": 12 * 12}.Assert(t, &m)
			}
			pending = m.PendingImages
		}
		if opened.Load() > 300+2 {
			t.Errorf("%d files were read, of 300 requested and 2 in flight", opened.Load())
		}
		for i, n := range nodes {
			if got := img.RGBAAt(int(n.Offset().X)+4, int(n.Offset().Y)+4); got == pureRed || (got.A == 255) != (i%2 == 1) {
				t.Fatalf("image %d is %v", i, got)
			}
		}
	})
}

func TestALargeImageUploadsOverSeveralFrames(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		wake, woken := waker()
		c := scenetest.New(t, compositor.Options{Backend: backend, ImageWorkers: -1, UploadTime: 1, Wake: wake})
		n := add(c.Root(), 0, 0, show(encoded(t, imagequeue.NewCache(imagequeue.CacheOptions{}), "bmp", 1024), 1024, 1024))
		img, frames := newImage(64, 64), 0
		n.SetOffset(geom.Pt(-900, -900))
		for m := scenetest.Render(t, c, img).Metrics; m.PendingImages > 0; m = scenetest.Render(t, c, img).Metrics {
			metrics.Limits{"uploaded_bytes": 1<<20 + 4096}.Assert(t, &m)
			frames++
			<-woken
		}
		if frames < 4 {
			t.Errorf("4 MiB took %d frames", frames)
		}
		scenetest.Match(t, img, generate(64, 64, func(x, y int) color.RGBA { return plaid(900+x, 900+y) }), 0)
	})
}

func TestMemoryReturnsAfterThumbnailsAndResizes(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend, ImageBudget: 12 << 20})
		cache, img := imagequeue.NewCache(imagequeue.CacheOptions{DecodedBytes: 1 << 20}), newImage(640, 400)
		data, font := encode(t, "bmp", generate(64, 64, plaid)), colrtest.Sample().Parse(t)
		caret := add(c.Root(), 0, 0, rect(1, 1, black))
		scenetest.Render(t, c, img)
		start := liveHeap()

		list := c.Root().NewChild()
		for i := range 2000 {
			emoji, _ := disc(font, colrtest.TwoLayers, 10+float64(i%200)/10, 0)
			add(list, float64(i%10*64), float64(i/10*100), func(r *picture.Recorder) {
				r.Image(cache.Image(imagequeue.Bytes(fmt.Sprint(i), data), imagequeue.Options{}), geom.XYWH(0, 0, 64, 64))
				r.Text(emoji, geom.Pt(0, 66), black)
			})
		}
		var m metrics.Frame
		for _, y := range append(steps(0, 20000, 400), 0) {
			list.SetScroll(geom.Pt(0, y))
			m = settle(t, c, img).Metrics
			checkBudgets(t, &m)
			// At the end these are images that were evicted, and came back.
			expectPixel(t, img, geom.Pt(64+5, 7), plaid(5, 7))
		}
		if m.Caches.Images.Evictions == 0 {
			t.Error("no image was evicted")
		}
		list.Remove()

		shape := c.Root().NewChild()
		for _, grow := range steps(0, 250, 0.5) {
			shape.SetPicture(record(func(r *picture.Recorder) { r.FillPath(star(320, 200, 200+grow), geom.EvenOdd, blue) }))
			m = scenetest.Render(t, c, img).Metrics
			checkBudgets(t, &m)
		}
		shape.Remove()
		peak := liveHeap()

		for f := range 1300 {
			caret.SetVisible(f%2 == 0)
			m = scenetest.Render(t, c, img).Metrics
		}
		end := liveHeap()
		t.Logf("the heap grew by %d KiB, and ends %d KiB above its start", (peak-start)>>10, (end-start)>>10)
		metrics.Limits{"caches.images.bytes": 0, "caches.color_atlas.bytes": 0, "caches.path_atlas.bytes": 0, "caches.compiled_paths.bytes": 0}.Assert(t, &m)
		if end-start > 3<<20 {
			t.Error("expected at most 3 MiB, of which 1 is the decoded images' budget")
		}
	})
}

func steps(from, to, by float64) (values []float64) {
	for v := from; v < to; v += by {
		values = append(values, v)
	}
	return values
}

// BenchmarkPhotographs streams b.N photographs of 12 megapixels into a grid of
// thumbnails at 60 frames a second. Run it with -benchtime 500x.
func BenchmarkPhotographs(b *testing.B) {
	data := encode(b, "jpeg", generate(4000, 3000, func(x, y int) color.RGBA { return plaid(x/16, y/16) }))
	c := scenetest.New(b, compositor.Options{Backend: compositor.CPU})
	cache, img := imagequeue.NewCache(imagequeue.CacheOptions{}), newImage(1920, 1080)
	for i := range b.N {
		thumbnail := cache.Image(imagequeue.Bytes(fmt.Sprint(i), data), imagequeue.Options{Fit: image.Pt(256, 256)})
		add(c.Root(), float64(i%25*76), float64(i/25*54), show(thumbnail, 72, 54))
	}
	var peak metrics.Peak
	var uploads []time.Duration
	var heap uint64
	var memory runtime.MemStats
	b.ResetTimer()
	for range time.Tick(time.Second / 60) {
		m := scenetest.Render(b, c, img).Metrics
		if m.Number > 1 {
			peak.Add(&m)
			uploads = append(uploads, m.Time.Upload)
		}
		runtime.ReadMemStats(&memory)
		if heap = max(heap, memory.HeapAlloc); m.PendingImages == 0 {
			break
		}
	}
	slices.Sort(uploads)
	within, _ := slices.BinarySearch(uploads, compositor.DefaultUploadTime)
	b.ReportMetric(float64(len(uploads)), "frames")
	b.ReportMetric(float64(len(uploads)-within), "frames-over-budget")
	b.ReportMetric(peak.Time.Upload.Seconds()*1e3, "worst-upload-ms")
	b.ReportMetric(peak.Time.Total.Seconds()*1e3, "worst-render-ms")
	b.ReportMetric(float64(peak.Caches.Images.Bytes)/(1<<20), "resident-MiB")
	b.ReportMetric(float64(cache.Stats().Bytes)/(1<<20), "decoded-MiB")
	b.ReportMetric(float64(heap)/(1<<20), "peak-heap-MiB")
}
