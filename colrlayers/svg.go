package colrlayers

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/svg"
)

// MaxSVGBytes limits an SVG document in a font, once inflated.
const MaxSVGBytes = 64 << 20

// A document is one of a font's SVG documents, or why it cannot be read.
type document struct {
	whole *svg.Document // if it has no index
	index *index
	key   key
	err   error
}

// svgGlyph returns a glyph from the SVG table, if it is there.
func (c *Cache) svgGlyph(r *request) Glyph {
	records := r.source.svg.from(r.source.svg.u32(2))
	record := records.from(2).find(records.u16(0), 12, 2, r.id)
	if record == nil {
		return Glyph{}
	}
	id := "glyph" + strconv.Itoa(r.id)
	doc := c.document(r.source, records, record.u32(4), record.u32(8)).holding(id)
	if !doc.Has(id) { // a range may span glyphs that have no drawing
		return Glyph{}
	}
	d, err := doc.Draw(svg.Options{
		ID: id, Size: geom.Pt(r.em, r.em), CurrentColor: r.Foreground, Palette: r.palette().colors(),
		MaxDrawn: 2 * MaxPaints, // with room for groups
	})
	check(svgError(err))
	summary := list(d.Picture).Summary()
	if summary.Ops > MaxPaints {
		fail(ErrLimit, "it has more than %d shapes", MaxPaints)
	}
	if summary.Ops == 0 && len(d.Skipped) > 0 {
		fail(errors.ErrUnsupported, "its SVG needs %s", strings.Join(d.Skipped, ", "))
	}
	rec := c.recorders.take()
	rec.PushTransform(geom.Scale(1, -1).Then(r.toEm))
	if summary.Blends {
		rec.PushBlend(paint.Normal)
	}
	rec.Picture(d.Picture)
	return Glyph{c.recorders.finish(rec), d.UsesCurrentColor}
}

// document returns the document at a place after the records, reading it if need be.
func (c *Cache) document(s *source, records table, offset, length int) *document {
	k := key{kind: documentKey, owner: s.id, index: offset}
	if e, ok := c.entries.Get(k); ok {
		return e.document
	}
	if doc := s.oversize.Load(); doc != nil && doc.key == k {
		return doc
	}
	doc, weight := &document{key: k}, int64(entryBytes)
	text, err := inflate(records.bytes(offset, length))
	if doc.index = newIndex(text); doc.index != nil {
		weight += doc.index.bytes(len(text))
	} else if err == nil {
		doc.whole, err = svg.Parse(strings.NewReader(text))
	}
	if doc.err = svgError(err); doc.whole != nil {
		// The text, the paths that drawing parses from it, and the tree.
		weight += int64(3*len(text) + 160*strings.Count(text, "<"))
	}
	// A document that left no room for its glyphs would be parsed again and again.
	if err == nil && weight > c.entries.Stats().Budget/2 {
		s.oversize.Store(doc)
	} else {
		c.entries.Put(k, entry{document: doc}, weight)
	}
	return doc
}

// holding returns at least as much of d as draws an element.
func (d *document) holding(id string) *svg.Document {
	check(d.err)
	if d.whole != nil {
		return d.whole
	}
	part, err := svg.Parse(bytes.NewReader(d.index.excerpt(id)))
	check(svgError(err))
	return part
}

// inflate returns the text of a document, which may be gzipped.
func inflate(data []byte) (string, error) {
	const magic = "\x1f\x8b"
	var r io.Reader = bytes.NewReader(data)
	size := len(data)
	if bytes.HasPrefix(data, []byte(magic)) {
		zipped, err := gzip.NewReader(r)
		if err != nil {
			return "", err
		}
		zipped.Multistream(false) // fonts pad their documents
		// The stream ends with its inflated size, which is only taken as a hint.
		r, size = zipped, int(min(int64(binary.LittleEndian.Uint32(data[size-4:])), 16*int64(size)))
	}
	var text strings.Builder
	text.Grow(min(size, MaxSVGBytes))
	_, err := io.CopyBuffer(&text, io.LimitReader(r, MaxSVGBytes+1), make([]byte, 4096))
	switch {
	case err != nil:
		return "", err
	case text.Len() > MaxSVGBytes:
		return "", errSVGTooLarge
	case strings.HasPrefix(text.String(), magic):
		return "", errors.New("the document is gzipped twice")
	}
	return text.String(), nil
}

var errSVGTooLarge = fmt.Errorf("%w: the document is larger than %d bytes", svg.ErrLimit, MaxSVGBytes)

// svgError gives err its cause among ours.
func svgError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, svg.ErrLimit):
		return fmt.Errorf("%w: %w", ErrLimit, err)
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}
