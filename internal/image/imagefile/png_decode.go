package imagefile

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
)

// decodePNG decodes the image, or the first frame of an animation.
func decodePNG(ctx context.Context, data []byte) (frame, error) {
	ihdr, err := parseIHDR(data)
	if err != nil {
		return frame{}, err
	}
	// The default image is no part of an animation unless a frame control chunk precedes it.
	if findPNGChunk(data, "acTL", "IDAT") != nil && findPNGChunk(data, "fcTL", "IDAT") == nil {
		if control := findPNGChunk(data, "fcTL", "IEND"); len(control) == 26 {
			return decodeAPNGFrame(ctx, data, ihdr, control)
		}
	}
	pixels, err := png.Decode(newContextReader(ctx, data))
	if err != nil && ctx.Err() == nil {
		pixels, err = decodeRepairedPNG(ctx, data, ihdr, "IDAT")
	}
	return frame{pixels: pixels}, err
}

// decodeAPNGFrame decodes the frame of the fcTL chunk control: a sequence number, a width, a height, x and y.
func decodeAPNGFrame(ctx context.Context, data []byte, ihdr pngHeader, control []byte) (frame, error) {
	field := func(index int) uint64 { return uint64(bigEndian.Uint32(control[4*index:])) }
	if field(1)+field(3) > uint64(ihdr.Width) || field(2)+field(4) > uint64(ihdr.Height) {
		return frame{}, errors.New("png: a frame lies outside the canvas")
	}
	ihdr.Width, ihdr.Height = uint32(field(1)), uint32(field(2))
	pixels, err := decodeRepairedPNG(ctx, data, ihdr, "fdAT")
	return frame{pixels: pixels, offset: image.Pt(int(field(3)), int(field(4)))}, err
}

// decodeRepairedPNG decodes the scanlines in the first run of chunks called dataName. It gives package png a new
// file with only the chunks that define pixels, and with exactly as many scanlines as its header states.
// If the scanlines end early in a file that is not truncated, the result has the rows that are complete.
func decodeRepairedPNG(ctx context.Context, data []byte, ihdr pngHeader, dataName string) (image.Image, error) {
	stream, isTruncated := collectPNGStream(data, dataName)
	inflate := func() io.Reader { // without the zlib header and checksum, which browsers do not verify
		return flate.NewReader(newContextReader(ctx, skipBytes(stream, 2)))
	}
	expectedBytes := ihdr.countScanlineBytes()
	if available, err := io.CopyN(io.Discard, inflate(), expectedBytes); err != nil {
		if isTruncated {
			return nil, io.ErrUnexpectedEOF
		}
		rowBytes := ihdr.countRowBytes(int64(ihdr.Width))
		if ihdr.Interlace != 0 || available < rowBytes {
			return nil, fmt.Errorf("png: the pixel data ends after %d of %d bytes", available, expectedBytes)
		}
		ihdr.Height = uint32(available / rowBytes)
		expectedBytes = ihdr.countScanlineBytes()
	}
	header, err := binary.Append(nil, bigEndian, ihdr)
	if err != nil {
		return nil, err
	}
	var stored bytes.Buffer
	stored.Grow(int(expectedBytes + expectedBytes/1024 + 64))
	writer, err := zlib.NewWriterLevel(&stored, zlib.NoCompression)
	if err != nil {
		return nil, err
	}
	_, err = io.CopyN(writer, inflate(), expectedBytes)
	if err := errors.Join(err, writer.Close()); err != nil {
		return nil, err
	}
	parts := appendPNGChunk([][]byte{[]byte(pngSignature)}, "IHDR", header)
	parts = appendPNGPalette(parts, data, ihdr)
	for stored.Len() > 0 {
		parts = appendPNGChunk(parts, "IDAT", stored.Next(1<<30))
	}
	return png.Decode(concatenateReaders(ctx, appendPNGChunk(parts, "IEND", nil)...))
}

// collectPNGStream joins the first run of chunks called dataName, and reports whether the file ends inside that run.
func collectPNGStream(data []byte, dataName string) (stream []byte, isTruncated bool) {
	for chunk := range pngChunks(data) {
		switch {
		case chunk.name == dataName && dataName == "fdAT":
			stream = append(stream, skipBytes(chunk.body, 4)...) // after a sequence number
		case chunk.name == dataName:
			stream = append(stream, chunk.body...)
		case chunk.name == "IEND", chunk.name == "fcTL" && stream != nil:
			return stream, false
		}
	}
	return stream, true
}

// appendPNGPalette appends the PLTE and tRNS chunks of data to parts, as far as they apply to ihdr's colour type.
func appendPNGPalette(parts [][]byte, data []byte, ihdr pngHeader) [][]byte {
	transparency := findPNGChunk(data, "tRNS", "IDAT")
	var isTransparencyValid bool
	switch ihdr.ColorType {
	case pngHasColor | pngHasPalette:
		palette := findPNGChunk(data, "PLTE", "IDAT")
		colorCount := min(len(palette)/3, 1<<min(ihdr.BitDepth, 8))
		parts = appendPNGChunk(parts, "PLTE", palette[:3*colorCount])
		transparency = takeBytes(transparency, uint32(colorCount))
		isTransparencyValid = len(transparency) > 0
	case pngHasColor:
		isTransparencyValid = len(transparency) == 6
	case 0:
		isTransparencyValid = len(transparency) == 2
	}
	if isTransparencyValid {
		parts = appendPNGChunk(parts, "tRNS", transparency)
	}
	return parts
}

func appendPNGChunk(parts [][]byte, name string, body []byte) [][]byte {
	header := append(bigEndian.AppendUint32(nil, uint32(len(body))), name...)
	return append(parts, header, body, pngChunk{name: name, body: body}.computeChecksum())
}

// countRowBytes returns the length of a scanline of width pixels, with its filter byte.
func (h pngHeader) countRowBytes(width int64) int64 {
	channelCount := int64(1)
	if h.ColorType&(pngHasColor|pngHasPalette) == pngHasColor {
		channelCount = 3
	}
	if h.ColorType&pngHasAlpha != 0 {
		channelCount++
	}
	return 1 + (width*channelCount*int64(min(h.BitDepth, 16))+7)/8
}

// countScanlineBytes returns the length of the inflated pixel data.
func (h pngHeader) countScanlineBytes() int64 {
	type pass struct{ x, y, stepX, stepY int64 }
	passes := []pass{{0, 0, 1, 1}}
	if h.Interlace != 0 {
		passes = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	var total int64
	for _, p := range passes {
		if width := (int64(h.Width) - p.x + p.stepX - 1) / p.stepX; width > 0 {
			total += h.countRowBytes(width) * ((int64(h.Height) - p.y + p.stepY - 1) / p.stepY)
		}
	}
	return total
}
