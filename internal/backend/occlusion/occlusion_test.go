package occlusion

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
)

const opaqueColor, translucentColor frame.Color = 0xff000000, 0x80000000

func newRect(x, y, w, h int32) frame.Rect { return frame.Rect{X0: x, Y0: y, X1: x + w, Y1: y + h} }

// appendDraw adds a draw with a solid instance for each of rects, and returns it.
func appendDraw(f *frame.Frame, color frame.Color, rects ...frame.Rect) *frame.Draw {
	var d frame.Draw
	instances := make([]frame.Instance, len(rects))
	for i, r := range rects {
		instances[i].Set(color, frame.SolidSource, r, &r)
		d.Scissor = d.Scissor.Union(r)
	}
	d.Instances = f.Instances.Append(instances)
	if color == opaqueColor {
		d.Opaque = rects[0]
	}
	f.Draws = append(f.Draws, d)
	return &f.Draws[len(f.Draws)-1]
}

func cullAll(c *Culler, f *frame.Frame, area frame.Rect) []Part {
	var indices []uint32
	for i := range f.Draws {
		indices = append(indices, uint32(i))
	}
	return c.Cull(f, area, indices)
}

func TestEachVisiblePixelIsInExactlyOnePart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var c Culler
	for round := range 120 {
		c.Granularity = Granularity{uint8(round % 5), round%2 == 0, random.Int32N(3) * 200, random.Int32N(20)}
		area := newRect(random.Int32N(50), random.Int32N(50), 1+random.Int32N(400), 1+random.Int32N(300))
		pickPixel := func() frame.Rect {
			return newRect(area.X0+random.Int32N(area.Dx()), area.Y0+random.Int32N(area.Dy()), 1, 1)
		}
		pickRect := func() frame.Rect { return pickPixel().Outset(random.Int32N(90), random.Int32N(70)) }
		f := &frame.Frame{}
		for range 8 {
			appendDraw(f, []frame.Color{opaqueColor, translucentColor}[random.IntN(2)], pickRect(), pickRect())
		}
		parts := cullAll(&c, f, area)
		for range 1000 {
			checkPixel(t, f, parts, pickPixel())
		}
	}
}

// checkPixel checks that each instance at pixel is in one of parts, or in none if it is hidden.
func checkPixel(t *testing.T, f *frame.Frame, parts []Part, pixel frame.Rect) {
	t.Helper()
	isHidden := false
	for drawIndex, d := range slices.Backward(f.Draws) {
		for i, in := range slices.Backward(f.Instances.Of(d.Instances)) {
			if !pixel.In(in.Rect()) {
				continue
			}
			partCount := 0
			for _, p := range parts {
				if int(p.Draw) == drawIndex && (p.Instance == WholeDraw || int(p.Instance) == i) && pixel.In(p.Area) {
					partCount++
				}
			}
			if partCount > 1 || partCount == 0 && !isHidden {
				t.Fatalf("%v is in %d parts of instance %d of draw %d", pixel, partCount, i, drawIndex)
			}
			isHidden = isHidden || in.Color == opaqueColor
		}
	}
}

func TestPartsOfTheLowestDraw(t *testing.T) {
	area := newRect(3, 5, 250, 200)
	card := newRect(32, 32, 96, 96)
	cross := []frame.Rect{newRect(42, 42, 76, 76), newRect(32, 42, 10, 76), newRect(118, 42, 10, 76)}
	for _, test := range []struct {
		name       string
		occluder   []frame.Rect
		partCost   int32
		partCount  int
		pixelCount int64
	}{
		{"hidden up to unaligned edges", []frame.Rect{area}, 0, 0, 0},
		{"one part across strips", []frame.Rect{newRect(0, 0, 128, 300)}, 0, 1, 125 * 200},
		{"around a hole", []frame.Rect{card}, 0, 7, area.Area() - card.Area()},
		{"hole cheaper than a part", []frame.Rect{card}, 10_000, 1, area.Area()},
		{"nine-patch", cross, 0, 7, area.Area() - 96*76},
	} {
		f := &frame.Frame{}
		appendDraw(f, translucentColor, area)
		appendDraw(f, opaqueColor, test.occluder...)
		var partCount int
		var pixelCount int64
		for _, p := range cullAll(&Culler{Granularity: Granularity{CellShift: 4, PartCost: test.partCost}}, f, area) {
			if p.Draw == 0 {
				partCount, pixelCount = partCount+1, pixelCount+p.Area.Area()
			}
		}
		if partCount != test.partCount || pixelCount != test.pixelCount {
			t.Errorf("%s: %d pixels in %d parts, expected %d in %d", test.name, pixelCount, partCount, test.pixelCount, test.partCount)
		}
	}
}

func TestClippedOrTranslucentlyPaintedInstancesHideNothing(t *testing.T) {
	area := newRect(0, 0, 64, 64)
	for _, indices := range [][2]uint32{{1, 0}, {0, 1}} {
		f := &frame.Frame{Clips: []frame.Clip{{}, {Right: 10, Bottom: 10}}, Paints: make([]frame.Paint, 2)}
		appendDraw(f, translucentColor, area)
		d := appendDraw(f, opaqueColor, area)
		d.Clip, d.Paint, d.Opaque = indices[0], indices[1], frame.Rect{}
		if parts := cullAll(&Culler{Granularity: Granularity{PerInstance: true}}, f, area); len(parts) != 2 {
			t.Errorf("clip %d, paint %d: parts %v", d.Clip, d.Paint, parts)
		}
	}
}
