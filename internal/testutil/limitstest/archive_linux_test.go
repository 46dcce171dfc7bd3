package limitstest

import (
	"bytes"
	"compress/zlib"
	"errors"
	"hash/crc32"
	"maps"
	"slices"
	"testing"

	"eliasnaur.com/font/roboto/robotoregular"
	"github.com/fxamacker/cbor/v2"

	"github.com/lamina-gfx/lamina/picture"
)

type keys = map[string]any

// encoded is records that go into a file as they are.
type encoded []byte

func archiveHeader(length int, sum uint32) []byte {
	h := join([]byte("\x89LAM\r\n\x1a\n"), u32(1, 0, length, int(sum)))
	return join(h, u32(int(crc32.ChecksumIEEE(h))))
}

func readArchive(file []byte) error {
	_, err := picture.Read(bytes.NewReader(file))
	if !errors.Is(err, picture.ErrTooLarge) {
		return nil // which no case expects
	}
	return err
}

// archive is a file of a manifest and records, as docs/archives.md describes it.
func archive(expected string, records func() []any) excess {
	return excess{expected, func(t *testing.T) func() error {
		var body bytes.Buffer
		for _, r := range records() {
			if raw, ok := r.(encoded); ok {
				body.Write(raw)
			} else if err := cbor.NewEncoder(&body).Encode(r); err != nil {
				t.Fatal(err)
			}
		}
		file := join(archiveHeader(body.Len(), crc32.ChecksumIEEE(body.Bytes())), body.Bytes())
		return func() error { return readArchive(file) }
	}}
}

func manifest(expected, table string, count int) excess {
	return archive(expected, func() []any { return []any{keys{table: count}} })
}

// sharing is many records of one blob.
func sharing(expected, table string, count int, record keys, blob func() []byte) excess {
	return archive(expected, func() []any {
		return append([]any{keys{"blobs": 1, table: count, "pictures": 1}, blob()}, append(slices.Repeat([]any{record}, count), keys{})...)
	})
}

// tower is pictures that each draw the one before so many times.
func tower(expected string, levels, copies int) excess {
	return archive(expected, func() []any {
		records := []any{keys{"pictures": levels + 1, "ops": 1 + levels*copies}, keys{"ops": 1}, keys{"box": keys{"rect": []int{0, 0, 1, 1}}}}
		for i := range levels {
			records = append(append(records, keys{"ops": copies}), slices.Repeat([]any{keys{"group": keys{"content": i + 1}}}, copies)...)
		}
		return records
	})
}

// blank is a blob of so many pixels.
func blank(pixels int) func() []byte {
	return func() []byte {
		var b bytes.Buffer
		w := zlib.NewWriter(&b)
		_, _ = w.Write(make([]byte, 4*pixels))
		_ = w.Close()
		return b.Bytes()
	}
}

// boxes is a picture of count boxes.
func boxes(count int) []any {
	box, _ := cbor.Marshal(keys{"box": keys{"rect": []int{0, 0, 1, 1}}})
	return []any{keys{"ops": count}, encoded(bytes.Repeat(box, count))}
}

func init() {
	maps.Copy(excesses, map[string]excess{
		"archive/body":       plain("536870913 bytes", func() error { return readArchive(archiveHeader(512<<20+1, 0)) }),
		"archive/operations": manifest("stored operations", "ops", 1<<22+1),
		"archive/records":    manifest("records", "paths", 1<<22+1),
		"archive/fonts":      manifest("fonts", "fonts", 1<<14+1),
		"archive/faces":      manifest("faces", "faces", 1<<14+1),
		"archive/images":     manifest("images", "images", 1<<18+1),
		"archive/blobs":      manifest("blobs", "blobs", 1<<18+1<<14+1),
		"archive/array": archive("elements", func() []any {
			return []any{keys{"pens": 1, "pictures": 1}, keys{"width": 1, "dashes": make([]int, 1<<20+1)}, keys{}}
		}),
		"archive/static marks": archive("operations marked static", func() []any {
			const ops, marks = 1 << 12, picture.MaxOps>>12 + 1
			return slices.Concat([]any{keys{"pictures": 1 + marks, "ops": ops}}, boxes(ops), slices.Repeat([]any{keys{"static": 1}}, marks))
		}),
		// Built, the operations before the last would pass the cap.
		"archive/last record": archive("shapes drawn", func() []any {
			return slices.Concat([]any{keys{"pictures": 2, "ops": 1 << 22}}, boxes(1<<22-9),
				[]any{keys{"ops": 9}}, slices.Repeat([]any{keys{"group": keys{"content": 1}}}, 9))
		}),
		"archive/nesting":     tower("levels of nesting", picture.MaxDepth+1, 1),
		"archive/shapes":      tower("shapes drawn", 100, 2),
		"archive/font tables": sharing("bytes of font tables", "fonts", 1000, keys{"file": 1}, func() []byte { return robotoregular.TTF }),
		"archive/pixels":      sharing("pixels and font tables", "images", 1000, keys{"pixels": 1, "width": 1024, "height": 1024}, blank(1<<20)),
		"archive/side":        sharing("pixels a side", "images", 1, keys{"pixels": 1, "width": 1<<20 + 1, "height": 1}, blank(1<<20+1)),
	})
}
