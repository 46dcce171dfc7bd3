package reduce

import (
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

func TestShortCuts(t *testing.T) {
	area := frame.Rect{X0: 10, Y0: 20, X1: 50, Y1: 70}
	moved, halfway := [6]float32{1, 0, 0, 1, 10, 20}, [6]float32{1, 0, 0, 1, 10.5, 20}
	for i, c := range []struct {
		m      [6]float32
		tile   frame.Rect
		spread paint.Spread
		kind   frame.PaintKind
		tiled  bool
	}{
		{moved, area, paint.Pad, frame.Copy, false},
		{moved, area, paint.Repeat, frame.Copy, true},
		{moved, area, paint.Reflect, frame.Nearest, true},
		{moved, area.Outset(9, 0), paint.Pad, frame.Nearest, true},
		{halfway, area, paint.Pad, frame.Smooth, false},
		{halfway, area, paint.Repeat, frame.Smooth, true},
	} {
		p := frame.Paint{Kind: frame.Smooth, M: c.m, Tile: c.tile, Spread: c.spread, Image: frame.Image{Area: area}}
		if Paint(&p); p.Kind != c.kind || p.Tile.Empty() == c.tiled {
			t.Errorf("case %d became %+v", i, p)
		}
	}
}
