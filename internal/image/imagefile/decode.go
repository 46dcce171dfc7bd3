package imagefile

import (
	"context"
	"image"

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
	"github.com/lamina-gfx/lamina/internal/image/imagepix"
)

// Options say how a file's pixels are converted.
type Options struct {
	Curve         *imagepix.Curve
	Fit           image.Point // the box to fit the upright image in; see [imagepix.Fit]
	Premultiplied bool        // the file's colours are multiplied by alpha already
	IgnoreProfile bool        // the values are data, and are not converted to sRGB
	Mips          bool
}

// A frame is a decoder's result. It may cover only part of the image; the remainder is transparent.
type frame struct {
	pixels             image.Image
	offset             image.Point // added to the bounds of pixels
	isVideoRange       bool        // see [imagepix.DecodedYCbCr]
	mayBePremultiplied bool        // an image.RGBA or image.RGBA64 is not known to be opaque
}

// Decode returns level 0 of the file in data, whose header is h, followed by its mip levels if o asks for them.
func (h Header) Decode(ctx context.Context, data []byte, o Options) ([]*image.RGBA, error) {
	decoded, err := h.format.decode(ctx, data)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, replaceEOF(err)
	}
	var orientation imagepix.Orientation
	if h.format.findEXIF != nil {
		orientation = readOrientation(h.format.findEXIF(data))
	}
	var transform *colorprofile.Transform
	if h.format.readTransform != nil && !o.IgnoreProfile {
		transform = h.format.readTransform(data)
	}
	if transform != nil {
		decoded.pixels, transform = convertColors(decoded, transform, o.Premultiplied)
	}
	baseLevel := h.makeBaseLevel(decoded, transform, orientation, o)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if o.Mips {
		return o.Curve.MipChain(baseLevel), nil
	}
	return []*image.RGBA{baseLevel}, nil
}

// makeBaseLevel returns f converted by transform, unless that is nil, reduced and upright.
// It takes over the buffer of f where that already has the right layout.
func (h Header) makeBaseLevel(
	f frame, transform *colorprofile.Transform, orientation imagepix.Orientation, o Options,
) *image.RGBA {
	size := imagepix.Fit(h.Size, orientation.Size(o.Fit))
	coversImage := f.pixels.Bounds() == image.Rectangle{Max: h.Size} && f.offset == image.Point{}
	if coversImage && size == h.Size && transform == nil && orientation.IsIdentity() && !o.Premultiplied {
		switch pixels := f.pixels.(type) {
		case *image.RGBA:
			return pixels
		case *image.NRGBA:
			imagepix.Premultiply(pixels.Pix)
			return (*image.RGBA)(pixels)
		}
	}
	rows := f.newRows(transform, 2*size.X <= h.Size.X, o.Premultiplied)
	if !coversImage {
		rows = rows.Within(f.pixels.Bounds(), f.offset)
	}
	if size != h.Size {
		reduced := o.Curve.Reduce(rows, h.Size, size)
		if orientation.IsIdentity() {
			return reduced
		}
		rows = imagepix.RowsOf(reduced)
	}
	return imagepix.ApplyOrientation(rows, size, orientation)
}

// newRows returns the premultiplied rows of f, converted by transform unless that is nil.
// premultiplied says that f's colours are multiplied already, whatever its type.
func (f frame) newRows(transform *colorprofile.Transform, nearestChroma, premultiplied bool) imagepix.Rows {
	var ycbcr *image.YCbCr
	var alpha *image.Alpha
	switch pixels := f.pixels.(type) {
	case *image.YCbCr:
		ycbcr = pixels
	case *image.NYCbCrA:
		ycbcr, alpha = &pixels.YCbCr, &image.Alpha{Pix: pixels.A, Stride: pixels.AStride, Rect: pixels.Rect}
	}
	var rows imagepix.Rows
	switch {
	case ycbcr != nil && ycbcr.Rect.Min == image.Point{}:
		rows = imagepix.DecodedYCbCr{YCbCr: ycbcr, VideoRange: f.isVideoRange, NearestChroma: nearestChroma}.Rows()
		if transform != nil && !premultiplied {
			rows, transform = rows.Then(transform.Convert), nil
		}
		if alpha != nil {
			rows = rows.WithAlpha(alpha, premultiplied)
		}
	case premultiplied:
		rows = imagepix.StoredRows(f.pixels)
	default:
		rows = imagepix.RowsOf(f.pixels)
	}
	if transform != nil {
		rows = rows.Then(imagepix.Unpremultiply).Then(transform.Convert).Then(imagepix.Premultiply)
	}
	return rows
}
