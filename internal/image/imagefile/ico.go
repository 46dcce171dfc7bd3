package imagefile

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
)

// findICOImage returns the data from the start of the largest image of an icon or cursor file, and whether that image
// is a PNG. Of equal sizes, it takes the one with the most bits a pixel.
func findICOImage(data []byte) (imageData []byte, isPNG bool, err error) {
	const headerBytes, entryBytes = 6, 16
	if len(data) < headerBytes {
		return nil, false, io.ErrUnexpectedEOF
	}
	directoryBytes := entryBytes * int(littleEndian.Uint16(data[4:]))
	if len(data) < headerBytes+directoryBytes {
		return nil, false, io.ErrUnexpectedEOF
	}
	bestRank := int64(-1)
	for entry := range slices.Chunk(data[headerBytes:][:directoryBytes], entryBytes) {
		area := (int64(entry[0]-1) + 1) * (int64(entry[1]-1) + 1) // A side of 0 means 256.
		if rank := area<<16 | int64(littleEndian.Uint16(entry[6:])); rank > bestRank {
			bestRank, imageData = rank, skipBytes(data, littleEndian.Uint32(entry[12:]))
		}
	}
	if len(imageData) < len(pngSignature) {
		return nil, false, io.ErrUnexpectedEOF
	}
	return imageData, bytes.HasPrefix(imageData, []byte(pngSignature)), nil
}

// parseICOBitmap parses the info header of a bitmap in an icon, whose stated height includes its mask.
func parseICOBitmap(data []byte) (bmpInfo, error) {
	info, err := parseBMPInfo(data)
	if err == nil && info.compression != bmpUncompressed && info.compression != bmpBitFields {
		err = errors.New("ico: compressed bitmaps are not supported")
	}
	info.size.Y /= 2
	if info.bitCount == 32 && info.compression == bmpUncompressed {
		info.masks[3] = opaqueAlpha
	}
	return info, err
}

func parseICOHeader(data []byte) (Header, error) {
	imageData, isPNG, err := findICOImage(data)
	if err != nil {
		return Header{}, err
	}
	if isPNG {
		return parsePNGHeader(imageData)
	}
	info, err := parseICOBitmap(imageData)
	return Header{Size: info.size, bytesPerPixel: 4}, err
}

func readICOTransform(data []byte) *colorprofile.Transform {
	if imageData, isPNG, _ := findICOImage(data); isPNG {
		return readPNGTransform(imageData)
	}
	return nil
}

func isTransparent(rgba []byte) bool {
	for i := 3; i < len(rgba); i += 4 {
		if rgba[i] != 0 {
			return false
		}
	}
	return true
}

func decodeICO(ctx context.Context, data []byte) (frame, error) {
	imageData, isPNG, err := findICOImage(data)
	if err != nil {
		return frame{}, err
	}
	if isPNG {
		return decodePNG(ctx, imageData)
	}
	info, err := parseICOBitmap(imageData)
	if err != nil {
		return frame{}, err
	}
	pixels, err := info.decodePixels(ctx, imageData[info.length:])
	if err != nil || info.masks[3] != 0 && !isTransparent(pixels.Pix) {
		return frame{pixels: pixels}, err
	}
	// If alpha is absent or zero throughout, the set bits of the mask that follows the pixels are transparent.
	makeOpaque(pixels.Pix)
	maskOffset := info.length + info.size.Y*countBMPRowBytes(info.size.X, info.bitCount)
	maskStride := countBMPRowBytes(info.size.X, 1)
	if len(imageData) < maskOffset+info.size.Y*maskStride {
		return frame{}, io.ErrUnexpectedEOF
	}
	for index := range info.size.Y {
		row, mask := info.storedRow(pixels, index), imageData[maskOffset+index*maskStride:]
		for x := range info.size.X {
			if mask[x/8]<<(x%8)&0x80 != 0 {
				row[4*x+3] = 0
			}
		}
	}
	return frame{pixels: pixels}, nil
}
