package imagefile_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lamina-gfx/lamina/internal/image/imagefile"
	"github.com/lamina-gfx/lamina/internal/image/imagepix"
	"github.com/lamina-gfx/lamina/internal/testutil/browsertest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

var bigEndian, littleEndian = binary.BigEndian, binary.LittleEndian

// The size of the test pattern is odd, so that rows need padding and JPEG blocks are partial.
const patternWidth, patternHeight = 45, 35

// makePattern returns gradients with saturated stripes, which are translucent on the left if hasAlpha.
func makePattern(hasAlpha bool) *image.NRGBA {
	pattern := image.NewNRGBA(image.Rect(0, 0, patternWidth, patternHeight))
	for y := range patternHeight {
		for x := range patternWidth {
			c := color.NRGBA{byte(x * 255 / (patternWidth - 1)), byte(y * 255 / (patternHeight - 1)),
				byte(x / 5 % 3 * 120), 255}
			if hasAlpha {
				c.A = byte(min(x*9, 255))
			}
			pattern.SetNRGBA(x, y, c)
		}
	}
	return pattern
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encodePNG(t testing.TB, m image.Image) []byte {
	var file bytes.Buffer
	check(t, png.Encode(&file, m))
	return file.Bytes()
}

// runFilter returns the output of the program and arguments in commandLine, given input.
func runFilter(t testing.TB, commandLine string, input []byte) []byte {
	words := strings.Fields(commandLine)
	command := exec.Command(testenv.Program(t, words[0]), words[1:]...)
	command.Stdin = bytes.NewReader(input)
	output, err := command.Output()
	check(t, err)
	return output
}

// convertPattern returns what ImageMagick writes for the pattern, given arguments that end in an output format.
func convertPattern(t testing.TB, hasAlpha bool, arguments string) []byte {
	return runFilter(t, "convert png:- -strip "+arguments+":-", encodePNG(t, makePattern(hasAlpha)))
}

// replaceBytes returns a copy of data with replacement written at offset.
func replaceBytes(data []byte, offset int, replacement ...byte) []byte {
	return slices.Concat(data[:offset], replacement, data[offset+len(replacement):])
}

func decode(t testing.TB, data []byte, o imagefile.Options) (*image.RGBA, error) {
	header, err := imagefile.ReadHeader(iotest.OneByteReader(bytes.NewReader(data)))
	if err != nil {
		return nil, err
	}
	o.Curve = imagepix.SRGB()
	levels, err := header.Decode(t.Context(), data, o)
	if err != nil {
		return nil, err
	}
	return levels[0], nil
}

func mustDecode(t testing.TB, data []byte, o imagefile.Options) *image.RGBA {
	t.Helper()
	pixels, err := decode(t, data, o)
	check(t, err)
	return pixels
}

// maxDifference returns the largest difference of a channel between actual and the same area of expected.
func maxDifference(actual, expected *image.RGBA) (difference int) {
	for y := range actual.Rect.Dy() {
		for i, value := range actual.Pix[y*actual.Stride:][:4*actual.Rect.Dx()] {
			delta := int(value) - int(expected.Pix[y*expected.Stride+i])
			difference = max(difference, delta, -delta)
		}
	}
	return difference
}

// notCompared is the tolerance where Chromium's rendering is no reference.
const notCompared = 255

// A variant is a file that browsers show.
type variant struct {
	name       string
	file       []byte
	equivalent []byte // if not nil, a well-formed file with exactly the same pixels
	tolerance  int    // against Chromium
}

// checkVariants compares each variant with its equivalent, and with Chromium's rendering.
func checkVariants(t *testing.T, variants []variant) {
	const cellSize, columnCount = 64, 12
	cellOrigin := func(index int) image.Point { return image.Pt(index%columnCount, index/columnCount).Mul(cellSize) }
	background := color.RGBA{0x40, 0xc0, 0x80, 0xff}
	bounds := image.Rect(0, 0, columnCount*cellSize, cellOrigin(len(variants)).Y+cellSize)
	actual := image.NewRGBA(bounds)
	draw.Draw(actual, bounds, image.NewUniform(background), image.Point{}, draw.Src)
	page := `<body style="background:#40c080">`
	for i, v := range variants {
		origin := cellOrigin(i)
		page += fmt.Sprintf(`<img style="position:absolute;left:%dpx;top:%dpx" src="data:image/png;base64,%s">`,
			origin.X, origin.Y, base64.StdEncoding.EncodeToString(v.file))
		pixels, err := decode(t, v.file, imagefile.Options{})
		if err != nil {
			t.Errorf("%s: %v", v.name, err)
			continue
		}
		if v.equivalent != nil && !bytes.Equal(pixels.Pix, mustDecode(t, v.equivalent, imagefile.Options{}).Pix) {
			t.Errorf("%s differs from its well-formed equivalent", v.name)
		}
		draw.Draw(actual, pixels.Rect.Add(origin), pixels, image.Point{}, draw.Over)
	}
	expected := browsertest.Screenshot(t, page, bounds.Dx(), bounds.Dy())
	for i, v := range variants {
		cell := image.Rect(0, 0, cellSize, cellSize).Add(cellOrigin(i))
		difference := maxDifference(actual.SubImage(cell).(*image.RGBA), expected.SubImage(cell).(*image.RGBA))
		if difference > v.tolerance {
			t.Errorf("%s (cell %d) differs from Chromium by %d levels, expected at most %d", v.name, i, difference,
				v.tolerance)
		}
	}
}
