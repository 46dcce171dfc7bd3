package colrlayers

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// The formats of COLRv1's paints. Those that can vary have a twin whose number is
// one higher, and odd.
const (
	paintLayers    = 1
	paintSolid     = 2
	paintLinear    = 4
	paintRadial    = 6
	paintSweep     = 8
	paintGlyph     = 10
	paintColrGlyph = 11
	paintTransform = 12
	paintTranslate = 14
	paintScale     = 16 // each from here on has a form about a centre, two higher
	paintUniform   = 20
	paintRotate    = 24
	paintSkew      = 28
	paintComposite = 32
)

func isBrush(t table) bool     { return t.u8(0) >= paintSolid && t.u8(0) < paintGlyph }
func isTransform(t table) bool { return t.u8(0) >= paintTransform && t.u8(0) < paintComposite }
func isSolid(t table) bool     { return t.u8(0)&^1 == paintSolid }
func isVariable(t table) bool  { return t.u8(0)&1 != 0 }

// child follows the offset that comes first in a paint.
func child(t table) table { return t.from(t.u24(1)) }

func (p *painter) descend() {
	p.spend(1)
	if p.depth++; p.depth > MaxDepth {
		fail(ErrLimit, "its paints form a cycle or nest more than %d deep", MaxDepth)
	}
}

// paint records t and the graph below it.
func (p *painter) paint(t table) {
	depth := p.depth
	t, m := p.transforms(t)
	p.paintUnder(t, m)
	p.depth = depth
}

// transforms passes any transforms that start at t. It returns their product, in
// font units, and the paint that they apply to.
func (p *painter) transforms(t table) (table, geom.Affine) {
	m := geom.Identity()
	for p.descend(); isTransform(t); p.descend() {
		t, m = child(t), p.transform(t).Then(m)
	}
	return t, m
}

// paintUnder records t, which is no transform, under m.
func (p *painter) paintUnder(t table, m geom.Affine) {
	if isBrush(t) {
		p.unbounded = p.unbounded || p.area.Empty()
		if !p.area.Empty() {
			p.r.FillRect(p.area, p.brush(t, m))
		}
		return
	}
	if m != geom.Identity() {
		m = p.fromEm.Then(m).Then(p.toEm)
		inverse, ok := m.Invert()
		if !ok {
			return
		}
		outer := p.area
		p.area = inverse.ApplyRect(outer)
		p.r.PushTransform(m)
		defer func() { p.r.Pop(); p.area = outer }()
	}
	switch t.u8(0) {
	case paintLayers:
		list, first := p.colr.from(p.colr.u32(18)), t.u32(2)
		if p.colr.u32(18) == 0 && t.u8(1) > 0 || first+t.u8(1) > list.u32(0) {
			fail(ErrDamaged, "its layers are not in the layer list")
		}
		for i := range t.u8(1) {
			p.paint(list.from(list.u32(4 + 4*(first+i))))
		}
	case paintGlyph:
		p.fill(p.layer(t.u16(4)), child(t))
	case paintColrGlyph:
		root := p.root(t.u16(1))
		if root == nil {
			fail(ErrDamaged, "it includes glyph %d, which has no paint", t.u16(1))
		}
		p.r.Picture(p.clipped(t.u16(1), root))
	case paintComposite:
		p.composite(child(t), t.u8(4), t.from(t.u24(5)))
	}
	// The format asks that a paint of a later version be ignored.
}

// fill records t within an outline. A brush needs no clip, and so no layer.
func (p *painter) fill(outline geom.Path, t table) {
	t, m := p.transforms(t)
	bounds := outline.Bounds()
	switch {
	case bounds.Empty():
	case isBrush(t):
		p.r.FillPath(outline, geom.NonZero, p.brush(t, m))
	default:
		outer := p.area
		// The margin keeps a fill's own soft edge away from that of the clip.
		p.area = bounds.Outset(max(bounds.Dx(), bounds.Dy()))
		p.r.PushClipPath(outline, geom.NonZero)
		p.paintUnder(t, m)
		p.r.Pop()
		p.area = outer
	}
}

// transform returns the matrix of a paint. Font units have y upwards, so the
// turns of package geom are anticlockwise here, as COLR's are.
func (p *painter) transform(t table) geom.Affine {
	format, variable, args := t.u8(0)&^1, isVariable(t), t.from(4)
	switch format {
	case paintTransform:
		v := p.values(t.from(t.u24(4)), "xxxxxx", variable)
		return geom.Affine{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]}
	case paintTranslate:
		v := p.values(args, "ss", variable)
		return geom.Translate(v[0], v[1])
	}
	kind, layout := format&^2, "ffss"
	if kind == paintUniform || kind == paintRotate {
		layout = "fss"
	}
	n := len(layout) - 2
	if kind == format {
		layout = layout[:n]
	}
	var m geom.Affine
	v := p.values(args, layout, variable)
	switch kind {
	case paintScale, paintUniform:
		m = geom.Scale(v[0], v[n-1])
	case paintRotate:
		m = geom.Rotate(v[0] * math.Pi)
	case paintSkew:
		m = geom.Skew(-v[0]*math.Pi, v[1]*math.Pi)
	}
	return m.About(geom.Pt(v[n], v[n+1]))
}

// blends lists COLR's composite modes by number.
var blends = [...]paint.Blend{
	paint.Clear, paint.Src, paint.Dst, paint.Normal, paint.DstOver, paint.SrcIn, paint.DstIn,
	paint.SrcOut, paint.DstOut, paint.SrcAtop, paint.DstAtop, paint.Xor, paint.Plus,
	paint.Screen, paint.Overlay, paint.Darken, paint.Lighten, paint.ColorDodge, paint.ColorBurn,
	paint.HardLight, paint.SoftLight, paint.Difference, paint.Exclusion, paint.Multiply,
	paint.Hue, paint.Saturation, paint.Colorize, paint.Luminosity,
}

// composite records two graphs combined, apart from all that lies beneath them.
func (p *painter) composite(source table, mode int, backdrop table) {
	blend := paint.Clear // as the format asks for a mode that it does not define
	if mode < len(blends) {
		blend = blends[mode]
	}
	switch blend {
	case paint.Dst:
		source, blend = backdrop, paint.Src
	case paint.DstOver:
		source, blend, backdrop = backdrop, paint.Normal, source
	case paint.DstIn:
		source, blend, backdrop = backdrop, paint.SrcIn, source
	}
	switch {
	case blend == paint.Clear:
	case blend == paint.Src:
		p.paint(source)
	case blend == paint.Normal:
		p.paint(backdrop)
		p.paint(source)
	case blend == paint.SrcIn && isSolid(backdrop): // how fonts fade a group
		p.r.PushOpacity(float64(p.brush(backdrop, geom.Identity()).Color().A) / 255)
		p.paint(source)
		p.r.Pop()
	default:
		p.r.PushBlend(paint.Normal)
		p.paint(backdrop)
		p.r.PushBlend(blend)
		p.paint(source)
		p.r.Pop()
		p.r.Pop()
	}
}
