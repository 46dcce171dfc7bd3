package imagefile_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/image/imagefile"
	"github.com/lamina-gfx/lamina/internal/image/imagepix"
)

func makeICCPChunk(t testing.TB, profile []byte) []byte {
	return makePNGChunk("iCCP", append([]byte("name\x00\x00"), deflate(t, profile)...)...)
}

// insertJPEGProfile returns file with profile in segments of segmentBytes, the last one first.
func insertJPEGProfile(file, profile []byte, segmentBytes int) []byte {
	parts := slices.Collect(slices.Chunk(profile, segmentBytes))
	for i, part := range parts {
		body := slices.Concat([]byte("ICC_PROFILE\x00"), []byte{byte(i + 1), byte(len(parts))}, part)
		file = slices.Concat(file[:2], makeJPEGSegment(0xe2, body...), file[2:])
	}
	return file
}

func TestICCProfiles(t *testing.T) {
	displayP3, adobeRGB := makeMatrixICC(4, displayP3Colorants, srgbCurve), makeMatrixICC(2, adobeRGBColorants,
		makeCurve(563))
	grey := makeICC(2, "mntrGRAYXYZ ", map[string][]byte{"kTRC": makeCurve(461)})
	var variants []variant
	for _, arguments := range []string{"png24", "png8", "png48", "-colorspace gray png",
		"-colorspace gray -define png:bit-depth=16 png"} {
		file := convertPattern(t, arguments == "png8", arguments)
		for _, profile := range []struct {
			name      string
			data      []byte
			tolerance int
		}{
			{"Display P3", displayP3, 2}, {"Adobe RGB", adobeRGB, 2}, {"grey", grey, 2},
			{"ProPhoto", makeMatrixICC(2, proPhotoColorants, makeCurve(461)), 2},
			{"ACES", makeMatrixICC(4, acesColorants, makeCurve()), 2},
			// Chromium fits a parametric curve to the table.
			{"tabulated curve", makeMatrixICC(2, displayP3Colorants, makeCurve(0, 4000, 15000, 35000, 65535)), 5},
		} {
			tagged := insertPNGChunks(file, makeICCPChunk(t, profile.data))
			variants = append(variants, variant{profile.name + " in " + arguments, tagged, nil, profile.tolerance})
		}
	}
	for _, format := range []string{"png32", "png64"} { // Chromium rounds to premultiplied levels before it converts.
		variants = append(variants, variant{format,
			insertPNGChunks(convertPattern(t, true, format), makeICCPChunk(t, displayP3)), nil, 3})
	}
	plain := encodePNG(t, makePattern(false))
	for name, profile := range map[string][]byte{
		"sRGB": makeMatrixICC(4, srgbColorants, srgbCurve), "truncated": displayP3[:200], "CMYK": makeTableICC(4),
		"unsigned": replaceBytes(displayP3, 36, 0), "empty": makeICC(4, "mntrRGB XYZ ", nil),
	} {
		variants = append(variants, variant{name + " profile", insertPNGChunks(plain, makeICCPChunk(t, profile)), plain, 0})
	}
	photo, lossless := convertPattern(t, false, "jpg"), convertPattern(t, true, "-define webp:lossless=true webp")[12:]
	bitmap := bmpFile{headerBytes: 124, bitCount: 24}.encode()
	embedded := replaceBytes(replaceBytes(bitmap, 70, []byte("DEBM")...), 126,
		packLittleEndian(uint32(len(bitmap)-14), uint32(len(displayP3)))...)
	endPoints := packLittleEndian(0x2b851eb8, 0x147ae147, 0, 0x10f5c28f, 0x2c28f5c2, 0x02e147ae, 0x09999999,
		0x03d70a3d, 0x328f5c28, 0x1cccc, 0x23333, 0x28000)
	const lossyTolerance = 12 // Conversion amplifies the rounding of a lossy format near the edge of the gamut.
	variants = append(variants,
		variant{"JPEG", insertJPEGProfile(photo, adobeRGB, 100), insertJPEGProfile(photo, adobeRGB, 60000), lossyTolerance},
		variant{"JPEG with a segment missing",
			slices.Concat(photo[:2], insertJPEGProfile(photo, adobeRGB[:300], 100)[120:]), photo, jpegTolerance},
		variant{"grey JPEG", insertJPEGProfile(convertPattern(t, false, "-colorspace gray jpg"), grey, 60000), nil,
			jpegTolerance},
		variant{"lossless WebP", makeWebP(makeVP8X(0x30), makeRIFFChunk("ICCP", displayP3...), lossless), nil, 3},
		variant{"lossy WebP", makeWebP(makeVP8X(0x30), makeRIFFChunk("ICCP", displayP3...),
			makeRIFFChunk("ALPH", append([]byte{0}, slices.Repeat([]byte{128}, patternWidth*patternHeight)...)...),
			convertPattern(t, false, "webp")[12:]), nil, lossyTolerance},
		variant{"WebP without the flag", makeWebP(makeVP8X(0x10), makeRIFFChunk("ICCP", displayP3...), lossless),
			makeWebP(lossless), 2},
		variant{"BMP", append(embedded, displayP3...), nil, 2},
		variant{"calibrated BMP", replaceBytes(bitmap, 74, endPoints...), bitmap, 0},
	)
	checkVariants(t, variants)
}

func TestPNGColorChunks(t *testing.T) {
	plain := encodePNG(t, makePattern(false))
	with := func(chunks ...[]byte) []byte { return insertPNGChunks(plain, chunks...) }
	gamma := func(value uint32) []byte { return makePNGChunk("gAMA", packBigEndian(value)...) }
	chrm := makePNGChunk("cHRM", packBigEndian(34570, 35850, 68000, 32000, 26500, 69000, 15000, 6000)...)
	srgb, cicp := makePNGChunk("sRGB", 0), makePNGChunk("cICP", 12, 13, 0, 1)
	iccp := makeICCPChunk(t, makeMatrixICC(2, adobeRGBColorants, makeCurve(563)))
	variants := []variant{
		{"gamma 1", with(gamma(1e5)), nil, 1},
		{"gamma 1 at 16 bits", insertPNGChunks(convertPattern(t, false, "-gamma 0.4 png48"), gamma(1e5)), nil,
			8}, // Chromium first drops 8 bits.
		{"gamma 1/1.8", with(gamma(55555)), nil, 1},
		{"gamma 1/2.2", with(gamma(45455)), plain, 0},
		{"gamma 0", with(gamma(0)), plain, 0},
		{"cHRM alone", with(chrm), plain, 0},
		{"cHRM and gAMA", with(chrm, gamma(45455)), nil, 1},
		{"cHRM and gAMA of sRGB", with(makePNGChunk("cHRM",
			packBigEndian(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)...), gamma(45455)), nil, 1},
		{"degenerate cHRM", with(makePNGChunk("cHRM", make([]byte, 32)...), gamma(1e5)), plain, 0},
		{"sRGB over gAMA", with(gamma(1e5), chrm, srgb), plain, 0},
		{"iCCP over sRGB", with(srgb, iccp), with(iccp), 1},
		{"damaged iCCP and gAMA", with(makeICCPChunk(t, []byte("junk")), gamma(1e5)), with(gamma(1e5)), 1},
		{"cICP over iCCP", with(iccp, cicp), with(cicp), 1},
		{"unknown cICP", with(makePNGChunk("cICP", 2, 2, 0, 1), iccp), with(iccp), 1},
		{"narrow-range cICP", with(makePNGChunk("cICP", 12, 13, 0, 0)), plain, 0},
	}
	for _, code := range []byte{4, 5, 6, 7, 8, 9, 10, 11, 22} {
		variants = append(variants, variant{fmt.Sprint("primaries ", code),
			with(makePNGChunk("cICP", code, 13, 0, 1)), nil, 2})
	}
	for _, code := range []byte{1, 4, 5, 6, 7, 8, 11, 14, 15, 17, 18} {
		variants = append(variants, variant{fmt.Sprint("transfer ", code), with(makePNGChunk("cICP", 9, code, 0, 1)), nil, 2})
	}
	pq, peak := makePNGChunk("cICP", 9, 16, 0,
		1), func(nits uint32) []byte { return makePNGChunk("cLLI", packBigEndian(nits*1e4, 0)...) }
	variants = append(variants, variant{"PQ", with(pq), nil, 4},
		variant{"PQ of 500 nits", with(pq, peak(500)), nil, 6}, variant{"PQ of 4000 nits", with(pq, peak(4000)), nil, 4})
	checkVariants(t, variants)
}

// Chromium shows no TIFF, and drops the black ink before it applies a CMYK profile, so Little CMS is the reference.
func TestProfilesAgainstImageMagick(t *testing.T) {
	directory := t.TempDir()
	writeFile := func(name string, data []byte) string {
		path := filepath.Join(directory, name)
		check(t, os.WriteFile(path, data, 0o600))
		return path
	}
	srgb := writeFile("srgb.icc", makeMatrixICC(2, srgbColorants, srgbCurve))
	displayP3 := makeMatrixICC(2, displayP3Colorants, srgbCurve)
	for _, c := range []struct {
		arguments string
		profile   []byte
		tolerance int
	}{
		{"-profile FILE -define png:color-type=2 png", makeTableICC(3), 3},
		{"-colorspace cmyk -profile FILE jpg", makeTableICC(4), 8},
		{"-profile FILE tiff", displayP3, 1},
		{"-depth 16 -define tiff:endian=msb -profile FILE tiff", displayP3, 1},
		{"-colorspace gray -profile FILE tiff", makeICC(2, "mntrGRAYXYZ ", map[string][]byte{"kTRC": makeCurve(461)}), 1},
	} {
		arguments := "-define png:include-chunk=iCCP " + strings.Replace(c.arguments, "FILE",
			writeFile("source.icc", c.profile), 1)
		file := convertPattern(t, false, arguments)
		pixels := runFilter(t, "convert - -profile "+srgb+" -depth 8 rgba:-", file)
		expected := &image.RGBA{Pix: pixels, Stride: 4 * patternWidth}
		if difference := maxDifference(mustDecode(t, file, imagefile.Options{}), expected); difference > c.tolerance {
			t.Errorf("%s differs by %d levels, expected at most %d", c.arguments, difference, c.tolerance)
		}
	}
}

func TestProfileWithEachOption(t *testing.T) {
	iccp := makeICCPChunk(t, makeMatrixICC(4, displayP3Colorants, makeCurve(300)))
	for _, hasAlpha := range []bool{false, true} {
		plain := encodePNG(t, makePattern(hasAlpha))
		tagged := insertPNGChunks(plain, iccp)
		converted := mustDecode(t, tagged, imagefile.Options{})
		unconverted := mustDecode(t, plain, imagefile.Options{})
		if maxDifference(mustDecode(t, tagged, imagefile.Options{IgnoreProfile: true}), unconverted) != 0 {
			t.Error("IgnoreProfile changed the values")
		}
		thumbnail := mustDecode(t, tagged, imagefile.Options{Fit: image.Pt(9, 7)})
		if maxDifference(thumbnail, imagepix.SRGB().Reduce(imagepix.RowsOf(converted), converted.Rect.Max,
			image.Pt(9, 7))) != 0 {
			t.Error("the thumbnail is not the mean of the converted pixels")
		}
		premultiplied := insertPNGChunks(encodePNG(t, (*image.NRGBA)(unconverted)), iccp)
		if difference := maxDifference(mustDecode(t, premultiplied, imagefile.Options{Premultiplied: true}),
			converted); difference > 5 {
			t.Errorf("premultiplied pixels differ by %d levels", difference)
		}
	}
}
