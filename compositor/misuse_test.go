package compositor_test

import (
	"context"
	"errors"
	"image"
	"reflect"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// callAll calls each method of a new subject with zero arguments, then again with
// pointers to zero values in place of nil, and gives the subject to after. None may
// panic.
func callAll[T any](t *testing.T, subject func() T, after func(T)) {
	t.Helper()
	for method := range reflect.TypeFor[T]().Methods() {
		for _, pointers := range []string{"nil", "zero"} {
			s := subject()
			args, differs := []reflect.Value{reflect.ValueOf(s)}, pointers == "nil"
			for i := 1; i < method.Type.NumIn(); i++ {
				switch in := method.Type.In(i); {
				case in == reflect.TypeFor[context.Context]():
					args = append(args, reflect.ValueOf(t.Context()))
				case in.Kind() == reflect.Pointer && pointers == "zero":
					args, differs = append(args, reflect.New(in.Elem())), true
				case !method.Type.IsVariadic() || i < method.Type.NumIn()-1:
					args = append(args, reflect.Zero(in))
				}
			}
			if differs {
				t.Run(method.Name+"/"+pointers, func(t *testing.T) {
					defer func() {
						if p := recover(); p != nil {
							t.Errorf("%T: panic: %v", s, p)
						}
					}()
					method.Func.Call(args)
					after(s)
				})
			}
		}
	}
}

// busyNode gives parent a child that has something of everything kept for it.
func busyNode(parent *compositor.Node) *compositor.Node {
	n := add(parent, 4, 4, pair)
	n.SetCached(true)
	n.NewChild().SetTextBlock(fonts.NewBlock([]textlayout.Span{{Text: "Text"}}, textlayout.Paragraph{Width: 40}, 20), black)
	add(n, 20, 0, show(imagequeue.Solid(4, 4, paint.Black), 8, 8))
	return n
}

func TestNilAndZeroArgumentsSpoilNothing(t *testing.T) {
	onStage(t, compositor.Options{}, 48, 48, func(t *testing.T, s *stage) {
		scene := func(root *compositor.Node) { busyNode(root) }
		expected := s.show(t, scene)
		// The call may have been refused, but the next scene is as ever.
		recovers := func() {
			_, err := s.Render(s.img)
			succeed(t, err)
			s.HitTest(geom.Pt(20, 20))
			scenetest.Match(t, s.show(t, scene), expected, 0)
		}
		callAll(t, func() *compositor.Node {
			n := busyNode(s.Root())
			s.frame(t)
			return n
		}, func(*compositor.Node) { recovers() })
		callAll(t, func() *picture.Recorder { return new(picture.Recorder) }, func(r *picture.Recorder) {
			r.FillRect(geom.XYWH(0, 0, 9, 9), red)
			s.Root().NewChild().SetPicture(r.Finish())
			recovers()
		})
	})
	callAll(t, func() *compositor.Compositor { return cpuStage(t, 1, 1).Compositor }, func(c *compositor.Compositor) {
		if _, err := c.Render(newImage(8, 8)); err != nil && !errors.Is(err, compositor.ErrClosed) {
			t.Error(err)
		}
	})
}

func TestZeroTextHandlesAreRefused(t *testing.T) {
	s, zero := cpuStage(t, 8, 8), new(textlayout.Font)
	s.Root().SetTextBlock(new(textlayout.Block), black)
	f, err := s.Render(s.img)
	succeed(t, err)
	var r picture.Recorder
	r.Text(new(textlayout.Layout), geom.Point{}, black)
	set := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	set.Add(zero)
	_, faceErr := set.NewFace(nil, nil, false, false)
	for i, err := range []error{f.Rejected, r.Finish().Err(), faceErr, set.Layout("a", textlayout.Style{Font: zero}).Err()} {
		if err == nil {
			t.Errorf("call %d has no error", i)
		}
	}
	if len(set.All()) != 0 || set.Face(textlayout.Style{Font: zero}).Font() == zero {
		t.Error("a zero font is in use")
	}
}

func TestEditsOfARemovedNodeDrawNothing(t *testing.T) {
	onStage(t, compositor.Options{}, 48, 48, func(t *testing.T, s *stage) {
		callAll(t, func() *compositor.Node {
			n := busyNode(s.Root())
			s.frame(t)
			n.Remove()
			s.frame(t)
			return n
		}, func(n *compositor.Node) {
			n.SetOffset(geom.Pt(1, 1))
			f, err := s.Render(s.img)
			if _, hit := s.HitTest(geom.Pt(20, 20)); err != nil || len(f.Damage) > 0 || hit || inkArea(s.img) > 0 {
				t.Errorf("the error is %v and the damage %v; hit: %v", err, f.Damage, hit)
			}
		})
	})
}

func TestEveryCallAfterCloseIsHarmless(t *testing.T) {
	onStage(t, compositor.Options{}, 48, 48, func(t *testing.T, s *stage) {
		var nodes []*compositor.Node
		for range 2 * reflect.TypeFor[*compositor.Node]().NumMethod() {
			nodes = append(nodes, busyNode(s.Root()))
		}
		texture, err := s.NewTexture(48, 48)
		succeed(t, err)
		scenetest.Render(t, s.Compositor, texture)
		s.Close()

		_, settleErr := s.RenderSettled(t.Context(), s.img)
		_, captureErr := nodes[0].Capture(t.Context(), geom.XYWH(0, 0, 4, 4), 1)
		_, surfaceErr := s.NewSurface(compositor.XCBWindow{}, compositor.SurfaceOptions{})
		expectedClosed(t, settleErr, captureErr, surfaceErr)
		staysClosed := func() {
			s.Root().Bounds()
			_, err := s.Render(s.img)
			expectedClosed(t, err)
		}
		callAll(t, func() *compositor.Compositor { return s.Compositor }, func(*compositor.Compositor) { staysClosed() })
		callAll(t, func() *compositor.Texture { return texture }, func(*compositor.Texture) { staysClosed() })
		callAll(t, func() (n *compositor.Node) {
			n, nodes = nodes[0], nodes[1:]
			return n
		}, func(*compositor.Node) { staysClosed() })
	})
}

func expectedClosed(t *testing.T, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if !errors.Is(err, compositor.ErrClosed) {
			t.Errorf("call %d gave %v, expected ErrClosed", i, err)
		}
	}
}

func TestClosedAndZeroTargetsAreRefused(t *testing.T) {
	onStage(t, compositor.Options{}, 48, 48, func(t *testing.T, s *stage) {
		expected := s.show(t, drawing(pair))
		closed, err := s.NewTexture(48, 48)
		succeed(t, err)
		scenetest.Render(t, s.Compositor, closed)
		closed.Close()
		_, renderErr := s.Render(closed)
		_, zeroErr := new(compositor.Texture).Image()
		expectedClosed(t, renderErr, zeroErr)

		refused := func(target compositor.Target) {
			if _, err := s.Render(target); err == nil {
				t.Errorf("%#v was drawn on", target)
			}
		}
		callAll(t, func() *compositor.Texture { return closed }, func(x *compositor.Texture) { refused(x) })
		callAll(t, func() *compositor.Texture { return new(compositor.Texture) }, func(x *compositor.Texture) { refused(x) })
		callAll(t, func() *compositor.Surface { return new(compositor.Surface) }, func(x *compositor.Surface) { refused(x) })
		if f := scenetest.Render(t, s.Compositor, new(image.RGBA)); len(f.Damage) > 0 {
			t.Errorf("an empty image has the damage %v", f.Damage)
		}
		scenetest.Match(t, s.shot(t), expected, 0)
	})
}
