package colr_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/font/colr"
)

// table has glyph 5 with two version 0 layers, and glyph 9 with a version 1 paint and a clip box.
var table = colr.Table(slices.Concat(
	[]byte{0, 1, 0, 1, 0, 0, 0, 26, 0, 0, 0, 32, 0, 2, 0, 0, 0, 40, 0, 0, 0, 0, 0, 0, 0, 51}, // header
	[]byte{0, 5, 0, 0, 0, 2},                    // base glyph record
	[]byte{0, 6, 0, 1, 0, 7, 0, 2},              // layer records
	[]byte{0, 0, 0, 1, 0, 9, 0, 0, 0, 10, 0xAA}, // base glyph list and paint
	[]byte{1, 0, 0, 0, 1, 0, 8, 0, 9, 0, 0, 12}, // clip list
	[]byte{1, 0, 1, 0, 2, 0, 3, 0, 4},           // clip box
))

func TestLookupsFindOnlyTheListedGlyphs(t *testing.T) {
	for glyphID := range 12 {
		layers, layersErr := table.FindLayers(glyphID)
		paint, paintErr := table.FindPaint(glyphID)
		box, boxErr := table.FindClipBox(glyphID)
		if err := errors.Join(layersErr, paintErr, boxErr); err != nil {
			t.Fatal(err)
		}
		hasLayers := maps.Equal(maps.Collect(layers.All()), map[int]int{6: 1, 7: 2})
		hasPaint, hasBox := len(paint) > 0 && paint[0] == 0xAA, len(box) == 9 && box[8] == 4
		if hasLayers != (glyphID == 5) || hasPaint != (glyphID == 9) || hasBox != (glyphID == 8 || glyphID == 9) {
			t.Errorf("glyph %d has layers %v, paint %v and clip box %v", glyphID, layers, paint, box)
		}
	}
}

func TestATruncatedTableGivesAnError(t *testing.T) {
	for length := range table {
		_, layersErr := table[:length].FindLayers(5)
		_, paintErr := table[:length].FindPaint(9)
		_, boxErr := table[:length].FindClipBox(9)
		if !errors.Is(boxErr, colr.ErrOutOfRange) || (layersErr != nil) != (length < 40) || (paintErr != nil) != (length < 50) {
			t.Errorf("%d bytes give the errors %v, %v and %v", length, layersErr, paintErr, boxErr)
		}
	}
}
