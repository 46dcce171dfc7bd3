package imagefile_test

import (
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/image/imagefile"
)

func TestTruncatedPixelDataIsAnError(t *testing.T) {
	for _, arguments := range []string{"jpg", "-sampling-factor 3x1 jpg", "png", "-interlace png png", "gif", "webp",
		"-define webp:lossless=true webp", "bmp", "-colors 99 -compress rle bmp3", "ico"} {
		file := convertPattern(t, false, arguments)
		for length := 0; length < len(file)*9/10; length += 13 {
			if _, err := decode(t, file[:length], imagefile.Options{}); err == nil {
				t.Fatalf("%s: %d of %d bytes decoded without an error", arguments, length, len(file))
			}
		}
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	photo := convertPattern(t, false, "jpg")
	frame := findJPEGMarker(photo, 0xc0)
	for expected, file := range map[string][]byte{
		"lossless":                        replaceBytes(photo, frame+1, 0xc3),
		"3 components of 12 bits":         replaceBytes(photo, frame+4, 12),
		"do not divide":                   replaceBytes(replaceBytes(photo, frame+11, 0x31), frame+14, 0x21),
		"quantization tables are missing": removeJPEGSegments(photo, 0xdb),
		"pixel data ends after 2 of":      makePNG(8, 2, makePNGChunk("IDAT", deflate(t, []byte{0, 0})...)),
		"IHDR":                            replaceBytes(makePNG(8, 2), 20, 1),
		"no frame":                        []byte("GIF89a\x01\x00\x01\x00\x00\x00\x00;         "),
		"compression 9":                   bmpFile{headerBytes: 40, bitCount: 8, compression: 9}.encode(),
	} {
		if _, err := decode(t, file, imagefile.Options{}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got error %v, expected one that contains %q", err, expected)
		}
	}
}
