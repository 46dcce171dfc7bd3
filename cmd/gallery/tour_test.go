package main

import (
	"bytes"
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/metrics"
)

// toured runs the tour and returns its reports by page.
func toured(t *testing.T, flags ...string) map[string]*report {
	t.Helper()
	stdout, _ := gallery(t, append([]string{"tour", "-json"}, flags...)...)
	reports, order := map[string]*report{}, []string{}
	for line := range strings.Lines(stdout) {
		r := new(report)
		if err := json.Unmarshal([]byte(line), r); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		for _, key := range []string{"page", "draw_calls", "path_entries", "glyph_fallbacks", "alloc_bytes_per_frame", "worst_update_ms"} {
			if top, _, _ := strings.Cut(line, `"peak"`); !strings.Contains(top, `"`+key+`":`) {
				t.Errorf("no %s in %s", key, line)
			}
		}
		reports[r.Page], order = r, append(order, r.Page)
	}
	if !slices.Equal(order, []string{"glyphs", "documents", "markdown", "inter", "grid"}) {
		t.Fatalf("toured %v", order)
	}
	return reports
}

// After four pages of text, grid is as cheap as it is on its own, even when
// those pages have filled the glyph atlas.
func TestTourCounts(t *testing.T) {
	corpus := testenv.Corpus(t, ".")
	eachBackend(t, func(t *testing.T, backend compositor.Backend) {
		for _, small := range []bool{false, true} {
			t.Run(map[bool]string{false: "default", true: "small atlas"}[small], func(t *testing.T) {
				flags := []string{"-backend", backend.String(), "-corpus", corpus}
				if small {
					flags = append(flags, "-glyph-atlas", "524288", "-path-atlas", "524288")
				}
				reports := toured(t, flags...)
				for _, page := range []string{"glyphs", "inter"} {
					if atlas := reports[page].Peak.Caches.GlyphAtlas; small && (atlas.Evictions == 0 || atlas.Bytes > atlas.Budget) {
						t.Errorf("%s did not fill the atlas within its budget: %+v", page, atlas)
					}
				}
				grid := reports["grid"]
				metrics.Limits{"draw_calls": 8, "glyph_fallbacks": 0, "path_entries": 16, "submissions": 1}.Assert(t, &grid.Peak.Frame)
				if grid.Frames != 600 || grid.DrawCalls == 0 || grid.Peak.Instances < 2000 {
					t.Errorf("grid drew too little: %+v", grid)
				}
				if grid.AllocBytes == 0 || grid.AllocBytes > 9000 {
					t.Errorf("grid allocates %d bytes a frame, expected at most 9000", grid.AllocBytes)
				}
				t.Logf("grid: %d draw calls, %d path entries, %d bytes a frame", grid.DrawCalls, grid.PathEntries, grid.AllocBytes)
			})
		}
	})
}

func TestTourTable(t *testing.T) {
	stdout, _ := gallery(t, "tour", "-backend", "cpu", "-frames", "1", "-fps", "500")
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	if len(lines) != 3+len(legs) || !strings.HasPrefix(lines[2], "page") || !strings.HasPrefix(lines[len(lines)-1], "grid") {
		t.Errorf("printed:\n%s", stdout)
	}
}

func TestTourWithoutWorker(t *testing.T) {
	inter := toured(t, "-backend", "cpu", "-no-worker", "-no-system-fonts", "-frames", "200")["inter"]
	// The first frame shows three rows of four.
	if inter.InlineLayouts != 112-12 {
		t.Errorf("%d specimens were laid out as they scrolled in, expected 100", inter.InlineLayouts)
	}
}

var stacks [1 << 20]byte

func workerRunning() bool {
	return bytes.Contains(stacks[:runtime.Stack(stacks[:], true)], []byte("textlayout.(*Queue)."))
}

func startTour(t testing.TB, preparation compositor.Preparation, rate float64) *tour {
	t.Helper()
	assets, err := pages.Load(pages.Sources{Inter: testenv.Corpus(t, "fonts/inter/Inter-roman.var.ttf"), NoSystemFonts: true})
	if err != nil {
		t.Fatal(err)
	}
	tour, err := newTour(compositor.Options{Backend: compositor.CPU, Preparation: preparation}, assets, rate)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tour.c.Close)
	return tour
}

// The worker that inter starts is gone on grid, with the compositor still open.
func TestWorkerStopsWithItsPage(t *testing.T) {
	tour := startTour(t, compositor.PrepareInBackground, 0)
	page, err := pages.Find("inter")
	if err != nil {
		t.Fatal(err)
	}
	// On one thread the worker gets no further than this goroutine lets it.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	view := page.Open(tour.c.Root(), tourSize, pages.Light, tour.assets)
	if _, _, err := tour.frame(time.Now()); err != nil || !workerRunning() {
		t.Fatalf("no worker after the first frame (%v)", err)
	}
	view.Close()
	before := allocated()
	for deadline := time.Now().Add(10 * time.Second); workerRunning(); runtime.Gosched() {
		if time.Now().After(deadline) {
			t.Fatal("the worker outlives its page")
		}
	}
	// It may finish the block in hand, but not the hundred that were waiting.
	if after := allocated() - before; after > 4<<20 {
		t.Errorf("the worker allocated %d bytes after its page was left", after)
	}
	if _, err := tour.visit(leg{"grid", 30, 32}); err != nil || workerRunning() {
		t.Errorf("a worker runs on grid (%v)", err)
	}
}

// BenchmarkInterFromCold scrolls inter at 60 frames a second, with the layout
// worker on and off, each time with new fonts and a new compositor. An update is
// scrolling and Render, so rasterising glyphs counts in both; the first frame is
// left out. The diff figures are the part of Render in which text is laid out.
// Other programs only ever add time, so the best run is reported.
func BenchmarkInterFromCold(b *testing.B) {
	best := map[string]float64{}
	keep := func(unit string, value float64) {
		if old, known := best[unit]; !known || value < old {
			best[unit] = value
		}
	}
	inter := legs[slices.IndexFunc(legs, func(l leg) bool { return l.page == "inter" })]
	for b.Loop() {
		for name, mode := range map[string]compositor.Preparation{"on": compositor.PrepareInBackground, "off": compositor.PrepareNever} {
			tour := startTour(b, mode, 60)
			runtime.GC()
			r, err := tour.visit(inter)
			if err != nil {
				b.Fatal(err)
			}
			tour.c.Close()
			keep("worst-"+name+"-ms", r.WorstUpdate)
			keep("scene-"+name+"-ms", r.WorstScene)
			keep("inline-"+name, float64(r.InlineLayouts))
		}
	}
	best["worst-on/off"] = best["worst-on-ms"] / best["worst-off-ms"]
	best["scene-on/off"] = best["scene-on-ms"] / best["scene-off-ms"]
	best["ns/op"] = 0
	for unit, value := range best {
		b.ReportMetric(value, unit)
	}
	if ratio := best["worst-on/off"]; ratio >= 0.1 {
		b.Logf("the worst update with the worker is %.2f of that without; the target is under 0.1", ratio)
	}
}
