package cpu

import "github.com/lamina-gfx/lamina/internal/frame"

type clipCoverageArgs struct {
	clip *frame.Clip
	x, y int32
	w, h int // w is whole vectors
}

// clipCoverageGo writes the coverage of a clip in a rectangle.
// It is [frame.Clip.Coverage], evaluated only where the outline passes.
func clipCoverageGo(a *clipCoverageArgs, out []byte) {
	c := a.clip
	clear(out[:a.w*a.h])
	for y := range a.h {
		py := float32(a.y+int32(y)) + 0.5
		top, bottom := py-c.Top, c.Bottom-py
		row := clipRow{clip: c, cover: overlap(top, bottom)}
		row.corners[0].selectCorner(c.Radii[0], top, c.Radii[3], bottom)
		row.corners[1].selectCorner(c.Radii[1], top, c.Radii[2], bottom)
		row.fill(out[y*a.w:][:a.w], a.x)
	}
}

// overlap returns how much of a pixel lies between two edges at these distances.
func overlap(a, b float32) float32 { return atLeast(atMost(a, 0.5)+atMost(b, 0.5), 0) }

// A clipRow is what a row of pixels meets of a clip.
type clipRow struct {
	clip    *frame.Clip
	cover   float32   // by the top and bottom
	corners [2]corner // left and right
}

// A corner is the one of a side that a row meets, or zero.
type corner struct {
	rx, ry, v float32 // v is the row's distance from the centre, over ry
	// Pixels whose centres are nearer to the side than out are not covered, and the
	// corner leaves alone those farther than in.
	out, in float32
}

// selectCorner considers a side's corners at the given distances from the top and bottom.
func (c *corner) selectCorner(upper [2]float32, top float32, lower [2]float32, bottom float32) {
	r, depth := upper, top
	if top >= upper[1] || upper[0] == 0 {
		r, depth = lower, bottom
	}
	if depth >= r[1] || r[0] == 0 {
		return
	}
	// Where the ellipse, scaled by k, passes through a pixel's centre, the
	// distance that Coverage uses is at least |k-1| times the smaller radius.
	margin, v := 0.55/atMost(r[0], r[1]), (r[1]-depth)/r[1]
	getInset := func(k float32) float32 { return r[0] * (1 - sqrt(atLeast((k-v)*(k+v), 0))) }
	*c = corner{r[0], r[1], v, atLeast(getInset(1+margin), 0), getInset(atLeast(1-margin, 0))}
}

// cover returns the coverage at d from the side, which is less than c.rx.
func (c *corner) cover(d float32) float32 {
	hypot := func(x, y float32) float32 { return sqrt(times(x, x) + times(y, y)) }
	u := (c.rx - d) / c.rx
	k := hypot(u, c.v)
	return atLeast(0.5-(k-1)*k/hypot(u/c.rx, c.v/c.ry), 0)
}

// fill writes the coverage from x on into out, which is zero.
func (r *clipRow) fill(out []byte, x int32) {
	c, left, right := r.clip, &r.corners[0], &r.corners[1]
	within := func(at, minimum int32) int32 { return min(max(at-x, minimum), int32(len(out))) }
	start := within(floor(c.Left+left.out), 0)
	end := within(-floor(right.out-c.Right), start)
	flat := min(within(-floor(-c.Left-left.in), start), end)
	flatEnd := min(within(floor(c.Right-right.in), flat), end)

	r.edge(out[start:flat], x+start)
	r.edge(out[flatEnd:end], x+flatEnd)
	if inner := out[flat:flatEnd]; len(inner) > 0 {
		cover := byte(255)
		if r.cover < 1 {
			r.edge(inner[:1], x+flat)
			cover = inner[0]
		}
		repeat(inner, cover)
	}
}

func (r *clipRow) edge(out []byte, x int32) {
	for i := range out {
		px := float32(x+int32(i)) + 0.5
		left, right := px-r.clip.Left, r.clip.Right-px
		cover := overlap(left, right) * r.cover
		if c := &r.corners[0]; c.rx > 0 && left < c.rx {
			cover = atMost(cover, c.cover(left))
		}
		if c := &r.corners[1]; c.rx > 0 && right < c.rx {
			cover = atMost(cover, c.cover(right))
		}
		out[i] = byte(times(cover, 255) + 0.5)
	}
}
