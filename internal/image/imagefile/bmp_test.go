package imagefile_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// A bmpFile describes a bitmap of the pattern's size. Its palette is random, and so are its pixels unless set.
type bmpFile struct {
	headerBytes, bitCount, compression int
	colorCount                         int
	masks                              []uint32
	isTopDown                          bool
	gapBytes                           int // before the pixels
	pixels                             []byte
}

func packLittleEndian(values ...uint32) (data []byte) {
	for _, value := range values {
		data = littleEndian.AppendUint32(data, value)
	}
	return data
}

func makeRandomBytes(count int) []byte {
	data, random := make([]byte, count), rand.NewPCG(1, 2)
	for i := range data {
		data[i] = byte(random.Uint64())
	}
	return data
}

func (b bmpFile) encode() []byte {
	height, planesAndBits, entryBytes := int32(patternHeight), uint32(1|b.bitCount<<16), 4
	if b.isTopDown {
		height = -height
	}
	header := packLittleEndian(uint32(b.headerBytes), patternWidth, uint32(height), planesAndBits, uint32(b.compression),
		0, 0, 0, uint32(b.colorCount), 0)
	header = append(header[:min(b.headerBytes, 40)], packLittleEndian(b.masks...)...)
	header = append(header, make([]byte, max(b.headerBytes-len(header), 0))...)
	if b.headerBytes == 12 {
		header, entryBytes = packLittleEndian(12, patternWidth|patternHeight<<16, planesAndBits), 3
	}
	if b.colorCount == 0 && b.bitCount <= 8 {
		b.colorCount = 1 << b.bitCount
	}
	if b.pixels == nil {
		b.pixels = makeRandomBytes((patternWidth*b.bitCount + 31) / 32 * 4 * patternHeight)
	}
	header = append(header, makeRandomBytes(b.colorCount*entryBytes+b.gapBytes)...)
	offset := uint32(14 + len(header))
	return slices.Concat([]byte("BM"), packLittleEndian(offset+uint32(len(b.pixels)), 0, offset), header, b.pixels)
}

func TestBMPVariants(t *testing.T) {
	const rle8, rle4, bitFields, rle24, alphaBitFields = 1, 2, 3, 4, 6
	var files []bmpFile
	for _, headerBytes := range []int{12, 16, 40, 52, 56, 64, 108, 124} {
		for _, bitCount := range []int{1, 4, 8, 24} {
			files = append(files, bmpFile{headerBytes: headerBytes, bitCount: bitCount})
		}
	}
	for _, headerBytes := range []int{40, 56, 108, 124} {
		for _, bitCount := range []int{16, 32} {
			files = append(files, bmpFile{headerBytes: headerBytes, bitCount: bitCount, isTopDown: headerBytes == 56})
		}
		for _, masks := range [][]uint32{{0xf800, 0x7e0, 0x1f, 0}, {0xf00, 0xf0, 0xf, 0xf000},
			{0x7c00, 0x3e0, 0x1f, 0x8000}} {
			files = append(files, bmpFile{headerBytes: headerBytes, bitCount: 16, compression: bitFields, masks: masks})
		}
		for _, masks := range [][]uint32{{0xff0000, 0xff00, 0xff, 0}, {0xff0000, 0xff00, 0xff, 0xff000000},
			{0xff000000, 0xff0000, 0xff00, 0xff}, {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}} {
			files = append(files, bmpFile{headerBytes: headerBytes, bitCount: 32, compression: bitFields, masks: masks})
		}
	}
	argb := []uint32{0xff0000, 0xff00, 0xff, 0xff000000}
	zeroAlpha := slices.Repeat([]byte{200, 100, 50, 0}, patternWidth*patternHeight)
	runs := []byte(string(slices.Repeat([]byte("\x14\x12\x00\x04\x01\x23\x45\x67\x05\x34\x00\x00"),
		20)) + "\x00\x02\x05\x03\x09\x21\x00\x01")
	fullRows := slices.Repeat([]byte{patternWidth, 0x12, 0, 0}, patternHeight)
	files = append(files,
		bmpFile{headerBytes: 40, bitCount: 2},
		bmpFile{headerBytes: 40, bitCount: 8, colorCount: 100, gapBytes: 7},
		bmpFile{headerBytes: 40, bitCount: 24, colorCount: 16, isTopDown: true},
		bmpFile{headerBytes: 40, bitCount: 32, compression: alphaBitFields, masks: argb},
		bmpFile{headerBytes: 124, bitCount: 32, masks: argb},
		bmpFile{headerBytes: 124, bitCount: 32, pixels: zeroAlpha},
		bmpFile{headerBytes: 124, bitCount: 32, masks: argb, pixels: zeroAlpha},
		bmpFile{headerBytes: 124, bitCount: 32, compression: bitFields, masks: argb, pixels: zeroAlpha},
		bmpFile{headerBytes: 40, bitCount: 8, compression: rle8, pixels: runs},
		bmpFile{headerBytes: 40, bitCount: 4, compression: rle4, pixels: runs},
		bmpFile{headerBytes: 40, bitCount: 8, compression: rle8, pixels: fullRows},
		bmpFile{headerBytes: 40, bitCount: 4, compression: rle4,
			pixels: append(slices.Repeat([]byte{50, 0x12, 0, 0}, patternHeight), 0, 1)},
		bmpFile{headerBytes: 64, bitCount: 24, compression: rle24,
			pixels: append(slices.Repeat([]byte{patternWidth, 9, 99, 200, 0, 0}, patternHeight), 0, 1)},
	)
	var variants []variant
	for _, file := range files {
		name := fmt.Sprintf("header %d, %d bits, compression %d, masks %x", file.headerBytes, file.bitCount,
			file.compression, file.masks)
		variants = append(variants, variant{name: name, file: file.encode(), tolerance: 1})
	}
	embeddedPNG := encodePNG(t, makePattern(true))
	variants = append(variants,
		variant{"icon with alpha", convertPattern(t, true, "ico"), embeddedPNG, 1},
		variant{"icon with a mask", convertPattern(t, true, "-channel A -threshold 50% +channel -colors 15 ico"), nil, 0},
		variant{"icon of two sizes", convertPattern(t, true, "( +clone -resize 16x16 ) +swap ico"), embeddedPNG, 1},
		variant{"icon of a PNG", slices.Concat([]byte{0, 0, 1, 0, 1, 0, patternWidth, patternHeight, 0, 0, 1, 0, 32, 0},
			packLittleEndian(uint32(len(embeddedPNG)), 22), embeddedPNG), embeddedPNG, 1},
	)
	checkVariants(t, variants)
}
