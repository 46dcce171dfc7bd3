package imagequeue

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/lamina-gfx/lamina/internal/image/imagefile"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

var be, le = binary.BigEndian, binary.LittleEndian

func load(s Source, o Options) (*image.RGBA, error) {
	got, err := NewCache(CacheOptions{}).Preload(context.Background(), []Request{{s, o}}, PreloadOptions{})
	if err != nil {
		return nil, err
	}
	return got[0].Levels[0], nil
}

func mustLoad(t *testing.T, s Source, o Options) *image.RGBA {
	t.Helper()
	m, err := load(s, o)
	check(t, err)
	return m
}

// encodeEveryFormat returns a small file of each format.
func encodeEveryFormat(t *testing.T) map[string][]byte {
	m := randomImage(24, 16, 1)
	var j, g, b, f bytes.Buffer
	check(t, errors.Join(jpeg.Encode(&j, m, nil), gif.Encode(&g, m, nil), bmp.Encode(&b, m), tiff.Encode(&f, m, nil)))
	w, err := os.ReadFile(testenv.Corpus(t, "images/webp/blue-purple-pink.lossy.webp"))
	check(t, err)
	return map[string][]byte{"png": encodePNG(m), "jpeg": j.Bytes(), "gif": g.Bytes(), "bmp": b.Bytes(),
		"tiff": f.Bytes(), "webp": w}
}

func measureDifference(a, b []byte) (maximum int, mean float64) {
	for i := range a {
		d := max(int(a[i])-int(b[i]), int(b[i])-int(a[i]))
		maximum, mean = max(maximum, d), mean+float64(d)/float64(len(a))
	}
	return maximum, mean
}

// ImageMagick decodes with libpng, libjpeg, libwebp and libtiff, none of which Go uses.
func TestCorpusAgainstImageMagick(t *testing.T) {
	convert, dir := testenv.Program(t, "convert"), t.TempDir()
	files, err := filepath.Glob(filepath.Join(testenv.Corpus(t, "images"), "*", "*.*"))
	check(t, err)
	if len(files) < 180 {
		t.Fatalf("only %d images in the corpus", len(files))
	}
	// The corpus has no BMP or TIFF, and no JPEG of odd size with halved chroma.
	rose := testenv.Corpus(t, "images/webp/yellow_rose.png")
	for name, args := range map[string]string{
		"alpha.bmp": "", "palette.bmp": "-alpha off -colors 200 -compress none", "plain.bmp": "-alpha off",
		"lzw.tiff": "-compress lzw", "deep.tiff": "-depth 16 -compress zip", "turned.tiff": "-orient RightTop -define tiff:endian=msb",
		"420.jpg": "-sampling-factor 2x2", "422.jpg": "-sampling-factor 2x1", "440.jpg": "-sampling-factor 1x2",
	} {
		files = append(files, filepath.Join(dir, name))
		check(t, exec.Command(convert,
			slices.Concat([]string{rose, "-resize", "101x75!"}, strings.Fields(args), files[len(files)-1:])...).Run())
	}
	// Both take the values as they are, whatever colour space a file declares.
	var args []string
	for i, file := range files {
		args = append(args, "(", file, "-auto-orient", "-strip")
		if strings.Contains(file, "cmyk.jpeg") {
			args = append(args, "-colorspace", "sRGB")
		}
		args = append(args, "-set", "colorspace", "sRGB", "-depth", "8", "-write",
			fmt.Sprint("rgba:", filepath.Join(dir, fmt.Sprint(i))), ")")
	}
	if out, err := exec.Command(convert, append(args, "null:")...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for i, file := range files {
		expected, err := os.ReadFile(filepath.Join(dir, fmt.Sprint(i)))
		check(t, err)
		for j := range expected {
			if j%4 != 3 {
				expected[j] = byte((int(expected[j])*int(expected[j|3]) + 127) / 255)
			}
		}
		got := mustLoad(t, File(file), Options{NoMips: true, ColorSpace: Linear})
		assertEqual(t, file+": bytes", len(got.Pix), len(expected))
		tolerance := 0
		if strings.Contains(file, "16.png") || strings.Contains(file, "deep") {
			tolerance = 2 // from 16 bits to 8, before or after multiplying
		}
		if strings.Contains(file, ".jp") || strings.Contains(file, "lossy") {
			tolerance = 4 // rounding in the inverse DCT and the colour matrix
		}
		if maximum, mean := measureDifference(got.Pix, expected); maximum > tolerance || mean > 0.7 {
			t.Errorf("%s differs by up to %d, %.2f on average", file, maximum, mean)
		}
	}
}

func TestEXIFFilesAreUpright(t *testing.T) {
	for fit, size := range map[image.Point]image.Point{{}: {600, 450}, {200, 400}: {200, 150}} {
		var first *image.RGBA
		for n := 1; n <= 8; n++ {
			m := mustLoad(t, File(testenv.Corpus(t, fmt.Sprintf("images/exif-orientation/Landscape_%d.jpg", n))),
				Options{Fit: fit})
			assertEqual(t, "size", m.Rect.Size(), size)
			if n == 1 {
				first = m
			}
			top := len(m.Pix) / 4 // above the number
			if _, mean := measureDifference(m.Pix[:top], first.Pix[:top]); mean > 12 {
				t.Errorf("orientation %d differs from 1 by %.1f on average", n, mean)
			}
		}
	}
}

func pngChunk(name string, body []byte) []byte {
	body = append([]byte(name), body...)
	return be.AppendUint32(append(be.AppendUint32(nil, uint32(len(body)-4)), body...), crc32.ChecksumIEEE(body))
}

func TestOrientationInEachContainer(t *testing.T) {
	files := encodeEveryFormat(t)
	const exif = "II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"
	for format, with := range map[string]func(file, exif []byte) []byte{
		"png": func(f, e []byte) []byte { return slices.Concat(f[:33], pngChunk("eXIf", e), f[33:]) },
		"jpeg": func(f, e []byte) []byte { // after another APP1, and padding
			return slices.Concat(f[:2], []byte("\xff\xe1\x00\x05XMP\xff\xff\xe1\x00"), []byte{byte(8 + len(e))},
				[]byte("Exif\x00\x00"), e, f[2:])
		},
		"webp": func(f, e []byte) []byte {
			f = slices.Concat(f, le.AppendUint32([]byte("EXIF"), uint32(len(e))), e, make([]byte, len(e)%2))
			le.PutUint32(f[4:], uint32(len(f)-8))
			return f
		},
	} {
		plain := mustLoad(t, Bytes(format, files[format]), Options{})
		rotated := mustLoad(t, Bytes(format, with(files[format], []byte(exif))), Options{})
		assertEqual(t, format+": size", rotated.Rect.Max, image.Pt(plain.Rect.Dy(), plain.Rect.Dx()))
		assertEqual(t, format+": top right", rotated.RGBAAt(rotated.Rect.Dx()-1, 0), plain.RGBAAt(0, 0))
		for n := range len(exif) {
			assertEqual(t, format+": size with its tag cut short",
				mustLoad(t, Bytes(format, with(files[format], []byte(exif[:n]))), Options{}).Rect, plain.Rect)
		}
	}
}

func TestTruncatedFilesAreNamed(t *testing.T) {
	for format, data := range encodeEveryFormat(t) {
		for _, n := range []int{0, 1, 12, 30, len(data) / 2, len(data) * 9 / 10} {
			path := filepath.Join(t.TempDir(), "cut."+format)
			check(t, os.WriteFile(path, data[:n], 0o600))
			if _, err := load(File(path), Options{}); err == nil || !strings.Contains(err.Error(), path) ||
				strings.Contains(err.Error(), "panic") {
				t.Errorf("%d of %d bytes of %s: %v", n, len(data), format, err)
			}
		}
	}
}

func measureAllocation(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestPixelLimitComesBeforeAllocation(t *testing.T) {
	files := encodeEveryFormat(t)
	for format, data := range files {
		_, err := NewCache(CacheOptions{MaxPixels: 24*16 - 1}).Preload(t.Context(),
			[]Request{{Source: Bytes("big."+format, data)}}, PreloadOptions{})
		assertEqual(t, format+": too large", errors.Is(err, ErrTooLarge) &&
			strings.Contains(err.Error(), "big."+format), true)
	}
	_, err := NewCache(CacheOptions{MaxPixels: 24 * 16}).Preload(t.Context(),
		[]Request{{Source: Bytes("a", files["png"])}}, PreloadOptions{})
	check(t, err)

	header := slices.Concat(be.AppendUint32(be.AppendUint32(nil, 60000), 50000), tinyPNG[24:29])
	d := newFakeFileSystem()
	d.files["huge.png"] = slices.Concat(tinyPNG[:8], pngChunk("IHDR", header), tinyPNG[33:], make([]byte, 4<<20))
	if n := measureAllocation(func() { _, err = load(Opener("huge.png", d.Open), Options{}) }); n > 100<<10 {
		t.Errorf("refusing it allocated %d bytes", n)
	}
	assertFormatsAs(t, "error", err, "imagequeue: huge.png: image is too large: 60000×50000 is over the limit of 268435456 pixels")
}

func TestMemoryEstimateCoversTheDecode(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Corpus(t, "images"), "[ejw]*", "*.*"))
	check(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		check(t, err)
		h, err := imagefile.ReadHeader(bytes.NewReader(data))
		check(t, err)
		for _, o := range []Options{{}, {Fit: image.Pt(32, 32)}} {
			options := o.toDecodeOptions()
			used := measureAllocation(func() { _, err = h.Decode(t.Context(), data, options) })
			check(t, err)
			if estimate := h.EstimateMemory(options); used > estimate+150<<10 { // a decoder's own tables
				t.Errorf("%s: estimated %d bytes, used %d", file, estimate, used)
			}
		}
	}
}

// A countdownContext is a context that ends after it has been asked so many times.
type countdownContext struct {
	context.Context
	remainingCalls int
}

func (c *countdownContext) Err() error {
	if c.remainingCalls--; c.remainingCalls < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsADecoderHalfWay(t *testing.T) {
	h, err := imagefile.ReadHeader(bytes.NewReader(largePNG))
	check(t, err)
	ctx := &countdownContext{t.Context(), 20}
	_, err = h.Decode(ctx, largePNG, Options{}.toDecodeOptions())
	assertEqual(t, "error", err, context.Canceled)
	assertEqual(t, "reads after the end", ctx.remainingCalls > -10, true)
}

func TestEndlessStreamIsRefused(t *testing.T) {
	endless := func(context.Context, string) (io.ReadCloser, error) {
		return io.NopCloser(io.MultiReader(bytes.NewReader(tinyPNG), zeroReader{})), nil
	}
	_, err := NewCache(CacheOptions{MaxPixels: 100}).Preload(t.Context(), []Request{{Source: Opener("a", endless)}},
		PreloadOptions{})
	assertEqual(t, "too large", errors.Is(err, ErrTooLarge), true)
}

type zeroReader struct{}

func (zeroReader) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestOptions(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 4, 1))
	copy(m.Pix, []byte{0, 0, 0, 255, 255, 255, 255, 255, 100, 0, 200, 128, 0, 255, 0, 0})
	s := Bytes("m", encodePNG(m))
	half := mustLoad(t, s, Options{Fit: image.Pt(2, 0)})
	assertEqual(t, "black and white in linear light", half.RGBAAt(0, 0), color.RGBA{188, 188, 188, 255})
	assertEqual(t, "transparent green does not tint", half.RGBAAt(1, 0), color.RGBA{25, 0, 50, 64})
	assertEqual(t, "as data", mustLoad(t, s, Options{Fit: image.Pt(2, 2), ColorSpace: Linear}).Pix[0]/2, 63)
	assertEqual(t, "not enlarged", mustLoad(t, s, Options{Fit: image.Pt(9, 9)}).Rect, m.Rect)
	assertFormatsAs(t, "multiplied already", mustLoad(t, s, Options{Alpha: Premultiplied}).Pix[8:], "[100 0 128 128 0 0 0 0]")
}

func TestGIFFrameSmallerThanItsScreen(t *testing.T) {
	frame := image.NewPaletted(image.Rect(2, 1, 4, 3), color.Palette{color.White, color.Black})
	var b bytes.Buffer
	check(t, gif.EncodeAll(&b, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0},
		Config: image.Config{Width: 6, Height: 4}}))
	m := mustLoad(t, Bytes("g", b.Bytes()), Options{})
	assertEqual(t, "size", m.Rect.Max, image.Pt(6, 4))
	for i := range 24 {
		assertEqual(t, "covered", m.Pix[4*i+3] == 255, image.Pt(i%6, i/6).In(frame.Rect))
	}
}

func TestAnimatedWebPGivesItsFirstFrame(t *testing.T) {
	chunk := func(name, body string) string { return string(le.AppendUint32([]byte(name), uint32(len(body)))) + body }
	u24 := func(x, y int) string { return string(le.AppendUint64(nil, uint64(x)|uint64(y)<<24)[:6]) }
	for name, first := range map[string]string{"lossless": "VP8L", "lossy": "VP8 ", "lossy-with-alpha": "ALPH"} {
		data, err := os.ReadFile(testenv.Corpus(t, "images/webp/yellow_rose."+name+".webp"))
		check(t, err)
		still := mustLoad(t, Bytes(name, data), Options{})
		w, h := still.Rect.Dx(), still.Rect.Dy()
		frame := chunk("ANMF", u24(2, 1)+u24(w-1, h-1)+"\x10\x00\x00\x00"+string(data[bytes.Index(data, []byte(first)):]))
		file := func(w, h int) Source {
			return Bytes(name, []byte(chunk("RIFF",
				"WEBP"+chunk("VP8X", "\x12\x00\x00\x00"+u24(w-1, h-1))+chunk("ANIM", u24(0, 0))+frame+frame)))
		}
		expected := image.NewRGBA(image.Rect(0, 0, w+9, h+2))
		draw.Draw(expected, still.Rect.Add(image.Pt(4, 2)), still, image.Point{}, draw.Src)
		assertEqual(t, name, bytes.Equal(mustLoad(t, file(w+9, h+2), Options{}).Pix, expected.Pix), true)
		_, err = load(file(w+3, h+2), Options{})
		assertFormatsAs(t, "error", err, "imagequeue: "+name+": webp: a frame lies outside the canvas")
	}
}
