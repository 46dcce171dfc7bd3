package textlayout

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
	"unicode"

	"github.com/go-text/typesetting/font"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/corrupt"
	"github.com/lamina-gfx/lamina/internal/font/gotext"
	"github.com/lamina-gfx/lamina/internal/font/sfnt"
	"github.com/lamina-gfx/lamina/internal/font/shaping"
)

// ErrFont marks a font that cannot be read. The error's text names the font.
// If the cause is the font's data, the error also matches picture.ErrCorrupt.
var ErrFont = errors.New("unusable font")

// A GlyphID is the index of a glyph in its font.
type GlyphID uint16

// An Axis is one dimension of a variable font's design space.
type Axis struct {
	Tag               string // such as "wght"
	Min, Default, Max float64
}

// A Font is one font of a file, parsed. It is immutable and safe for concurrent
// use, by any number of [Fonts].
type Font struct {
	id      uint64
	name    string
	source  *sfnt.Font
	shape   *shaping.Font
	colr    []byte
	family  string
	key     string // the family, normalised for matching
	aspect  font.Aspect
	axes    []Axis
	box     geom.Rect // of all glyphs, in em units
	color   bool
	emoji   bool // a colour font for emoji, whose ASCII glyphs are only parts of them
	ascii   [128]bool
	builtin bool                  // embedded or the system's
	damage  atomic.Pointer[error] // the first that recordDamage was given
}

// lastID numbers fonts and faces.
var lastID atomic.Uint64

// ParseFile is [Parse] for the file at path. A file of 8 MiB or more is memory-mapped
// until its fonts are collected. It may be removed or replaced by a rename meanwhile;
// if it is overwritten, glyphs that have not been read yet are reported as damaged.
func ParseFile(path string) ([]*Font, error) { return parseFile(path, -1) }

// parseFile reads the font at index of the file at path, or all if index is negative.
func parseFile(path string, index int) ([]*Font, error) {
	file, err := sfnt.Open(path)
	if err != nil {
		return nil, fmt.Errorf("textlayout: %w: %w", ErrFont, err)
	}
	return parse(path, file, index)
}

// Parse reads a TrueType, OpenType or WOFF file, which holds one font, or a
// collection of them. Errors call the file by name. The fonts keep data, which
// the caller must not change.
func Parse(name string, data []byte) ([]*Font, error) { return parse(name, sfnt.NewFile(data), -1) }

// parse reads the font at index of file, or all if index is negative.
func parse(name string, file *sfnt.File, index int) ([]*Font, error) {
	sources, err := sfnt.Parse(file, index)
	fonts := make([]*Font, len(sources))
	for i := 0; i < len(sources) && err == nil; i++ {
		fonts[i], err = newFont(name, sources[i])
	}
	if err != nil {
		return nil, fmt.Errorf("textlayout: %w %q: %w", ErrFont, name, corrupt.Mark(err))
	}
	return fonts, nil
}

func newFont(name string, source *sfnt.Font) (f *Font, err error) {
	defer gotext.Recover(&err)
	f = &Font{id: lastID.Add(1), name: name, source: source, shape: shaping.NewFont(source), color: source.HasColor}
	for r := range f.ascii {
		_, f.ascii[r] = f.Glyph(rune(r))
	}
	f.emoji = f.color && (f.has(keycap) || f.has('😀'))
	about := source.Parsed.Describe()
	f.family, f.key, f.aspect = about.Family, font.NormalizeFamily(about.Family), about.Aspect
	head, em := &source.Head, float64(source.Parsed.Upem())
	f.box = geom.LTRB(float64(head.XMin)/em, -float64(head.YMax)/em, float64(head.XMax)/em, -float64(head.YMin)/em)
	for _, a := range source.Axes {
		f.axes = append(f.axes, Axis{a.Tag.String(), float64(a.Minimum), float64(a.Default), float64(a.Maximum)})
	}
	f.colr, err = source.Table("COLR")
	return f, err
}

// Name returns the name that the font was parsed under.
func (f *Font) Name() string { return f.name }

// Family returns the family name, such as "Inter".
func (f *Font) Family() string { return f.family }

// Weight returns the weight of the font, or of its default instance.
func (f *Font) Weight() float64 { return float64(f.aspect.Weight) }

// Italic reports whether the font is italic or oblique.
func (f *Font) Italic() bool { return f.aspect.Style == font.StyleItalic }

// HasColor reports whether the font has colour glyphs, in any format.
func (f *Font) HasColor() bool { return f.color }

// NumGlyphs returns the number of glyphs; their IDs start at zero.
func (f *Font) NumGlyphs() int { return f.source.NumGlyphs }

// Axes returns the axes of a variable font.
func (f *Font) Axes() []Axis { return slices.Clone(f.axes) }

func (f *Font) findAxis(tag string) (Axis, bool) {
	if i := slices.IndexFunc(f.axes, func(a Axis) bool { return a.Tag == tag }); i >= 0 {
		return f.axes[i], true
	}
	return Axis{}, false
}

// Glyph returns the glyph that the font maps r to, before any shaping.
func (f *Font) Glyph(r rune) (GlyphID, bool) {
	defer f.recordPanic()
	g, ok := f.shape.NominalGlyph(r)
	return GlyphID(g), ok && g != 0
}

func (f *Font) has(r rune) bool {
	if r < rune(len(f.ascii)) {
		return f.ascii[r]
	}
	_, ok := f.Glyph(r)
	return ok
}

// Runes returns every rune that the font maps, in order, with its glyph.
func (f *Font) Runes() iter.Seq2[rune, GlyphID] {
	return func(yield func(rune, GlyphID) bool) {
		runes := slices.Sorted(f.mappedRunes)
		for _, r := range slices.Compact(runes) {
			if g, ok := f.Glyph(r); ok && !yield(r, g) {
				return
			}
		}
	}
}

// mappedRunes yields the runes of the character map in any order, and stops at any damage in it.
func (f *Font) mappedRunes(yield func(rune) bool) {
	defer f.recordPanic()
	it := f.shape.Cmap.Iter()
	for count := 0; count <= unicode.MaxRune && it.Next(); count++ {
		if r, _ := it.Char(); !yield(r) {
			return
		}
	}
}

// Table returns the OpenType table with the four-letter tag, or nil. The caller
// must not change it. For a mapped file it is a copy: see [Font.ReadTable].
func (f *Font) Table(tag string) []byte {
	table, _ := f.source.Table(tag) // Font.Err reports a file that has changed
	return table
}

// ReadTable calls read with the table that [Font.Table] would return, without copying it.
// The table is valid only until read returns, and only on the calling goroutine. The result
// is the error of read, or one for a panic in it or for a mapped file that has been overwritten.
func (f *Font) ReadTable(tag string, read func(table []byte) error) error {
	return f.source.ReadTable(tag, read)
}

func (f *Font) parsed() bool { return f != nil && f.shape != nil }

// OpenType returns the parsed tables, which the caller must not change. They lack COLR, sbix,
// the glyph names of post and most outlines: see [Font.Table] and [Face.Outline].
func (f *Font) OpenType() *font.Font { return f.shape.Font }
