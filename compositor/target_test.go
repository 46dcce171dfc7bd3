package compositor_test

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestBadOptionsAreNamed(t *testing.T) {
	for _, c := range []struct {
		words   string
		options compositor.Options
	}{
		{"back end", compositor.Options{Backend: 9}},
		{"preparation", compositor.Options{Preparation: 9}},
		{"threads", compositor.Options{Threads: -1}},
		{"scale", compositor.Options{Scale: -1}},
		{"scale", compositor.Options{Scale: math.NaN()}},
		{"scale", compositor.Options{Scale: math.Inf(1)}},
		{"budget", compositor.Options{GlyphAtlasBudget: -1}},
		{"budget", compositor.Options{PathAtlasBudget: -1}},
		{"budget", compositor.Options{CompiledPathBudget: -1}},
		{"budget", compositor.Options{RunBudget: -1}},
		{"budget", compositor.Options{LayerBudget: -1}},
	} {
		if got, err := compositor.New(c.options); got != nil || err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%+v gave %v; expected %q named", c.options, err, c.words)
		}
	}
}

func TestExtremeOptionsStillDraw(t *testing.T) {
	scene := func(root *compositor.Node) { scrollingList(root).SetOpacity(0.5) }
	for _, v := range []int64{1, math.MaxInt64} {
		s := newStage(t, compositor.Options{
			Backend: compositor.CPU, Threads: int(min(v, math.MaxInt32)),
			GlyphAtlasBudget: v, PathAtlasBudget: v, CompiledPathBudget: v, RunBudget: v, LayerBudget: v,
		}, 200, 160)
		scenetest.Match(t, s.show(t, scene), s.fresh(t, scene), 0)
	}
}

func TestBackendNames(t *testing.T) {
	var got compositor.Backend
	for _, expected := range []compositor.Backend{compositor.Auto, compositor.CPU, compositor.WebGPU} {
		if err := got.Set(expected.String()); err != nil || got != expected {
			t.Errorf("%v became %v, %v", expected, got, err)
		}
	}
	if err := got.Set("metal"); err == nil || !strings.Contains(err.Error(), "webgpu") || got != compositor.WebGPU {
		t.Errorf("an unknown name gave %v, %v", got, err)
	}
}

func TestAutoSaysWhyItTookTheCPU(t *testing.T) {
	info := scenetest.New(t, compositor.Options{}).Info()
	switch {
	case info.Device == "" || info.Backend == compositor.Auto || (info.Backend == compositor.CPU) != (info.Fallback != nil):
		t.Errorf("Auto gave %#v", info)
	case info.Fallback != nil && !strings.Contains(info.String(), info.Fallback.Error()):
		t.Errorf("%q does not give the reason", info)
	case strings.Contains(info.Device, "llvmpipe"):
		t.Errorf("Auto took the software adapter %q", info.Device)
	}
	if asked := cpuStage(t, 1, 1).Info(); asked.Fallback != nil {
		t.Errorf("the CPU was asked for, yet: %v", asked)
	}
}

func TestBadTargetsAreErrors(t *testing.T) {
	foreign, _ := cpuStage(t, 1, 1).NewTexture(4, 4)
	onStage(t, compositor.Options{}, 48, 48, func(t *testing.T, s *stage) {
		n := add(s.Root(), 0, 0, pair)
		s.frame(t)
		closed, _ := s.NewTexture(4, 4)
		closed.Close()
		closed.Close()
		square := image.Rect(0, 0, 8, 8)
		for name, target := range map[string]compositor.Target{
			"nil": nil, "nil image": (*image.RGBA)(nil), "nil texture": (*compositor.Texture)(nil), "zero texture": new(compositor.Texture),
			"NRGBA": image.NewNRGBA(square), "foreign": foreign, "closed": closed, "wide": newImage(1<<15, 1),
			"short":           &image.RGBA{Pix: make([]byte, 255), Stride: 32, Rect: square},
			"narrow stride":   &image.RGBA{Pix: make([]byte, 256), Stride: 16, Rect: square},
			"huge stride":     &image.RGBA{Pix: make([]byte, 256), Stride: math.MaxInt, Rect: square},
			"overflowed size": &image.RGBA{Pix: make([]byte, 256), Stride: 32, Rect: image.Rect(math.MinInt, 0, math.MaxInt, 1)},
		} {
			n.SetOffset(n.Offset().Add(geom.Pt(1, 0)))
			if _, err := s.Render(target); err == nil {
				t.Errorf("%s: no error", name)
			}
			s.update(t)
		}
		for _, size := range []image.Point{{0, 4}, {-4, -4}, {1 << 15, 1}, {math.MaxInt, math.MaxInt}} {
			if _, err := s.NewTexture(size.X, size.Y); err == nil {
				t.Errorf("a texture of %v: no error", size)
			}
		}
		if _, err := closed.Image(); !errors.Is(err, compositor.ErrClosed) {
			t.Errorf("reading a closed texture gave %v", err)
		}
	})
}

func TestSubImageIsUntouchedOutside(t *testing.T) {
	onStage(t, compositor.Options{Background: paint.White}, 151, 97, func(t *testing.T, s *stage) {
		list := scrollingList(s.Root())
		whole, expected := image.NewRGBA(image.Rect(-20, -10, 200, 150)), image.NewRGBA(image.Rect(-20, -10, 200, 150))
		for i := range whole.Pix {
			whole.Pix[i], expected.Pix[i] = uint8(i), uint8(i)
		}
		part := s.img.Rect.Add(image.Pt(-7, 13))
		for y := range 3 {
			list.SetScroll(geom.Pt(float64(y), float64(7*y)))
			for _, r := range scenetest.Render(t, s.Compositor, whole.SubImage(part)).Damage {
				if !r.In(part) || y == 0 && r != part {
					t.Errorf("the damage %v does not suit a target of %v", r, part)
				}
			}
		}
		draw.Draw(expected, part, s.shot(t), image.Point{}, draw.Src)
		scenetest.Match(t, whole, expected, 0)
	})
}

func TestChangingTargetsDrawsEverything(t *testing.T) {
	onStage(t, compositor.Options{}, 200, 160, func(t *testing.T, s *stage) {
		scrollingList(s.Root())
		expected := s.shot(t)
		for _, size := range []image.Point{{50, 160}, {1, 1}, {199, 33}, {200, 160}} {
			// The same memory at another size, as a resized window may have.
			clear(s.img.Pix)
			img := &image.RGBA{Pix: s.img.Pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
			scenetest.Render(t, s.Compositor, img)
			scenetest.Match(t, img, crop(expected, 0, 0, size.X, size.Y), 0)

			texture, err := s.NewTexture(size.X, size.Y)
			if err != nil {
				t.Fatal(err)
			}
			scenetest.Render(t, s.Compositor, texture)
			if img, err = texture.Image(); err != nil {
				t.Fatal(err)
			}
			scenetest.Match(t, img, crop(expected, 0, 0, size.X, size.Y), 0)
			texture.Close()
			if f := scenetest.Render(t, s.Compositor, newImage(0, 5)); len(f.Damage) != 0 {
				t.Errorf("an empty target has damage %v", f.Damage)
			}
		}
	})
}

func TestUseAfterClose(t *testing.T) {
	onStage(t, compositor.Options{}, 48, 48, func(t *testing.T, s *stage) {
		n, removed := add(s.Root(), 0, 0, pair), add(s.Root(), 0, 0, pair)
		n.SetCached(true)
		text := n.NewChild()
		block := fonts.NewBlock([]textlayout.Span{{Text: "Text"}}, textlayout.Paragraph{Width: 40}, 20)
		text.SetTextBlock(block, black)
		texture, _ := s.NewTexture(48, 48)
		scenetest.Render(t, s.Compositor, texture)
		removed.Remove()
		s.Close()
		s.Close()

		_, renderErr := s.Render(s.img)
		_, newErr := s.NewTexture(4, 4)
		_, readErr := texture.Image()
		for _, err := range []error{renderErr, newErr, readErr, s.Wait()} {
			if !errors.Is(err, compositor.ErrClosed) {
				t.Errorf("got %v, expected ErrClosed", err)
			}
		}
		if _, ok := s.HitTest(geom.Pt(20, 20)); ok {
			t.Error("a node is hit")
		}
		texture.Close()
		block.SetText("Edited")
		n.Append(removed)
		for _, set := range setters {
			set(n, 2)
			set(text, 2)
			s.Root().Bounds()
		}
		s.SetScale(2)
		s.Root().RemoveChildren()
	})
}
