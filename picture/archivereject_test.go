package picture_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/fxamacker/cbor/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// These helpers are a second writer, which follows docs/archives.md.

const headerBytes = 28

func header(version uint32, length uint64, sum uint32) []byte {
	big := binary.BigEndian
	h := big.AppendUint32(big.AppendUint64(big.AppendUint32([]byte("\x89LAM\r\n\x1a\n"), version), length), sum)
	return big.AppendUint32(h, crc32.ChecksumIEEE(h))
}

func sealed(body []byte) []byte {
	return append(header(1, uint64(len(body)), crc32.ChecksumIEEE(body)), body...)
}

type (
	keys  = map[string]any
	array = []any
)

func fileOf(records ...any) []byte {
	var body []byte
	for _, r := range records {
		encoded, err := cbor.Marshal(r)
		if err != nil {
			panic(err)
		}
		body = append(body, encoded...)
	}
	return sealed(body)
}

func oneOp(op keys) []byte { return fileOf(keys{"pictures": 1, "ops": 1}, keys{"ops": 1}, op) }

func oneGroup(group keys) []byte {
	group["content"] = 1
	return fileOf(keys{"pictures": 2, "ops": 1}, keys{}, keys{"ops": 1}, keys{"group": group})
}

func oneRecord(table string, record keys) []byte {
	return fileOf(keys{table: 1, "pictures": 1}, record, keys{})
}

func onePattern(pattern keys) []byte {
	pattern["image"] = 1
	return fileOf(keys{"images": 1, "patterns": 1, "pictures": 1}, keys{"error": keys{"text": "lost"}}, pattern, keys{})
}

func oneRun(face, run keys) []byte {
	face["font"], run["face"] = 1, 1
	return fileOf(keys{"blobs": 1, "fonts": 1, "faces": 1, "runs": 1, "pictures": 1}, colrtest.Sample().Bytes(), keys{"file": 1}, face, run, keys{})
}

// copies lists one blob many times in a table.
func copies(count int, table string, blob []byte, record keys) []byte {
	return fileOf(slices.Concat(array{keys{"blobs": 1, table: count, "pictures": 1}, blob}, slices.Repeat(array{record}, count), array{keys{}})...)
}

// tower has levels of pictures, each of which draws the one before some times.
func tower(levels, times int) []byte {
	records := array{keys{"pictures": levels + 1, "ops": levels*times + 1}, keys{"ops": 1}, keys{"box": keys{"rect": array{0, 0, 1, 1}}}}
	for i := range levels {
		records = append(append(records, keys{"ops": times}), slices.Repeat(array{keys{"group": keys{"content": i + 1}}}, times)...)
	}
	return fileOf(records...)
}

func deflated(n int) []byte {
	var b bytes.Buffer
	z := zlib.NewWriter(&b)
	_, _ = z.Write(make([]byte, n))
	_ = z.Close()
	return b.Bytes()
}

func TestAnotherWritersFileOpens(t *testing.T) {
	got := opened(t, oneOp(keys{"box": keys{"rect": array{1, 2, 21, 12.0}, "radii": slices.Repeat(array{99}, 8)}, "transform": array{5, 5}, "color": uint32(0xe11d48ff)}))
	checkAlike(t, got, record(func(r *picture.Recorder) { r.FillRoundRect(geom.XYWH(6, 7, 20, 10), 5, paint.Solid(rose)) }))
	opened(t, tower(picture.MaxDepth, 1))
}

func TestBadArchivesAreRejectedCheaply(t *testing.T) {
	nan, box := binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(math.NaN()))), keys{"rect": array{0, 0, 1, 1}}
	woff := slices.Concat([]byte("wOFF"), colrtest.U32(1<<16, 64), colrtest.U16(1), make([]byte, 30), []byte("glyf"), colrtest.U32(0, 0, 200<<20, 0))
	// Its table is stored as it is, and said to unpack to nothing.
	modest := slices.Concat(woff[:48], colrtest.U32(64, 1<<18, 0, 0), make([]byte, 1<<18))
	crowd := slices.Concat([]byte("ttcf"), colrtest.U32(1<<16, 1000), bytes.Repeat(colrtest.U32(4012), 1000), colrtest.U16(1, 0, 1000), make([]byte, 16006))
	for _, c := range []struct {
		expected error
		cause    string
		file     []byte
	}{
		{picture.ErrNotArchive, "", nil},
		{picture.ErrNotArchive, "", tartanFile(t)},
		{picture.ErrNewer, "3, and this program reads up to 2", header(3, 1<<60, 0)},
		{picture.ErrCorrupt, "header is damaged", header(0, 0, 0)},
		{io.ErrUnexpectedEOF, "cut short at 28 of", header(1, 512<<20, 0)},

		{picture.ErrTooLarge, "536870913 bytes", header(1, 512<<20+1, 0)},
		{picture.ErrTooLarge, "stored operations", fileOf(keys{"ops": 1<<22 + 1})},
		{picture.ErrTooLarge, "records", fileOf(keys{"paths": uint32(math.MaxUint32), "pictures": 2})},
		{picture.ErrTooLarge, "fonts", fileOf(keys{"fonts": 1<<14 + 1})},
		{picture.ErrTooLarge, "faces", fileOf(keys{"faces": 1<<14 + 1})},
		{picture.ErrTooLarge, "images", fileOf(keys{"images": 1<<18 + 1})},
		{picture.ErrTooLarge, "elements", oneRecord("pens", keys{"width": 1, "dashes": make([]int, 1<<20+1)})},
		{picture.ErrTooLarge, "levels of nesting", tower(picture.MaxDepth+1, 1)},
		{picture.ErrTooLarge, "shapes drawn", tower(100, 2)},
		{picture.ErrTooLarge, "pixels and font tables", copies(129, "images", deflated(4<<20), keys{"pixels": 1, "width": 1024, "height": 1024})},
		{picture.ErrTooLarge, "pixels and font tables", copies(1, "images", deflated(4), keys{"pixels": 1, "width": uint32(1 << 31), "height": uint32(1 << 31)})},
		{picture.ErrTooLarge, "bytes of font tables", copies(1, "fonts", woff, keys{"file": 1})},
		{picture.ErrTooLarge, "bytes of font tables", copies(400, "fonts", modest, keys{"file": 1})},
		{picture.ErrTooLarge, "bytes of font tables", copies(400, "fonts", goregular.TTF, keys{"file": 1})},

		{picture.ErrCorrupt, "manifest: it is missing", sealed(nil)},
		{picture.ErrCorrupt, "no picture", fileOf(keys{})},
		{picture.ErrCorrupt, "path 1: it is missing", fileOf(keys{"paths": 1 << 22})},
		{picture.ErrCorrupt, "more operations", fileOf(keys{"pictures": 1, "ops": 1 << 22}, keys{"ops": 1 << 22})},
		{picture.ErrCorrupt, "does not end", fileOf(keys{"pictures": 1}, keys{}, keys{})},
		{picture.ErrCorrupt, "unknown field", oneOp(keys{"box": box, "glow": true})},
		{picture.ErrCorrupt, "unknown field", oneOp(keys{"box": keys{"glow": true}})},
		{picture.ErrCorrupt, "duplicate map key", fileOf(keys{"pictures": 1, "ops": 1}, keys{"ops": 1}, cbor.RawMessage("\xa2\x63box\xa0\x63box\xa0"))},
		{picture.ErrCorrupt, "simple value 22", oneOp(keys{"box": nil})},
		{picture.ErrCorrupt, "operation 1", oneOp(keys{"box": box, "color": nil})},
		{picture.ErrCorrupt, "simple value 5", oneOp(keys{"box": box, "color": cbor.SimpleValue(5)})},
		{picture.ErrCorrupt, "NaN", oneOp(keys{"box": box, "transform": array{math.NaN(), 0}})},
		{picture.ErrCorrupt, "infinity", oneOp(keys{"box": keys{"rect": array{0, 0, math.Inf(1), 1}}})},
		{picture.ErrCorrupt, "3 numbers where 4", oneOp(keys{"box": keys{"rect": array{0, 0, 1}}})},
		{picture.ErrCorrupt, "inset is negative", oneOp(keys{"box": keys{"border": array{0, 0, 1, -1}}})},
		{picture.ErrCorrupt, "no shape", oneOp(keys{"color": 255})},
		{picture.ErrCorrupt, "two shapes", oneOp(keys{"box": box, "shadow": box})},
		{picture.ErrCorrupt, "negative sigma", oneOp(keys{"shadow": keys{"sigma": -1}})},
		{picture.ErrCorrupt, "no path 7", oneOp(keys{"fill": keys{"path": 7}})},
		{picture.ErrCorrupt, "no run 0", oneOp(keys{"text": keys{}})},
		{picture.ErrCorrupt, "no gradient 1", oneOp(keys{"box": box, "gradient": 1})},
		{picture.ErrCorrupt, "no picture 1", oneOp(keys{"group": keys{"content": 1}})},
		{picture.ErrCorrupt, "no picture 2", oneGroup(keys{"mask": 2})},
		{picture.ErrCorrupt, "no picture 1", fileOf(keys{"pictures": 1}, keys{"static": 1})},
		{picture.ErrCorrupt, `unknown blend mode "glow"`, oneGroup(keys{"blend": "glow"})},
		{picture.ErrCorrupt, "unknown filter", oneGroup(keys{"filters": array{keys{}}})},
		{picture.ErrCorrupt, "backdrop-box has", oneGroup(keys{"backdrop-box": keys{"rect": array{0, 0, 9, 9}, "snap": "edges"}})},
		{picture.ErrCorrupt, "NaN or infinite", oneGroup(keys{"backdrop": array{keys{"kind": "color-matrix", "matrix": slices.Repeat(array{1e300}, 20)}}})},
		{picture.ErrCorrupt, "scale", oneGroup(keys{"node": keys{}})},
		{picture.ErrCorrupt, "a contour", oneRecord("paths", keys{"verbs": "L", "points": make([]byte, 16)})},
		{picture.ErrCorrupt, "too few points", oneRecord("paths", keys{"verbs": "MC", "points": make([]byte, 48)})},
		{picture.ErrCorrupt, "too many points", oneRecord("paths", keys{"verbs": "MZ", "points32": make([]byte, 9)})},
		{picture.ErrCorrupt, "NaN or infinite", oneRecord("paths", keys{"verbs": "ML", "points32": bytes.Repeat(nan, 4)})},
		{picture.ErrCorrupt, "no width", oneRecord("pens", keys{"width": -1})},
		{picture.ErrCorrupt, "offsets", oneRecord("gradients", keys{"offsets": array{0, 1}, "colors": array{0}})},
		{picture.ErrCorrupt, "one of nine", onePattern(keys{"cell": keys{"row": 3}})},
		{picture.ErrCorrupt, "four numbers", onePattern(keys{"part": array{1}})},
		{picture.ErrCorrupt, "no blob 0", oneRecord("images", keys{"source": keys{"name": "testdata/v1/text.png"}})},
		{picture.ErrCorrupt, "does not match", copies(1, "images", deflated(4), keys{"pixels": 1, "width": 8000, "height": 8000})},
		{picture.ErrCorrupt, "fewer than 16 bytes", copies(1, "images", deflated(15), keys{"pixels": 1, "width": 2, "height": 2})},
		{picture.ErrCorrupt, "fewer than 16 bytes", copies(1, "images", deflated(0), keys{"pixels": 1, "width": 2, "height": 2})},
		{picture.ErrCorrupt, "image 2: its pixels", fileOf(keys{"blobs": 1, "images": 2, "pictures": 1}, deflated(8),
			keys{"pixels": 1, "width": 2, "height": 1}, keys{"pixels": 1, "width": 1, "height": 1}, keys{})},
		{picture.ErrCorrupt, "an error as well", copies(1, "images", deflated(4), keys{"pixels": 1, "width": 1, "height": 1, "error": keys{}})},
		{picture.ErrCorrupt, "an error as well", copies(1, "images", tartanFile(t), keys{"source": keys{"file": 1}, "error": keys{}})},
		{picture.ErrCorrupt, "a source as well", copies(1, "images", deflated(4), keys{"source": keys{"file": 1}, "pixels": 1})},
		{picture.ErrCorrupt, "more than 16 bytes", copies(1, "images", deflated(1<<20), keys{"pixels": 1, "width": 2, "height": 2})},
		{picture.ErrCorrupt, "unusable font", copies(1, "fonts", []byte("this is no font at all"), keys{"file": 1})},
		{picture.ErrCorrupt, `font 1: textlayout: unusable font "": missing table`, copies(1, "fonts", colrtest.U32(1<<16, 0, 0, 0), keys{"file": 1})},
		{picture.ErrCorrupt, "lacks the font", copies(1, "fonts", twoFonts(), keys{"file": 1, "index": 2})},
		{picture.ErrCorrupt, "more than 65536 tables", copies(1, "fonts", crowd, keys{"file": 1})},
		{picture.ErrCorrupt, "1 coordinates for the 0 axes", oneRun(keys{"coords": array{5}}, keys{"size": 1})},
		{picture.ErrCorrupt, "within a glyph", oneRun(keys{}, keys{"size": 1, "glyphs": make([]byte, 11)})},
		{picture.ErrCorrupt, "NaN or infinite", oneRun(keys{}, keys{"size": 1, "glyphs": slices.Concat([]byte{1, 0}, nan, nan)})},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p, err := picture.Read(bytes.NewReader(c.file))
		runtime.ReadMemStats(&after)
		if p != nil || !errors.Is(err, c.expected) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, expected %q and %q", err, c.expected, c.cause)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 2<<20 {
			t.Errorf("%q took %d bytes", c.cause, used)
		}
	}
}

func TestAnImageTooWideToDrawIsRejected(t *testing.T) {
	row := func(width int) []byte {
		return copies(1, "images", deflated(4*width), keys{"pixels": 1, "width": width, "height": 1})
	}
	opened(t, row(1<<20))
	if _, err := picture.Read(bytes.NewReader(row(1<<20 + 1))); !errors.Is(err, picture.ErrTooLarge) || !strings.Contains(err.Error(), "image 1") {
		t.Errorf("got %v", err)
	}
}

func TestAGlyphThatTheFontLacksIsReported(t *testing.T) {
	for id, expected := range map[byte]error{1: nil, 99: textlayout.ErrFont} {
		p := opened(t, fileOf(keys{"blobs": 1, "fonts": 1, "faces": 1, "runs": 1, "pictures": 2, "ops": 1},
			colrtest.Sample().Bytes(), keys{"file": 1}, keys{"font": 1}, keys{"face": 1, "size": 9, "glyphs": append([]byte{id}, make([]byte, 9)...)},
			keys{"ops": 1}, keys{"text": keys{"run": 1}}, keys{"static": 1}))
		if !errors.Is(p.Err(), expected) || p.Static() != p {
			t.Errorf("glyph %d: got %v, expected %v and the static mark", id, p.Err(), expected)
		}
	}
}

func TestEveryCutAndEveryChangedByteIsNoticed(t *testing.T) {
	file := frozenFiles(t)["v1/scene"]
	for i := range file {
		if _, err := picture.Read(bytes.NewReader(file[:i])); i > 0 && (!errors.Is(err, picture.ErrCorrupt) || !errors.Is(err, io.ErrUnexpectedEOF)) {
			t.Fatalf("cut at %d: %v", i, err)
		}
		changed, expected := slices.Clone(file), picture.ErrCorrupt
		if changed[i] ^= 1 << (i % 8); i < 8 {
			expected = picture.ErrNotArchive
		}
		if _, err := picture.Read(bytes.NewReader(changed)); !errors.Is(err, expected) {
			t.Fatalf("changed at %d: %v", i, err)
		}
	}
	for _, n := range []int{5, 500} {
		broken := io.MultiReader(bytes.NewReader(file[:n]), iotest.ErrReader(io.ErrClosedPipe))
		if _, err := picture.Read(broken); !errors.Is(err, io.ErrClosedPipe) || errors.Is(err, picture.ErrCorrupt) {
			t.Errorf("a reader's failure gives %v", err)
		}
	}
}
