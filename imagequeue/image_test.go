package imagequeue

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/lamina-gfx/lamina/internal/image/imagepix"
	"github.com/lamina-gfx/lamina/paint"
)

func handleCount(c *Cache) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.handles)
}

func TestSourcesAndHits(t *testing.T) {
	dir, c, d := t.TempDir(), NewCache(CacheOptions{}), newFakeFileSystem()
	path := filepath.Join(dir, "a.jpg") // the name says nothing about the format
	check(t, os.WriteFile(path, tinyPNG, 0o600))
	mapFS := func() fstest.MapFS { return fstest.MapFS{"a.jpg": {Data: tinyPNG}} }
	sources := []func() Source{func() Source { return File(path) }}
	for _, fsys := range []fs.FS{os.DirFS(dir), mapFS(), mapFS(), struct{ fs.FS }{mapFS()}, &struct{ fs.FS }{mapFS()}} {
		sources = append(sources, func() Source { return FS(fsys, "a.jpg") })
	}
	open, twin := d.Open, slices.Clone(tinyPNG)
	sources = append(sources,
		func() Source { return Bytes("a.jpg", tinyPNG) },
		func() Source { return Bytes("a.jpg", twin) },
		func() Source { return Opener("a.jpg", open) })

	explicit := Options{ColorSpace: SRGB, Alpha: Premultiply, Retries: DefaultRetries, Placeholder: DefaultPlaceholder}
	seen := map[*Image]bool{}
	for i, source := range sources {
		m := c.Image(source(), Options{})
		assertEqual(t, "another source's handle", seen[m], false)
		seen[m] = true
		assertEqual(t, "explicit defaults", c.Image(source(), explicit), m)
		assertEqual(t, "resolved options", m.options, Options{})
		assertEqual(t, fmt.Sprint("allocations of hit ", i),
			testing.AllocsPerRun(20, func() { c.Image(source(), explicit) }), 0)
		_, known := m.Size()
		assertEqual(t, "size known", known, false)
		assertEqual(t, "placeholder", m.Placeholder(), DefaultPlaceholder)
		assertEqual(t, "opened", len(d.openedNames()), 0)

		_, err := c.Preload(t.Context(), []Request{{Source: source()}}, PreloadOptions{})
		check(t, err)
		size, _ := m.Size()
		assertEqual(t, "size", size, image.Pt(4, 4))
		assertEqual(t, "levels", m.LevelCount(), 3)
	}
	assertEqual(t, "same directory", seen[c.Image(FS(os.DirFS(dir), "a.jpg"), Options{})], true)

	for _, s := range []Source{{}, File(dir), File(path + "x"), FS(nil, "a"), Bytes("a", nil), Opener("a", nil)} {
		_, err := c.Preload(t.Context(), []Request{{Source: s}}, PreloadOptions{})
		var e *Error
		assertEqual(t, "is an Error", errors.As(err, &e), true)
		assertEqual(t, "source", e.Source, s.Name())
	}
}

func TestFreeGivesANewHandle(t *testing.T) {
	c := NewCache(CacheOptions{})
	old := c.Image(File("a"), Options{})
	old.Sub(image.Rect(0, 0, 1, 1)).Free()
	assertEqual(t, "after freeing a Sub", old.State(), Pending)
	old.Free()
	m := c.Image(File("a"), Options{})
	assertEqual(t, "state", m.State(), Pending)
	old.Free()
	assertEqual(t, "after a second Free", c.Image(File("a"), Options{}), m)
}

func TestUnusedHandlesAndCachesAreCollected(t *testing.T) {
	c := NewCache(CacheOptions{})
	kept := c.Image(File("kept"), Options{})
	for i := range 100_000 {
		c.Image(File(fmt.Sprint(i)), Options{})
	}
	for range 1000 {
		if runtime.GC(); handleCount(c) == 1 {
			break
		}
	}
	assertEqual(t, "handles", handleCount(c), 1)
	assertEqual(t, "kept", c.Image(File("kept"), Options{}), kept)

	c = NewCache(CacheOptions{})
	_, err := c.Preload(t.Context(), newFakeFileSystem().requests("a"), PreloadOptions{})
	check(t, err)
	dropped := weak.Make(c)
	runtime.GC()
	assertEqual(t, "dropped cache", dropped.Value(), nil)
}

// levelOf returns a copy of a level of an image in memory.
func levelOf(m *Image, n int) (out *image.RGBA) {
	m.Read(n, 0, func(pix *image.RGBA, _ image.Rectangle) {
		out = &image.RGBA{Pix: slices.Clone(pix.Pix), Stride: pix.Stride, Rect: pix.Rect}
	})
	return out
}

func TestGeneratedImages(t *testing.T) {
	assertEqual(t, "solid", levelOf(Solid(3, 2, paint.Color{R: 255, A: 128}), 9).RGBAAt(0, 0), color.RGBA{R: 128, A: 128})
	noise := func(seed uint64) []*image.RGBA { return []*image.RGBA{levelOf(Noise(64, 64, seed), 0)} }
	assertEqual(t, "same seed", equalLevels(noise(1), noise(1)), true)
	assertEqual(t, "other seed", equalLevels(noise(1), noise(2)), false)
	assertEqual(t, "opaque", noise(1)[0].Opaque(), true)

	src := image.NewGray(image.Rect(-3, 5, 4, 9))
	src.Pix[0] = 77
	m := FromImage(src)
	src.Pix[0] = 0
	assertEqual(t, "copied pixel", levelOf(m, 0).RGBAAt(0, 0), color.RGBA{77, 77, 77, 255})
	assertEqual(t, "levels made", len(m.canvas.levels), 1)
	assertEqual(t, "level 1", levelOf(m, 1).Rect, image.Rect(0, 0, 4, 2))
	assertEqual(t, "levels made", len(m.canvas.levels), 2)

	m.Free()
	for _, bad := range []*Image{m, FromImage(nil), FromImage(image.White), Solid(0, 5, paint.Black), Noise(-1, 1, 0),
		Noise(maxSide+1, 1, 0)} {
		assertEqual(t, "has an error", bad.Err() != nil, true)
		assertEqual(t, "pixels", levelOf(bad, 0), nil)
		assertEqual(t, "update", bad.Update(image.Rect(0, 0, 1, 1), image.White, image.Point{}), bad.Err())
	}
	file := NewCache(CacheOptions{}).Image(File("a"), Options{})
	assertEqual(t, "updating a file fails", file.Update(image.Rect(0, 0, 1, 1), image.White, image.Point{}) != nil, true)
}

func TestSub(t *testing.T) {
	m := Solid(10, 10, paint.Black)
	sub := m.Sub(image.Rect(-5, 2, 8, 20)).Sub(image.Rect(3, 3, 99, 99))
	root, r := sub.Root()
	assertEqual(t, "root", root, m)
	assertEqual(t, "rectangle", r, image.Rect(3, 5, 8, 10))
	check(t, sub.Update(image.Rect(1, 1, 50, 50), image.White, image.Point{}))
	changed, revision := m.changedSince(1)
	assertEqual(t, "changed", changed, image.Rect(4, 6, 8, 10))
	assertEqual(t, "revision", revision, 2)
	for _, outside := range []image.Rectangle{image.Rect(20, 20, 30, 30), image.Rect(-9, -9, -1, -1), {}} {
		size, known := m.Sub(outside).Size()
		assertEqual(t, "empty and known", size == image.Point{} && known, true)
	}
}

// A reader that copies only what it is told has changed must end up with the
// mips of the final image, however seldom it looks.
func TestUpdatesReachEveryLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	m, expected := Solid(45, 31, paint.Color{}), image.NewRGBA(image.Rect(0, 0, 45, 31))
	src := levelOf(FromImage(randomImage(30, 30, 1)), 0)
	copies, seen := imagepix.SRGB().MipChain(image.NewRGBA(expected.Rect)), make([]uint64, m.LevelCount())
	for range 2000 {
		r := image.Rect(0, 0, random.IntN(9), random.IntN(9)).Add(image.Pt(random.IntN(55)-5, random.IntN(40)-5))
		sp := image.Pt(random.IntN(34)-4, random.IntN(34)-4)
		check(t, m.Update(r, []image.Image{src, struct{ image.Image }{src}}[random.IntN(2)], sp))
		draw.Draw(expected, r, src, sp, draw.Src)
		if n := random.IntN(20); n < len(copies) {
			seen[n] = m.Read(n, seen[n], func(pix *image.RGBA, changed image.Rectangle) {
				draw.Draw(copies[n], changed, pix, changed.Min, draw.Src)
			})
			assertEqual(t, "level", equalLevels(copies[n:n+1], imagepix.SRGB().MipChain(expected)[n:n+1]), true)
		}
	}
}

func TestReadNeverSeesHalfAnUpdate(t *testing.T) {
	m := Solid(16, 16, paint.Black)
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() {
		for i := range 500 {
			_ = m.Update(image.Rect(0, 0, 16, 16), image.NewUniform(color.Gray{uint8(i)}), image.Point{})
		}
		m.Free()
	})
	for i := 0; m.State() == Ready; i++ {
		m.Read(i%3, 0, func(pix *image.RGBA, _ image.Rectangle) {
			assertEqual(t, "corners", pix.Pix[0], pix.Pix[len(pix.Pix)-4])
		})
	}
}
