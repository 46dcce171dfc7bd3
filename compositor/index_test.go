package compositor_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// scattered draws about n overlapping paths on a square about the origin, in no order.
// What lies within core of the origin is the same for any n that covers it, and is
// drawn in the same order.
func scattered(n int, core int) *picture.Picture {
	const pitch = 16
	type cell struct{ x, y int }
	side, random := int(math.Sqrt(float64(n))), rand.New(rand.NewPCG(1, 2))
	var near, far []cell
	for i := range side * side {
		if c := (cell{i%side - side/2, i/side - side/2}); max(c.x, -c.x, c.y, -c.y)*pitch < core {
			near = append(near, c)
		} else {
			far = append(far, c)
		}
	}
	for _, cells := range [][]cell{near, far} {
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	}
	var r picture.Recorder
	for len(near)+len(far) > 0 {
		from := &far
		if random.IntN(len(near)+len(far)) < len(near) {
			from = &near
		}
		c := (*from)[0]
		*from = (*from)[1:]
		k := float64((c.x*31 + c.y*17) & 7)
		x, y := float64(c.x*pitch), float64(c.y*pitch)
		r.FillPath(polygon(true, x, y, x+20, y+k, x+12+k, y+19, x-2, y+11), geom.NonZero, paint.Solid(paint.RGB(uint32(c.x*7919+c.y*104729))))
	}
	return r.Finish()
}

func TestTheIndexByPlaceChangesNoPixelAndNoHit(t *testing.T) {
	cpu := compositor.Options{Backend: compositor.CPU}
	small, large := newViewer(t, cpu, scattered(400, 140), 100, 100), newViewer(t, cpu, scattered(40_000, 140).Static(), 100, 100)
	for i := range 10 {
		at, zoom := geom.Pt(float64(7*i-30), float64(20-5*i)), 1+float64(i)/3
		small.look(t, at, zoom, float64(i))
		large.look(t, at, zoom, float64(i))
		scenetest.Match(t, large.target, small.target, 0)
		for x := 0.0; x < 100; x += 0.7 {
			_, expected := small.HitTest(geom.Pt(x, 50))
			if _, got := large.HitTest(geom.Pt(x, 50)); got != expected {
				t.Fatalf("view %d at x = %v: hit %v, expected %v", i, x, got, expected)
			}
		}
	}
}

// BenchmarkZoomedIn draws and hits the same content among ever more paths.
func BenchmarkZoomedIn(b *testing.B) {
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		v := newViewer(b, compositor.Options{Backend: compositor.CPU}, scattered(n, 700).Static(), 1920, 1080)
		i := 0
		b.Run(fmt.Sprint("frame/", n), func(b *testing.B) {
			for b.Loop() {
				i++
				v.look(b, geom.Point{}, 2+float64(i%50)/50, 0)
			}
		})
		b.Run(fmt.Sprint("hit/", n), func(b *testing.B) {
			v.look(b, geom.Point{}, 2, 0)
			for b.Loop() {
				i++
				v.HitTest(geom.Pt(float64(i*97%1920), float64(i*331%1080)))
			}
		})
	}
}

// Many children in no order are inserted, moved, hidden and removed between searches,
// and must be found as a plain list of them says.
func TestScatteredChildrenKeepTheirOrderAndPlaces(t *testing.T) {
	v := newViewer(t, compositor.Options{Backend: compositor.CPU}, nil, 64, 64)
	random, square := rand.New(rand.NewPCG(3, 4)), record(rect(24, 24, red))
	place := func() geom.Point { return geom.Pt(float64(random.IntN(600)), float64(random.IntN(600))) }
	var list []*compositor.Node
	for step := range 12_000 {
		i := random.IntN(len(list) + 1)
		switch edit := random.IntN(4); {
		case step < 3000 || edit == 0 || i == len(list):
			n := v.NewNode()
			n.SetPicture(square)
			n.SetOffset(place())
			list = slices.Insert(list, i, n)
			v.node.InsertBefore(n, append(list, nil)[i+1])
		case edit == 1:
			list[i].Remove()
			list = slices.Delete(list, i, i+1)
		case edit == 2:
			list[i].SetOffset(place())
		default:
			list[i].SetVisible(!list[i].Visible())
		}
		if step < 3000 {
			continue
		}
		at := place().Add(geom.Pt(0.5, 0.5))
		var expected *compositor.Node
		for _, n := range list {
			if n.Visible() && geom.XYWH(0, 0, 24, 24).Add(n.Offset()).Contains(at) {
				expected = n
			}
		}
		if got, _ := v.HitTest(at); got != expected {
			t.Fatalf("step %d: the wrong node is at %v", step, at)
		}
	}
	if !slices.Equal(slices.Collect(v.node.Children()), list) {
		t.Error("the children are out of order")
	}
}
