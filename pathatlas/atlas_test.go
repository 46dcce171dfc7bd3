package pathatlas_test

import (
	"image"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/pathatlas"
)

// A recordingSink draws coverage, and records the shape and the entry of the last batch.
type recordingSink struct {
	painter
	lastShape int
	lastEntry uint32
}

func (s *recordingSink) Cover(batch pathatlas.Batch) {
	s.painter.Cover(batch)
	s.lastShape, s.lastEntry = batch.Shape, batch.Entry
}

type discardingSink struct{}

func (discardingSink) Cover(pathatlas.Batch) {}

func newRectangle(rect geom.Rect) pathatlas.Shape {
	var builder geom.Builder
	builder.AddRect(rect)
	return pathatlas.Shape{Path: builder.Path(), Transform: geom.Identity()}
}

func TestARingAndAPathOfOneRectangleHaveEqualCoverage(t *testing.T) {
	atlas := pathatlas.New(pathatlas.Options{})
	rect, view := geom.XYWH(2.5, 3.25, 70, 9), image.Rect(0, 0, 80, 16)
	pathImage, ringImage := image.NewAlpha(view), image.NewAlpha(view)
	pathSink := &recordingSink{painter: painter{atlas, pathImage}}
	atlas.Add(7, new(newRectangle(rect)), view, pathSink)
	atlas.Drain(pathSink)
	isAccepted := atlas.CoverRing(pathatlas.Ring{Outer: geom.Box{Rect: rect}}, view, painter{atlas, ringImage})
	if !isAccepted || pathImage.AlphaAt(2, 8).A != 128 || !slices.Equal(pathImage.Pix, ringImage.Pix) {
		t.Errorf("accepted is %v; the path gives\n%v\nand the ring\n%v", isAccepted, pathImage.Pix, ringImage.Pix)
	}
	if pathSink.lastShape != 7 || pathSink.lastEntry == 0 || atlas.Waiting() || len(atlas.Pages()) != 1 {
		t.Errorf("the last batch has shape %d and entry %d, expected 7 and not 0", pathSink.lastShape, pathSink.lastEntry)
	}
}

func TestALargeFleetingShapeGetsNoEntry(t *testing.T) {
	atlas := pathatlas.New(pathatlas.Options{})
	shape := newRectangle(geom.XYWH(0, 0, 100, 100))
	shape.Fleeting = true
	atlas.Cover([]pathatlas.Shape{shape}, image.Rect(0, 0, 100, 100), discardingSink{})
	if stats := atlas.Stats(); stats.Misses != 1 || stats.Entries != 0 || atlas.CompiledStats().Entries != 0 {
		t.Errorf("the atlas is %+v and the compiled paths %+v", stats, atlas.CompiledStats())
	}
}

func TestAHitDoesNotAllocate(t *testing.T) {
	atlas := pathatlas.New(pathatlas.Options{})
	shapes, view := []pathatlas.Shape{newRectangle(geom.XYWH(0, 0, 90, 9))}, image.Rect(0, 0, 100, 100)
	allocationCount := testing.AllocsPerRun(10, func() {
		atlas.NextFrame()
		atlas.Cover(shapes, view, discardingSink{})
		atlas.CoverRing(pathatlas.Ring{Outer: geom.Rounded(geom.XYWH(2, 2, 30, 30), 5)}, view, discardingSink{})
	})
	if allocationCount != 0 {
		t.Errorf("%v allocations, expected 0", allocationCount)
	}
}
