package imagefile

import (
	"context"
	"image"
	"io"
	"math/bits"
)

const opaqueAlpha = 0xff << 24 // in a little-endian RGBA pixel

func decodeBMP(ctx context.Context, data []byte) (frame, error) {
	info, err := parseBMPInfo(skipBytes(data, bmpFileHeaderBytes))
	if err != nil {
		return frame{}, err
	}
	pixelData := findBMPPixels(data, &info)
	pixels, err := info.decodePixels(ctx, pixelData)
	return frame{pixels: pixels}, err
}

// decodePixels decodes data, which starts with the first stored row.
func (info *bmpInfo) decodePixels(ctx context.Context, data []byte) (*image.NRGBA, error) {
	if info.compression == bmpRLE4 || info.compression == bmpRLE8 || info.compression == bmpRLE24 {
		return info.decodeRuns(ctx, data)
	}
	stride := countBMPRowBytes(info.size.X, info.bitCount)
	if int64(len(data)) < int64(stride)*int64(info.size.Y-1)+int64(info.size.X*info.bitCount+7)/8 {
		return nil, io.ErrUnexpectedEOF
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: info.size})
	unpack := info.newRowUnpacker()
	for index := range info.size.Y {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		unpack(info.storedRow(pixels, index), data[index*stride:])
	}
	return pixels, nil
}

func countBMPRowBytes(width, bitCount int) int { return (width*bitCount + 31) / 32 * 4 }

// storedRow returns the row of pixels that has the given index in the file.
func (info *bmpInfo) storedRow(pixels *image.NRGBA, index int) []byte {
	if !info.isTopDown {
		index = info.size.Y - 1 - index
	}
	return pixels.Pix[index*pixels.Stride:][:pixels.Stride]
}

func makeOpaque(rgba []byte) {
	for i := 3; i < len(rgba); i += 4 {
		rgba[i] = 0xff
	}
}

// newRowUnpacker returns a function that fills dst with RGBA from the packed pixels at the start of src.
func (info *bmpInfo) newRowUnpacker() func(dst, src []byte) {
	switch {
	case info.bitCount <= 8:
		return info.newIndexUnpacker()
	case info.bitCount == 24:
		return func(dst, src []byte) {
			for ; len(dst) >= 8 && len(src) >= 8; dst, src = dst[8:], src[6:] {
				pair := bigEndian.Uint64(src) // Reversed, BGR BGR is RGB RGB with the second pixel first.
				littleEndian.PutUint64(dst, pair>>40|pair>>16<<32|opaqueAlpha<<32|opaqueAlpha)
			}
			for ; len(dst) >= 4 && len(src) >= 3; dst, src = dst[4:], src[3:] {
				littleEndian.PutUint32(dst, packBGR(src))
			}
		}
	case info.bitCount == 32 && [3]uint32(info.masks[:3]) == [3]uint32{0xff0000, 0xff00, 0xff} &&
		(info.masks[3] == 0 || info.masks[3] == opaqueAlpha):
		missingAlpha := opaqueAlpha &^ info.masks[3]
		return func(dst, src []byte) {
			for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
				littleEndian.PutUint32(dst, bits.RotateLeft32(bigEndian.Uint32(src), -8)|missingAlpha)
			}
		}
	}
	return info.newBitFieldUnpacker()
}

func packBGR(bgr []byte) uint32 {
	return uint32(bgr[2]) | uint32(bgr[1])<<8 | uint32(bgr[0])<<16 | opaqueAlpha
}

// newIndexUnpacker returns the row unpacker for a palette. An index outside the palette is black.
func (info *bmpInfo) newIndexUnpacker() func(dst, src []byte) {
	var colors [256]uint32
	for i := range colors {
		colors[i] = opaqueAlpha
		if (i+1)*info.entryBytes <= len(info.palette) {
			colors[i] = packBGR(info.palette[i*info.entryBytes:])
		}
	}
	bitCount := uint(info.bitCount)
	return func(dst, src []byte) {
		for bit := uint(0); len(dst) >= 4; dst, bit = dst[4:], bit+bitCount {
			littleEndian.PutUint32(dst, colors[src[bit/8]<<(bit%8)>>((8-bitCount)&7)])
		}
	}
}

// newBitFieldUnpacker returns the row unpacker for any masks. It keeps the top 8 bits of a wider field.
func (info *bmpInfo) newBitFieldUnpacker() func(dst, src []byte) {
	var shifts [4]int
	var levels [4][256]byte
	for channel, mask := range info.masks {
		shifts[channel] = max(bits.TrailingZeros32(mask), bits.Len32(mask)-8)
		maximum := int(mask >> shifts[channel])
		for value := range 256 {
			if maximum != 0 {
				levels[channel][value] = byte((value&maximum*255 + maximum/2) / maximum)
			} else if channel == 3 {
				levels[channel][value] = 0xff
			}
		}
	}
	pixelBytes := info.bitCount / 8
	return func(dst, src []byte) {
		for ; len(dst) >= 4; dst, src = dst[4:], src[pixelBytes:] {
			pixel := uint32(littleEndian.Uint16(src))
			if pixelBytes == 4 {
				pixel = littleEndian.Uint32(src)
			}
			for channel, shift := range shifts {
				dst[channel] = levels[channel][byte(pixel>>shift)]
			}
		}
	}
}

// decodeRuns decodes run-length encoded data. Pixels that it skips are black, and runs are clipped to their row.
func (info *bmpInfo) decodeRuns(ctx context.Context, data []byte) (*image.NRGBA, error) {
	const endOfRow, endOfBitmap, delta = 0, 1, 2 // what follows a count of zero; any other value counts literals
	pixels := image.NewNRGBA(image.Rectangle{Max: info.size})
	makeOpaque(pixels.Pix)
	unpack := info.newRowUnpacker()
	var run [3 * 255]byte
	for x, y := 0, 0; y < info.size.Y; {
		if len(data) < 2 {
			if y == info.size.Y-1 && x >= info.size.X { // Only the end marker is missing.
				break
			}
			return nil, io.ErrUnexpectedEOF
		}
		count, escape := int(data[0]), data[1]
		var packed []byte
		var length int // of this command
		switch {
		case count > 0:
			valueBytes := (info.bitCount + 7) / 8
			length, packed = 1+valueBytes, run[:count*valueBytes]
			for i := 0; i < len(packed); i += valueBytes {
				copy(packed[i:i+valueBytes], data[1:])
			}
		case escape == endOfBitmap:
			return pixels, nil
		case escape == endOfRow:
			length, x, y = 2, 0, y+1
		case escape == delta:
			length = 4
		default:
			count, packed = int(escape), data[2:]
			length = 2 + (count*info.bitCount+15)/16*2
		}
		if len(data) < length {
			return nil, io.ErrUnexpectedEOF
		}
		if count > 0 {
			end := min(x+count, info.size.X)
			unpack(info.storedRow(pixels, y)[4*x:4*end], packed)
			x = end
		} else if escape == delta {
			x, y = min(x+int(data[2]), info.size.X), y+int(data[3])
		} else if err := ctx.Err(); err != nil {
			return nil, err
		}
		data = data[length:]
	}
	return pixels, nil
}
