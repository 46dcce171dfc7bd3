package imagefile

import (
	"bytes"
	"compress/zlib"
	"errors"
	"hash/crc32"
	"image"
	"io"
	"iter"

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// The bits of a PNG's colour type.
const (
	pngHasPalette = 1 << 0
	pngHasColor   = 1 << 1
	pngHasAlpha   = 1 << 2
)

type pngChunk struct {
	name     string
	body     []byte // shorter than its stated length if the file is truncated
	checksum []byte // likewise
}

func (c pngChunk) computeChecksum() []byte {
	return bigEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE([]byte(c.name)), crc32.IEEETable, c.body))
}

func (c pngChunk) isIntact() bool { return bytes.Equal(c.checksum, c.computeChecksum()) }

// pngChunks yields the chunks of the file in data, up to and including IEND.
func pngChunks(data []byte) iter.Seq[pngChunk] {
	return func(yield func(pngChunk) bool) {
		for rest := skipBytes(data, uint32(len(pngSignature))); len(rest) >= 8; {
			length := bigEndian.Uint32(rest)
			trailer := skipBytes(rest[8:], length)
			chunk := pngChunk{string(rest[4:8]), takeBytes(rest[8:], length), takeBytes(trailer, 4)}
			if !yield(chunk) || chunk.name == "IEND" {
				return
			}
			rest = skipBytes(trailer, 4)
		}
	}
}

// findPNGChunk returns the body of the first intact chunk called name that precedes the chunk endName, or nil.
func findPNGChunk(data []byte, name, endName string) []byte {
	for chunk := range pngChunks(data) {
		if chunk.name == endName {
			break
		}
		if chunk.name == name && chunk.isIntact() {
			return chunk.body
		}
	}
	return nil
}

func findPNGEXIF(data []byte) []byte { return findPNGChunk(data, "eXIf", "IEND") }

// A pngHeader is the content of the IHDR chunk.
type pngHeader struct {
	Width, Height                                       uint32
	BitDepth, ColorType, Compression, Filter, Interlace byte
}

func parseIHDR(data []byte) (pngHeader, error) {
	const headerBytes = 33
	if len(data) < headerBytes {
		return pngHeader{}, io.ErrUnexpectedEOF
	}
	body := findPNGChunk(data[:headerBytes], "IHDR", "IDAT")
	if len(body) != 13 {
		return pngHeader{}, errors.New("png: the IHDR chunk is missing or damaged")
	}
	return pngHeader{bigEndian.Uint32(body), bigEndian.Uint32(body[4:]), body[8], body[9], body[10], body[11], body[12]}, nil
}

func parsePNGHeader(data []byte) (Header, error) {
	ihdr, err := parseIHDR(data)
	header := Header{Size: image.Pt(int(ihdr.Width), int(ihdr.Height)), bytesPerPixel: 4}
	switch {
	case ihdr.BitDepth == 16: // the samples, and their conversion to sRGB
		header.bytesPerPixel = 12
	case ihdr.ColorType&pngHasPalette != 0:
		header.bytesPerPixel = 1
	}
	if ihdr.Interlace != 0 { // each pass is an image
		header.bytesPerPixel *= 2
	}
	return header, err
}

// readPNGTransform takes the first valid declaration of cICP, iCCP, sRGB, and gAMA with cHRM.
func readPNGTransform(data []byte) *colorprofile.Transform {
	find := func(name string) []byte { return findPNGChunk(data, name, "IDAT") }
	if cicp := find("cICP"); len(cicp) == 4 && cicp[2] == 0 && cicp[3] == 1 { // RGB, of full range
		var peakNits float64
		if levels := find("cLLI"); len(levels) == 8 {
			peakNits = float64(bigEndian.Uint32(levels)) / 1e4
		}
		if transform, known := colorprofile.FromCICP(cicp[0], cicp[1], peakNits); known {
			return transform
		}
	}
	model := colorprofile.RGB
	if ihdr, _ := parseIHDR(data); ihdr.ColorType&pngHasColor == 0 {
		model = colorprofile.Gray
	}
	if transform, valid := colorprofile.FromICC(inflateICCP(find("iCCP")), model); valid {
		return transform
	}
	if len(find("sRGB")) == 1 {
		return nil
	}
	return parsePNGGamma(find("gAMA"), find("cHRM"))
}

// inflateICCP returns the profile in body, which is a name, a zero, a compression method and a zlib stream, or nil.
func inflateICCP(body []byte) []byte {
	_, compressed, found := bytes.Cut(body, []byte{0, 0})
	if !found {
		return nil
	}
	reader, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil
	}
	profile, err := io.ReadAll(io.LimitReader(reader, colorprofile.MaxICCBytes+1))
	if err != nil && !errors.Is(err, zlib.ErrChecksum) {
		return nil
	}
	return profile
}

// parsePNGGamma returns the transform of the chunks gAMA and cHRM. As in Chromium, cHRM alone is ignored, and gAMA
// alone means sRGB if it is within 5 % of 1/2.2.
func parsePNGGamma(gama, chrm []byte) *colorprofile.Transform {
	const unit = 1e5
	if len(gama) != 4 || bigEndian.Uint32(gama) == 0 {
		return nil
	}
	gamma := float64(bigEndian.Uint32(gama)) / unit
	primaries := colorprofile.SRGBPrimaries
	if len(chrm) == 32 {
		for i := range 8 { // White comes first.
			primaries[(i/2+3)%4][i%2] = float64(bigEndian.Uint32(chrm[4*i:])) / unit
		}
	} else if 2.2*gamma > 0.95 && 2.2*gamma < 1.05 {
		return nil
	}
	return colorprofile.FromGamma(primaries, 1/gamma)
}
