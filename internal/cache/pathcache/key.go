package pathcache

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// aliasedPhases is Phases for an aliased shape: fine enough that shapes which abut under
// different transforms agree on every pixel centre.
const aliasedPhases = 1 << 30

// An entryKey is all that determines a path's coverage. It holds no absolute position.
type entryKey struct {
	shapeKey
	rasterParameters
}

type rasterParameters struct {
	// phase is in units of 1/raster.One of a pixel or, if isAliased, of 1/aliasedPhases.
	phase raster.Vertex
	// window is the part that is rasterised, relative to the origin of the outline.
	window frame.Rect
	// anchor is that origin, for a shape too large to have a fixed one.
	anchor    geom.Point
	rule      geom.FillRule
	isAliased bool
}

// phaseOffset returns the phase in pixels.
func (p *rasterParameters) phaseOffset() geom.Point {
	unit := 1.0 / raster.One
	if p.isAliased {
		unit = 1.0 / aliasedPhases
	}
	return geom.Pt(float64(p.phase.X), float64(p.phase.Y)).Mul(unit)
}

// A shapeKey identifies a shape by its content, without its position.
type shapeKey struct{ coverage.Geometry }

// set makes k the key of shape.
func (k *shapeKey) set(shape *Shape) {
	m := &shape.Transform
	k.Linear.A, k.Linear.B, k.Linear.C, k.Linear.D = m.A, m.B, m.C, m.D
	k.Path, k.Stroke = shape.Path, shape.Stroke
	if shape.Stroke == nil {
		k.Path = shape.Path.ForFill()
	}
}

func (k *shapeKey) hash() uint64 {
	m := &k.Linear
	hash := mixFloat(mixFloat(mixFloat(mixFloat(k.Path.Hash(), m.A), m.B), m.C), m.D)
	if s := k.Stroke; s != nil {
		hash = mixFloat(mixFloat(mixFloat(hash, s.Width), s.Reach()), s.DashOffset)
		for _, dash := range s.Dashes {
			hash = mixFloat(hash, dash)
		}
		hash = mixHash(hash, uint64(s.Cap)<<8|uint64(s.Join))
		if s.Hairline {
			hash++
		}
	}
	return hash
}

// matches reports whether the stored key k equals other. If so, k adopts the path of other, so that the next
// comparison is of pointers.
func (k *shapeKey) matches(other *shapeKey) bool {
	m, n := &k.Linear, &other.Linear
	isEqual := m.A == n.A && m.B == n.B && m.C == n.C && m.D == n.D &&
		(k.Stroke == nil) == (other.Stroke == nil) && (k.Stroke == nil || k.Stroke.Equal(other.Stroke)) &&
		(k.Path == other.Path || k.Path.Equal(other.Path))
	if isEqual {
		k.Path = other.Path
	}
	return isEqual
}

// isSimpleFill reports whether k is flattened about as quickly as its compiled outline would be fetched.
// Compiling such outlines for shapes that bypass the cache costs 40 % in a scene of 10,000.
func (k *shapeKey) isSimpleFill() bool { return k.Stroke == nil && len(k.Path.Points()) <= 64 }

// clone returns a copy of k that shares no mutable memory with the caller's shape.
func (k *shapeKey) clone() shapeKey {
	clone := *k
	if k.Stroke != nil {
		clone.Stroke = new(*k.Stroke)
		clone.Stroke.Dashes = slices.Clone(k.Stroke.Dashes)
	}
	return clone
}

// retainedBytes returns the size of the memory that a stored k keeps alive.
func (k *shapeKey) retainedBytes() int64 {
	const pathHeaderBytes, strokeHeaderBytes = 112, 64
	bytes := pathHeaderBytes + cap(k.Path.Verbs()) + 16*cap(k.Path.Points())
	if k.Stroke != nil {
		bytes += strokeHeaderBytes + 8*len(k.Stroke.Dashes)
	}
	return int64(bytes)
}

func hashEllipse(e coverage.SmallEllipse) uint64 {
	const seed = 0x646f74
	return mixHash(seed, uint64(e.X)<<48|uint64(e.Y)<<32|uint64(e.Width)<<16|uint64(e.Height))
}

func hashNinePatch(patch *coverage.NinePatch) uint64 {
	hash := mixBox(math.Float64bits(patch.OuterSigma+4096*patch.HoleSigma), &patch.Outer)
	if !patch.Hole.Rect.Empty() {
		hash = mixBox(hash, &patch.Hole)
	}
	return hash
}

// mixBox combines hash with box, whose values are small multiples of 1/Phases, so that three fit one word.
func mixBox(hash uint64, box *geom.Box) uint64 {
	pack := func(a, b, c float64) uint64 {
		return uint64(int64(a*Phases) + int64(b*Phases)<<21 + int64(c*Phases)<<42)
	}
	rect, radii := &box.Rect, &box.Radii
	hash = mixHash(hash, pack(rect.Min.X, rect.Max.X, radii[0].X))
	hash = mixHash(hash, pack(rect.Min.Y, rect.Max.Y, radii[0].Y))
	hash = mixHash(hash, pack(radii[1].X, radii[1].Y, radii[2].X))
	return mixHash(hash, pack(radii[2].Y, radii[3].X, radii[3].Y))
}

// mixHash combines hash with value.
func mixHash(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

// mixFloat combines hash with value, treating -0 as 0.
func mixFloat(hash uint64, value float64) uint64 { return mixHash(hash, math.Float64bits(value+0)) }
