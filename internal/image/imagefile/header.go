// Package imagefile decodes PNG, JPEG, GIF, WebP, BMP, ICO and TIFF, and any other format registered with package
// image, to upright, premultiplied sRGB pixels. It accepts the deviations from each format that browsers accept.
//
// Source files are named for their format, and header.go has the table of formats. PNG, JPEG and WebP files that
// the standard decoders refuse are rewritten into ones that they accept; GIF, BMP and ICO are decoded here.
package imagefile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"

	_ "golang.org/x/image/tiff" // Registers its format.

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
	"github.com/lamina-gfx/lamina/internal/image/imagepix"
)

// A format holds the functions for one kind of file. Each takes the file's bytes.
type format struct {
	name string
	// parseHeader returns io.ErrUnexpectedEOF if data, a prefix of the file, is too short.
	parseHeader func(data []byte) (Header, error)
	decode      func(ctx context.Context, data []byte) (frame, error)
	// These are nil if the format has no such metadata.
	findEXIF      func(data []byte) []byte
	readTransform func(data []byte) *colorprofile.Transform
}

var (
	pngFormat        = format{"png", parsePNGHeader, decodePNG, findPNGEXIF, readPNGTransform}
	jpegFormat       = format{"jpeg", parseJPEGHeader, decodeJPEG, findJPEGEXIF, readJPEGTransform}
	gifFormat        = format{"gif", parseGIFHeader, decodeGIF, nil, nil}
	webpFormat       = format{"webp", parseWebPHeader, decodeWebP, findWebPEXIF, readWebPTransform}
	bmpFormat        = format{"bmp", parseBMPHeader, decodeBMP, nil, readBMPTransform}
	icoFormat        = format{"ico", parseICOHeader, decodeICO, nil, readICOTransform}
	tiffFormat       = format{"tiff", nil, decodeRegistered, func(data []byte) []byte { return data }, readTIFFTransform}
	registeredFormat = format{"image", nil, decodeRegistered, nil, nil}
)

// detectFormat returns the format whose signature data starts with.
func detectFormat(data []byte) *format {
	hasAt := func(offset uint32, text string) bool { return bytes.HasPrefix(skipBytes(data, offset), []byte(text)) }
	switch {
	case hasAt(0, pngSignature):
		return &pngFormat
	case hasAt(0, "\xff\xd8"):
		return &jpegFormat
	case hasAt(0, "GIF87a"), hasAt(0, "GIF89a"):
		return &gifFormat
	case hasAt(0, "RIFF") && hasAt(8, "WEBP"):
		return &webpFormat
	case hasAt(0, "BM"):
		return &bmpFormat
	case (hasAt(0, "\x00\x00\x01\x00") || hasAt(0, "\x00\x00\x02\x00")) && !hasAt(4, "\x00\x00") && !hasAt(4, "ftyp"):
		return &icoFormat // The exceptions are TGA and ISO media files, which may start alike.
	case hasAt(0, "II*\x00"), hasAt(0, "MM\x00*"):
		return &tiffFormat
	}
	return &registeredFormat
}

// A Header is what the start of a file tells, before any pixel is allocated.
type Header struct {
	Size          image.Point // as stored, before orientation
	format        *format
	bytesPerPixel int64 // of the decoder's buffers
}

// ParseHeader returns the header of the file in data.
func ParseHeader(ctx context.Context, data []byte) (Header, error) {
	f := detectFormat(data)
	if f.parseHeader == nil {
		return f.finishHeader(readRegisteredHeader(newContextReader(ctx, data)))
	}
	return f.finishHeader(f.parseHeader(data))
}

// ReadHeader returns the header of the file in r. It reads 4 KiB, or at most twice as much as the header takes.
func ReadHeader(r io.Reader) (Header, error) {
	var prefix bytes.Buffer
	for count := int64(4096); ; count = int64(prefix.Len()) {
		_, readErr := io.CopyN(&prefix, r, count)
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return Header{}, readErr
		}
		f := detectFormat(prefix.Bytes())
		if f.parseHeader == nil {
			return f.finishHeader(readRegisteredHeader(io.MultiReader(&prefix, r)))
		}
		header, err := f.parseHeader(prefix.Bytes())
		if readErr != nil || !errors.Is(err, io.ErrUnexpectedEOF) {
			return f.finishHeader(header, err)
		}
	}
}

func (f *format) finishHeader(h Header, err error) (Header, error) {
	if err == nil && (h.Size.X <= 0 || h.Size.Y <= 0) {
		err = fmt.Errorf("%s of %d×%d has no pixels", f.name, h.Size.X, h.Size.Y)
	}
	h.format = f
	return h, replaceEOF(err)
}

func readRegisteredHeader(r io.Reader) (Header, error) {
	config, name, err := image.DecodeConfig(r)
	header := Header{Size: image.Pt(config.Width, config.Height), bytesPerPixel: 4}
	switch config.ColorModel {
	case color.GrayModel:
		header.bytesPerPixel = 1
	case color.RGBA64Model, color.NRGBA64Model:
		header.bytesPerPixel = 8
	}
	if name == "tiff" { // a second buffer for a strip, or for the conversion to sRGB
		header.bytesPerPixel *= 2
	}
	return header, err
}

func decodeRegistered(ctx context.Context, data []byte) (frame, error) {
	pixels, _, err := image.Decode(newContextReader(ctx, data))
	return frame{pixels: pixels, mayBePremultiplied: true}, err
}

// EstimateMemory returns an upper estimate of the bytes that Decode holds at once for a well-formed file.
func (h Header) EstimateMemory(o Options) int64 {
	area := func(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
	// The orientation, which may come last in the file, decides which fit applies.
	fitted, fittedTransposed := imagepix.Fit(h.Size, o.Fit), imagepix.Fit(h.Size, image.Pt(o.Fit.Y, o.Fit.X))
	outputBytes := 4 * max(area(fitted), area(fittedTransposed))
	if o.Mips {
		outputBytes += outputBytes / 3
	}
	if fitted != h.Size { // a row and its sums
		outputBytes += 40 * int64(h.Size.X)
	}
	return h.bytesPerPixel*area(h.Size) + outputBytes
}
