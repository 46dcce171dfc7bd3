package colrlayers

import (
	"bytes"
	"errors"
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/font/sfnt"
	"github.com/lamina-gfx/lamina/paint"
)

// MaxBitmapSide limits the width and height of a bitmap glyph, in pixels.
const MaxBitmapSide = 2048

// A bitmap is a glyph's pixels and their place.
type bitmap struct {
	image.Image
	// toFont maps its pixels to font units.
	toFont geom.Affine
	// outlined asks for the glyph's outline on top, in the foreground colour.
	outlined bool
}

// bitmapGlyph returns a glyph from the largest strike that has it, if any does.
func (c *Cache) bitmapGlyph(r *request) Glyph {
	b := r.readBitmap("sbix", sbixBitmap)
	if b.Image == nil {
		b = r.readBitmap("CBDT", cbdtBitmap)
	}
	if b.Image == nil || b.Bounds().Empty() {
		return Glyph{}
	}
	rec, size := c.recorders.take(), b.Bounds().Size()
	rec.PushTransform(b.toFont.Then(r.toEm))
	rec.Image(imagequeue.FromImage(b.Image), geom.XYWH(0, 0, float64(size.X), float64(size.Y)))
	rec.Pop()
	if b.outlined {
		rec.FillPath(r.outline(), geom.NonZero, paint.Solid(r.Foreground))
	}
	return Glyph{c.recorders.finish(rec), b.outlined}
}

// readBitmap returns the result of find for the table with the given tag. The table may
// be mapped, so find decodes the bitmap and keeps none of its bytes.
func (r *request) readBitmap(tag string, find func(*request, table) bitmap) (b bitmap) {
	var findErr error
	err := r.face.Font().ReadTable(tag, func(data []byte) error {
		defer rescue(&findErr)
		b = find(r, data)
		return nil
	})
	if err != nil {
		fail(ErrDamaged, "%w", err)
	}
	check(findErr)
	return b
}

// strikeToFont maps the pixels of a bitmap to font units. Its top left corner is
// given in pixels from the pen, y upwards.
func (r *request) strikeToFont(left, top, ppemX, ppemY int) geom.Affine {
	if ppemX == 0 || ppemY == 0 {
		fail(ErrDamaged, "its strike has no size")
	}
	place := geom.Affine{A: 1, D: -1, E: float64(left), F: float64(top)}
	return place.Then(geom.Scale(r.em/float64(ppemX), r.em/float64(ppemY)))
}

// decode returns an image of one of sbix's graphic types.
func decode(kind string, data []byte) image.Image {
	codec, ok := sfnt.SbixCodecs[kind]
	if !ok {
		fail(errors.ErrUnsupported, "its bitmap is of type %q", kind)
	}
	size, err := codec.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		fail(ErrDamaged, "%w", err)
	}
	if max(size.Width, size.Height) > MaxBitmapSide {
		fail(ErrLimit, "its bitmap is %d×%d pixels, more than %d a side", size.Width, size.Height, MaxBitmapSide)
	}
	img, err := codec.Decode(bytes.NewReader(data))
	if err != nil {
		fail(ErrDamaged, "%w", err)
	}
	return img
}
