package imagefile_test

import (
	"bytes"
	"compress/zlib"
	"hash/crc32"
	"slices"
	"testing"
)

// pngHeaderBytes is the length of the signature and IHDR, and pngEndBytes that of IEND.
const pngHeaderBytes, pngEndBytes = 33, 12

func makePNGChunk(name string, body ...byte) []byte {
	content := append([]byte(name), body...)
	chunk := append(bigEndian.AppendUint32(nil, uint32(len(body))), content...)
	return bigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(content))
}

func insertPNGChunks(file []byte, chunks ...[]byte) []byte {
	return slices.Concat(file[:pngHeaderBytes], slices.Concat(chunks...), file[pngHeaderBytes:])
}

func damageChecksum(data []byte) []byte { return replaceBytes(data, len(data)-1, ^data[len(data)-1]) }

func deflate(t testing.TB, data []byte) []byte {
	var stream bytes.Buffer
	writer := zlib.NewWriter(&stream)
	_, err := writer.Write(data)
	check(t, err)
	check(t, writer.Close())
	return stream.Bytes()
}

func packBigEndian(values ...uint32) (data []byte) {
	for _, value := range values {
		data = bigEndian.AppendUint32(data, value)
	}
	return data
}

// makePNG returns a file of the pattern's size with chunks between IHDR and IEND.
func makePNG(bitDepth, colorType byte, chunks ...[]byte) []byte {
	header := append(packBigEndian(patternWidth, patternHeight), bitDepth, colorType, 0, 0, 0)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), makePNGChunk("IHDR", header...), slices.Concat(chunks...),
		makePNGChunk("IEND"))
}

// makeScanlines returns rowCount unfiltered scanlines of rowBytes bytes.
func makeScanlines(rowCount, rowBytes int) (data []byte) {
	for y := range rowCount {
		data = append(data, 0)
		for x := range rowBytes {
			data = append(data, byte(x/4*16+y/4))
		}
	}
	return data
}

func TestPNGVariants(t *testing.T) {
	const grey, rgb, indexed, rgba = 0, 2, 3, 6
	makeIDAT := func(rowCount, rowBytes int) []byte {
		return makePNGChunk("IDAT", deflate(t, makeScanlines(rowCount, rowBytes))...)
	}
	stream := deflate(t, makeScanlines(patternHeight, 3*patternWidth))
	idat, text := makePNGChunk("IDAT", stream...), makePNGChunk("tEXt", []byte("a\x00b")...)
	clean := makePNG(8, rgb, idat)
	interlaced := convertPattern(t, true, "-interlace png png64")
	indices, alphas := makeIDAT(patternHeight, 12), makeIDAT(patternHeight, 4*patternWidth)
	greys := makeIDAT(patternHeight, patternWidth)
	palette := makePNGChunk("PLTE", 255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9)
	transparency := makePNGChunk("tRNS", 0, 128)
	control := func(sequence, width, height, x, y uint32) []byte {
		return makePNGChunk("fcTL", append(packBigEndian(sequence, width, height, x, y, 1<<16|10), 0, 0)...)
	}
	animation := makePNGChunk("acTL", packBigEndian(1, 1)...)
	frameData := makePNGChunk("fdAT", append(packBigEndian(1), deflate(t, makeScanlines(20, 90))...)...)
	checkVariants(t, []variant{
		{"ancillary checksum", makePNG(8, rgb, damageChecksum(text), idat), clean, 0},
		{"ancillary checksum at the end", makePNG(8, rgb, idat, damageChecksum(text)), clean, 0},
		{"ancillary checksum, interlaced", insertPNGChunks(interlaced, damageChecksum(text)), interlaced, 2},
		{"ancillary checksum, palette", makePNG(2, indexed, damageChecksum(text), palette, transparency, indices),
			makePNG(2, indexed, palette, transparency, indices), 1},
		{"tRNS checksum", makePNG(2, indexed, palette, damageChecksum(transparency), indices),
			makePNG(2, indexed, palette, indices), 0},
		{"gAMA checksum", makePNG(8, rgb, damageChecksum(makePNGChunk("gAMA", packBigEndian(1e5)...)), idat), clean, 0},
		{"IDAT checksum", makePNG(8, rgb, damageChecksum(idat)), clean, 0},
		{"IEND checksum", damageChecksum(clean), clean, 0},
		{"zlib checksum", makePNG(8, rgb, makePNGChunk("IDAT", damageChecksum(stream)...)), clean, 0},
		{"no zlib checksum", makePNG(8, rgb, makePNGChunk("IDAT", stream[:len(stream)-4]...)), clean, 0},
		{"no IEND", clean[:len(clean)-pngEndBytes], clean, 0},
		{"half an IEND", clean[:len(clean)-6], clean, 0},
		{"surplus rows", makePNG(8, rgb, makeIDAT(patternHeight+3, 3*patternWidth)), clean, 0},
		{"surplus bytes", makePNG(8, rgb, makePNGChunk("IDAT", append(slices.Clone(stream), 1, 2, 3)...)), clean, 0},
		{"surplus IDAT", makePNG(8, rgb, idat, text, makePNGChunk("IDAT", 1, 2, 3)), clean, 0},
		{"missing rows", makePNG(8, rgb, makeIDAT(20, 3*patternWidth)), nil, 0},
		{"tRNS with alpha", makePNG(8, rgba, transparency, alphas), makePNG(8, rgba, alphas), 1},
		{"tRNS after IDAT", makePNG(2, indexed, palette, indices, transparency), makePNG(2, indexed, palette, indices), 0},
		{"tRNS of the wrong length", makePNG(8, rgb, transparency, idat), clean, 0},
		{"tRNS longer than PLTE", makePNG(2, indexed, palette, makePNGChunk("tRNS", 0, 50, 100, 150, 200), indices), nil, 1},
		{"PLTE in grey", makePNG(8, grey, palette, greys), makePNG(8, grey, greys), 0},
		{"PLTE too long", makePNG(2, indexed, makePNGChunk("PLTE", makeScanlines(3, 19)...), indices), nil, 0},
		{"APNG whose default image is a frame",
			makePNG(8, rgb, animation, control(0, patternWidth, patternHeight, 0, 0), idat), clean, 0},
		{"APNG whose default image is no frame",
			makePNG(8, rgb, animation, idat, control(0, 30, 20, 4, 6), frameData), nil, 0},
	})
}
