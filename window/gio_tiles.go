//go:build windows || (darwin && !ios && cgo) || (linux && gio)

package window

import (
	"image"
	"image/draw"
	"sync"

	"gioui.org/op"
	"gioui.org/op/clip"
	giopaint "gioui.org/op/paint"
)

// gioTile is the side of a tile: small enough for a caret to be cheap, and large
// enough for a 4K window to be 135 draws.
const gioTile = 256

// gioTiles shows an image with Gio's painter. Gio uploads a changed image whole, so
// the image is cut up. Any goroutine may use it.
type gioTiles struct {
	mu     sync.Mutex
	bounds image.Rectangle
	tiles  []tile
	// expected says that a frame has begun and has not been painted.
	expected bool
}

type tile struct {
	area   image.Rectangle
	pixels *image.RGBA
	op     giopaint.ImageOp
}

func (t *gioTiles) expect() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.expected = true
}

// update copies the damage, and reports whether a frame is waiting to paint it.
func (t *gioTiles) update(img *image.RGBA, damage []image.Rectangle) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if img.Rect != t.bounds {
		t.resize(img.Rect)
	}
	for i := range t.tiles {
		for _, r := range damage {
			if tile := &t.tiles[i]; r.Overlaps(tile.area) {
				draw.Draw(tile.pixels, r.Sub(tile.area.Min), img, r.Min, draw.Src)
				tile.op = giopaint.NewImageOp(tile.pixels)
				tile.op.Filter = giopaint.FilterNearest
			}
		}
	}
	return t.expected
}

func (t *gioTiles) resize(bounds image.Rectangle) {
	old := t.tiles
	t.bounds, t.tiles = bounds, nil
	for y := 0; y < bounds.Max.Y; y += gioTile {
		for x := 0; x < bounds.Max.X; x += gioTile {
			next := tile{area: image.Rect(x, y, x+gioTile, y+gioTile).Intersect(bounds)}
			if i := len(t.tiles); i < len(old) {
				next.pixels = old[i].pixels
			} else {
				next.pixels = image.NewRGBA(image.Rect(0, 0, gioTile, gioTile))
			}
			t.tiles = append(t.tiles, next)
		}
	}
}

// paint adds the tiles to ops, and keeps them as they are during finish.
func (t *gioTiles) paint(ops *op.Ops, finish func(*op.Ops)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.expected = false
	for _, tile := range t.tiles {
		area, offset := clip.Rect(tile.area).Push(ops), op.Offset(tile.area.Min).Push(ops)
		tile.op.Add(ops)
		giopaint.PaintOp{}.Add(ops)
		offset.Pop()
		area.Pop()
	}
	finish(ops)
}
