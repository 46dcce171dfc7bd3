package pathcache

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
)

const (
	// compiledPathBytes is the size charged for a compiledPath, its list element and its map slot.
	compiledPathBytes = 320
	// maxEdgeTableSide is the largest shape, in pixels, that is flattened whole for hit testing. A larger one,
	// or a long path whose index is selective, is flattened around the point alone.
	maxEdgeTableSide = 1 << 16
	// edgeTableSeed separates the hashes of edge tables from those of outlines.
	edgeTableSeed = 0x68697474
)

// A compiledPath is either an outline to rasterise or an edge table to hit-test.
type compiledPath struct {
	shapeKey
	outline   raster.Outline
	edgeTable *raster.EdgeTable
}

func (p *compiledPath) bytes() int64 {
	bytes := compiledPathBytes + p.retainedBytes() + p.outline.Bytes()
	if p.edgeTable != nil {
		bytes += p.edgeTable.Bytes()
	}
	return bytes
}

// findCompiled returns the compiled path stored under hash if it has key and is of the kind that isEdgeTable
// selects, or nil.
func (c *Cache) findCompiled(hash uint64, key *shapeKey, isEdgeTable bool) *compiledPath {
	c.compiledUsedFrame = c.frame
	compiled, ok := c.compiled.Get(hash)
	isMatch := ok && (compiled.edgeTable != nil) == isEdgeTable && compiled.matches(key)
	if !isMatch {
		return nil
	}
	return compiled
}

// Contains reports whether point, in device pixels, is inside shape, to within a twentieth of a pixel.
func (c *Cache) Contains(shape Shape, point geom.Point) bool {
	var key shapeKey
	key.set(&shape)
	point = point.Sub(shape.Transform.Offset())
	if !key.Bounds().Contains(point) {
		return false
	}
	if key.Stroke == nil || !key.Stroke.Hairline {
		// One table serves every rotation, and every scale up to a power of two.
		inverse, ok := key.Linear.Invert()
		if !ok {
			return false
		}
		_, exponent := math.Frexp(key.Linear.MaxScale())
		scale := math.Ldexp(1, exponent)
		key.Linear = geom.Scale(scale, scale)
		point = inverse.Apply(point).Mul(scale)
	}
	winding := c.computeWinding(&key, point)
	if shape.Stroke == nil && shape.Rule == geom.EvenOdd {
		return winding%2 != 0
	}
	return winding != 0
}

// computeWinding returns the winding number of the shape with key around point.
func (c *Cache) computeWinding(key *shapeKey, point geom.Point) int {
	bounds := key.Bounds()
	if max(bounds.Dx(), bounds.Dy()) > maxEdgeTableSide || raster.HasSelectiveIndex(key.Path) {
		return c.useWorker().Flatten(&key.Geometry, point, geom.LTRB(-1, -1, 1, 1)).WindingAtOrigin()
	}
	hash := mixHash(key.hash(), edgeTableSeed)
	compiled := c.findCompiled(hash, key, true)
	if compiled == nil {
		outline := c.useWorker().Flatten(&key.Geometry, bounds.Min, bounds.Add(bounds.Min.Mul(-1)))
		compiled = &compiledPath{shapeKey: key.clone(), edgeTable: outline.Table()}
		c.compiled.Put(hash, compiled, compiled.bytes())
	}
	return compiled.edgeTable.Winding(point.Sub(bounds.Min))
}
