package fynedriver_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/lamina-gfx/lamina/fynedriver"
)

func TestRefreshRecordsOneObjectAndAMoveNone(t *testing.T) {
	box, text := canvas.NewRectangle(red), canvas.NewText("Text", blue)
	group := container.NewWithoutLayout(box, text, widget.NewIcon(theme.HomeIcon()))
	box.Resize(fyne.NewSize(20, 20))
	_, c := show(t, 200, 200, func() object { return container.NewWithoutLayout(group) })
	for name, step := range map[string]struct {
		do       func()
		expected int
	}{
		"colour":  {func() { box.FillColor = blue; box.Refresh() }, 1},
		"text":    {func() { text.Text = "Other"; text.Refresh() }, 1},
		"move":    {func() { text.Move(fyne.NewPos(30, 30.5)) }, 0},
		"group":   {func() { group.Move(fyne.NewPos(50, 9)) }, 0},
		"nothing": {group.Refresh, 0},
	} {
		before := c.Stats().Recorded
		step.do()
		if _, frame := render(t, c); c.Stats().Recorded-before != step.expected || (len(frame.Damage) == 0) != (name == "nothing") {
			t.Errorf("%s: %d pictures recorded, and %v damaged", name, c.Stats().Recorded-before, frame.Damage)
		}
	}
}

// Fyne reports few of these changes, and its own painters show them all.
func TestAnyChangeMatchesFynesPainter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	groups := []*fyne.Container{container.NewWithoutLayout()}
	var objects []object
	_, c := show(t, 100, 100, func() object { return groups[0] })
	n := func(most int) float32 { return float32(random.IntN(4*most)) / 4 }
	for step := range 300 {
		group := groups[random.IntN(len(groups))]
		switch op := random.IntN(9); {
		case op == 0 && len(groups) < 6:
			inner := container.NewWithoutLayout()
			groups, objects = append(groups, inner), append(objects, inner)
			group.Add(inner)
		case op <= 2 || len(objects) == 0:
			box := canvas.NewRectangle(color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), 90, 255})
			box.Resize(fyne.NewSize(n(40), n(40)))
			objects = append(objects, box)
			if group.Add(box); step%5 == 0 {
				groups[0].Add(box) // one object in two places
			}
		case op == 3:
			random.Shuffle(len(group.Objects), func(i, j int) { group.Objects[i], group.Objects[j] = group.Objects[j], group.Objects[i] })
		case op == 4 && len(group.Objects) > 0:
			group.Remove(group.Objects[0])
		default:
			switch obj := objects[random.IntN(len(objects))]; {
			case op == 5 && obj.Visible():
				obj.Hide()
			case op == 6:
				obj.Resize(fyne.NewSize(n(40), n(40)))
			default:
				obj.Show()
				obj.Move(fyne.NewPos(n(40), n(40)))
			}
		}
		if compareShapes(quiet{t}, c.Capture().(*image.NRGBA), paintWithFyne(c), 0); t.Failed() {
			t.Fatal("at step", step)
		}
	}
}

type quiet struct{ testing.TB }

func (quiet) Logf(string, ...any) {}

func TestSilentChangeDuringAnimationIsSeenSoon(t *testing.T) {
	reported, silent := canvas.NewRectangle(red), canvas.NewRectangle(red)
	_, c := show(t, 100, 50, func() object { return container.NewGridWithColumns(2, reported, container.NewStack(silent)) })
	fyne.NewAnimation(time.Hour, func(float32) { silent.FillColor = blue; reported.Refresh() }).Start()
	var img *image.RGBA
	for range 8 {
		c.Advance(time.Second / 60)
		img, _ = render(t, c)
	}
	if got := img.RGBAAt(75, 25); got != color.RGBA(blue) {
		t.Errorf("the rectangle is %v", got)
	}
}

func TestNewMinimumSizeLaysOutAgain(t *testing.T) {
	var first, second *widget.Label
	w, c := show(t, 100, 50, func() object {
		first, second = label("a"), label("b")
		return column(row(first, second))
	})
	first.SetText("A text that is much wider than the window was")
	render(t, c)
	if end := first.MinSize().Width; second.Position().X < end || w.Canvas().Size().Width < end+second.Size().Width {
		t.Errorf("the second label is at %v in %v, and the first needs %v", second.Position(), w.Canvas().Size(), end)
	}
	if _, frame := render(t, c); len(frame.Damage) > 0 {
		t.Error("that took more than one frame")
	}
}

func TestRasterIsMadeAtDeviceSizeWhenRefreshed(t *testing.T) {
	var sizes []image.Point
	shade := uint8(10)
	raster := canvas.NewRaster(func(w, h int) image.Image {
		sizes = append(sizes, image.Pt(w, h))
		return with(image.NewGray(image.Rect(0, 0, w, h)), func(g *image.Gray) { g.Pix[0] = shade })
	})
	_, c := show(t, 28, 18, func() object { return container.NewStack(raster) })
	c.SetScale(2)
	render(t, c)
	render(t, c)
	shade = 200
	canvas.Refresh(c.Content())
	if img, _ := render(t, c); len(sizes) != 3 || sizes[2] != image.Pt(40, 20) || img.RGBAAt(8, 8).R != 200 {
		t.Errorf("made at %v, and shows %v", sizes, img.RGBAAt(8, 8))
	}
}

func colours(img *image.RGBA, is func(color.RGBA) bool) (n int) {
	for i := range len(img.Pix) / 4 {
		if is(img.RGBAAt(i%img.Rect.Dx(), i/img.Rect.Dx())) {
			n++
		}
	}
	return n
}

func TestIconsAreVectorsAndFollowTheTheme(t *testing.T) {
	_, c := show(t, 60, 60, func() object { return widget.NewIcon(theme.HomeIcon()) })
	for _, th := range []fyne.Theme{light, dark} {
		fyne.CurrentApp().Settings().SetTheme(th)
		ink := color.RGBAModel.Convert(th.Color(theme.ColorNameForeground, 0))
		img, frame := render(t, c)
		if n := colours(img, func(c color.RGBA) bool { return c == ink }); n < 500 || frame.Metrics.Caches.Images.Entries > 0 {
			t.Errorf("%d pixels are %v, with %d images", n, ink, frame.Metrics.Caches.Images.Entries)
		}
	}
}

func TestEmojiAreInColour(t *testing.T) {
	_, c := show(t, 60, 40, func() object { return label("🍎") })
	if img, _ := render(t, c); colours(img, func(c color.RGBA) bool { return c.R > 180 && c.G < 120 }) < 40 {
		t.Error("the apple is not red")
	}
}

// A loadingTheme makes a new resource each time that it is asked for its font.
type loadingTheme struct {
	fyne.Theme
	loads *int
}

func (l loadingTheme) Font(fyne.TextStyle) fyne.Resource {
	*l.loads++
	return fyne.NewStaticResource("mono.ttf", theme.DefaultTextMonospaceFont().Content())
}

func TestThemesFont(t *testing.T) {
	var loads int
	_, c := show(t, 200, 60, func() object { return label("iiiiiiii") })
	before := c.Capture().(*image.NRGBA)
	c.SetContent(container.NewThemeOverride(label("iiiiiiii"), loadingTheme{dark, &loads}))
	overridden := c.Capture().(*image.NRGBA)
	fyne.CurrentApp().Settings().SetTheme(loadingTheme{dark, &loads})
	c.SetContent(label("iiiiiiii"))
	after := c.Capture().(*image.NRGBA)
	if fyne.MeasureText("ii", 14, fyne.TextStyle{}) != fyne.MeasureText("WW", 14, fyne.TextStyle{}) || loads > 4 {
		t.Errorf("text is not measured in the theme's font, or that was loaded %d times", loads)
	}
	// An override's text is placed by the app's font, so only its ink is compared.
	ink := func(img *image.NRGBA) int {
		return colours((*image.RGBA)(img), func(c color.RGBA) bool { return c.R > 128 })
	}
	if ink(after) == ink(before) || ink(after) != ink(overridden) {
		t.Error("text is not drawn in the font of its theme")
	}
}

func TestOddObjectsLeaveTheRestAlone(t *testing.T) {
	nan := float32(math.NaN())
	w := fynedriver.NewHeadless().NewWindow("")
	defer w.Close()
	odd := []object{
		&canvas.Text{Text: "a\nb\xff", TextSize: 12, FontSource: fyne.NewStaticResource("bad.ttf", []byte("no font"))}, &canvas.Text{Text: "a", TextSize: nan},
		&canvas.Image{}, canvas.NewImageFromResource(fyne.NewStaticResource("bad.svg", []byte("<svg"))), canvas.NewImageFromImage(image.NewRGBA(image.Rectangle{})),
		&canvas.Raster{}, canvas.NewRaster(func(int, int) image.Image { return nil }), canvas.NewRaster(func(int, int) image.Image { return image.White }),
		&canvas.Rectangle{FillColor: red, CornerRadius: nan, Aspect: nan}, &canvas.Polygon{Sides: math.MaxUint, FillColor: red}, &canvas.Arc{EndAngle: nan}, &canvas.LinearGradient{Angle: math.NaN()},
	}
	good := canvas.NewRectangle(blue)
	good.Move(fyne.NewPos(40, 0))
	for _, obj := range append(odd, good) {
		obj.Resize(fyne.NewSize(20, 20))
	}
	lost := canvas.NewCircle(red)
	lost.Move(fyne.NewPos(nan, 0))
	w.SetContent(container.NewWithoutLayout(append(odd, lost, good)...))
	w.Resize(fyne.NewSize(nan, 1))
	w.Resize(fyne.NewSize(80, 40))
	if got := w.Canvas().Capture().At(50, 10); got != blue {
		t.Errorf("the good rectangle is %v", got)
	}
}

func TestOriginalImageFollowsTheScale(t *testing.T) {
	img := &canvas.Image{Image: ramp(), FillMode: canvas.ImageFillOriginal}
	_, c := show(t, 100, 100, func() object { return container.NewCenter(img) })
	c.SetScale(2)
	if render(t, c); img.Size() != fyne.NewSize(20, 10) {
		t.Errorf("40×20 pixels take %v units", img.Size())
	}
}

func TestEverySampleComesToRest(t *testing.T) {
	for _, s := range gallery {
		if strings.Contains(s.name, "Activity") || strings.Contains(s.name, "Entry") { // these animate
			continue
		}
		w := build(fynedriver.NewHeadless(), dark, s)
		c := fynedriver.CanvasOf(w)
		var examined int
		for range 6 {
			examined = c.Stats().Examined
			c.Advance(time.Second)
			render(t, c)
		}
		if c.Stats().Examined != examined {
			t.Errorf("%s still asks for frames", s.name)
		}
		w.Close()
	}
}
