package sfnt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/tiff"
)

// maxSbixReferences limits a chain of sbix records that stand for other glyphs.
const maxSbixReferences = 64

// ErrSbixCycle marks an sbix glyph that exceeds that limit.
var ErrSbixCycle = errors.New("its duplicates form a cycle or a chain of more than 64")

var errSbixOffset = errors.New("an offset or count leads outside its table")

// SbixCodecs holds the decoders of each [SbixGlyph.Kind].
var SbixCodecs = map[string]struct {
	DecodeConfig func(io.Reader) (image.Config, error)
	Decode       func(io.Reader) (image.Image, error)
}{"png ": {png.DecodeConfig, png.Decode}, "jpg ": {jpeg.DecodeConfig, jpeg.Decode}, "tiff": {tiff.DecodeConfig, tiff.Decode}}

// An SbixGlyph is a bitmap of an sbix table.
type SbixGlyph struct {
	PPEM     int
	Origin   image.Point // of its bottom left corner, in pixels, with y upwards
	Kind     string      // such as "png ", or empty if the table lacks the glyph
	Data     []byte      // a slice of the table
	Mirrored bool
}

// FindSbixGlyph returns glyph g from the largest strike of table that has it. The font has glyphCount glyphs.
func FindSbixGlyph(table []byte, g, glyphCount int) (glyph SbixGlyph, err error) {
	if table == nil {
		return glyph, nil
	}
	be := binary.BigEndian
	if len(table) < 8 || int64(be.Uint32(table[4:])) > int64(len(table)-8)/4 {
		return glyph, errSbixOffset
	}
	var best []byte
	for offset := range slices.Chunk(table[8:][:4*be.Uint32(table[4:])], 4) {
		strike := table[min(int64(be.Uint32(offset)), int64(len(table))):]
		if len(strike) >= 2 && best != nil && be.Uint16(strike) <= be.Uint16(best) {
			continue
		}
		record, err := findSbixRecord(strike, g, glyphCount)
		if err != nil {
			return glyph, err
		}
		if len(record) > 0 {
			best = strike
		}
	}
	if best == nil {
		return glyph, nil
	}
	mirrored := false
	for range 1 + maxSbixReferences {
		record, _ := findSbixRecord(best, g, glyphCount)
		if len(record) < 10 { // the header, and a glyph's index or some of a bitmap
			return glyph, errSbixOffset
		}
		kind := string(record[4:8])
		if kind != "dupe" && kind != "flip" {
			origin := image.Pt(int(int16(be.Uint16(record))), int(int16(be.Uint16(record[2:]))))
			return SbixGlyph{int(be.Uint16(best)), origin, kind, record[8:], mirrored}, nil
		}
		g, mirrored = int(be.Uint16(record[8:])), mirrored != (kind == "flip")
	}
	return glyph, ErrSbixCycle
}

// findSbixRecord returns the record of glyph g in strike, which is empty if the strike lacks g.
func findSbixRecord(strike []byte, g, glyphCount int) ([]byte, error) {
	if g >= glyphCount {
		return nil, nil
	}
	if len(strike) < 12+4*g {
		return nil, errSbixOffset
	}
	start, end := binary.BigEndian.Uint32(strike[4+4*g:]), binary.BigEndian.Uint32(strike[8+4*g:])
	if start > end || int64(end) > int64(len(strike)) {
		return nil, errSbixOffset
	}
	return strike[start:end:end], nil
}

// BitmapExtents returns the extents, in font units, of the bitmap of glyph g of face, an instance of f.
// They are zero if it has none or if that is damaged, which drawing the glyph reports.
func (f *Font) BitmapExtents(face *font.Face, g uint16) (extents font.GlyphExtents) {
	_ = f.ReadTable("sbix", func(table []byte) error {
		glyph, err := FindSbixGlyph(table, int(g), f.NumGlyphs)
		if err != nil || glyph.PPEM == 0 {
			extents, _ = face.GlyphExtents(font.GID(g)) // CBDT
			return err
		}
		codec, ok := SbixCodecs[glyph.Kind]
		if !ok {
			return errors.ErrUnsupported
		}
		size, err := codec.DecodeConfig(bytes.NewReader(glyph.Data))
		scale := float32(f.Parsed.Upem()) / float32(glyph.PPEM)
		extents = font.GlyphExtents{
			XBearing: scale * float32(glyph.Origin.X), YBearing: scale * float32(glyph.Origin.Y+size.Height),
			Width: scale * float32(size.Width), Height: -scale * float32(size.Height),
		}
		return err
	})
	return extents
}
