package imagefile

import (
	"bytes"
	"compress/lzw"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
)

// Package gif refuses many files that browsers show: a frame outside the screen, surplus or missing pixels, an index
// outside the palette, a missing palette or end code. The first frame needs little besides compress/lzw.

// A gifFrame is the first frame of a file, up to its pixel data.
type gifFrame struct {
	screen           image.Point
	bounds           image.Rectangle
	palette          []byte
	transparentIndex int // negative if there is none
	isInterlaced     bool
	literalWidth     int
	blocks           []byte // from the first block of pixel data to the end of the file
}

func parseGIFFrame(data []byte) (gifFrame, error) {
	const (
		extensionIntroducer = 0x21
		imageSeparator      = 0x2c
		trailer             = 0x3b
		graphicControlLabel = 0xf9
	)
	if len(data) < 13 {
		return gifFrame{}, io.ErrUnexpectedEOF
	}
	readPoint := func(p []byte) image.Point {
		return image.Pt(int(littleEndian.Uint16(p)), int(littleEndian.Uint16(p[2:])))
	}
	f := gifFrame{screen: readPoint(data[6:]), transparentIndex: -1}
	rest := f.readPalette(data[13:], data[10])
	for len(rest) >= 10 {
		switch rest[0] {
		case extensionIntroducer:
			if rest[1] == graphicControlLabel && rest[2] >= 4 {
				f.transparentIndex = -1
				if rest[3]&1 != 0 {
					f.transparentIndex = int(rest[6])
				}
			}
			rest, _ = readGIFBlocks(rest[2:], func([]byte) {})
		case imageSeparator:
			f.bounds = image.Rectangle{Max: readPoint(rest[5:])}.Add(readPoint(rest[1:]))
			f.isInterlaced = rest[9]&0x40 != 0
			rest = f.readPalette(rest[10:], rest[9])
			if len(rest) == 0 {
				return f, io.ErrUnexpectedEOF
			}
			f.literalWidth, f.blocks = int(rest[0]), rest[1:]
			return f, nil
		case trailer:
			return f, errors.New("gif: the file has no frame")
		default: // padding between blocks
			rest = rest[1:]
		}
	}
	return f, io.ErrUnexpectedEOF
}

// readPalette takes the colour table at the start of data if flags announce one, and returns what follows it.
func (f *gifFrame) readPalette(data []byte, flags byte) []byte {
	if flags&0x80 != 0 {
		f.palette = takeBytes(data, 6<<(flags&7))
		return data[len(f.palette):]
	}
	return data
}

// readGIFBlocks calls visit with each sub-block in data. It returns what follows their terminator, if there is one.
func readGIFBlocks(data []byte, visit func(block []byte)) (rest []byte, isTerminated bool) {
	for len(data) > 0 {
		if data[0] == 0 {
			return data[1:], true
		}
		block := takeBytes(data[1:], uint32(data[0]))
		visit(block)
		data = data[1+len(block):]
	}
	return nil, false
}

// parseGIFHeader enlarges the logical screen to hold the first frame, as browsers do.
func parseGIFHeader(data []byte) (Header, error) {
	f, err := parseGIFFrame(data)
	size := image.Pt(max(f.screen.X, f.bounds.Max.X), max(f.screen.Y, f.bounds.Max.Y))
	return Header{Size: size, bytesPerPixel: 2}, err // the indices, and their codes
}

func decodeGIF(ctx context.Context, data []byte) (frame, error) {
	f, err := parseGIFFrame(data)
	if err != nil {
		return frame{}, err
	}
	var codes bytes.Buffer
	codes.Grow(min(len(f.blocks), f.bounds.Dx()*f.bounds.Dy()))
	_, isTerminated := readGIFBlocks(f.blocks, func(block []byte) { codes.Write(block) })
	indices := lzw.NewReader(newContextReader(ctx, codes.Bytes()), lzw.LSB, f.literalWidth)
	pixels := image.NewPaletted(f.bounds, f.makePalette())
	rowOrder := f.makeRowOrder()
	for rowCount, y := range rowOrder {
		columnCount, err := io.ReadFull(indices, pixels.Pix[y*pixels.Stride:][:pixels.Stride])
		switch {
		case err == nil:
			continue
		case !isTerminated:
			return frame{}, io.ErrUnexpectedEOF
		case rowCount == 0 && columnCount == 0:
			return frame{}, fmt.Errorf("gif: the first frame has no pixel data: %w", err)
		}
		return frame{pixels: clearMissingPixels(pixels, rowOrder[rowCount:], columnCount)}, nil
	}
	return frame{pixels: pixels}, nil
}

// makePalette returns 256 colours, of which those that the file does not define are black.
func (f *gifFrame) makePalette() color.Palette {
	var table [3 * 256]byte
	copy(table[:], f.palette)
	palette := make(color.Palette, 256)
	for i := range palette {
		palette[i] = color.RGBA{R: table[3*i], G: table[3*i+1], B: table[3*i+2], A: 0xff}
	}
	if f.transparentIndex >= 0 {
		palette[f.transparentIndex] = color.RGBA{}
	}
	return palette
}

// makeRowOrder returns the indices of the frame's rows in the order in which they are stored.
func (f *gifFrame) makeRowOrder() []int {
	type pass struct{ first, step int }
	passes := []pass{{0, 1}}
	if f.isInterlaced {
		passes = []pass{{0, 8}, {4, 8}, {2, 4}, {1, 2}}
	}
	order := make([]int, 0, f.bounds.Dy())
	for _, p := range passes {
		for y := p.first; y < f.bounds.Dy(); y += p.step {
			order = append(order, y)
		}
	}
	return order
}

// clearMissingPixels returns a copy of pixels in which missingRows are transparent, except for the first columnCount
// pixels of the first of them.
func clearMissingPixels(pixels *image.Paletted, missingRows []int, columnCount int) *image.RGBA {
	result := image.NewRGBA(pixels.Rect)
	draw.Draw(result, result.Rect, pixels, result.Rect.Min, draw.Src)
	for _, y := range missingRows {
		clear(result.Pix[y*result.Stride:][4*columnCount : result.Stride])
		columnCount = 0
	}
	return result
}
