package compositor_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"strconv"
	"testing"
	"weak"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// hanziSheet returns a drawing of count distinct hanzi, from the first on, each
// in a square of the text's size.
func hanziSheet(t *testing.T) func(first, count, columns int, size float64) func(*picture.Recorder) {
	cjk := corpusFonts(t, "droid-cjk/DroidSansFallback-subset.ttf")
	face := cjk.Face(textlayout.Style{})
	var ids []textlayout.GlyphID
	for r, id := range face.Font().Runes() {
		if r >= 0x4e00 && r <= 0x9fff {
			ids = append(ids, id)
		}
	}
	return func(first, count, columns int, size float64) func(*picture.Recorder) {
		return func(r *picture.Recorder) {
			for i, id := range ids[first : first+count] {
				at := geom.Pt(float64(i%columns), float64(i/columns)+0.85).Mul(size)
				r.Glyphs(textlayout.GlyphRun{Face: face, Size: size, Origin: at, Glyphs: []textlayout.Glyph{{ID: id}}}, black)
			}
		}
	}
}

func TestZoomingLabelsLevelsOff(t *testing.T) {
	labels := func(root *compositor.Node) {
		for i := range 300 {
			add(root, float64(i%15)*5.3, float64(i/15)*2.7, label(strconv.Itoa(i), 6, black.Fade(0.5)))
		}
	}
	onStage(t, compositor.Options{GlyphAtlasBudget: 192 << 10}, 96, 64, func(t *testing.T, s *stage) {
		labels(s.Root())
		var halves [2]metrics.Peak
		var heap int64
		for f := range 601 {
			zoom := 8 - 7*math.Abs(float64(f-300))/300
			for n := range s.Root().Children() {
				n.SetTransform(geom.Scale(zoom, zoom))
			}
			if halves[f/301].Add(s.frame(t)); f == 300 {
				heap = liveHeap()
			}
		}
		if halves[0].Caches.GlyphAtlas.Evictions == 0 {
			t.Error("the atlas never filled")
		}
		if grown := liveHeap() - heap; grown > 256<<10 {
			t.Errorf("the heap grew by %d bytes on the way back", grown)
		}
		metrics.Limits{"caches.runs.bytes": halves[0].Caches.Runs.Bytes * 5 / 4, "glyph_fallbacks": 0}.Assert(t, &halves[1].Frame)
		scenetest.Match(t, s.img, s.fresh(t, labels), 0)
	})
}

func TestFrameWithMoreGlyphsThanTheAtlasHolds(t *testing.T) {
	const count, columns, size = 6000, 80, 48
	sheet := hanziSheet(t)
	roomy := newStage(t, compositor.Options{Backend: compositor.CPU, GlyphAtlasBudget: 48 << 20}, columns*size, count/columns*size)
	expected := roomy.show(t, drawing(sheet(0, count, columns, size)))
	for i := range count {
		if area, _ := ink(expected, image.Rect(0, 0, size, size).Add(image.Pt(i%columns, i/columns).Mul(size))); area < 50 {
			t.Fatalf("glyph %d is blank", i)
		}
	}
	onStage(t, compositor.Options{}, expected.Rect.Dx(), expected.Rect.Dy(), func(t *testing.T, s *stage) {
		add(s.Root(), 0, 0, sheet(0, count, columns, size))
		if m := s.frame(t); m.Submissions < 2 {
			t.Errorf("the atlas held the whole frame: %v", m)
		}
		scenetest.Match(t, s.img, expected, 1)
		s.img = newImage(4*size, size-4)
		scenetest.Match(t, s.show(t, drawing(sheet(0, 5, 5, size))), crop(expected, 0, 0, 4*size, size-4), 1)
	})
}

func TestHeaderSurvivesAtlasGrowthAndEviction(t *testing.T) {
	sheet := hanziSheet(t)
	onStage(t, compositor.Options{GlyphAtlasBudget: 384 << 10}, 320, 120, func(t *testing.T, s *stage) {
		add(s.Root(), 2, 2, label("A header that stays", 16, blue))
		list := add(s.Root(), 0, 24, sheet(0, 1500, 10, 32))
		list.SetClipRect(geom.XYWH(0, 0, 320, 96))
		first := s.frame(t).Caches.GlyphAtlas
		expected, last := crop(s.img, 0, 0, 320, 24), first
		for f := range 100 {
			if list.SetScroll(geom.Pt(0, float64(45*f))); f%7 == 6 {
				s.Invalidate()
			}
			last = s.frame(t).Caches.GlyphAtlas
			scenetest.Match(t, crop(s.img, 0, 0, 320, 24), expected, 0)
		}
		if last.Bytes <= first.Bytes || last.Evictions == 0 {
			t.Errorf("the atlas did not both grow and evict: %+v, then %+v", first, last)
		}
	})
}

func TestNextPageRegainsTheAtlasAtOnce(t *testing.T) {
	sheet := hanziSheet(t)
	onStage(t, compositor.Options{GlyphAtlasBudget: 384 << 10}, 640, 640, func(t *testing.T, s *stage) {
		for page := range 3 {
			s.show(t, drawing(sheet(400*page, 400, 20, 32)))
		}
		s.Root().RemoveChildren()
		next := drawing(sheet(2000, 100, 10, 24))
		next(s.Root())
		first := s.frame(t)
		if first.Caches.GlyphAtlas.Evictions == 0 {
			t.Error("the early pages did not fill the atlas")
		}
		metrics.Limits{"glyph_fallbacks": 0, "path_entries": 0, "submissions": 1}.Assert(t, first)
		s.Root().RemoveChildren()
		next(s.Root())
		metrics.Limits{"glyph_fallbacks": 0, "caches.glyph_atlas.misses": first.Caches.GlyphAtlas.Misses}.Assert(t, s.frame(t))
		scenetest.Match(t, s.img, s.fresh(t, next), 0)
	})
}

func TestRelabellingKeepsMemoryFlat(t *testing.T) {
	onStage(t, compositor.Options{}, 64, 16, func(t *testing.T, s *stage) {
		target, err := s.NewTexture(64, 16)
		if err != nil {
			t.Fatal(err)
		}
		// A software adapter would take a minute to draw every one.
		every := map[compositor.Backend]int{compositor.CPU: 1, compositor.WebGPU: 50}[s.Info().Backend]
		n := s.Root().NewChild()
		var peak metrics.Peak
		var heap int64
		for i := range 100_000 {
			if n.SetPicture(record(label(strconv.FormatInt(int64(i)*7919, 36), 12, black))); i%every == 0 {
				f := scenetest.Render(t, s.Compositor, target)
				peak.Add(&f.Metrics)
			}
			if i == 10_000 {
				heap = liveHeap()
			}
		}
		if grown := liveHeap() - heap; grown > 256<<10 {
			t.Errorf("the heap grew by %d bytes", grown)
		}
		checkBudgets(t, &peak.Frame)
		metrics.Limits{"caches.runs.entries": 1, "caches.glyph_atlas.entries": 4 * 40, "caches.layers.bytes": 0}.Assert(t, &peak.Frame)
	})
}

func TestDroppedFontsAreCollected(t *testing.T) {
	data, err := os.ReadFile(testenv.Corpus(t, "fonts/noto-sans/NotoSansHebrew-Regular.ttf"))
	if err != nil {
		t.Fatal(err)
	}
	onStage(t, compositor.Options{}, 64, 48, func(t *testing.T, s *stage) {
		set := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
		var dropped []weak.Pointer[textlayout.Font]
		for i := range 200 {
			parsed, err := textlayout.Parse(fmt.Sprint("font ", i), data)
			if err != nil {
				t.Fatal(err)
			}
			set.Add(parsed...)
			spans := []textlayout.Span{{Text: "שלום"}}
			img := s.show(t, func(root *compositor.Node) {
				add(root, 0, 0, func(r *picture.Recorder) {
					r.Text(set.LayoutSpans(spans, textlayout.Paragraph{}), geom.Point{}, black)
					r.VectorText(set.LayoutSpans(spans, textlayout.Paragraph{}), geom.Pt(0, 20), black)
				})
				root.NewChild().SetTextBlock(set.NewBlock(spans, textlayout.Paragraph{Width: 60}, 20), red)
			})
			if inkArea(img) == 0 {
				t.Fatalf("font %d drew nothing", i)
			}
			set.Remove(parsed...)
			dropped = append(dropped, weak.Make(parsed[0]))
		}
		s.Root().RemoveChildren()
		s.frame(t)
		liveHeap()
		for i, font := range dropped {
			if font.Value() != nil {
				t.Errorf("font %d is still alive", i)
			}
		}
		runtime.KeepAlive(set)
	})
}

func TestManyPathsUnderATinyCompiledBudget(t *testing.T) {
	center := func(i int) geom.Point { return geom.Pt(float64(i%6*30+15), float64(i/6*30+15)) }
	stars := func(root *compositor.Node) {
		for i := range 24 {
			add(root, center(i).X, center(i).Y, func(r *picture.Recorder) { r.FillPath(star(0, 0, 10+float64(i)/6), geom.NonZero, blue) })
		}
	}
	onStage(t, compositor.Options{CompiledPathBudget: 1024}, 180, 120, func(t *testing.T, s *stage) {
		got := s.show(t, stars)
		before, i := s.frame(t).Caches, 0
		for n := range s.Root().Children() {
			if hit, _ := s.HitTest(center(i).Add(geom.Pt(0, -6))); hit != n {
				t.Errorf("star %d is not hit in its top point", i)
			}
			if _, ok := s.HitTest(center(i).Add(geom.Pt(0, 7))); ok {
				t.Errorf("star %d is hit between its legs", i)
			}
			if c := s.frame(t).Caches.CompiledPaths; c.Budget != 1024 || c.Entries == 0 {
				t.Fatalf("after star %d the compiled paths are %+v", i, c)
			}
			i++
		}
		s.Invalidate()
		m := s.frame(t)
		if m.Caches.CompiledPaths.Evictions <= before.CompiledPaths.Evictions {
			t.Error("hit testing evicted nothing")
		}
		metrics.Limits{"caches.path_atlas.generation": 0, "caches.path_atlas.misses": 24, "compiled.atlas": 0}.Assert(t, m)
		scenetest.Match(t, s.img, got, 0)
		scenetest.Match(t, got, s.fresh(t, stars), 0)
	})
}

func TestFullPathAtlasRecoversWithinTheFrame(t *testing.T) {
	stars := func(root *compositor.Node) {
		for i := range 200 {
			add(root, float64(i%20*15), float64(i/20*15), func(r *picture.Recorder) {
				r.FillPath(star(20, 20, 19+float64(i)/100), geom.EvenOdd, blue.Fade(0.4))
			})
		}
	}
	onStage(t, compositor.Options{PathAtlasBudget: 1}, 330, 180, func(t *testing.T, s *stage) {
		for name, opacity := range map[string]float64{"on screen": 1, "on a layer": 0.5} {
			scene := func(root *compositor.Node) {
				group := root.NewChild()
				group.SetOpacity(opacity)
				stars(group)
			}
			s.Root().RemoveChildren()
			scene(s.Root())
			if m := s.frame(t); m.Submissions < 2 {
				t.Errorf("%s: the atlas did not fill", name)
			}
			scenetest.Match(t, s.img, s.fresh(t, scene), 0)
		}
	})
}
