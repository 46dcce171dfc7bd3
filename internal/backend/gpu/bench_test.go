package gpu

import (
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

var screen = frame.Size{W: 1920, H: 1080}

const black frame.Color = 0xff000000

// workloads are frames shaped like those of typical interfaces.
var workloads = []struct {
	name      string
	drawCalls int
	make      func() builder
}{
	{"clear", 0, func() builder { return build(screen, frame.White) }},
	{"text", 1, func() builder {
		b := build(screen, frame.White)
		for i := range int32(120) {
			b.drawAt(b.line(110), 10+i%2*960, 3+i/2*18)
		}
		return b
	}},
	{"icons", 1, func() builder {
		b := build(screen, frame.White)
		for i := range 2000 {
			b.drawAt(b.run(instance(0, 0, 25, 25, black|frame.Color(i*9973), frame.At(0, i%9*25, i%7*25))), int32(i*97%1896), int32(i*331%1056))
		}
		return b
	}},
	{"sprites", 1, func() builder {
		b := build(screen, frame.White)
		for i := range 1296 {
			b.drawAt(b.run(instance(0, 0, 32, 32, frame.White, frame.At(0, i%8*32, i%7*32).As(frame.Sprite))), int32(i%48*40), int32(i/48*40))
		}
		return b
	}},
	{"cards", 1, func() builder {
		b := build(screen, frame.White)
		shadow, body, border, label := b.box(216, 146, 30, 0x40000000, false), b.box(180, 110, 12, frame.White, true), b.box(180, 110, 12, 0xffbb9988, false), b.line(8)
		body.Opaque = xywh(0, 12, 180, 86)
		for i := range int32(300) {
			x, y := i*973/10%1740, i*3317/10%970
			body.Paint, label.Clip = b.ramp(y, 110), b.roundClip(xywh(x, y, 180, 110), 12)
			b.drawAt(shadow, x-18, y-14)
			b.drawAt(body, x, y)
			b.drawAt(border, x, y)
			b.drawAt(label, x+12, y+12)
		}
		return b
	}},
	{"panel", 3, func() builder {
		b := build(screen, frame.White)
		clip := b.roundClip(fullRect(screen).Outset(-4, -4), 16)
		b.draw(frame.Draw{Scissor: fullRect(screen), Color: frame.White, Paint: b.ramp(0, 1080), Clip: clip})
		for i := range int32(120) {
			d := b.line(110)
			d.Clip = clip
			b.drawAt(d, 30+i%2*940, 30+i/2*17)
		}
		return b
	}},
}

// line returns a draw of n glyphs.
func (b builder) line(n int) frame.Draw {
	glyphs := make([]frame.Instance, n)
	for i := range glyphs {
		glyphs[i] = instance(i*8, i%3, 8, 11-i%3, black, frame.At(0, i%30*8, i%20*12))
	}
	return b.run(glyphs...)
}

// box returns a draw of four corners, four sides and perhaps a middle.
func (b builder) box(w, h, r int, c frame.Color, filled bool) frame.Draw {
	at := frame.At(0, 20, 20)
	corners := []frame.Instance{
		instance(0, 0, r, r, c, at), instance(w-r, 0, r, r, c, at), instance(0, h-r, r, r, c, at), instance(w-r, h-r, r, r, c, at),
	}
	if filled {
		return b.run(append(corners, instance(0, r, w, h-2*r, c, frame.SolidSource),
			instance(r, 0, w-2*r, r, c, frame.SolidSource), instance(r, h-r, w-2*r, r, c, frame.SolidSource))...)
	}
	side := r // a shadow
	if r < 16 {
		side = 2 // a border
	}
	return b.run(append(corners,
		instance(r, 0, w-2*r, side, c, at.As(frame.StretchX)), instance(r, h-side, w-2*r, side, c, at.As(frame.StretchX)),
		instance(0, r, side, h-2*r, c, at.As(frame.StretchY)), instance(w-side, r, side, h-2*r, c, at.As(frame.StretchY)))...)
}

func benchmarkFrame(b *testing.B, f *frame.Frame) {
	e := sharedExecutor(b)
	target := texture(b, e, screen)
	stats := execute(b, f, target)
	must(b, e.Wait())
	for b.Loop() {
		execute(b, f, target)
		must(b, e.Wait())
	}
	b.ReportMetric(float64(stats.DrawCalls), "draws")
	b.ReportMetric(float64(len(e.plan.quads)), "quads")
}

func BenchmarkExecute(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) { benchmarkFrame(b, w.make().Frame) })
	}
}

// BenchmarkEffect applies each costly operation to a whole screen.
func BenchmarkEffect(b *testing.B) {
	all := fullRect(screen)
	picture := frame.Image{Surface: 1, Area: all}
	painted := func(change func(builder, *frame.Paint, *frame.Draw)) func(builder) {
		return func(f builder) {
			d := frame.Draw{Scissor: all, Color: frame.White, Paint: f.ramp(0, 1080)}
			change(f, &f.Paints[d.Paint], &d)
			f.draw(d)
		}
	}
	for _, effect := range []struct {
		name string
		add  func(builder)
	}{
		{"solid", painted(func(_ builder, _ *frame.Paint, d *frame.Draw) { d.Paint = 0 })},
		{"ramp", painted(func(builder, *frame.Paint, *frame.Draw) {})},
		{"radial", painted(func(_ builder, p *frame.Paint, _ *frame.Draw) { p.Kind, p.K[0] = frame.Radial, 1 })},
		{"copy", painted(func(_ builder, p *frame.Paint, _ *frame.Draw) { p.Kind, p.Image = frame.Copy, picture })},
		{"smooth", painted(func(_ builder, p *frame.Paint, _ *frame.Draw) {
			p.Kind, p.Image, p.M = frame.Smooth, picture, [6]float32{0: 0.5, 3: 0.5}
		})},
		{"multiply", painted(func(_ builder, _ *frame.Paint, d *frame.Draw) { d.Paint, d.Blend = 0, paint.Multiply })},
		{"clip", painted(func(f builder, _ *frame.Paint, d *frame.Draw) { d.Paint, d.Clip = 0, f.roundClip(all, 540) })},
		{"scroll", func(f builder) {
			f.Passes[0] = frame.Pass{Kind: frame.ScrollPass, Area: xywh(0, 0, screen.W, screen.H-7), DY: -7}
		}},
		{"blur", func(f builder) {
			f.Weights = slices.Repeat([]uint16{1 << frame.WeightBits / 17}, 17)
			f.Weights[8] += 1 << frame.WeightBits % 17
			f.Passes[0] = frame.Pass{Kind: frame.BlurXPass, Area: all, Source: picture, Items: frame.Span{Count: 17}}
		}},
	} {
		f := build(screen, frame.White)
		f.Surfaces = []frame.Size{{}, screen}
		effect.add(f)
		b.Run(effect.name, func(b *testing.B) { benchmarkFrame(b, f.Frame) })
	}
}

func BenchmarkPlan(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			p := newPlan(false)
			f := w.make().Frame
			for b.Loop() {
				p.build(f, screen)
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	target := texture(b, sharedExecutor(b), screen)
	img, rects := pixels(b, target), []frame.Rect{fullRect(screen)}
	for b.Loop() {
		must(b, target.Read(img, rects))
	}
}
