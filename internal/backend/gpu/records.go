package gpu

import (
	"math"

	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/frame/reduce"
	"github.com/lamina-gfx/lamina/paint"
)

// The shader reads two tables that are written for each submission.
//
// A quad is one word: the address of its draw, shifted left by 8, and either
// fillQuad or the number of an instance within the draw.
//
// Everything else is records of four words, addressed by index:
//
//	draw      scissor's x0 y0, x1 y1 (16 bits each), X, Y
//	          first instance or colour, surface's w h, clip, blend<<24 | paint
//	clip      box; radii of the top corners; of the bottom corners
//	paint     flags, X, Y, address of intervals, matrix or weights; then a, b, c
//	  ramp      a: t's coefficients and its largest value  b: base       c: slope
//	  gradient  a: M[:4]  b: M[4:], number of intervals                  c: K
//	  image     a: M[:4]  b: M[4:], the tile's periods                   c: area; then the tile
//	  blur      a: axis, radius, the middle weight                       c: area
//	camera    M; pivot, offset (in place of a draw's paint)
//	interval  start; base; slope
//	matrix    five columns
//	weight    one each, from the middle outwards
type record [4]uint32

const (
	fillQuad     = 0x80
	maxInstances = 0x80 // of one draw record

	// The first records are a paint and a clip that change nothing.
	noPaint = 0
	noClip  = 4
)

// The flags of a paint. The lowest byte is its kind.
const (
	paintRamp  = 1
	paintBlur  = 2
	paintKinds = 3 // plus a frame.PaintKind

	paintStraight = 1 << 8
	paintRepeat   = 1 << 9
	paintReflect  = 1 << 10
	paintClamp    = 1 << 11
	paintMatrix   = 1 << 12
	paintTile     = 1 << 13
	// Halves of an image's shift take the rest, nine bits each.
	paintShiftX, paintShiftY = 14, 23
)

// A recordReference is a paint or clip that has been written, and what it asks of the shader.
type recordReference struct {
	address  uint32
	features features
}

// records writes the clips and paints of a frame, each once, when first used.
type records struct {
	all    []record
	paints []recordReference
	clips  []recordReference
}

func floats(x, y, z, w float32) record {
	return record{math.Float32bits(x), math.Float32bits(y), math.Float32bits(z), math.Float32bits(w)}
}

func vector(v [4]float32) record { return floats(v[0], v[1], v[2], v[3]) }

func packUint16Pair(low, high int32) uint32 { return uint32(low) | uint32(high)<<16 }

func (r *records) reset(f *frame.Frame) {
	r.all = scratch.Zeroed(r.all, noClip)
	r.add(floats(0, 0, frame.MaxSize, frame.MaxSize), record{}, record{})
	r.paints, r.clips = scratch.Zeroed(r.paints, len(f.Paints)), scratch.Zeroed(r.clips, len(f.Clips))
}

// add appends records and returns the address of the first.
func (r *records) add(more ...record) uint32 {
	address := uint32(len(r.all))
	r.all = append(r.all, more...)
	return address
}

// clip returns the records of clips[index], or noClip if index is 0 or that clip has no edge in area.
func (r *records) clip(clips []frame.Clip, index uint32, area frame.Rect) recordReference {
	if index == 0 || clips[index].LargestInside(area) == area {
		return recordReference{address: noClip}
	}
	c, reference := &clips[index], &r.clips[index]
	if reference.address == 0 {
		corners := func(left, right int) record {
			return floats(c.Radii[left][0], c.Radii[left][1], c.Radii[right][0], c.Radii[right][1])
		}
		*reference = recordReference{r.add(floats(c.Left, c.Top, c.Right, c.Bottom), corners(0, 1), corners(3, 2)), useClip}
	}
	return *reference
}

func (r *records) paint(f *frame.Frame, index uint32) recordReference {
	if index == 0 {
		return recordReference{address: noPaint}
	}
	s, p := &r.paints[index], &f.Paints[index]
	if s.address == 0 {
		if p.Kind >= frame.Copy {
			*s = r.image(f, *p)
		} else {
			*s = r.gradient(p, frame.Of(f.Intervals, p.Intervals))
		}
	}
	return *s
}

func flag(set bool, bit uint32) uint32 {
	if set {
		return bit
	}
	return 0
}

func (r *records) gradient(p *frame.Paint, intervals []frame.Interval) recordReference {
	if isRamp(p, intervals) {
		head, m, in := record{flag(p.Straight, paintStraight) | paintRamp, uint32(p.X), uint32(p.Y)}, &p.M, &intervals[1]
		return recordReference{r.add(head, floats(m[0], m[2], m[4]-in.Start, intervals[2].Start-in.Start), vector(in.Base), vector(in.Slope)), useRamp}
	}
	all := r.intervals(p, intervals)
	return recordReference{r.add(all[:]...), useRamp | useGradient}
}

// intervals stores the intervals of a gradient, and returns its own records.
func (r *records) intervals(p *frame.Paint, intervals []frame.Interval) [4]record {
	head, m := record{paintKinds + uint32(p.Kind), uint32(p.X), uint32(p.Y), uint32(len(r.all))}, &p.M
	head[0] |= flag(p.Straight, paintStraight) | flag(p.Spread == paint.Repeat, paintRepeat) | flag(p.Spread == paint.Reflect, paintReflect)
	for _, in := range intervals {
		r.add(floats(in.Start, 0, 0, 0), vector(in.Base), vector(in.Slope))
	}
	return [4]record{head, floats(m[0], m[1], m[2], m[3]), floats(m[4], m[5], float32(len(intervals)), 0), vector(p.K)}
}

// isRamp reports whether a gradient is one linear interval whose ends continue.
func isRamp(p *frame.Paint, intervals []frame.Interval) bool {
	if p.Kind != frame.Linear || p.Spread != paint.Pad || len(intervals) != 3 {
		return false
	}
	before, in, after := &intervals[0], &intervals[1], &intervals[2]
	for i, base := range in.Base {
		if end := base + (after.Start-in.Start)*in.Slope[i]; math.Abs(float64(end-after.Base[i])) > 0.01 {
			return false
		}
	}
	return before.Base == in.Base
}

func imageArea(a frame.Rect) record {
	return floats(float32(a.X0), float32(a.Y0), float32(a.X1), float32(a.Y1))
}

func (r *records) image(f *frame.Frame, p frame.Paint) recordReference {
	reduce.Paint(&p)
	flags := paintKinds + uint32(p.Kind) | flag(p.Image.Clamp, paintClamp) | flag(p.Matrix != 0, paintMatrix)
	flags |= uint32(p.ShiftX)/2<<paintShiftX | uint32(p.ShiftY)/2<<paintShiftY
	head, m, needs := record{flags, uint32(p.X), uint32(p.Y), uint32(len(r.all))}, &p.M, useCopy
	if p.Matrix != 0 {
		rows := &f.Matrices[p.Matrix]
		for i := range rows[0] {
			r.add(floats(rows[0][i], rows[1][i], rows[2][i], rows[3][i]))
		}
	}
	if p.Matrix != 0 || p.Kind == frame.Smooth {
		needs |= useSample
	}
	if p.Kind == frame.Nearest {
		needs |= useNearest
	}
	tile := p.Tile
	if !tile.Empty() {
		needs, head[0] = needs|useTile, head[0]|paintTile
	}
	periods := floats(m[4], m[5], float32(reduce.Period(tile.Dx(), p.Spread)), float32(reduce.Period(tile.Dy(), p.Spread)))
	return recordReference{r.add(head, floats(m[0], m[1], m[2], m[3]), periods, imageArea(p.Image.Area), imageArea(tile)), needs}
}

// blur stores a blur pass as a paint.
func (r *records) blur(p *frame.Pass, weights []uint16) uint32 {
	radius := len(weights) / 2
	head := record{paintBlur | flag(p.Source.Clamp, paintClamp), uint32(p.DX), uint32(p.DY), uint32(len(r.all))}
	for _, w := range weights[radius:] {
		r.add(floats(float32(w), 0, 0, 0))
	}
	x := float32(flag(p.Kind == frame.BlurXPass, 1))
	return r.add(head, floats(x, 1-x, float32(radius), float32(weights[radius])), record{}, imageArea(p.Source.Area))
}
