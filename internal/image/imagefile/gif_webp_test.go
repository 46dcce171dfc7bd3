package imagefile_test

import (
	"bytes"
	"compress/lzw"
	"image"
	"slices"
	"testing"
)

// A gifFile describes a file of one frame.
type gifFile struct {
	screen       image.Point
	frame        image.Rectangle
	pixelCount   int
	colorCount   int // 0, 4 or 16; the indices go up to 15
	isInterlaced bool
	extensions   string
	trimmedBytes int // from the end of the LZW codes
	trailer      string
}

func (g gifFile) encode(t testing.TB) []byte {
	var codes bytes.Buffer
	writer := lzw.NewWriter(&codes, lzw.LSB, 4)
	for i := range g.pixelCount {
		_, err := writer.Write([]byte{byte(i%g.frame.Dx()/4+i/200) % 16})
		check(t, err)
	}
	check(t, writer.Close())
	packPoint := func(p image.Point) []byte { return littleEndian.AppendUint32(nil, uint32(p.X|p.Y<<16)) }
	file := slices.Concat([]byte("GIF89a"), packPoint(g.screen), []byte{map[int]byte{4: 0x81, 16: 0x83}[g.colorCount], 0, 0})
	for i := range 3 * g.colorCount {
		file = append(file, byte(i*83))
	}
	file = slices.Concat(file, []byte(g.extensions+","), packPoint(g.frame.Min), packPoint(g.frame.Size()),
		[]byte{map[bool]byte{true: 0x40}[g.isInterlaced], 4})
	for block := range slices.Chunk(codes.Bytes()[:codes.Len()-g.trimmedBytes], 255) {
		file = slices.Concat(file, []byte{byte(len(block))}, block)
	}
	return append(file, g.trailer...)
}

func TestGIFVariants(t *testing.T) {
	clean := gifFile{screen: image.Pt(40, 30), frame: image.Rect(0, 0, 40, 30), pixelCount: 1200, colorCount: 16,
		trailer: "\x00;"}
	var variants []variant
	add := func(name string, isEquivalent bool, change func(*gifFile)) {
		changed := clean
		change(&changed)
		variants = append(variants, variant{name: name, file: changed.encode(t)})
		if isEquivalent {
			variants[len(variants)-1].equivalent = clean.encode(t)
		}
	}
	add("frame larger than the screen", true, func(g *gifFile) { g.screen = image.Pt(30, 20) })
	add("empty screen", true, func(g *gifFile) { g.screen = image.Point{} })
	add("frame partly outside the screen", false, func(g *gifFile) { g.frame = g.frame.Add(image.Pt(9, 5)) })
	add("interlaced", false, func(g *gifFile) { g.isInterlaced = true })
	add("surplus pixels", true, func(g *gifFile) { g.pixelCount = 2000 })
	add("missing pixels", false, func(g *gifFile) { g.pixelCount = 810 })
	add("no end code", true, func(g *gifFile) { g.pixelCount, g.trimmedBytes = 1300, 2 })
	add("no trailer", true, func(g *gifFile) { g.trailer = "\x00" })
	add("no block terminator", true, func(g *gifFile) { g.trailer = "" })
	add("index outside the palette", false, func(g *gifFile) { g.colorCount = 4 })
	add("no palette", false, func(g *gifFile) { g.colorCount = 0 })
	add("unknown extension", true, func(g *gifFile) { g.extensions = "!\x99\x02ab\x00" })
	add("transparent index", false, func(g *gifFile) { g.extensions = "!\xf9\x04\x01\x00\x00\x02\x00" })
	add("transparent index outside the palette", false,
		func(g *gifFile) { g.colorCount, g.extensions = 4, "!\xf9\x04\x01\x00\x00\x09\x00" })
	checkVariants(t, variants)
}

func makeRIFFChunk(name string, body ...byte) []byte {
	return slices.Concat(littleEndian.AppendUint32([]byte(name), uint32(len(body))), body, make([]byte, len(body)%2))
}

func makeWebP(chunks ...[]byte) []byte {
	return makeRIFFChunk("RIFF", slices.Concat([]byte("WEBP"), slices.Concat(chunks...))...)
}

// makeVP8X returns the extended header for the pattern's size.
func makeVP8X(flags byte) []byte {
	return makeRIFFChunk("VP8X", flags, 0, 0, 0, patternWidth-1, 0, 0, patternHeight-1, 0, 0)
}

func TestWebPVariants(t *testing.T) {
	const hasAlpha, hasICC, hasEXIF = 0x10, 0x20, 0x08
	lossy := convertPattern(t, false, "webp")[12:]
	lossless := convertPattern(t, true, "-define webp:lossless=true webp")[12:]
	alpha := makeRIFFChunk("ALPH", makeScanlines(1, patternWidth*patternHeight)...)
	checkVariants(t, []variant{
		{"alpha flag without ALPH", makeWebP(makeVP8X(hasAlpha), lossy), makeWebP(lossy), 4},
		{"ALPH", makeWebP(makeVP8X(hasAlpha), alpha, lossy), nil, 4},
		{"ALPH without the flag", makeWebP(makeVP8X(0), alpha, lossy), nil, 4},
		{"lossless alpha without the flag", makeWebP(makeVP8X(0), lossless), makeWebP(lossless), notCompared},
		{"flags without chunks", makeWebP(makeVP8X(hasICC|hasEXIF|hasAlpha), lossless), makeWebP(lossless), 2},
		{"unknown chunk", makeWebP(makeVP8X(0), makeRIFFChunk("JUNK", 1, 2, 3), lossy), makeWebP(lossy), 4},
		{"surplus bytes", append(makeWebP(lossy), 1, 2, 3), makeWebP(lossy), 4},
	})
}
