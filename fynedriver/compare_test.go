package fynedriver_test

import (
	"cmp"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"

	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
)

var pictures = flag.String("pictures", "", "write each comparison to this `folder`: Fyne, Lamina, and their difference")

// The tolerances that docs/toolkit-backends.md states, in levels of 255.
const (
	flatTolerance = 3
	edgeTolerance = 48
)

// TestAgainstFynesPainter builds each sample twice, under Fyne's test driver and ours,
// and compares the boxes of its text. Then both painters draw the same objects, without
// text to compare shapes and colours, and with it to compare the ink.
func TestAgainstFynesPainter(t *testing.T) {
	for name, th := range map[string]fyne.Theme{"light": light, "dark": dark} {
		for _, s := range gallery {
			t.Run(name+"/"+s.name, func(t *testing.T) {
				theirs := build(test.NewApp(), th, s)
				settle(theirs.Canvas())
				expected := all[*canvas.Text](theirs.Canvas())
				expectedSizes := make([]fyne.Size, len(expected))
				for i, p := range expected {
					expectedSizes[i] = p.Object.MinSize()
				}

				w := build(fynedriver.NewHeadless(), th, s)
				defer w.Close()
				c := fynedriver.CanvasOf(w)
				render(t, c)
				c.Advance(500 * time.Millisecond)
				ours := c.Capture().(*image.NRGBA)
				texts := all[*canvas.Text](c)
				compareBoxes(t, texts, expected, expectedSizes)

				reference := paintWithFyne(c)
				for _, p := range texts {
					p.Object.(*canvas.Text).Color = color.Transparent
				}
				bare, bareReference := c.Capture().(*image.NRGBA), paintWithFyne(c)
				save(t, name+"-"+s.name, reference, ours, difference(bareReference, bare))
				compareShapes(t, bare, bareReference, cmp.Or(s.edge, edgeTolerance))
				compareInk(t, texts, difference(ours, bare), difference(reference, bareReference))
			})
		}
	}
}

func TestAgainstFynesPainterAtTwiceTheScale(t *testing.T) {
	for _, s := range gallery {
		if strings.HasPrefix(s.name, "canvas.") { // Fyne's bevels and coarse curves grow with the scale
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			w := build(fynedriver.NewHeadless(), light, s)
			defer w.Close()
			c := fynedriver.CanvasOf(w)
			c.SetScale(2)
			fyne.CurrentApp().Settings().SetTheme(light) // Fyne draws its icons again
			render(t, c)
			for _, p := range all[*canvas.Text](c) {
				p.Object.(*canvas.Text).Color = color.Transparent
			}
			got, expected := c.Capture().(*image.NRGBA), paintWithFyne(c)
			save(t, "twice-"+s.name, expected, got, difference(expected, got))
			compareShapes(t, got, expected, edgeTolerance)
		})
	}
}

func build(a fyne.App, th fyne.Theme, s sample) fyne.Window {
	a.Settings().SetTheme(th)
	w := a.NewWindow("")
	if s.content == nil {
		s.content = func() object { return column(label("Beneath")) }
	}
	w.SetContent(s.content())
	w.Resize(fyne.NewSize(360, 340))
	if s.then != nil {
		s.then(w)
	}
	return w
}

// settle does what Fyne's windows do before a frame, and its test driver does not. It
// also takes back the margins which that pretends to have.
func settle(c fyne.Canvas) {
	for range 2 {
		for _, p := range all[object](c) {
			tree.Layout(p.Object)
		}
	}
	if top := c.Overlays().Top(); top != nil {
		if inset, _ := c.InteractiveArea(); top.Position() == inset {
			top.Move(fyne.Position{})
		}
	}
}

func paintWithFyne(c fyne.Canvas) *image.NRGBA {
	theirs := software.NewCanvas()
	theirs.SetPadded(false)
	theirs.SetScale(c.Scale())
	theirs.SetContent(&fyne.Container{Objects: append([]object{c.Content()}, c.Overlays().List()...)})
	theirs.Resize(c.Size())
	return theirs.Capture().(*image.NRGBA)
}

func compareBoxes(t *testing.T, got, expected []tree.Placed, expectedSizes []fyne.Size) {
	if len(got) != len(expected) {
		t.Fatalf("%d texts, and Fyne has %d", len(got), len(expected))
	}
	var worst float64
	for i, g := range got {
		a, b, size := g.Object.(*canvas.Text), expected[i].Object.(*canvas.Text), g.Object.MinSize()
		var off float64
		for _, d := range []float32{
			g.At.X - expected[i].At.X, g.At.Y - expected[i].At.Y, size.Width - expectedSizes[i].Width, size.Height - expectedSizes[i].Height,
			a.Size().Width - b.Size().Width, a.Size().Height - b.Size().Height,
		} {
			off = max(off, math.Abs(float64(d)))
		}
		if worst = max(worst, off); a.Text != b.Text || off > 1 {
			t.Errorf("%q is %v at %v, and Fyne's %q is %v at %v", a.Text, size, g.At, b.Text, expectedSizes[i], expected[i].At)
		}
	}
	t.Logf("boxes %.2f", worst)
}

func distance(a, b color.NRGBA) uint8 {
	d := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(d(a.R, b.R), d(a.G, b.G), d(a.B, b.B), d(a.A, b.A))
}

func difference(a, b *image.NRGBA) *image.Gray {
	diff := image.NewGray(a.Rect)
	for i, v := range a.Pix {
		if w := b.Pix[i]; v != w {
			diff.Pix[i/4] = max(diff.Pix[i/4], max(v, w)-min(v, w))
		}
	}
	return diff
}

// compareShapes holds a pixel to flatTolerance, unless Fyne has an edge beside it.
func compareShapes(t testing.TB, got, expected *image.NRGBA, edgeLimit uint8) {
	if got.Rect != expected.Rect {
		t.Fatalf("the image is %v, and Fyne's %v", got.Rect, expected.Rect)
	}
	var flat, edge uint8
	var flatAt, edgeAt image.Point
	diff := difference(got, expected)
	for i, d := range diff.Pix {
		if d <= flat {
			continue
		}
		p, onEdge := image.Pt(i%diff.Stride, i/diff.Stride), false
		for n := range 9 {
			q := p.Add(image.Pt(n%3-1, n/3-1))
			onEdge = onEdge || q.In(expected.Rect) && distance(expected.NRGBAAt(p.X, p.Y), expected.NRGBAAt(q.X, q.Y)) > flatTolerance
		}
		if !onEdge {
			flat, flatAt = d, p
		} else if d > edge {
			edge, edgeAt = d, p
		}
	}
	if t.Logf("flat %d, edge %d", flat, edge); flat > flatTolerance || edge > edgeLimit {
		t.Errorf("off by %d at %v, and by %d on the edge at %v", flat, flatAt, edge, edgeAt)
	}
}

// compareInk holds the ink in each text's box to within a pixel of Fyne's on every side.
func compareInk(t *testing.T, texts []tree.Placed, got, expected *image.Gray) {
	for _, p := range texts {
		size := p.Object.Size().Max(p.Object.MinSize())
		box := image.Rect(int(p.At.X), int(p.At.Y), int(p.At.X+size.Width)+2, int(p.At.Y+size.Height)+1).Intersect(got.Rect)
		// Ink is what has a quarter of the contrast of Fyne's strongest pixel.
		var strongest uint8
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				strongest = max(strongest, expected.GrayAt(x, y).Y)
			}
		}
		ink := func(img *image.Gray) (r image.Rectangle, sum float64) {
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					v := img.GrayAt(x, y).Y
					if sum += float64(v); v > strongest/4 {
						r = r.Union(image.Rect(x, y, x+1, y+1))
					}
				}
			}
			return r, sum
		}
		a, aSum := ink(got)
		b, bSum := ink(expected)
		near := image.Rect(-1, -1, 2, 2)
		if !a.Min.Sub(b.Min).In(near) || !a.Max.Sub(b.Max).In(near) || math.Abs(aSum-bSum) > bSum/10+255 {
			t.Errorf("%q has %.0f of ink in %v, and Fyne %.0f in %v", p.Object.(*canvas.Text).Text, aSum, a, bSum, b)
		}
	}
}

func save(t *testing.T, name string, images ...image.Image) {
	if *pictures == "" {
		return
	}
	size := images[0].Bounds().Size()
	sheet := image.NewRGBA(image.Rect(0, 0, size.X*len(images), size.Y))
	for i, img := range images {
		draw.Draw(sheet, img.Bounds().Add(image.Pt(i*size.X, 0)), img, image.Point{}, draw.Src)
	}
	file, err := os.Create(filepath.Join(*pictures, name+".png"))
	if err == nil {
		err = errors.Join(png.Encode(file, sheet), file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}
