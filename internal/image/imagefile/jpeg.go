package imagefile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
)

// Package jpeg decodes ordinary files. It refuses arithmetic coding and some sampling factors, repeats chroma that
// browsers interpolate for others, and stops at damaged data. Such a file is transcoded: its coefficients are read by
// the rules of libjpeg (jpeg_scan.go), each component is written as a greyscale file for package jpeg to decode
// (jpeg_transcode.go), and the planes are combined here. The intact blocks of a damaged file thus get the same pixels.

func decodeJPEG(ctx context.Context, data []byte) (frame, error) {
	h, err := parseJPEGSegments(data)
	if err != nil {
		return frame{}, err
	}
	if !h.hasQuantization {
		return frame{}, errors.New("jpeg: the quantization tables are missing")
	}
	if !h.needsTranscoding() {
		var defaultTables []byte
		if !h.hasHuffmanTables { // as in the frames of Motion JPEG
			defaultTables = makeSegment(markerDHT, defaultHuffmanTables())
		}
		pixels, err := jpeg.Decode(concatenateReaders(ctx, data[:2], defaultTables, data[2:], []byte{0xff, markerEOI}))
		if err == nil || ctx.Err() != nil {
			return frame{pixels: pixels}, err
		}
	}
	planes, err := transcodeJPEG(ctx, data, &h)
	if err != nil {
		return frame{}, err
	}
	pixels, err := h.combinePlanes(planes)
	return frame{pixels: pixels}, err
}

// subsampleRatio returns the ratio of a YCbCr file, and whether an image.YCbCr can hold its planes.
func (h *jpegHeader) subsampleRatio() (image.YCbCrSubsampleRatio, bool) {
	if len(h.components) != 3 || !h.isYCbCr() {
		return 0, false
	}
	luma, chroma := h.components[0].sampling, h.components[1].sampling
	if chroma != h.components[2].sampling || luma.X%chroma.X != 0 || luma.Y%chroma.Y != 0 {
		return 0, false
	}
	ratio, ok := map[image.Point]image.YCbCrSubsampleRatio{
		{1, 1}: image.YCbCrSubsampleRatio444, {2, 1}: image.YCbCrSubsampleRatio422,
		{2, 2}: image.YCbCrSubsampleRatio420, {1, 2}: image.YCbCrSubsampleRatio440,
		{4, 1}: image.YCbCrSubsampleRatio411, {4, 2}: image.YCbCrSubsampleRatio410,
	}[image.Pt(luma.X/chroma.X, luma.Y/chroma.Y)]
	return ratio, ok
}

// needsTranscoding reports whether package jpeg refuses even an intact file with h, or differs from browsers.
func (h *jpegHeader) needsTranscoding() bool {
	if h.isArithmetic || h.maxSampling.X == 3 || h.maxSampling.Y == 3 || len(h.components) == 4 && !h.hasAdobe {
		return true
	}
	_, fitsYCbCr := h.subsampleRatio()
	return !fitsYCbCr && h.maxSampling != image.Pt(1, 1)
}

// combinePlanes returns the image whose components are planes.
func (h *jpegHeader) combinePlanes(planes []*image.Gray) (image.Image, error) {
	if len(planes) == 1 {
		return planes[0], nil
	}
	bounds := image.Rectangle{Max: h.size}
	if ratio, ok := h.subsampleRatio(); ok {
		return &image.YCbCr{
			Y: planes[0].Pix, Cb: planes[1].Pix, Cr: planes[2].Pix, YStride: planes[0].Stride, CStride: planes[1].Stride,
			SubsampleRatio: ratio, Rect: bounds,
		}, nil
	}
	pixels := image.NewRGBA(bounds)
	for channel, plane := range planes {
		sampling := h.components[channel].sampling
		if h.maxSampling.X%sampling.X != 0 || h.maxSampling.Y%sampling.Y != 0 {
			return nil, fmt.Errorf("jpeg: sampling factors %v do not divide %v", sampling, h.maxSampling)
		}
		upsamplePlane(pixels, channel, plane, image.Pt(h.maxSampling.X/sampling.X, h.maxSampling.Y/sampling.Y))
	}
	isYCbCr, isCMYK := h.isYCbCr(), len(planes) == 4
	for pixel := pixels.Pix; len(pixel) >= 4; pixel = pixel[4:] {
		switch {
		case isYCbCr:
			pixel[0], pixel[1], pixel[2] = color.YCbCrToRGB(pixel[0], pixel[1], pixel[2])
		case isCMYK: // Inks are stored inverted, except for those that YCCK encodes as colours.
			pixel[0], pixel[1], pixel[2] = ^pixel[0], ^pixel[1], ^pixel[2]
		}
		pixel[3] = ^pixel[3] // black ink, or an opaque alpha
	}
	if isCMYK {
		return (*image.CMYK)(pixels), nil
	}
	return pixels, nil
}

// upsamplePlane fills one channel of dst with plane enlarged by scale. As in libjpeg, samples are interpolated, 3 parts
// of the nearest to 1 of the next, if neither factor exceeds 2, and are otherwise repeated.
func upsamplePlane(dst *image.RGBA, channel int, plane *image.Gray, scale image.Point) {
	findSamples := func(position, factor, sampleCount int) (nearest, next int) {
		nearest = position / factor
		if factor != 2 || max(scale.X, scale.Y) > 2 {
			return nearest, nearest
		}
		return nearest, min(max(nearest-1+2*(position&1), 0), sampleCount-1)
	}
	columns := make([][2]int, dst.Rect.Dx())
	for x := range columns {
		columns[x][0], columns[x][1] = findSamples(x, scale.X, plane.Rect.Dx())
	}
	for y := range dst.Rect.Dy() {
		nearestY, nextY := findSamples(y, scale.Y, plane.Rect.Dy())
		nearestRow, nextRow := plane.Pix[nearestY*plane.Stride:], plane.Pix[nextY*plane.Stride:]
		row := dst.Pix[y*dst.Stride+channel:]
		for x, column := range columns {
			nearest := 3*int(nearestRow[column[0]]) + int(nextRow[column[0]])
			next := 3*int(nearestRow[column[1]]) + int(nextRow[column[1]])
			row[4*x] = byte((3*nearest + next + 8 - x&1) >> 4)
		}
	}
}
