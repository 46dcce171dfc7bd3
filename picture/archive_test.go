package picture_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func archived(t testing.TB, p *picture.Picture) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := picture.Write(t.Context(), &b, p); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func opened(t testing.TB, file []byte) *picture.Picture {
	t.Helper()
	p, err := picture.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func restored(t testing.TB, p *picture.Picture) *picture.Picture {
	t.Helper()
	return opened(t, archived(t, p))
}

// rendered draws p on a new compositor, and returns the metrics without times.
func rendered(t testing.TB, backend compositor.Backend, p *picture.Picture) (*image.RGBA, metrics.Frame) {
	t.Helper()
	c := scenetest.New(t, compositor.Options{Backend: backend, Threads: 1, Background: paint.White})
	defer c.Close()
	c.Root().SetPicture(p)
	img := image.NewRGBA(image.Rectangle{Max: sampleSize})
	f, err := c.RenderSettled(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	f.Metrics.Time = metrics.Times{}
	return img, f.Metrics
}

func checkAlike(t *testing.T, got, expected *picture.Picture) {
	t.Helper()
	gotPixels, gotMetrics := rendered(t, compositor.CPU, got)
	expectedPixels, expectedMetrics := rendered(t, compositor.CPU, expected)
	scenetest.Match(t, gotPixels, expectedPixels, 0)
	if gotMetrics != expectedMetrics {
		t.Errorf("the metrics are\n%+v, expected\n%+v", gotMetrics, expectedMetrics)
	}
}

func TestSamplesComeBackAlike(t *testing.T) {
	for name, sample := range samples {
		t.Run(name, func(t *testing.T) {
			p := sample(t)
			file := archived(t, p)
			if !bytes.Equal(archived(t, sample(t)), file) || !bytes.Equal(archived(t, opened(t, file)), file) {
				t.Error("equal pictures gave different files")
			}
			checkAlike(t, opened(t, file), p)
		})
	}
}

var freeze = flag.Bool("freeze", false, "write the archives that testdata lacks")

// The files of testdata are never written again: every release must open them.
func TestFrozenFilesOpen(t *testing.T) {
	for name, sample := range samples {
		data := archived(t, sample(t))
		file := filepath.Join("testdata", fmt.Sprint("v", formatVersion(data)), name+".lamina")
		if _, err := os.Stat(file); *freeze && errors.Is(err, fs.ErrNotExist) {
			if err := os.WriteFile(file, data, 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	files := frozenFiles(t)
	if len(files) < 6 {
		t.Fatalf("there are only %d files", len(files))
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		for name, file := range files {
			t.Run(name, func(t *testing.T) {
				got, _ := rendered(t, backend, opened(t, file))
				scenetest.Snapshot(t, name, backend, got)
			})
		}
	})
	// What pixels do not show.
	groups := opened(t, files["v1/groups"])
	if !errors.Is(groups.Err(), geom.ErrNotFinite) || !(*display.List)(groups).Ops()[8].Shape.(*display.Group).Content.Static() {
		t.Errorf("the error (%v) or the static mark is lost", groups.Err())
	}
}

func formatVersion(file []byte) uint32 { return binary.BigEndian.Uint32(file[8:]) }

func TestWriteStatesTheLowestVersionThatHoldsThePicture(t *testing.T) {
	for name, expected := range map[string]uint32{"shapes": 1, "groups": 1, "aliased": 2, "backdrops": 2} {
		if got := formatVersion(archived(t, samples[name](t))); got != expected {
			t.Errorf("%s has version %d, expected %d", name, got, expected)
		}
	}
}

func frozenFiles(t testing.TB) map[string][]byte {
	names, _ := filepath.Glob("testdata/v*/*.lamina")
	files := map[string][]byte{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(name), "testdata/"), ".lamina")] = data
	}
	return files
}

func TestEqualDataIsStoredOnceAndCachedAsBefore(t *testing.T) {
	// Each call makes everything anew.
	all := func() *picture.Picture {
		return record(func(r *picture.Recorder) {
			r.Picture(sampleShapes(t))
			r.Picture(sampleGroups(t))
			r.Picture(sampleText(t))
			r.Picture(sampleImages(t))
		})
	}
	twice := record(func(r *picture.Recorder) {
		r.Picture(all())
		r.Picture(all())
	})
	file := archived(t, twice)
	for what, data := range map[string][]byte{"font": twoFonts(), "image": tartanFile(t), "path": []byte("MLQCZML"), "gradient": []byte("sweep"), "picture": []byte("soft-light")} {
		if n, once := bytes.Count(file, data), bytes.Count(archived(t, all()), data); n == 0 || n != once || what != "picture" && n != 1 {
			t.Errorf("the %s is stored %d times", what, n)
		}
	}
	checkAlike(t, opened(t, file), twice)

	shapes := restored(t, record(func(r *picture.Recorder) {
		r.Picture(sampleShapes(t))
		r.Picture(sampleShapes(t))
	}))
	if ops := (*display.List)(shapes).Ops(); ops[0].Shape.(*display.Group).Content != ops[1].Shape.(*display.Group).Content {
		t.Error("equal pictures are not shared")
	}
}

func TestSharingDoesNotGrowTheFile(t *testing.T) {
	p := record(func(r *picture.Recorder) { r.FillPath(knot(), geom.NonZero, paint.Solid(rose)) })
	for range 22 {
		p = record(func(r *picture.Recorder) { r.Picture(p); r.Picture(p) })
	}
	file := archived(t, p)
	if got := (*display.List)(opened(t, file)).Summary(); len(file) > 2000 || *got != *(*display.List)(p).Summary() {
		t.Errorf("%d bytes give %+v", len(file), got)
	}
}

func TestStaticMarksKeepTheirIdentity(t *testing.T) {
	plain := sampleShapes(t)
	one, other := plain.Static(), plain.Static()
	p := (*display.List)(restored(t, record(func(r *picture.Recorder) {
		for _, p := range []*picture.Picture{plain, one, one, other} {
			r.Picture(p)
		}
	}).Static()))
	at := func(i int) *display.List { return p.Ops()[i].Shape.(*display.Group).Content }
	if !p.Static() || at(0).Static() || !at(1).Static() || !at(3).Static() || at(1) != at(2) || at(1) == at(3) || &at(0).Ops()[0] != &at(3).Ops()[0] {
		t.Error("the marks, or what they share, have changed")
	}
}

func TestImagesOfEverySourceAreHeldAndNeverOpened(t *testing.T) {
	data, name, opens := tartanFile(t), filepath.Join(t.TempDir(), "caf\xc3\xa9.png"), 0
	if err := os.WriteFile(name, data, 0o666); err != nil {
		t.Fatal(err)
	}
	cache := imagequeue.NewCache(imagequeue.CacheOptions{})
	updated := imagequeue.Solid(9, 9, sky)
	handles := []*imagequeue.Image{updated}
	for _, source := range []imagequeue.Source{
		imagequeue.File(name), imagequeue.FS(fstest.MapFS{"a": {Data: data}}, "a"), imagequeue.Bytes("not UTF-8: \xff", data),
		imagequeue.Opener("remote", func(context.Context, string) (io.ReadCloser, error) {
			opens++
			return io.NopCloser(bytes.NewReader(data)), nil
		}),
	} {
		handles = append(handles, cache.Image(source, imagequeue.Options{}))
	}
	p := record(func(r *picture.Recorder) {
		for i, m := range handles {
			tile(r, i, func() { r.Image(m, plate) })
			tile(r, i+6, func() { r.Image(m.Sub(image.Rect(2, 2, 900, 8)), plate) })
		}
	})
	if err := updated.Update(image.Rect(2, 2, 7, 7), tartan(), image.Point{}); err != nil {
		t.Fatal(err)
	}
	pending := archived(t, p)
	if handles[1].State() != imagequeue.Pending || bytes.Count(pending, data) != 1 {
		t.Errorf("writing left an image %v, and stored the file %d times", handles[1].State(), bytes.Count(pending, data))
	}
	expected, expectedMetrics := rendered(t, compositor.CPU, p)
	ready := archived(t, p)
	checkAlike(t, opened(t, ready), p)

	if err := os.Remove(name); err != nil {
		t.Fatal(err)
	}
	opens = 0
	got, gotMetrics := rendered(t, compositor.CPU, opened(t, pending))
	if scenetest.Match(t, got, expected, 0); opens != 0 || gotMetrics != expectedMetrics {
		t.Errorf("%d files were opened, and the metrics are\n%+v, expected\n%+v", opens, gotMetrics, expectedMetrics)
	}

	var out bytes.Buffer
	if err := picture.Write(t.Context(), &out, p); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), name) || out.Len() > 0 {
		t.Errorf("with a file gone, Write gave %d bytes and %v", out.Len(), err)
	}
}

func TestFailedImageComesBackFailed(t *testing.T) {
	name := filepath.Join(t.TempDir(), "late.png")
	m := imagequeue.NewCache(imagequeue.CacheOptions{}).Image(imagequeue.File(name), imagequeue.Options{Placeholder: lime})
	p := record(func(r *picture.Recorder) { r.Image(m, plate) })
	rendered(t, compositor.CPU, p)
	file := archived(t, p)
	if err := os.WriteFile(name, tartanFile(t), 0o666); err != nil {
		t.Fatal(err)
	}
	q := opened(t, file)
	checkAlike(t, q, p)
	if err := display.ImageOf((*display.List)(q).Ops()[0].Paint.Pattern()).Err(); !errors.Is(err, fs.ErrNotExist) || err.Error() != m.Err().Error() {
		t.Errorf("the error is %v, expected %v", err, m.Err())
	}
}

func TestRealFontsComeBackAlike(t *testing.T) {
	set := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	var r picture.Recorder
	r.Text(set.Layout("Embedded", textlayout.Style{Size: 14}), geom.Point{}, paint.Solid(sky))
	for i, pattern := range []string{"inter/*", "cantarell/*", "twemoji-colrv0/*"} {
		names, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "fonts"), pattern+".?tf"))
		if len(names) == 0 {
			t.Fatalf("the corpus lacks %s", pattern)
		}
		fonts, err := textlayout.ParseFile(names[len(names)-1])
		if err != nil {
			t.Fatal(err)
		}
		style := textlayout.Style{Font: fonts[0], Size: 20, Weight: 630, Italic: true}
		r.Text(set.Layout("Waffle 👋", style), geom.Pt(2, float64(20+30*i)), paint.Solid(paint.Black))
	}
	p := r.Finish()
	checkAlike(t, restored(t, p), p)
}

func TestArchivesFollowEachOtherInAStream(t *testing.T) {
	stream := iotest.OneByteReader(bytes.NewReader(append(archived(t, nil), archived(t, sampleShapes(t))...)))
	for _, expected := range []geom.Rect{{}, sampleShapes(t).Bounds()} {
		if p, err := picture.Read(stream); err != nil || p.Bounds() != expected {
			t.Errorf("got %v and %v, expected %v", p.Bounds(), err, expected)
		}
	}
}

func TestWriteReportsItsFailures(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := picture.Write(cancelled, io.Discard, sampleShapes(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context gives %v", err)
	}
	r, w := io.Pipe()
	_ = r.Close()
	if err := picture.Write(t.Context(), w, sampleShapes(t)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a closed pipe gives %v", err)
	}
	odd := record(func(r *picture.Recorder) { r.StrokePath(knot(), paint.Stroke{Width: 1, Cap: 9}, paint.Solid(sky)) })
	if err := picture.Write(t.Context(), io.Discard, odd); err == nil || !strings.Contains(err.Error(), "unknown cap 9") {
		t.Errorf("an unknown cap gives %v", err)
	}
	long := record(func(r *picture.Recorder) {
		r.StrokePath(knot(), paint.Stroke{Width: 1, Dashes: make([]float64, 1<<20+1)}, paint.Solid(sky))
	})
	if err := picture.Write(t.Context(), io.Discard, long); !errors.Is(err, picture.ErrTooLarge) {
		t.Errorf("more dashes than Read takes give %v", err)
	}
}

// The original knows its size and so its mip level, which the copy must find out.
func TestDecodedImageThatIsDrawnSmallComesBackAlike(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 700, 500))); err != nil {
		t.Fatal(err)
	}
	m := imagequeue.NewCache(imagequeue.CacheOptions{}).Image(imagequeue.Bytes("large", file.Bytes()), imagequeue.Options{})
	p := record(func(r *picture.Recorder) { r.Image(m, plate) })
	rendered(t, compositor.CPU, p)
	checkAlike(t, restored(t, p), p)
}
