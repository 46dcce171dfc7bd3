package cpu

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/frame/reduce"
	"github.com/lamina-gfx/lamina/paint"
)

// A reference follows package frame pixel by pixel, in float64.
type reference struct {
	f        *frame.Frame
	surfaces []surface // as they were before the pass
	nudge    float64   // moves a gradient's t or an image's p, to tell rounding at a jump from a fault
}

type pixel [4]float64

func pixelOf(p uint32) pixel {
	return pixel{float64(byte(p)), float64(byte(p >> 8)), float64(byte(p >> 16)), float64(p >> 24)}
}

func (p pixel) each(f func(i int, v float64) float64) pixel {
	return pixel{f(0, p[0]), f(1, p[1]), f(2, p[2]), f(3, p[3])}
}

func (p pixel) mul(b float64) pixel {
	return p.each(func(_ int, v float64) float64 { return float64(mul(byte(v), byte(b))) })
}

func (p pixel) plus(q pixel, k float64) pixel {
	return p.each(func(i int, v float64) float64 { return v + q[i]*k })
}

func (p pixel) round() pixel {
	return p.each(func(_ int, v float64) float64 { return math.Round(min(max(v, 0), 255)) })
}

func (r *reference) read(img frame.Image, x, y int32) pixel {
	cx, cy := min(max(x, img.Area.X0), img.Area.X1-1), min(max(y, img.Area.Y0), img.Area.Y1-1)
	if !img.Clamp && (cx != x || cy != y) {
		return pixel{}
	}
	return pixelOf(r.surfaces[img.Surface].at(cx, cy).row(0, 1)[0])
}

// tiled reads a pixel for Smooth or Nearest.
func (r *reference) tiled(p *frame.Paint, x, y float64) pixel {
	into := func(i, lo, hi int32) int32 {
		for !p.Tile.Empty() && (i < lo || i >= hi) {
			switch {
			case p.Spread == paint.Pad:
				i = min(max(i, lo), hi-1)
			case p.Spread == paint.Repeat && i < lo:
				i += hi - lo
			case p.Spread == paint.Repeat:
				i -= hi - lo
			case i < lo:
				i = 2*lo - 1 - i
			default:
				i = 2*hi - 1 - i
			}
		}
		return i
	}
	image := p.Image
	image.Area = image.Area.Add(p.ShiftX, p.ShiftY)
	return r.read(image, into(int32(x), p.Tile.X0, p.Tile.X1)+p.ShiftX, into(int32(y), p.Tile.Y0, p.Tile.Y1)+p.ShiftY)
}

// after returns a pixel of the pass's surface.
func (r *reference) after(p *frame.Pass, x, y int32) pixel {
	self := frame.Image{Surface: p.Surface, Area: r.surfaces[p.Surface].bounds()}
	dst := r.read(self, x, y)
	switch {
	case !contains(p.Area, x, y):
	case p.Kind == frame.ScrollPass:
		return r.read(self, x-p.DX, y-p.DY)
	case p.Kind == frame.DrawPass:
		for _, d := range frame.Of(r.f.Draws, p.Items) {
			if contains(d.Scissor, x, y) {
				dst = r.draw(&d, dst, x, y)
			}
		}
	default:
		var sum pixel
		for i, w := range frame.Of(r.f.Weights, p.Items) {
			dx, dy := int32(i)-int32(p.Items.Count/2), int32(0)
			if p.Kind == frame.BlurYPass {
				dx, dy = dy, dx
			}
			sum = sum.plus(r.read(p.Source, x-p.DX+dx, y-p.DY+dy), float64(w)/(1<<frame.WeightBits))
		}
		return sum.round()
	}
	return dst
}

func contains(r frame.Rect, x, y int32) bool { return r.X0 <= x && x < r.X1 && r.Y0 <= y && y < r.Y1 }

func (r *reference) draw(d *frame.Draw, dst pixel, x, y int32) pixel {
	clip := byte(255)
	if d.Clip != 0 {
		clip = r.f.Clips[d.Clip].Coverage(x, y)
	}
	instances := r.f.Instances.Of(d.Instances)
	if len(instances) == 0 {
		x, y := int16(x-d.X), int16(y-d.Y)
		instances = []frame.Instance{{X0: x, Y0: y, X1: x + 1, Y1: y + 1, Color: d.Color, Source: frame.SolidSource}}
	}
	for _, in := range instances {
		u, v := int(x-d.X)-int(in.X0), int(y-d.Y)-int(in.Y0)
		if u < 0 || v < 0 || u >= int(in.X1-in.X0) || v >= int(in.Y1-in.Y0) {
			continue
		}
		src, own := pixelOf(uint32(in.Color)), byte(255)
		switch s := in.Source; s.Kind() {
		case frame.Mask:
			own = r.f.Masks[s.Page()].Pix[s.Move(u, v).Texel()]
		case frame.StretchX:
			own = r.f.Masks[s.Page()].Pix[s.Move(0, v).Texel()]
		case frame.StretchY:
			own = r.f.Masks[s.Page()].Pix[s.Move(u, 0).Texel()]
		case frame.Sprite:
			src = pixelOf(plane{pix: r.f.Sprites[s.Page()].Pix[s.Move(u, v).Texel()*4:]}.row(0, 1)[0]).mul(src[3])
		}
		if d.Paint != 0 {
			src = r.paint(&r.f.Paints[d.Paint], x, y).round().mul(src[3])
		}
		if cover := float64(mul(own, clip)); d.Blend == paint.Normal {
			s := src.mul(cover)
			dst = s.plus(dst.mul(255-s[3]), 1)
		} else {
			dst = dst.plus(referenceBlend(d.Blend, src, dst).plus(dst, -1), cover/255).round()
		}
	}
	return dst
}

func (r *reference) paint(p *frame.Paint, x, y int32) pixel {
	u, v := float64(x-p.X)+0.5, float64(y-p.Y)+0.5
	px := float64(p.M[0])*u + float64(p.M[2])*v + float64(p.M[4])
	py := float64(p.M[1])*u + float64(p.M[3])*v + float64(p.M[5])
	k := pixel{float64(p.K[0]), float64(p.K[1]), float64(p.K[2]), float64(p.K[3])}
	var c pixel
	switch p.Kind {
	case frame.Linear:
		return r.ramp(p, px)
	case frame.Radial:
		return r.ramp(p, math.Hypot(px, py)*k[0]+k[1])
	case frame.Sweep:
		return r.ramp(p, math.Mod(math.Atan2(py, px)/(2*math.Pi)+1, 1)*k[0]+k[1])
	case frame.Conical:
		b, c := px*k[0]+k[1]*k[2], px*px+py*py-k[1]*k[1]
		roots := []float64{c / (2 * b)}
		if root := math.Sqrt(b*b - k[3]*c); k[3] != 0 {
			roots = []float64{(b + root) / k[3], (b - root) / k[3]}
		}
		roots = slices.DeleteFunc(roots, func(t float64) bool { return !(k[1]+t*k[2] >= 0) })
		if len(roots) == 0 {
			return pixel{}
		}
		return r.ramp(p, slices.Max(roots))
	case frame.Copy:
		c = r.read(p.Image, x-p.X, y-p.Y)
	case frame.Nearest:
		holder := func(v float64, a, b float32) float64 {
			return math.Floor(v + reduce.Lean*min(max(math.Abs(float64(a)), math.Abs(float64(b))), 1) + r.nudge*10)
		}
		c = r.tiled(p, holder(px, p.M[0], p.M[2]), holder(py, p.M[1], p.M[3]))
	case frame.Smooth:
		px, py = math.Round((px+r.nudge*10)*256)/256, math.Round((py+r.nudge*10)*256)/256
		ix, iy := math.Floor(px-0.5), math.Floor(py-0.5)
		for _, at := range [][2]float64{{ix, iy}, {ix + 1, iy}, {ix, iy + 1}, {ix + 1, iy + 1}} {
			c = c.plus(r.tiled(p, at[0], at[1]), (1-math.Abs(px-0.5-at[0]))*(1-math.Abs(py-0.5-at[1])))
		}
	}
	if p.Matrix == 0 || c[3] == 0 {
		return c
	}
	in := c.straight()
	return c.each(func(i int, _ float64) float64 {
		row := r.f.Matrices[p.Matrix][i]
		sum := float64(row[4])
		for j, v := range in {
			sum += v * float64(row[j])
		}
		return min(max(sum, 0), 1) * 255
	}).premultiplied()
}

// straight returns channels from 0 to 1.
func (p pixel) straight() pixel {
	a := max(p[3], 1)
	return pixel{p[0] / a, p[1] / a, p[2] / a, p[3] / 255}
}

func (p pixel) premultiplied() pixel {
	return pixel{p[0] * p[3] / 255, p[1] * p[3] / 255, p[2] * p[3] / 255, p[3]}
}

func (r *reference) ramp(p *frame.Paint, t float64) pixel {
	t += r.nudge * max(1, t*t)
	switch p.Spread {
	case paint.Repeat:
		t -= math.Floor(t)
	case paint.Reflect:
		t = 1 - math.Abs(math.Mod(math.Abs(t), 2)-1)
	}
	var c pixel
	for i, in := range frame.Of(r.f.Intervals, p.Intervals) {
		if start := float64(in.Start); i == 0 || start <= t {
			c = c.each(func(j int, _ float64) float64 { return float64(in.Base[j]) + (t-start)*float64(in.Slope[j]) })
		}
	}
	if p.Straight {
		return c.premultiplied()
	}
	return c
}

// referenceBlend follows W3C Compositing and Blending Level 1.
func referenceBlend(mode paint.Blend, src, dst pixel) pixel {
	as, ab := src[3]/255, dst[3]/255
	if mode < paint.Multiply {
		f := [][2]float64{
			{1, 1 - as}, {0, 0}, {1, 0}, {0, 1}, {1 - ab, 1}, {ab, 0}, {0, as},
			{1 - ab, 0}, {0, 1 - as}, {ab, 1 - as}, {1 - ab, as}, {1 - ab, 1 - as}, {1, 1},
		}[mode]
		return pixel{}.plus(src, f[0]).plus(dst, f[1]).round()
	}
	cs, cb := src.straight(), dst.straight()
	lum := func(c pixel) float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
	sat := func(c pixel) float64 { return slices.Max(c[:3]) - slices.Min(c[:3]) }
	setSat := func(c pixel, s float64) pixel {
		return c.each(func(_ int, v float64) float64 { return (v - slices.Min(c[:3])) * s / max(sat(c), 1e-12) })
	}
	setLum := func(c pixel, l float64) pixel {
		c = c.plus(pixel{1, 1, 1}, l-lum(c))
		n, x := slices.Min(c[:3]), slices.Max(c[:3])
		return c.each(func(_ int, v float64) float64 {
			if n < -1e-9 {
				v = l + (v-l)*l/(l-n)
			}
			if x > 1+1e-9 {
				v = l + (v-l)*(1-l)/(x-l)
			}
			return v
		})
	}
	mix := cs.each(func(i int, s float64) float64 { return referenceChannel(mode, cb[i], s) })
	switch mode {
	case paint.Hue:
		mix = setLum(setSat(cs, sat(cb)), lum(cb))
	case paint.Saturation:
		mix = setLum(setSat(cb, sat(cs)), lum(cb))
	case paint.Colorize:
		mix = setLum(cs, lum(cb))
	case paint.Luminosity:
		mix = setLum(cb, lum(cs))
	}
	mix[3] = 1
	return pixel{}.plus(src, 1-ab).plus(dst, 1-as).plus(mix, as*ab*255)
}

func referenceChannel(mode paint.Blend, b, s float64) float64 {
	switch {
	case mode == paint.Multiply:
		return b * s
	case mode == paint.Screen:
		return b + s - b*s
	case mode == paint.Overlay:
		return referenceChannel(paint.HardLight, s, b)
	case mode == paint.Darken:
		return min(b, s)
	case mode == paint.Lighten:
		return max(b, s)
	case mode == paint.ColorDodge && b == 0, mode == paint.ColorBurn && b == 1:
		return b
	case mode == paint.ColorDodge:
		return min(1, b/(1-s))
	case mode == paint.ColorBurn:
		return 1 - min(1, (1-b)/s)
	case mode == paint.HardLight && s <= 0.5:
		return b * 2 * s
	case mode == paint.HardLight:
		return referenceChannel(paint.Screen, b, 2*s-1)
	case mode == paint.SoftLight && s <= 0.5:
		return b - (1-2*s)*b*(1-b)
	case mode == paint.SoftLight && b <= 0.25:
		return b + (2*s-1)*(((16*b-12)*b+4)*b-b)
	case mode == paint.SoftLight:
		return b + (2*s-1)*(math.Sqrt(b)-b)
	case mode == paint.Difference:
		return math.Abs(b - s)
	}
	return b + s - 2*b*s
}
