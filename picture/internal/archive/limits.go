package archive

import (
	"cmp"
	"fmt"

	"github.com/lamina-gfx/lamina/textlayout"
)

// Limits on an archive. They may be raised, never lowered.
const (
	// maxBytes limits the body.
	maxBytes = 512 << 20
	// maxUnpacked limits the pixels and the font tables, each time they are listed.
	maxUnpacked = 512 << 20

	// maxRecords limits the stored ops, and the other records together.
	maxRecords = 1 << 22
	// maxAssets limits the fonts and the faces, which take kilobytes each.
	maxAssets = 1 << 14
	// maxImages limits the images, and the blobs.
	maxImages = 1 << 18
	// maxElements limits an array within a record, such as a gradient's stops.
	maxElements = 1 << 20
)

func (m *manifest) check() error {
	var records uint64
	for _, n := range []uint32{m.Blobs, m.Fonts, m.Images, m.Faces, m.Runs, m.Paths, m.Pens, m.Gradients, m.Patterns, m.Pictures} {
		records += uint64(n)
	}
	return cmp.Or(
		within("stored operations", uint64(m.Ops), maxRecords), within("records", records, maxRecords),
		within("fonts", uint64(m.Fonts), maxAssets), within("faces", uint64(m.Faces), maxAssets),
		within("images", uint64(m.Images), maxImages), within("blobs", uint64(m.Blobs), maxImages+maxAssets))
}

// A load is what the blobs of an archive unpack to.
type load struct{ blobs, pixels, fontTables uint64 }

// A parsed font takes several times the memory of its tables, so these are also
// limited by the length of the blobs: a short file cannot list one font many times.
// The factor allows for WOFF, and for a collection whose fonts share their outlines.
const (
	freeFontTables = 32 << 20
	fontFactor     = 8
)

func (l *load) addFont(file textlayout.FontFile) error {
	size, err := file.Unpacked()
	l.fontTables += uint64(size)
	return cmp.Or(err, l.check())
}

func (l *load) check() error {
	return within("bytes of pixels and font tables", l.pixels+l.fontTables, maxUnpacked)
}

// checkFonts needs every blob to have been counted.
func (l *load) checkFonts() error {
	return within("bytes of font tables", l.fontTables, freeFontTables+fontFactor*l.blobs)
}

func within(what string, count, limit uint64) error {
	if count > limit {
		return fmt.Errorf("%w: %d %s, where the limit is %d", ErrTooLarge, count, what, limit)
	}
	return nil
}
