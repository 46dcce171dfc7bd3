package imagefile

import (
	"image"
	"image/color"

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
)

// convertColors applies transform to the pixels of f, in place where it can, if they are a palette or have straight
// alpha. It returns the pixels, and transform if that must still be applied to their rows.
// premultiplied says that the colours are multiplied by alpha already, whatever their type.
func convertColors(f frame, transform *colorprofile.Transform, premultiplied bool) (image.Image, *colorprofile.Transform) {
	if pixels, ok := f.pixels.(*image.CMYK); ok {
		transform.Convert(pixels.Pix)
		return (*image.RGBA)(pixels), nil
	}
	if premultiplied {
		return f.pixels, transform
	}
	switch pixels := f.pixels.(type) {
	case *image.NRGBA:
		transform.Convert(pixels.Pix)
		return pixels, nil
	case *image.RGBA:
		if !f.mayBePremultiplied || pixels.Opaque() {
			transform.Convert(pixels.Pix)
			return pixels, nil
		}
	case *image.Paletted:
		convertPalette(pixels.Palette, transform)
		return pixels, nil
	case *image.Gray:
		palette := make(color.Palette, 256)
		for level := range palette {
			palette[level] = color.Gray{Y: byte(level)}
		}
		convertPalette(palette, transform)
		return &image.Paletted{Pix: pixels.Pix, Stride: pixels.Stride, Rect: pixels.Rect, Palette: palette}, nil
	case *image.NRGBA64:
		return convertRGBA16(pixels, transform), nil
	case *image.RGBA64:
		if !f.mayBePremultiplied || pixels.Opaque() {
			return convertRGBA16((*image.NRGBA64)(pixels), transform), nil
		}
	case *image.Gray16:
		return convertGray16(pixels, transform), nil
	}
	return f.pixels, transform
}

func convertPalette(palette color.Palette, transform *colorprofile.Transform) {
	for i, entry := range palette {
		straight, _ := color.NRGBAModel.Convert(entry).(color.NRGBA)
		pixel := [4]byte{straight.R, straight.G, straight.B, straight.A}
		transform.Convert(pixel[:])
		palette[i] = color.NRGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: pixel[3]}
	}
}

func convertRGBA16(src *image.NRGBA64, transform *colorprofile.Transform) *image.NRGBA {
	dst := image.NewNRGBA(src.Rect)
	for y := range src.Rect.Dy() {
		transform.Convert16(dst.Pix[y*dst.Stride:][:dst.Stride], src.Pix[y*src.Stride:])
	}
	return dst
}

func convertGray16(src *image.Gray16, transform *colorprofile.Transform) *image.RGBA {
	dst := image.NewRGBA(src.Rect)
	row := make([]byte, 2*dst.Stride)
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			level := uint64(bigEndian.Uint16(src.Pix[y*src.Stride+2*x:]))
			bigEndian.PutUint64(row[8*x:], level*0x0001_0001_0001_0000|0xffff)
		}
		transform.Convert16(dst.Pix[y*dst.Stride:][:dst.Stride], row)
	}
	return dst
}
