package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/metrics"
)

const tourWidth, tourHeight = 1920, 1080

var tourSize = geom.Pt(tourWidth, tourHeight)

// A leg is a page of the tour, and how it is scrolled.
type leg struct {
	page   string
	frames int
	// step is the distance scrolled in a frame. At the page's end it turns back.
	step float64
}

// The steps take inter through nearly all its specimens, and bring grid a new row
// in each frame.
var legs = []leg{{"glyphs", 180, 48}, {"documents", 180, 48}, {"markdown", 180, 48}, {"inter", 180, 48}, {"grid", 600, 32}}

// A report says what a leg cost. Counts are the largest of any frame, the first
// included; times and allocations leave the first apart.
type report struct {
	Page           string  `json:"page"`
	Backend        string  `json:"backend"`
	Frames         int     `json:"frames"`
	DrawCalls      int64   `json:"draw_calls"`
	PathEntries    int64   `json:"path_entries"`
	GlyphFallbacks int64   `json:"glyph_fallbacks"`
	AllocBytes     uint64  `json:"alloc_bytes_per_frame"`
	WorstUpdate    float64 `json:"worst_update_ms"`
	// WorstScene leaves out the executor, whose time is the same however text is prepared.
	WorstScene float64 `json:"worst_scene_ms"`
	MeanUpdate float64 `json:"mean_update_ms"`
	FirstFrame float64 `json:"first_frame_ms"`
	// InlineLayouts counts the blocks that scrolled into view unprepared.
	InlineLayouts int64 `json:"inline_layouts"`
	// Peak holds every metric. Its times too are those of the scrolled frames.
	Peak metrics.Peak `json:"peak"`
}

func tourCommand(flags *flag.FlagSet) func(*job) error {
	const least, most = 96 << 10, 48 << 20
	asJSON := flags.Bool("json", false, "print a line of JSON for each page, instead of the table")
	glyphAtlas := inRange(flags, "glyph-atlas", 0, least, most, "budget of the glyph atlas in `bytes` (default the library's)")
	pathAtlas := inRange(flags, "path-atlas", 0, least, most, "budget of the path atlas in `bytes` (default the library's)")
	noWorker := flags.Bool("no-worker", false, "turn the layout worker off: text is laid out as it comes into view")
	frames := inRange(flags, "frames", 0, 1, 1_000_000, "`number` of frames for each page (default 180, and 600 for grid)")
	rate := inRange(flags, "fps", 0.0, 0, 1000, "pace the frames at this `rate`, as a display would (default no waiting)")
	loadAssets := assetFlags(flags)

	return func(j *job) error {
		assets, err := loadAssets()
		if err != nil {
			return err
		}
		options := compositor.Options{Backend: j.backend, GlyphAtlasBudget: int64(*glyphAtlas), PathAtlasBudget: int64(*pathAtlas)}
		if *noWorker {
			options.Preparation = compositor.PrepareNever
		}
		t, err := newTour(options, assets, *rate)
		if err != nil {
			return err
		}
		defer t.c.Close()

		if !*asJSON {
			say(j.stdout, "Back end: %v\n", t.c.Info())
			say(j.stdout, "%-10s %6s %6s %8s %10s %12s %9s %9s %9s", "page", "frames", "draws", "paths", "fallbacks", "bytes/frame", "first ms", "mean ms", "worst ms")
		}
		for _, l := range legs {
			if *frames > 0 {
				l.frames = *frames
			}
			r, err := t.visit(l)
			if err != nil {
				return fmt.Errorf("page %s: %w", l.page, err)
			}
			if !*asJSON {
				say(j.stdout, "%-10s %6d %6d %8d %10d %12d %9.2f %9.2f %9.2f",
					r.Page, r.Frames, r.DrawCalls, r.PathEntries, r.GlyphFallbacks, r.AllocBytes, r.FirstFrame, r.MeanUpdate, r.WorstUpdate)
			} else if err := json.NewEncoder(j.stdout).Encode(r); err != nil {
				return err
			}
		}
		return nil
	}
}

// A tour shows one page after another on one compositor, whose caches carry over.
type tour struct {
	c      *compositor.Compositor
	target *compositor.Texture
	assets *pages.Assets
	// interval is the least time from one frame to the next.
	interval time.Duration
}

func newTour(options compositor.Options, assets *pages.Assets, rate float64) (*tour, error) {
	options.Background = pages.Light.Background
	c, err := compositor.New(options)
	if err != nil {
		return nil, err
	}
	t := &tour{c: c, assets: assets}
	if rate > 0 {
		t.interval = time.Duration(float64(time.Second) / max(rate, 1e-3))
	}
	if t.target, err = c.NewTexture(tourWidth, tourHeight); err != nil {
		c.Close()
		return nil, err
	}
	return t, nil
}

// visit opens a page, draws it, scrolls it and detaches it.
func (t *tour) visit(l leg) (*report, error) {
	page, err := pages.Find(l.page)
	if err != nil {
		return nil, err
	}
	r := &report{Page: l.page, Backend: t.c.Info().Backend.String(), Frames: l.frames}
	start := time.Now()
	view := page.Open(t.c.Root(), tourSize, pages.Light, t.assets)
	defer view.Close()
	first, m, err := t.frame(start)
	if err != nil {
		return nil, err
	}
	m.Time = metrics.Times{}
	r.Peak.Add(&m)

	var worst, total time.Duration
	before := allocated()
	for f := 1; f <= l.frames; f++ {
		start := time.Now()
		view.ScrollTo(bounce(float64(f)*l.step, view.MaxScroll()))
		update, m, err := t.frame(start)
		if err != nil {
			return nil, err
		}
		worst, total = max(worst, update), total+update
		r.WorstScene = max(r.WorstScene, ms(update-m.Time.Execute))
		r.InlineLayouts += m.InlineLayouts
		r.Peak.Add(&m)
	}
	r.AllocBytes = (allocated() - before) / uint64(l.frames)
	r.DrawCalls, r.PathEntries, r.GlyphFallbacks = r.Peak.DrawCalls, r.Peak.PathEntries, r.Peak.GlyphFallbacks
	r.FirstFrame, r.MeanUpdate, r.WorstUpdate = ms(first), ms(total/time.Duration(l.frames)), ms(worst)
	return r, nil
}

// frame renders, and returns the time from start until Render returned. Then, as
// a window would, it waits for the GPU and for the display's next refresh.
func (t *tour) frame(start time.Time) (time.Duration, metrics.Frame, error) {
	frame, err := t.c.Render(t.target)
	update := time.Since(start)
	err = errors.Join(err, frame.Rejected, t.c.Wait())
	if t.interval > 0 {
		time.Sleep(t.interval - time.Since(start)%t.interval)
	}
	return update, frame.Metrics, err
}

// bounce returns the position after travelling to and fro between 0 and end.
func bounce(distance, end float64) float64 {
	if end == 0 {
		return 0
	}
	return math.Abs(math.Remainder(distance, 2*end))
}

// allocated returns how many bytes the process has allocated so far.
func allocated() uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.TotalAlloc
}

func ms(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
