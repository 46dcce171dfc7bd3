package compositor_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func expectedRejected(t *testing.T, s *stage, words string) {
	t.Helper()
	if f, err := s.Render(s.img); err != nil || f.Rejected == nil || !strings.Contains(f.Rejected.Error(), words) {
		t.Errorf("Render gave %v and rejected %v; expected %q named", err, f.Rejected, words)
	}
}

func TestChildrenKeepTheirOrder(t *testing.T) {
	s, random := cpuStage(t, 4, 4), rand.New(rand.NewPCG(1, 2))
	root := s.Root()
	var model []*compositor.Node
	colors := map[*compositor.Node]paint.Color{}
	for i := range 3000 {
		n := s.NewNode()
		colors[n] = paint.RGB(uint32(i))
		n.SetPicture(record(rect(4, 4, paint.Solid(colors[n]))))
		if len(model) > 1 && random.IntN(2) == 0 {
			at := random.IntN(len(model))
			n = model[at]
			model = slices.Delete(model, at, at+1)
		}
		switch at := random.IntN(len(model) + 1); {
		case len(model) > 0 && random.IntN(5) == 0:
			n.Remove()
		case at == len(model) || random.IntN(4) == 0:
			root.Append(n)
			model = append(model, n)
		default:
			root.InsertBefore(n, model[at])
			model = slices.Insert(model, at, n)
		}
		if i%20 != 0 {
			continue
		}
		top := model[len(model)-1]
		if hit, _ := s.HitTest(geom.Pt(1, 1)); hit != top || !slices.Equal(slices.Collect(root.Children()), model) {
			t.Fatalf("after edit %d the order is wrong", i)
		}
		if got := s.shot(t).RGBAAt(1, 1); paint.Color(got) != colors[top] {
			t.Fatalf("after edit %d the colour is %v, expected %v", i, got, colors[top])
		}
	}
	root.RemoveChildren()
	metrics.Limits{"caches.runs.entries": 0, "caches.runs.bytes": 0}.Assert(t, s.frame(t))
	if inkArea(s.img) != 0 || model[0].Parent() != nil {
		t.Error("children remain")
	}
}

func TestImpossibleEditsAreRefused(t *testing.T) {
	s, other := cpuStage(t, 64, 64), cpuStage(t, 1, 1)
	parent := add(s.Root(), 4, 4, pair)
	child := add(parent, 9, 9, pair)
	leaf := child.NewChild()
	expected := s.shot(t)
	for _, c := range []struct {
		words string
		edit  func()
	}{
		{"inside itself", func() { leaf.Append(leaf) }},
		{"inside itself", func() { leaf.Append(parent) }},
		{"inside itself", func() { child.InsertBefore(parent, leaf) }},
		{"root", func() { leaf.Append(s.Root()) }},
		{"nil", func() { parent.Append(nil) }},
		{"another compositor", func() { parent.Append(add(other.Root(), 0, 0, pair)) }},
		{"not a child", func() { s.Root().InsertBefore(child, leaf) }},
	} {
		c.edit()
		expectedRejected(t, s, c.words)
		s.Invalidate()
		scenetest.Match(t, s.shot(t), expected, 0)
	}
	s.Root().Remove()
	parent.InsertBefore(child, child)
	scenetest.Match(t, s.shot(t), expected, 0)
}

func TestRemovedSubtreeComesBack(t *testing.T) {
	onStage(t, compositor.Options{}, 200, 160, func(t *testing.T, s *stage) {
		list := scrollingList(s.Root())
		s.frame(t)
		list.Remove()
		if inkArea(s.shot(t)) != 0 {
			t.Error("the removed list still shows")
		}
		list.SetScroll(geom.Pt(0, 33))
		add(list, 60, 60, pair)
		s.Root().Append(list)
		scenetest.Match(t, s.shot(t), s.fresh(t, func(root *compositor.Node) {
			list := scrollingList(root)
			list.SetScroll(geom.Pt(0, 33))
			add(list, 60, 60, pair)
		}), 0)
	})
}

func TestBoundsAndToScene(t *testing.T) {
	s := cpuStage(t, 1, 1)
	parent := add(s.Root(), 100, 0, rect(10, 10, red))
	parent.SetTransform(geom.Scale(2, 2))
	parent.SetScroll(geom.Pt(0, 5))
	child := add(parent, 20, 30, rect(5, 5, red))
	add(parent, -50, -50, pair).SetVisible(false)
	if got, expected := parent.Bounds(), geom.LTRB(0, 0, 25, 35); got != expected {
		t.Errorf("the bounds are %v, expected %v", got, expected)
	}
	if got, expected := child.ToScene().Apply(geom.Pt(1, 1)), geom.Pt(142, 52); got != expected {
		t.Errorf("the point is at %v, expected %v", got, expected)
	}
}

func TestDepthLimits(t *testing.T) {
	onStage(t, compositor.Options{}, 16, 16, func(t *testing.T, s *stage) {
		expected := s.show(t, drawing(rect(8, 8, red)))
		s.Root().RemoveChildren()
		n := s.Root()
		for range compositor.MaxDepth {
			n = n.NewChild()
		}
		n.SetPicture(record(rect(8, 8, red)))
		scenetest.Match(t, s.shot(t), expected, 0)

		deeper := add(n, 8, 8, rect(8, 8, blue))
		expectedRejected(t, s, "deep")
		scenetest.Match(t, s.img, expected, 0)
		s.Root().Append(deeper)
		if hit, _ := s.HitTest(geom.Pt(12, 12)); hit != deeper {
			t.Error("a node that was too deep is not hit after moving up")
		}
		_, _ = s.Render(s.img)

		scenetest.Match(t, s.show(t, drawing(func(r *picture.Recorder) {
			for range picture.MaxDepth {
				r.PushClipPath(polygon(true, 0, 0, 8, 0, 8, 8, 0, 8), geom.NonZero)
			}
			rect(16, 16, red)(r)
		})), expected, 0)
	})
}
