package fynedriver_test

import (
	"errors"
	"image"
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage/repository"
	"fyne.io/fyne/v2/theme"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
	"github.com/lamina-gfx/lamina/geom"
)

// A variant is a theme that stays light or dark.
type variant struct {
	fyne.Theme
	variant fyne.ThemeVariant
}

func (v variant) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	return v.Theme.Color(name, v.variant)
}

var light, dark = variant{theme.DefaultTheme(), theme.VariantLight}, variant{theme.DefaultTheme(), theme.VariantDark}

// show returns a new headless app's window with some content.
func show(t testing.TB, width, height float32, content func() fyne.CanvasObject) (fyne.Window, *fynedriver.Canvas) {
	w := fynedriver.NewHeadless().NewWindow("")
	t.Cleanup(w.Close)
	w.SetContent(content())
	w.Resize(fyne.NewSize(width, height))
	c := fynedriver.CanvasOf(w)
	render(t, c)
	return w, c
}

func render(t testing.TB, c *fynedriver.Canvas) (*image.RGBA, compositor.Frame) {
	img, frame, err := c.Render()
	if err != nil || frame.Rejected != nil {
		t.Fatal(err, frame.Rejected)
	}
	return img, frame
}

// sameAsFresh checks that the frames so far have made the pixels of a fresh one.
func sameAsFresh(t testing.TB, c *fynedriver.Canvas) {
	t.Helper()
	got, _ := render(t, c)
	kept, scale := *got, c.Scale()
	c.SetScale(scale / 2) // every node is made again
	render(t, c)
	c.SetScale(scale)
	expected, _ := render(t, c)
	for i := range expected.Pix {
		if expected.Pix[i] != kept.Pix[i] {
			t.Fatalf("the pixel at %d, %d is not that of a fresh frame", i%expected.Stride/4, i/expected.Stride)
		}
	}
}

func middle(obj fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(obj).AddXY(obj.Size().Width/2, obj.Size().Height/2)
}

func pt(p fyne.Position) geom.Point { return geom.Pt(float64(p.X), float64(p.Y)) }

// all returns the visible objects of a type in a canvas's content and overlays.
func all[T fyne.CanvasObject](c fyne.Canvas) (found []tree.Placed) {
	for _, root := range append([]fyne.CanvasObject{c.Content()}, c.Overlays().List()...) {
		tree.Walk(root, func(p tree.Placed) bool {
			if _, ok := p.Object.(T); ok {
				found = append(found, p)
			}
			return true
		})
	}
	return found
}

// A shelf is a folder that is the same on every machine.
type shelf struct{ repository.ListableRepository }

func (shelf) Destroy(string)                    {}
func (shelf) Exists(fyne.URI) (bool, error)     { return true, nil }
func (shelf) CanRead(fyne.URI) (bool, error)    { return true, nil }
func (shelf) CanList(u fyne.URI) (bool, error)  { return u.Extension() == "", nil }
func (shelf) Parent(fyne.URI) (fyne.URI, error) { return nil, repository.ErrURIRoot }
func (shelf) Child(u fyne.URI, name string) (fyne.URI, error) {
	return repository.GenericChild(u, name)
}

func (s shelf) List(u fyne.URI) ([]fyne.URI, error) {
	folder, err1 := s.Child(u, "Letters")
	file, err2 := s.Child(u, "notes.txt")
	return []fyne.URI{folder, file}, errors.Join(err1, err2)
}
