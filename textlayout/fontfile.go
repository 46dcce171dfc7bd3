package textlayout

import (
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/corrupt"
	"github.com/lamina-gfx/lamina/internal/font/gotext"
	"github.com/lamina-gfx/lamina/internal/font/sfnt"
)

// A FontFile is what a [Font] is parsed from, and so all that another process
// needs to make it again.
type FontFile struct {
	Name string
	// Data is the whole file, which must not be changed.
	Data []byte
	// Index is the font's position in a collection, from 0.
	Index int
}

// File returns what f was parsed from. For a mapped file Data is a copy, or nil
// if the file has been overwritten: see [Font.Err].
func (f *Font) File() FontFile {
	data, _ := f.source.File.Bytes()
	return FontFile{f.name, data, f.source.Index}
}

// Parse is [Parse] for one font of the file.
func (f FontFile) Parse() (*Font, error) {
	if f.Index < 0 {
		return nil, fmt.Errorf("textlayout: %w %q: the index is negative", ErrFont, f.Name)
	}
	fonts, err := parse(f.Name, sfnt.NewFile(f.Data), f.Index)
	if err != nil {
		return nil, err
	}
	return fonts[0], nil
}

// Unpacked returns about how many bytes Parse would read, once decompressed,
// without reading them.
func (f FontFile) Unpacked() (int64, error) {
	size, err := sfnt.UnpackedSize(f.Data, f.Index)
	if err != nil {
		return 0, fmt.Errorf("textlayout: %w %q: %w", ErrFont, f.Name, corrupt.Mark(err))
	}
	return size, nil
}

// NewFace returns a new instance of a font, given what [Face.Coords],
// [Face.SyntheticBold] and [Face.Slant] report. Its outlines count against the
// budget of f, to which the font need not have been added. [Fonts.Face] chooses
// an instance by style.
func (f *Fonts) NewFace(ft *Font, coords []font.VarCoord, bold, slanted bool) (face *Face, err error) {
	if !ft.parsed() {
		return nil, fmt.Errorf("textlayout: %w: it is nil, or was not made by Parse", ErrFont)
	}
	if len(coords) != 0 && len(coords) != len(ft.axes) {
		return nil, fmt.Errorf("textlayout: %w: %d coordinates for the %d axes of %q", ErrStyle, len(coords), len(ft.axes), ft.name)
	}
	defer func() {
		if err != nil {
			err = ft.errorf("%w", err)
		}
	}()
	defer gotext.Recover(&err)
	return newFace(ft, slices.Clone(coords), bold, slanted, f.outlines), nil
}

// Bounds returns what the Ink of r should be, for a run that is not a layout's.
func (r GlyphRun) Bounds() geom.Rect {
	r.Ink = geom.Rect{}
	r.measureInk()
	return r.Ink
}
