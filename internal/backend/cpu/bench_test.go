package cpu

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
	"github.com/lamina-gfx/lamina/paint"
)

var screenRect = frame.Rect{X1: 1920, Y1: 1080}

// A scene builds a frame of the shape that an interface gives.
type scene struct {
	*frame.Frame
	*rand.Rand
	run []frame.Instance // of the next draw
}

func xywh(x, y, w, h int32) frame.Rect { return frame.Rect{X0: x, Y0: y, X1: x + w, Y1: y + h} }

func (s *scene) pass(p frame.Pass) {
	if p.Kind == frame.DrawPass {
		p.Items.First = uint32(len(s.Draws))
	}
	s.Passes = append(s.Passes, p)
}

func (s *scene) clear(area frame.Rect) {
	s.pass(frame.Pass{Area: area})
	s.draw(frame.Draw{Color: frame.White, Opaque: area})
}

func (s *scene) add(r frame.Rect, kind frame.Kind, color frame.Color) {
	source := frame.At(s.IntN(2)*2, s.IntN(4)*8, s.IntN(12)*11).As(kind)
	if kind == frame.Sprite {
		source = frame.At(s.IntN(len(s.Sprites)), s.IntN(8)*32, s.IntN(8)*32).As(kind)
	}
	s.run = append(s.run, frame.Instance{X0: int16(r.X0), Y0: int16(r.Y0), X1: int16(r.X1), Y1: int16(r.Y1), Color: color, Source: source})
}

// draw adds d, with the instances added since the last.
func (s *scene) draw(d frame.Draw) {
	p := &s.Passes[len(s.Passes)-1]
	d.Instances = s.Instances.Append(s.run)
	for _, in := range s.run {
		d.Scissor = d.Scissor.Union(in.Rect())
	}
	s.run = s.run[:0]
	if d.Instances.Count == 0 {
		d.Scissor = p.Area
	}
	d.Scissor = d.Scissor.Intersect(p.Area)
	if !d.Scissor.Empty() {
		d.Opaque = d.Opaque.Intersect(d.Scissor)
		s.Draws = append(s.Draws, d)
		p.Items.Count++
	}
}

func (s *scene) text(x, y int32, glyphs int, d frame.Draw) {
	for range glyphs {
		w, h := [8]int32{3, 5, 7, 7, 7, 8, 8, 8}[s.IntN(8)], [5]int32{8, 8, 9, 11, 12}[s.IntN(5)]
		if s.IntN(20) == 0 {
			w = 11
		}
		s.add(xywh(x, y+12-h, w, h), frame.Mask, 0xff000000)
		x += w - 1 + s.Int32N(2) + s.Int32N(6)/5*4
	}
	s.draw(d)
}

func (s *scene) prose(area frame.Rect, d frame.Draw) {
	s.clear(area)
	for i := range int32(120) {
		s.text(10+i/60*960, i%60*18, 110, d)
	}
}

func (s *scene) ninePatch(r frame.Rect, corner, edge int32, color frame.Color) {
	for _, y := range []int32{r.Y0, r.Y1 - corner} {
		s.add(xywh(r.X0, y, corner, corner), frame.Mask, color)
		s.add(xywh(r.X1-corner, y, corner, corner), frame.Mask, color)
	}
	s.add(xywh(r.X0+corner, r.Y0, r.Dx()-2*corner, edge), frame.StretchX, color)
	s.add(xywh(r.X0+corner, r.Y1-edge, r.Dx()-2*corner, edge), frame.StretchX, color)
	s.add(xywh(r.X0, r.Y0+corner, edge, r.Dy()-2*corner), frame.StretchY, color)
	s.add(xywh(r.X1-edge, r.Y0+corner, edge, r.Dy()-2*corner), frame.StretchY, color)
}

func (s *scene) paint(p frame.Paint) uint32 {
	p.Intervals = frame.Span{First: uint32(len(s.Intervals)), Count: 5}
	for i := range 5 {
		s.Intervals = append(s.Intervals, frame.Interval{Start: float32(i-1) / 3, Base: [4]float32{9, 99, 199, 255}, Slope: [4]float32{float32(i % 4 * 99)}})
	}
	s.Paints = append(s.Paints, p)
	return uint32(len(s.Paints) - 1)
}

func (s *scene) cards() {
	s.clear(screenRect)
	for range 300 {
		r := xywh(s.Int32N(1740), s.Int32N(970), 180, 110)
		s.ninePatch(r.Outset(14, 14), 35, 20, 0x50000000)
		s.draw(frame.Draw{})
		s.ninePatch(r, 10, 1, frame.White)
		s.add(r.Outset(-1, -10), frame.Solid, frame.White)
		s.add(xywh(r.X0+10, r.Y0+1, 160, 9), frame.Solid, frame.White)
		s.add(xywh(r.X0+10, r.Y1-10, 160, 9), frame.Solid, frame.White)
		s.draw(frame.Draw{Opaque: r.Outset(-1, -10), Paint: s.paint(frame.Paint{Y: r.Y0, M: [6]float32{2: 1.0 / 110}, Opaque: true})})
		s.ninePatch(r, 10, 2, 0x40000000)
		s.draw(frame.Draw{})
		s.text(r.X0+12, r.Y0+12, 8, frame.Draw{})
	}
}

func (s *scene) zoom() {
	s.clear(screenRect)
	for range 350 {
		x, y := s.Int32N(1700), s.Int32N(110)*8
		for i := range int32(100) {
			if r := xywh(x+i%4*48, y+i/4*8, 8+s.Int32N(8)*s.Int32N(8), 8); i%7 < 5 {
				s.add(r, frame.Mask, 0xff336699)
			} else {
				s.add(xywh(r.X0, r.Y0, 8+s.Int32N(120), 8), frame.Solid, 0xff336699)
			}
		}
		s.draw(frame.Draw{})
	}
}

func scrolled(dx, dy int32) func(*scene) {
	return func(s *scene) {
		s.pass(frame.Pass{Kind: frame.ScrollPass, Area: screenRect.Intersect(screenRect.Add(dx, dy)), DX: dx, DY: dy})
	}
}

func painted(p frame.Paint, color frame.Color, blend paint.Blend) func(*scene) {
	return func(s *scene) {
		s.pass(frame.Pass{Area: screenRect})
		s.draw(frame.Draw{Color: color, Paint: s.paint(p), Blend: blend})
	}
}

func tiled(kind frame.PaintKind, spread paint.Spread, tile frame.Rect, m [6]float32) func(*scene) {
	return painted(frame.Paint{Kind: kind, M: m, Spread: spread, Image: frame.Image{Surface: 1, Area: tile}, Tile: tile}, frame.White, paint.Normal)
}

func blurred(kind frame.PassKind, radius int) func(*scene) {
	return func(s *scene) {
		s.Weights = slices.Repeat([]uint16{300}, 2*radius+1)
		s.Weights[radius] = uint16(1<<frame.WeightBits - 600*radius)
		s.pass(frame.Pass{Kind: kind, Area: screenRect, Source: layer, Items: frame.Span{Count: uint32(len(s.Weights))}})
	}
}

var (
	layer    = frame.Image{Surface: 1, Area: screenRect}
	diagonal = [6]float32{0.0005, 0.0003, -0.0003, 0.0005}
)

var scenes = []struct {
	name  string
	build func(*scene)
}{
	{"clear", func(s *scene) { s.clear(screenRect) }},
	{"caret", func(s *scene) { s.prose(xywh(500, 360, 2, 18), frame.Draw{}) }},
	{"text", func(s *scene) { s.prose(screenRect, frame.Draw{}) }},
	{"text-gradient", func(s *scene) { s.prose(screenRect, frame.Draw{Paint: s.paint(frame.Paint{M: diagonal})}) }},
	{"text-clipped", func(s *scene) {
		s.Clips = append(s.Clips, frame.Clip{Left: 20.5, Top: 20.5, Right: 1800.5, Bottom: 1000.5, Radii: [4][2]float32{{200, 200}, {200, 200}, {12, 12}, {12, 12}}})
		s.prose(screenRect, frame.Draw{Clip: 1})
	}},
	{"icons", func(s *scene) {
		s.clear(screenRect)
		for range 2000 {
			s.add(xywh(s.Int32N(1895), s.Int32N(1055), 25, 25), frame.Mask, 0xff336699)
			s.draw(frame.Draw{})
		}
	}},
	{"emoji", func(s *scene) {
		for s.Sprites = s.Sprites[1:]; len(s.Sprites) < 16; {
			s.Sprites = append(s.Sprites, &frame.Page{Pix: slices.Clone(s.Sprites[0].Pix)})
		}
		s.clear(screenRect)
		for i := range int32(1296) {
			s.add(xywh(i%48*40+3, i/48*40, 32, 32), frame.Sprite, frame.White)
			if i%48 == 47 {
				s.draw(frame.Draw{})
			}
		}
	}},
	{"cards", (*scene).cards},
	{"zoom", (*scene).zoom},
	{"avatars", func(s *scene) {
		s.clear(screenRect)
		for i := range int32(400) {
			r, radii := xywh(i%25*70, i/25*66, 64, 64), [2]float32{32, 32}
			s.Clips = append(s.Clips, frame.Clip{Left: float32(r.X0), Top: float32(r.Y0), Right: float32(r.X1), Bottom: float32(r.Y1), Radii: [4][2]float32{radii, radii, radii, radii}})
			s.add(r, frame.Solid, 0xff336699)
			s.draw(frame.Draw{Clip: uint32(i + 1)})
		}
	}},
	{"scroll-7", scrolled(0, -7)},
	{"scroll-17", scrolled(0, -17)},
	{"scroll-back", scrolled(0, 17)},
	{"scroll-far", scrolled(0, -120)},
	{"scroll-left", scrolled(-7, 0)},
	{"scroll-right", scrolled(7, 0)},
	{"scroll-diagonal", scrolled(3, -7)},
	{"linear", painted(frame.Paint{M: diagonal, Opaque: true}, frame.White, paint.Normal)},
	{"radial", painted(frame.Paint{Kind: frame.Radial, M: diagonal, K: [4]float32{1}}, frame.White, paint.Normal)},
	{"conical", painted(frame.Paint{Kind: frame.Conical, M: diagonal, K: [4]float32{0.5, 0, 1, -0.75}}, frame.White, paint.Normal)},
	{"sweep", painted(frame.Paint{Kind: frame.Sweep, M: diagonal, K: [4]float32{1}}, frame.White, paint.Normal)},
	{"opacity", painted(frame.Paint{Kind: frame.Copy, Image: layer}, 0x80808080, paint.Normal)},
	{"matrix", painted(frame.Paint{Kind: frame.Copy, Image: layer, Matrix: 1}, frame.White, paint.Normal)},
	{"enlarge", painted(frame.Paint{Kind: frame.Smooth, Image: layer, M: [6]float32{0: 0.25, 3: 0.25}}, frame.White, paint.Normal)},
	{"halve", func(s *scene) {
		s.pass(frame.Pass{Area: xywh(0, 0, 960, 540)})
		s.draw(frame.Draw{Color: frame.White, Blend: paint.Src, Paint: s.paint(frame.Paint{Kind: frame.Smooth, Image: layer, M: [6]float32{0: 2, 3: 2}})})
	}},
	{"rotate", painted(frame.Paint{Kind: frame.Smooth, Image: layer, M: [6]float32{0.9, 0.2, -0.2, 0.9}}, frame.White, paint.Normal)},
	{"image-1:1", tiled(frame.Smooth, paint.Pad, screenRect, [6]float32{0: 1, 3: 1})},
	{"image-shrunk", tiled(frame.Smooth, paint.Pad, screenRect, [6]float32{0: 1.4, 3: 1.4})},
	{"repeat-1:1", tiled(frame.Smooth, paint.Repeat, xywh(5, 5, 16, 16), [6]float32{0: 1, 3: 1})},
	{"repeat-shrunk", tiled(frame.Smooth, paint.Repeat, xywh(5, 5, 100, 100), [6]float32{0: 1.4, 3: 1.4})},
	{"repeat-rotated", tiled(frame.Smooth, paint.Repeat, xywh(5, 5, 100, 100), [6]float32{0.9, 0.2, -0.2, 0.9})},
	{"nearest-enlarged", tiled(frame.Nearest, paint.Pad, screenRect, [6]float32{0: 0.125, 3: 0.125})},
	{"nearest-shrunk", tiled(frame.Nearest, paint.Repeat, screenRect, [6]float32{0: 1.4, 3: 1.4})},
	{"nearest-rotated", tiled(frame.Nearest, paint.Pad, screenRect, [6]float32{0.9, 0.2, -0.2, 0.9})},
	{"thumbnails", func(s *scene) {
		s.clear(screenRect)
		for i := range int32(500) {
			r, from := xywh(i%30*64, i/30*63, 60, 60), xywh(i%20*90, i/20%12*90, 90, 90)
			s.add(r, frame.Solid, frame.White)
			s.draw(frame.Draw{Paint: s.paint(frame.Paint{
				Kind: frame.Smooth, X: r.X0, Y: r.Y0, M: [6]float32{1.5, 0, 0, 1.5, float32(from.X0), float32(from.Y0)},
				Image: frame.Image{Surface: 1, Area: from}, Tile: from,
			})})
		}
	}},
	{"copy", painted(frame.Paint{Kind: frame.Copy, Image: layer}, frame.White, paint.Normal)},
	{"dst-in", painted(frame.Paint{Kind: frame.Copy, Image: layer}, frame.White, paint.DstIn)},
	{"multiply", painted(frame.Paint{Kind: frame.Copy, Image: layer}, frame.White, paint.Multiply)},
	{"hue", painted(frame.Paint{Kind: frame.Copy, Image: layer}, frame.White, paint.Hue)},
	{"blur-x", blurred(frame.BlurXPass, 12)},
	{"blur-y", blurred(frame.BlurYPass, 12)},
}

// BenchmarkFrame also reports the median and the least time, which a busy
// machine disturbs less than the mean.
func BenchmarkFrame(b *testing.B) {
	size := frame.Size{W: screenRect.X1, H: screenRect.Y1}
	for _, c := range scenes {
		for threads := 1; threads <= 2; threads++ {
			b.Run(fmt.Sprintf("%s/%d", c.name, threads), func(b *testing.B) {
				f := frametest.Random(1, frametest.Options{Size: size})
				f.Surfaces, f.Passes = append(f.Surfaces, size), append(f.Passes, f.Passes[0])
				f.Passes[1].Surface = 1
				e := newExecutor(b, threads, fastest)
				target := render(e, f, size)
				f.Reset()
				f.Matrices = append(f.Matrices, paint.Saturate(0.5))
				c.build(&scene{f, rand.New(rand.NewPCG(1, 1)), nil})
				var times []float64
				for b.Loop() {
					start := time.Now()
					e.Execute(f, target)
					times = append(times, float64(time.Since(start))/1e3)
				}
				slices.Sort(times)
				b.ReportMetric(times[0], "least-µs")
				b.ReportMetric(times[len(times)/2], "median-µs")
			})
		}
	}
}
