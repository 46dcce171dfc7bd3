package archive

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"context"
	"io"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A writer collects records. Data is stored once, by content. What the caches know
// by identity (fonts, faces, images and static marks) also has a small record for
// each original, so that the restored picture fills the caches alike.
type writer struct {
	fault
	ctx context.Context

	blobs, fonts, images, faces, runs, paths, pens, gradients, patterns, pictures table
	// ops counts those stored, and bytes the length of the body so far.
	ops   uint32
	bytes uint64
	load  load

	seen struct {
		blobs     memo[blobKey]
		fonts     memo[*textlayout.Font]
		images    memo[*imagequeue.Image]
		faces     memo[*textlayout.Face]
		runs      memo[*textlayout.GlyphRun]
		paths     memo[geom.Path]
		gradients memo[*paint.Gradient]
		pictures  memo[*display.List]
	}
	encoded  bytes.Buffer
	points   []byte
	deflater *zlib.Writer
	// version is the lowest that has every key written so far, so that older releases open all that they can draw.
	version uint32
	// pen is the last stroke written, which the next one mostly repeats.
	pen    *paint.Stroke
	penRef ref
}

// Write writes nothing to out unless list can be archived whole.
func Write(ctx context.Context, out io.Writer, list *display.List) error {
	w := writer{ctx: ctx, version: 1}
	w.picture(list)
	m := manifest{
		Blobs: w.blobs.count, Fonts: w.fonts.count, Images: w.images.count, Faces: w.faces.count, Runs: w.runs.count, Paths: w.paths.count,
		Pens: w.pens.count, Gradients: w.gradients.count, Patterns: w.patterns.count, Pictures: w.pictures.count, Ops: w.ops,
	}
	first := w.encode(&m)
	if err := cmp.Or(w.err, m.check(), w.load.checkFonts()); err != nil {
		return err
	}
	body := slices.Concat([][]byte{first}, w.blobs.chunks, w.fonts.chunks, w.images.chunks, w.faces.chunks,
		w.runs.chunks, w.paths.chunks, w.pens.chunks, w.gradients.chunks, w.patterns.chunks, w.pictures.chunks)
	return writeFile(out, w.version, body...)
}

// encode returns a record's bytes, which are valid until the next call.
func (w *writer) encode(record any) []byte {
	w.encoded.Reset()
	w.fail(encoding.MarshalToBuffer(record, &w.encoded))
	return w.encoded.Bytes()
}

// add gives a record a number of its own.
func (w *writer) add(t *table, record any) ref { return t.add(w.encode(record)).ref }

// intern gives a record the number of any equal one.
func (w *writer) intern(t *table, record any) ref {
	encoded := w.encode(record)
	r, added := t.intern(encoded)
	if added {
		w.grow(len(encoded))
	}
	return r
}

// grow stops the writer as soon as the body is too long.
func (w *writer) grow(n int) {
	w.bytes += uint64(n)
	w.fail(within("bytes", w.bytes, maxBytes))
}

func (w *writer) limit(what string, count int) { w.fail(within(what, uint64(count), maxElements)) }

func (w *writer) picture(list *display.List) ref {
	return w.seen.pictures.of(list, func() ref {
		opCount := len(list.Ops())
		w.fail(within("stored operations", uint64(opCount), maxRecords))
		visitor := opEncoder{writer: w}
		all := &visitor.encoded
		all.Write(w.encode(&pictureRecord{Ops: uint32(opCount), Error: recordError(list.Err())}))
		if w.err == nil {
			traversal := list.All()
			traversal.Accept(&visitor)
		}
		r, added := w.pictures.intern(all.Bytes())
		if added {
			w.ops += uint32(opCount)
			w.grow(all.Len())
		}
		if list.Static() {
			return w.add(&w.pictures, &pictureRecord{Static: r})
		}
		return r
	})
}
