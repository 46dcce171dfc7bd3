package imagefile

import (
	"fmt"
	"image"
	"io"
	"math/bits"

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
)

// x/image/bmp reads neither 16-bit pixels, bit fields, run lengths nor OS/2 headers, and takes unused bits for alpha.

// The sizes of the file header and of the versions of the info header.
const (
	bmpFileHeaderBytes = 14
	bmpCoreHeaderBytes = 12 // OS/2 1.x
	bmpInfoHeaderBytes = 40
	bmpV2HeaderBytes   = 52
	bmpV3HeaderBytes   = 56
	bmpV4HeaderBytes   = 108
	bmpV5HeaderBytes   = 124
)

type bmpCompression uint32

const (
	bmpUncompressed   bmpCompression = 0
	bmpRLE8           bmpCompression = 1
	bmpRLE4           bmpCompression = 2
	bmpBitFields      bmpCompression = 3
	bmpRLE24          bmpCompression = 4 // of OS/2; on Windows this is JPEG, whose bit count is 0
	bmpAlphaBitFields bmpCompression = 6
)

// A bmpInfo is the info header of a bitmap, with its masks and palette.
type bmpInfo struct {
	size        image.Point
	isTopDown   bool
	bitCount    int
	compression bmpCompression
	masks       [4]uint32 // of red, green, blue and alpha
	palette     []byte
	entryBytes  int // of a palette entry
	length      int // of all the above in the file
}

// parseBMPInfo parses the info header at the start of data. Its palette is short if data is.
func parseBMPInfo(data []byte) (bmpInfo, error) {
	if len(data) < 4 {
		return bmpInfo{}, io.ErrUnexpectedEOF
	}
	headerBytes := littleEndian.Uint32(data)
	if headerBytes != bmpCoreHeaderBytes && (headerBytes < 16 || headerBytes > bmpV5HeaderBytes) { // OS/2 2.x has 16 to 64
		return bmpInfo{}, fmt.Errorf("bmp: unsupported header size %d", headerBytes)
	}
	if len(data) < int(headerBytes) {
		return bmpInfo{}, io.ErrUnexpectedEOF
	}
	var header [bmpV5HeaderBytes]byte // The fields that a version lacks are zero.
	copy(header[:], data[:headerBytes])
	field16 := func(offset int) int { return int(littleEndian.Uint16(header[offset:])) }
	field32 := func(offset int) uint32 { return littleEndian.Uint32(header[offset:]) }
	info := bmpInfo{length: int(headerBytes), entryBytes: 4, bitCount: field16(14), compression: bmpCompression(field32(16))}
	height := int(int32(field32(8)))
	info.size, info.isTopDown = image.Pt(int(int32(field32(4))), max(height, -height)), height < 0
	if headerBytes == bmpCoreHeaderBytes {
		info.size, info.isTopDown = image.Pt(field16(4), field16(6)), false
		info.bitCount, info.entryBytes = field16(10), 3
	}
	if err := info.validateCompression(); err != nil {
		return info, err
	}
	if err := info.readMasks(data); err != nil {
		return info, err
	}
	colorCount := min(field32(32), 1<<16)
	if info.bitCount <= 8 && (colorCount == 0 || colorCount > 1<<info.bitCount) {
		colorCount = 1 << info.bitCount
	}
	info.palette = takeBytes(data[info.length:], colorCount*uint32(info.entryBytes))
	info.length += len(info.palette)
	return info, nil
}

func (info *bmpInfo) validateCompression() error {
	var isValid bool
	switch count := info.bitCount; info.compression {
	case bmpUncompressed:
		isValid = count == 24 || count <= 32 && bits.OnesCount(uint(count)) == 1
	case bmpRLE8, bmpRLE4: // Some programs state the bits that the palette needs, and not those of the runs.
		info.bitCount = 16 >> info.compression
		isValid = count <= info.bitCount
	case bmpBitFields, bmpAlphaBitFields:
		isValid = count == 16 || count == 32
	case bmpRLE24:
		isValid = count == 24
	}
	if !isValid {
		return fmt.Errorf("bmp: unsupported compression %d at %d bits a pixel", info.compression, info.bitCount)
	}
	return nil
}

// readMasks sets the masks, which follow the first 40 bytes of data whether or not the header includes them.
func (info *bmpInfo) readMasks(data []byte) error {
	hasAlphaMask := info.length == bmpV3HeaderBytes || info.length >= bmpV4HeaderBytes
	hasColorMasks := info.compression == bmpBitFields || info.compression == bmpAlphaBitFields
	switch {
	case info.compression == bmpAlphaBitFields:
		info.length, hasAlphaMask = max(info.length, bmpV3HeaderBytes), true
	case hasColorMasks:
		info.length = max(info.length, bmpV2HeaderBytes)
	case info.bitCount == 16:
		info.masks = [4]uint32{0x7c00, 0x3e0, 0x1f}
	default:
		info.masks = [4]uint32{0xff0000, 0xff00, 0xff}
	}
	if len(data) < info.length {
		return io.ErrUnexpectedEOF
	}
	for i := range info.masks {
		if i < 3 && hasColorMasks || i == 3 && hasAlphaMask {
			info.masks[i] = littleEndian.Uint32(data[bmpInfoHeaderBytes+4*i:]) & uint32(uint64(1)<<info.bitCount-1)
		}
	}
	return nil
}

// findBMPPixels returns the pixel data of the file in data, whose info header is info.
func findBMPPixels(data []byte, info *bmpInfo) []byte {
	offset := littleEndian.Uint32(data[10:])
	paletteOffset := uint32(bmpFileHeaderBytes + info.length - len(info.palette))
	if offset < paletteOffset {
		return data[bmpFileHeaderBytes+info.length:]
	}
	info.palette = takeBytes(info.palette, offset-paletteOffset)
	return skipBytes(data, offset)
}

func parseBMPHeader(data []byte) (Header, error) {
	info, err := parseBMPInfo(skipBytes(data, bmpFileHeaderBytes))
	return Header{Size: info.size, bytesPerPixel: 4}, err
}

// readBMPTransform reads the embedded profile of a version 5 header. As in Chromium, end points and gamma are ignored.
func readBMPTransform(data []byte) *colorprofile.Transform {
	const embeddedProfile = 'M'<<24 | 'B'<<16 | 'E'<<8 | 'D'
	header := data[bmpFileHeaderBytes:]
	field := func(offset int) uint32 { return littleEndian.Uint32(header[offset:]) }
	if field(0) < bmpV5HeaderBytes || field(56) != embeddedProfile {
		return nil
	}
	transform, _ := colorprofile.FromICC(takeBytes(skipBytes(header, field(112)), field(116)), colorprofile.RGB)
	return transform
}
