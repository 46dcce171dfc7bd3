package main

import (
	"bytes"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

func TestASavedComparisonIsJudgedAndCharted(t *testing.T) {
	r := record{Rounds: 3}
	add := func(engine, workload string, threads int, first, median, p99 float64) {
		r.Runs = append(r.Runs, result{Engine: engine, Workload: workload, Threads: threads, First: first, Median: median, P99: p99, CPUSide: median / 10, Submitted: median / 8})
	}
	for _, w := range workloadNames() {
		add("skia", w, 2, 4, 6, 18)
		add("cairo", w, 2, 9, map[bool]float64{false: 8, true: 1.5}[w == "zoom"], 9)
		for _, median := range []float64{50, 1, 0.5} {
			add(laminaCPU, w, 2, 5, median, 2.5*median)
		}
	}
	add("skia+reuse", "grid", 2, 1, 3, 3)
	add("cairo+reuse", "grid", 2, 1, 0.9, 1)
	add(laminaGPU, "grid", 2, 1, 10, 10)
	add("gio-vulkan", "grid", 2, 1, 39, 39)
	add(laminaGPU, "grid", 1, 1, 20, 20)
	add("gio-noop", "grid", 1, 1, 8, 8)

	data, chart := filepath.Join(t.TempDir(), "runs.json"), filepath.Join(t.TempDir(), "chart.png")
	if err := r.save(data); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := run(t.Context(), []string{"compare", "-from", data, "-chart", chart}, &out); err != nil {
		t.Fatal(err)
	}
	for _, expected := range []string{
		"| `prose` | 1.00 | 6.00 | 8.00 | 6.00 ✓ | 5.00, 4.00 | **0.800 ✗** | 2.50 ✓ | 3.00 |",
		"| `zoom` | 1.00 | 6.00 | 1.50 | **1.50 ✗** |",
		"| `caret` | 1.00 | 6.00 | 8.00 | 8.00 ✓ |",
		"| geometric mean, without `caret` |  |  |  | 4.92 ✓ |",
		"| `grid` | 2 | 1.00 | 3.00 | 0.900 | **0.900 ✗** |",
		"| `grid` | 10.0 | 39.0 | **3.90 ✗** | 2.00 (2.50) | 8.00 | 4.00 ✓ |",
		"17 of 28 targets hold",
	} {
		if !strings.Contains(out.String(), expected) {
			t.Errorf("no %s in\n%s", expected, &out)
		}
	}

	// In the first row, Lamina's bar is an eighth of the longest.
	img, length := scenetest.Load(t, chart), 0
	for x := range chartScale * (chartMargin + nameWidth + longest/8 + 4) {
		if img.RGBAAt(x, chartScale*(chartTop+rowPitch/2-4-barPitch)) == (color.RGBA{0x25, 0x63, 0xeb, 255}) {
			length++
		}
	}
	if length != chartScale*longest/8 {
		t.Errorf("the bar is %d pixels long", length)
	}
}
