package cpu

import (
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/frame/reduce"
)

// A shader computes the colours of the current paint, a tile at a time.
type shader struct {
	// Buffers for one tile. The caller may use colors between calls.
	colors [tilePixels]uint32
	xs, ys [tilePixels]float32

	*kernels
	frame *frame.Frame

	paint        *frame.Paint
	reducedPaint frame.Paint // what paint points to, if it reads an image
	image        plane       // what it reads
	sampler      *sampler    // allocated once there is a surface to sample

	// Arguments of kernels, which would escape from the stack.
	affineArgs affineArgs
	rampArgs   rampArgs
}

// bindPaint makes p the current paint. surfaces holds the image that it may read.
func (sh *shader) bindPaint(p *frame.Paint, surfaces []surface) {
	sh.paint = p
	if p.Kind < frame.Copy {
		return
	}
	s := sh.sampler
	sh.reducedPaint, sh.paint, s.x1 = *p, &sh.reducedPaint, 0
	reduce.Paint(sh.paint)
	sh.image = surfaces[p.Image.Surface].at(p.ShiftX, p.ShiftY)
	stride := sh.image.stride
	s.x, s.y = getAxes(sh.paint, stride)
	// Where the paint will read three rows further down.
	s.prefetchDistance = int(clamp(p.M[2], -8, 8)*3)*4 + int(clamp(p.M[3], -8, 8)*3)*stride
}

// bindRows makes p, a Copy, the current paint. Only area of its image exists, in rows,
// whose first row is area.Y0.
func (sh *shader) bindRows(p *frame.Paint, rows plane, area frame.Rect) {
	sh.reducedPaint, sh.paint, sh.image = *p, &sh.reducedPaint, rows
	sh.paint.Y, sh.paint.Image.Area, sh.paint.Tile = p.Y+area.Y0, area.Add(0, -area.Y0), frame.Rect{}
}

// shadeColumn fills out, which is whole vectors, with the colours of the rows from y
// on. The current paint is a vertical linear gradient.
func (sh *shader) shadeColumn(out []uint32, y int32) {
	// The gradient is evaluated along one row, with its axes swapped.
	p, ts := sh.paint, sh.xs[:len(out)]
	sh.affineArgs = affineArgs{x: y - p.Y, m: [3]float32{p.M[2], 0, p.M[4]}, w: len(out)}
	sh.affine(&sh.affineArgs, ts)
	sh.colorize(p, out, ts)
}

// shadeTile returns the colours of the current paint in the tile t.
func (sh *shader) shadeTile(t frame.Rect) plane {
	p, pitch, height := sh.paint, wholeVectors(int(t.Dx())), int(t.Dy())
	out := planeOf(sh.colors[:], pitch)
	if p.Kind == frame.Linear && p.M[2] == 0 {
		height, out.stride = 1, 0
	}
	n := pitch * height
	colors, xs, ys := sh.colors[:n], sh.xs[:n], sh.ys[:n]
	switch p.Kind {
	case frame.Copy:
		r, src := t.Add(-p.X, -p.Y), sh.image
		if !p.Tile.Empty() {
			x, _ := sh.sampler.x.read(r.X0)
			y, _ := sh.sampler.y.read(r.Y0)
			r = r.Add(x-r.X0, y-r.Y0)
		}
		if p.Matrix == 0 && r.In(p.Image.Area) {
			return src.at(r.X0, r.Y0)
		}
		for y := range height {
			if row := out.row(y, int(r.Dx())); p.Tile.Empty() {
				readRow(row, src, &p.Image, r.X0, r.Y0+int32(y))
			} else {
				repeatRow(row, src, p.Tile, r.X0, r.Y0+int32(y))
			}
		}
	case frame.Smooth:
		if isAxisAligned(p) {
			sh.sampleBilinearAxisAligned(p, t, colors)
		} else {
			sh.sampleBilinearAffine(p, t, colors)
		}
	case frame.Nearest:
		sh.sampleNearest(p, t, colors)
	default:
		sh.mapPoints(p, t, 0, xs)
		if p.Kind != frame.Linear {
			sh.mapPoints(p, t, 1, ys)
			sh.shapes[p.Kind](xs, ys, &p.K)
		}
		sh.colorize(p, colors, xs)
		return out
	}
	if p.Matrix != 0 {
		sh.matrix(colors, &sh.frame.Matrices[p.Matrix])
	}
	return out
}

// mapPoints sets out to the x (axis 0) or y of the points at which p is evaluated,
// in as many rows of t as out holds.
func (sh *shader) mapPoints(p *frame.Paint, t frame.Rect, axis int, out []float32) {
	sh.affineArgs = affineArgs{t.X0 - p.X, t.Y0 - p.Y, [3]float32{p.M[axis], p.M[axis+2], p.M[axis+4]}, wholeVectors(int(t.Dx()))}
	sh.affine(&sh.affineArgs, out)
}

// colorize sets out to the colour of the gradient p at each of ts.
func (sh *shader) colorize(p *frame.Paint, out []uint32, ts []float32) {
	sh.rampArgs = rampArgs{frame.Of(sh.frame.Intervals, p.Intervals), p.Spread, p.Straight}
	sh.ramp(&sh.rampArgs, out, ts)
}

// readRow fills out with the pixels of an image from (x, y) on.
func readRow(out []uint32, src plane, img *frame.Image, x, y int32) {
	area := img.Area
	if !img.Clamp && (y < area.Y0 || y >= area.Y1) {
		clear(out)
		return
	}
	row := src.at(area.X0, min(max(y, area.Y0), area.Y1-1)).row(0, int(area.Dx()))
	var left, right uint32
	if img.Clamp {
		left, right = row[0], row[len(row)-1]
	}
	n := min(max(int(area.X0-x), 0), len(out))
	repeat(out[:n], left)
	n += copy(out[n:], row[min(max(int(x-area.X0), 0), len(row)):])
	repeat(out[n:], right)
}

// repeatRow fills out with a repeated tile from (x, y) on, where x is in the tile
// and y is not above it.
func repeatRow(out []uint32, src plane, tile frame.Rect, x, y int32) {
	row := src.at(tile.X0, tile.Y0+(y-tile.Y0)%tile.Dy()).row(0, int(tile.Dx()))
	out = out[copy(out, row[x-tile.X0:]):]
	for n := copy(out, row); n < len(out); n *= 2 {
		copy(out[n:], out[:n])
	}
}
