package compositor_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func TestHitsFollowTrueShapes(t *testing.T) {
	square := geom.XYWH(0, 0, 40, 40)
	type rec = picture.Recorder
	stroke := func(s paint.Stroke) func(*rec) {
		return func(r *rec) { r.StrokePath(polygon(false, 0, 0, 40, 0, 40, 40), s, red) }
	}
	cases := map[string]struct {
		draw    func(*rec)
		in, out geom.Point
	}{
		"rectangle":   {rect(40, 40, red), geom.Pt(39.5, 0.5), geom.Pt(40.5, 20)},
		"transparent": {rect(40, 40, paint.Paint{}), geom.Pt(20, 20), geom.Pt(-1, 20)},
		"corner":      {func(r *rec) { r.FillRoundRect(square, 10, red) }, geom.Pt(3.5, 3.5), geom.Pt(2.5, 2.5)},
		"ellipse":     {func(r *rec) { r.FillEllipse(geom.XYWH(0, 0, 40, 20), red) }, geom.Pt(1, 10), geom.Pt(4, 3)},
		"border":      {func(r *rec) { r.Border(geom.Rounded(square, 8), geom.Uniform(3), red) }, geom.Pt(2, 20), geom.Pt(4, 20)},
		"non-zero":    {func(r *rec) { r.FillPath(star(0, 0, 30), geom.NonZero, red) }, geom.Pt(0, 0), geom.Pt(0, 20)},
		"even-odd":    {func(r *rec) { r.FillPath(star(0, 0, 30), geom.EvenOdd, red) }, geom.Pt(0, -20), geom.Pt(0, 0)},
		"stroke":      {stroke(paint.Stroke{Width: 8}), geom.Pt(20, 3.5), geom.Pt(30, 10)},
		"miter":       {stroke(paint.Stroke{Width: 8}), geom.Pt(43.5, -3.5), geom.Pt(-1, 0)},
		"round":       {stroke(paint.Stroke{Width: 8, Cap: paint.RoundCap, Join: paint.RoundJoin}), geom.Pt(-3, 0), geom.Pt(43.5, -3.5)},
		"dashes":      {stroke(paint.Stroke{Width: 8, Dashes: []float64{10}}), geom.Pt(25, 0), geom.Pt(15, 0)},
		"hairline":    {stroke(paint.Stroke{Hairline: true}), geom.Pt(20, 0), geom.Pt(20, 2)},
		"text":        {label("Word", 20, red), geom.Pt(20, 12), geom.Pt(60, 12)},
		"huge path":   {func(r *rec) { r.FillPath(polygon(true, -1e9, -1e9, 1e9, 1e9, 1e9, -1e9), geom.NonZero, red) }, geom.Pt(6, 5), geom.Pt(5, 6)},
		"shadow": {func(r *rec) {
			r.Shadow(geom.Box{Rect: square}, paint.Shadow{Spread: 10, Color: paint.Black})
			r.FillRect(square, red)
		}, geom.Pt(5, 5), geom.Pt(-5, 5)},
		"clipped group": {func(r *rec) {
			r.PushTransform(geom.Translate(20, 20))
			r.PushClipPath(star(0, 0, 30), geom.EvenOdd)
			r.FillRect(square.Outset(50), red)
		}, geom.Pt(20, 0), geom.Pt(20, 20)},
	}
	s := cpuStage(t, 1, 1)
	for _, scale := range []float64{1, 2.5} {
		s.SetScale(scale)
		for _, m := range []geom.Affine{geom.Identity(), geom.Rotate(math.Pi / 2), geom.Scale(-2, 3), geom.Skew(0.4, 0).Then(geom.Rotate(2))} {
			for name, c := range cases {
				n := add(s.Root(), 100, 50, c.draw)
				n.SetTransform(m)
				if hit, ok := s.HitTest(n.ToScene().Apply(c.in)); !ok || hit != n {
					t.Errorf("%s under %v at scale %v: missed at %v", name, m, scale, c.in)
				}
				if _, ok := s.HitTest(n.ToScene().Apply(c.out)); ok {
					t.Errorf("%s under %v at scale %v: hit at %v", name, m, scale, c.out)
				}
				n.Remove()
			}
		}
	}
}

func TestHitsFollowTheTree(t *testing.T) {
	s := cpuStage(t, 64, 64)
	parent := add(s.Root(), 0, 0, rect(60, 60, red))
	lower, upper := add(parent, 0, 0, rect(20, 20, green)), add(parent, 0, 0, rect(20, 20, blue))
	for _, step := range []struct {
		name     string
		edit     func()
		expected *compositor.Node
	}{
		{"topmost", func() {}, upper},
		{"faded away", func() { upper.SetOpacity(0) }, upper},
		{"hidden", func() { upper.SetVisible(false) }, lower},
		{"shown", func() { upper.SetVisible(true) }, upper},
		{"reordered", func() { parent.Append(lower) }, lower},
		{"rounded off", func() { lower.SetClip(geom.Ellipse(geom.XYWH(0, 0, 20, 20))) }, upper},
		{"flattened", func() { upper.SetTransform(geom.Scale(0, 1)) }, parent},
		{"scrolled in", func() { parent.SetScroll(geom.Pt(8, 8)) }, lower},
		{"scrolled out", func() { parent.SetScroll(geom.Pt(8, 30)) }, parent},
		{"clipped", func() { parent.SetClipPath(polygon(true, 9, 0, 60, 60, 0, 9), geom.NonZero) }, nil},
		{"unclipped", parent.ClearClip, parent},
		{"root hidden", func() { s.Root().SetVisible(false) }, nil},
	} {
		step.edit()
		if hit, ok := s.HitTest(geom.Pt(2, 2)); hit != step.expected || ok != (hit != nil) {
			t.Errorf("%s: the wrong node is hit", step.name)
		}
		s.update(t) // hit testing must not swallow the damage
	}
}

// Each node has a colour of its own, so a pixel amid others of that colour says
// which node is there.
func TestHitsAgreeWithPixels(t *testing.T) {
	const side = 120
	onStage(t, compositor.Options{}, side, side, func(t *testing.T, s *stage) {
		checked := 0
		for seed := range uint64(20) {
			g := &generator{Rand: rand.New(rand.NewPCG(seed, 7))}
			s.Root().RemoveChildren()
			s.SetScale(pick(g, 1, 1.25, 2))
			nodes, owners := []*compositor.Node{s.Root()}, map[paint.Color]*compositor.Node{{}: nil}
			for range 12 {
				color := paint.RGB(g.Uint32())
				p, box := paint.Solid(color), geom.Corners(geom.XYWH(0, 0, 20+40*g.Float64(), 45), 20*g.Float64(), 0, 30, 5)
				n := add(pick(g, s.Root(), pick(g, nodes...)), 60*g.Float64(), 60*g.Float64(), pick(g,
					func(r *picture.Recorder) { r.FillBox(box, p) },
					func(r *picture.Recorder) { r.Border(box, geom.Insets{Top: 6, Left: 9, Bottom: 12}, p) },
					func(r *picture.Recorder) { r.FillPath(g.path(), pick(g, geom.NonZero, geom.EvenOdd), p) },
					func(r *picture.Recorder) {
						r.StrokePath(star(9, 9, 30), paint.Stroke{Width: 7, Cap: paint.Cap(g.IntN(3)), Join: paint.Join(g.IntN(3)), Dashes: []float64{30, 12}}, p)
					}))
				pick(g, func() {}, func() { n.SetTransform(geom.Rotate(6 * g.Float64())) }, func() { n.SetTransform(geom.Scale(-1.5, 0.8)) })()
				pick(g, func() {}, func() { n.SetClip(box) }, func() { n.SetClipPath(star(9, 9, 50), geom.EvenOdd) })()
				pick(g, func() {}, func() { n.SetScroll(g.point(20)) }, func() { n.SetSnap(true) }, func() { n.SetCached(true) })()
				n.SetVisible(!g.chance(10))
				nodes, owners[color] = append(nodes, n), n
			}
			img := s.shot(t)
			for i := range (side - 2) * (side - 2) {
				x, y := i%(side-2), i/(side-2)
				expected, known := owners[paint.Color(img.RGBAAt(x+1, y+1))]
				if levels, _ := scenetest.Difference(crop(img, x, y, 2, 2), crop(img, x+1, y+1, 2, 2)); !known || levels != 0 {
					continue
				}
				if hit, _ := s.HitTest(geom.Pt(float64(x)+1.5, float64(y)+1.5).Mul(1 / s.Scale())); hit != expected {
					t.Fatalf("seed %d: the wrong node is hit at pixel (%d, %d)", seed, x+1, y+1)
				}
				if expected != nil {
					checked++
				}
			}
		}
		if checked < 20_000 {
			t.Errorf("only %d pixels showed a node", checked)
		}
	})
}

func TestPickGivesTheTagOfTheTopmostShape(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	symbol := record(func(r *picture.Recorder) {
		r.FillRect(geom.XYWH(0, 20, 10, 10), red)
		r.SetTag(4)
		r.FillRect(geom.XYWH(10, 20, 10, 10), red)
	})
	n := add(c.Root(), 0, 0, func(r *picture.Recorder) {
		r.PushOpacity(0.5)
		r.FillRect(geom.XYWH(0, 0, 40, 10), red)
		r.SetTag(1)
		r.FillRect(geom.XYWH(10, 0, 20, 10), red)
		r.SetTag(2)
		r.FillRect(geom.XYWH(20, 0, 10, 10), red)
		r.Pop()
		r.SetTag(3)
		r.Picture(symbol)
	})
	for at, expected := range map[geom.Point]uint64{{X: 5, Y: 5}: 0, {X: 15, Y: 5}: 1, {X: 25, Y: 5}: 2, {X: 5, Y: 25}: 3, {X: 15, Y: 25}: 4} {
		if hit, ok := c.Pick(at); !ok || hit != (compositor.Hit{Node: n, Tag: expected}) {
			t.Errorf("at %v the tag is %d, expected %d", at, hit.Tag, expected)
		}
	}
	if hit, ok := c.Pick(geom.Pt(5, 15)); ok || hit != (compositor.Hit{}) {
		t.Errorf("a miss gave %+v", hit)
	}
}
