package coverage_test

import (
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

var clip = frame.Rect{X1: 1000, Y1: 1000}

// newTriangle returns a right triangle whose two legs have the length side.
func newTriangle(side float64) *coverage.Geometry {
	var builder geom.Builder
	builder.LineTo(geom.Pt(side, side))
	builder.LineTo(geom.Pt(0, side))
	return &coverage.Geometry{Path: builder.Path(), Linear: geom.Identity()}
}

func flattenTriangle(worker *coverage.Worker, side float64) coverage.Input {
	outline := worker.Flatten(newTriangle(side), geom.Point{}, coverage.FlatteningView(clip))
	return coverage.NewInput(outline, raster.Vertex{}, geom.NonZero, clip)
}

// countSpanPixels returns the number of pixels in the solid spans of result, and in the others.
func countSpanPixels(result *coverage.Result) (solidCount, partialCount int64) {
	for _, block := range result.Blocks() {
		for _, span := range result.Spans(&block) {
			if span.Source == frame.SolidSource {
				solidCount += span.Rect().Area()
			} else {
				partialCount += span.Rect().Area()
			}
		}
	}
	return solidCount, partialCount
}

func TestEachBackendCoversALargeShapeWithStripsAndSolidSpans(t *testing.T) {
	const side, area = 600, 600 * 600 / 2
	backends := map[string]coverage.Backend{"CPU": new(coverage.CPURasterizer), "GPU": new(coverage.StripBinner)}
	for name, backend := range backends {
		result, ok := backend.Rasterize(flattenTriangle(new(coverage.Worker), side))
		if !ok || result.HasTexels() != (name == "CPU") {
			t.Fatalf("%s: accepted is %v and HasTexels is %v", name, ok, result.HasTexels())
		}
		solidCount, partialCount := countSpanPixels(&result)
		if solidCount > area || solidCount+partialCount < area || partialCount > area/5 {
			t.Errorf("%s: %d solid and %d partial pixels for an area of %d", name, solidCount, partialCount, area)
		}
	}
}

func TestASmallShapeIsOneMask(t *testing.T) {
	var worker coverage.Worker
	result := worker.Rasterize(flattenTriangle(&worker, 3), false)
	blocks := result.Blocks()
	if len(blocks) != 1 || [3]byte(result.Texels(&blocks[0])[blocks[0].Stride:]) != [3]byte{255, 128, 0} {
		t.Errorf("the blocks are %+v, expected one whose second row is 255, 128, 0", blocks)
	}
}

func TestWorkerFallsBackToTheCPUForAnInputThatTheBinnerRefuses(t *testing.T) {
	var worker coverage.Worker
	antialiased := worker.Rasterize(flattenTriangle(&worker, 100), true)
	aliased := worker.Rasterize(worker.FlattenAliased(newTriangle(100), geom.Point{}, geom.NonZero, clip), true)
	if antialiased.HasTexels() || !aliased.HasTexels() {
		t.Errorf("HasTexels is %v if antialiased and %v if aliased", antialiased.HasTexels(), aliased.HasTexels())
	}
}
