package picture_test

import (
	"bytes"
	"compress/zlib"
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// Inflating the blob anew for each image would go through 100 GB.
func TestASharedBlobIsInflatedOnce(t *testing.T) {
	var padded bytes.Buffer
	z := zlib.NewWriter(&padded)
	for padded.Len() < 1<<20 {
		_ = z.Flush() // an empty block
	}
	_, _ = z.Write(make([]byte, 4))
	_ = z.Close()
	file, done := copies(100_000, "images", padded.Bytes(), keys{"pixels": 1, "width": 1, "height": 1}), make(chan error, 1)
	go func() {
		_, err := picture.Read(bytes.NewReader(file))
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(20 * time.Second):
		t.Error("Read is still at work")
	}
}

func TestImagesOfOneBlobHaveTheirOwnPixels(t *testing.T) {
	ops := (*display.List)(restored(t, record(func(r *picture.Recorder) {
		r.Image(imagequeue.Solid(2, 2, paint.White), plate)
		r.Image(imagequeue.Solid(2, 2, paint.White), plate)
	}))).Ops()
	if err := display.ImageOf(ops[0].Paint.Pattern()).Update(image.Rect(0, 0, 2, 2), image.Black, image.Point{}); err != nil {
		t.Fatal(err)
	}
	saved, err := display.ImageOf(ops[1].Paint.Pattern()).Save(t.Context(), 0)
	if err != nil || !bytes.Equal(saved.Pixels, slices.Repeat([]byte{255}, 16)) {
		t.Errorf("the other image has %v, %v", saved.Pixels, err)
	}
}

func TestReadingOperationsLeavesLittleGarbage(t *testing.T) {
	const count = 20_000
	box, dot := geom.Rounded(plate, 3), record(func(r *picture.Recorder) { r.FillRect(plate, paint.Solid(sky)) })
	for name, draw := range map[string]func(r *picture.Recorder){
		"box":    func(r *picture.Recorder) { r.Border(box, geom.Uniform(1), paint.Solid(sky)) },
		"shadow": func(r *picture.Recorder) { r.Shadow(box, paint.Shadow{Offset: geom.Pt(1, 1), Color: sky}) },
		"fill":   func(r *picture.Recorder) { r.FillPath(knot(), geom.NonZero, paint.Solid(sky)) },
		"stroke": func(r *picture.Recorder) { r.StrokePath(knot(), paint.Stroke{Width: 1}, paint.Solid(sky)) },
		"group":  func(r *picture.Recorder) { r.Picture(dot) },
	} {
		file := archived(t, record(func(r *picture.Recorder) {
			r.PushTransform(geom.Rotate(1))
			for range count {
				draw(r)
			}
		}))
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		p := opened(t, file)
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(p)
		runtime.KeepAlive(file)
		kept := int(after.HeapAlloc) - int(before.HeapAlloc)
		if garbage := (int(after.TotalAlloc-before.TotalAlloc) - kept - len(file)) / count; garbage > 32 {
			t.Errorf("each %s leaves %d bytes beside the file", name, garbage)
		}
	}
}

// A file of this many operations is read twice.
func TestAMillionOperationsComeBack(t *testing.T) {
	marked, path := sampleGroups(t).Static(), knot()
	p := record(func(r *picture.Recorder) {
		r.Picture(marked)
		for range 1 << 20 {
			r.FillPath(path, geom.NonZero, paint.Paint{})
		}
	})
	got, expected := (*display.List)(restored(t, p)), (*display.List)(p)
	inner := got.Ops()[0].Shape.(*display.Group).Content
	if *got.Summary() != *expected.Summary() || len(got.Ops()) != len(expected.Ops()) || !inner.Static() || len(inner.Ops()) == 0 {
		t.Errorf("%d operations give %+v, expected %+v", len(got.Ops()), got.Summary(), expected.Summary())
	}
}
