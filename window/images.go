package window

import (
	"errors"
	"fmt"
	"image"

	"golang.org/x/image/draw"
)

const (
	iconSide      = 128
	maxCursorSide = 256
)

type cursorPicture struct {
	image *image.RGBA
	hot   image.Point
}

// SetIcon sets the icon in the title bar and the task list to a copy of img, reduced
// to 128 pixels if it is larger. Only the X11 host shows it.
func (w *Window) SetIcon(img image.Image) error {
	size, err := imageSize(img, MaxSize)
	if err != nil {
		return fmt.Errorf("window: the icon %w", err)
	}
	if side := max(size.X, size.Y); side > iconSide {
		size = image.Pt(max(size.X*iconSide/side, 1), max(size.Y*iconSide/side, 1))
	}
	icon := image.NewNRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(icon, icon.Rect, img, img.Bounds(), draw.Src, nil)
	w.set(func(s *settings) { s.icon = icon })
	return nil
}

// SetCursorImage makes the pointer a copy of img, of up to 256 pixels a side, until the
// next SetCursor. It points with the pixel hot, counted from the top left. Hosts other
// than X11 show the default cursor.
func (w *Window) SetCursorImage(img image.Image, hot image.Point) error {
	size, err := imageSize(img, maxCursorSide)
	if err != nil {
		return fmt.Errorf("window: the cursor %w", err)
	}
	p := &cursorPicture{image.NewRGBA(image.Rectangle{Max: size}), image.Pt(min(max(hot.X, 0), size.X-1), min(max(hot.Y, 0), size.Y-1))}
	draw.Draw(p.image, p.image.Rect, img, img.Bounds().Min, draw.Src)
	w.set(func(s *settings) { s.cursor, s.picture = CursorDefault, p })
	return nil
}

func imageSize(img image.Image, most int) (image.Point, error) {
	if img == nil || img.Bounds().Empty() {
		return image.Point{}, errors.New("has no pixels")
	}
	size := img.Bounds().Size()
	if size.X > most || size.Y > most {
		return size, fmt.Errorf("of %d×%d pixels is over %d on a side", size.X, size.Y, most)
	}
	return size, nil
}
