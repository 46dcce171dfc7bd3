package cpu

import (
	"slices"
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// maxGroups is how many groups of four taps the widest blur has.
const maxGroups = frame.MaxRadius/2 + 1

// blurArgs lists the rows to be summed. Taps 2i and 2i+1 lie on either side of
// the centre and share weight i; the centre is paired with a transparent row.
type blurArgs struct {
	groups  int
	weights [maxGroups * 2]uint16
	taps    [maxGroups * 4]*uint32
}

// transparent is a row that is never written.
var transparent [frame.MaxSize]uint32

// A blurrer executes bands of blur passes.
type blurrer struct {
	args     blurArgs
	row      []uint32 // of the source, extended on both sides
	convolve func(a *blurArgs, out []uint32)
}

// unbind drops the references to the source.
func (b *blurrer) unbind() {
	clear(b.args.taps[:b.args.groups*4])
	b.args.groups = 0
}

// blur executes area of pass, which belongs to the frame of state.
func (b *blurrer) blur(state *frameState, pass *frame.Pass, area frame.Rect) {
	weights := frame.Of(state.frame.Weights, pass.Items)
	src, dst := state.surfaces[pass.Source.Surface].plane, state.surfaces[pass.Surface].plane
	radius := int32(len(weights) / 2)
	a := &b.args
	b.convolve = state.convolve
	a.groups = int(radius/2 + 1)
	clear(a.weights[copy(a.weights[:], weights[radius:]):])
	for i := range a.groups * 4 {
		a.taps[i] = &transparent[0]
	}
	if pass.Kind == frame.BlurXPass {
		b.blurX(dst, src, pass, area, radius)
	} else {
		b.blurY(dst, src, pass, area, radius)
	}
}

// tap returns the element of a.taps for the row at distance from the centre.
func (a *blurArgs) tap(distance int32) **uint32 {
	if distance < 0 {
		return &a.taps[1-2*distance]
	}
	return &a.taps[2*distance]
}

func (b *blurrer) blurX(dst, src plane, pass *frame.Pass, area frame.Rect, radius int32) {
	a, n := &b.args, int(area.Dx()+2*radius)
	b.row = slices.Grow(b.row[:0], n)[:n]
	for i := -radius; i <= radius; i++ {
		*a.tap(i) = &b.row[radius+i]
	}
	for y := area.Y0; y < area.Y1; y++ {
		readRow(b.row, src, &pass.Source, area.X0-pass.DX-radius, y-pass.DY)
		b.convolve(a, dst.at(area.X0, y).row(0, int(area.Dx())))
	}
}

func (b *blurrer) blurY(dst, src plane, pass *frame.Pass, area frame.Rect, radius int32) {
	a, srcArea := &b.args, pass.Source.Area
	// blurStrip blurs n columns of the source, from sx on, into those from x on.
	blurStrip := func(x, sx, n int32) {
		for y := area.Y0; y < area.Y1; y++ {
			for i := -radius; i <= radius; i++ {
				sy := y - pass.DY + i
				if inside := min(max(sy, srcArea.Y0), srcArea.Y1-1); inside == sy || pass.Source.Clamp {
					*a.tap(i) = (*uint32)(unsafe.Pointer(&src.pix[int(inside)*src.stride+int(sx)*4]))
				} else {
					*a.tap(i) = &transparent[0]
				}
			}
			b.convolve(a, dst.at(x, y).row(0, int(n)))
		}
	}
	// fillMargin fills the columns that lie beyond the source's column sx.
	fillMargin := func(x0, x1, sx int32) {
		if x0 < x1 && pass.Source.Clamp {
			blurStrip(x0, sx, 1)
		}
		for y := area.Y0; x0 < x1 && y < area.Y1; y++ {
			if row := dst.at(x0, y).row(0, int(x1-x0)); pass.Source.Clamp {
				repeat(row, row[0])
			} else {
				clear(row)
			}
		}
	}
	x0, x1 := min(max(srcArea.X0+pass.DX, area.X0), area.X1), min(max(srcArea.X1+pass.DX, area.X0), area.X1)
	fillMargin(area.X0, x0, srcArea.X0)
	fillMargin(x1, area.X1, srcArea.X1-1)
	for x := x0; x < x1; x += blurStripWidth {
		blurStrip(x, x-pass.DX, min(blurStripWidth, x1-x))
	}
}

// blurStripWidth is the width of the strips of a vertical blur.
const blurStripWidth = 1024
