package cpu

import (
	"math/rand/v2"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// A cornerChecker compares what a cornerCache returns with frame.Clip.Coverage.
type cornerChecker struct {
	cache                     cornerCache
	cachedTiles, computedRows int
}

func (c *cornerChecker) checkTile(t *testing.T, clip *frame.Clip, tile frame.Rect) {
	t.Helper()
	got, ok := c.cache.getCoverage(clip, tile, func(rows frame.Rect, out []byte) {
		c.computedRows += int(rows.Dy())
		fastest.clipCoverage(&clipCoverageArgs{clip, rows.X0, rows.Y0, wholeVectors(int(rows.Dx())), int(rows.Dy())}, out)
	})
	if !ok {
		return
	}
	c.cachedTiles++
	for y := range tile.Dy() {
		for x, level := range got.bytes(int(y), int(tile.Dx())) {
			if expected := clip.Coverage(tile.X0+int32(x), tile.Y0+y); level != expected {
				t.Fatalf("%+v: pixel (%d, %d) of %v is %d, expected %d", *clip, x, y, tile, level, expected)
			}
		}
	}
}

// The clips have few radii and subpixel positions, so that unlike ones share keys if they can.
func TestCachedCornersMatchTheFormula(t *testing.T) {
	random, checker := rand.New(rand.NewPCG(1, 2)), new(cornerChecker)
	pickLength := func(limit int) float32 { return float32(random.IntN(2*limit)) / 2 }
	for range 20_000 {
		clip := frame.Clip{Left: pickLength(20) - 10, Top: pickLength(20) - 10}
		width, height := 0.5+pickLength(16), 0.5+pickLength(16)
		clip.Right, clip.Bottom = clip.Left+width, clip.Top+height
		for i := range clip.Radii {
			if r := [...][2]float32{{}, {3, 3}, {5.5, 4}}[random.IntN(3)]; 2*r[0] <= width && 2*r[1] <= height {
				clip.Radii[i] = r
			}
		}
		for range 6 {
			x, y := floor(clip.Left+random.Float32()*width), floor(clip.Top+random.Float32()*height)
			checker.checkTile(t, &clip, xywh(x, y, 1+random.Int32N(3), 1+random.Int32N(3)))
		}
	}
	if checker.cachedTiles < 5000 {
		t.Errorf("only %d tiles were cached", checker.cachedTiles)
	}
}

func TestEqualCornersAreComputedOnce(t *testing.T) {
	const radius = 12
	checker, r := new(cornerChecker), [2]float32{radius, radius}
	for i := range int32(100) {
		box := xywh(7*i, 3*i, 30+i, 200-i)
		clip := frame.Clip{Right: float32(box.Dx()), Bottom: float32(box.Dy()), Radii: [4][2]float32{r, r, r, r}}.Add(box.X0, box.Y0)
		for _, x := range []int32{box.X0, box.X1 - radius} {
			checker.checkTile(t, &clip, xywh(x, box.Y0, radius, radius))
			checker.checkTile(t, &clip, xywh(x, box.Y1-radius, radius, radius))
		}
	}
	if checker.cachedTiles != 400 || checker.computedRows != 4*radius {
		t.Errorf("%d tiles took %d rows, expected 400 and %d", checker.cachedTiles, checker.computedRows, 4*radius)
	}
}
