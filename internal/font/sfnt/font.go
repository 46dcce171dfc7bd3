// Package sfnt parses and validates font files, and reads their outlines and tables.
//
// go-text parses most tables, after package cost has found them affordable. Outlines
// and bitmaps, which make up most of a large font, are read in place as they are needed.
package sfnt

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/lamina-gfx/lamina/internal/font/cff"
	"github.com/lamina-gfx/lamina/internal/font/cost"
)

// Limits in the units of package cost: a constant, and a share for each byte. Real tables
// cost a few megabytes at most. The fonts of a collection may each parse the same tables.
const (
	fileCost, fileCostPerByte   = 128 << 20, 64
	tableCost, tableCostPerByte = 48 << 20, 4
)

// A Font is one font of a file. It is immutable and safe for concurrent use.
type Font struct {
	File  *File
	Index int // in a collection
	// Parsed lacks the hidden tables, the names of glyphs and most outlines.
	Parsed               *font.Font
	GSUBCosts, GPOSCosts []cost.Lookup
	Head                 tables.Head
	Axes                 []tables.VariationAxisRecord
	NumGlyphs            int
	HasColor             bool
	HasOutlines          bool // which a font of bitmaps has not

	oversized []string // the tags of the tables that were left out for their cost
	flavor    ot.Tag
	tables    map[string][]byte // may be mapped
	cff       *cff.Font         // nil for other kinds of outline
	simple    simpleGlyphs
	damaged   map[uint16]bool // the glyphs that Parsed lacks
}

// Parse returns the font of file at index, or all its fonts if index is negative.
func Parse(file *File, index int) (fonts []*Font, err error) {
	err = file.guard(func() error {
		fonts, err = parseFonts(file, index)
		return err
	})
	if err != nil {
		return nil, err
	}
	return fonts, nil
}

func parseFonts(file *File, index int) (fonts []*Font, err error) {
	if _, err := checkContainer(file.data, index); err != nil {
		return nil, err
	}
	loaders, err := ot.NewLoaders(bytes.NewReader(file.data))
	if err != nil {
		return nil, err
	}
	budget := cost.Budget{Remaining: fileCost + fileCostPerByte*int64(len(file.data))}
	unpackable := maxUnpacked
	for i, loader := range loaders {
		if index >= 0 && i != index {
			continue
		}
		f := &Font{File: file, Index: i, flavor: loader.Type}
		before := unpackable
		f.tables, err = readTables(file.data, i, loader, &unpackable)
		if err != nil {
			return nil, err
		}
		budget.Remaining += int64(before - unpackable)
		if err := f.load(&budget); err != nil {
			return nil, err
		}
		fonts = append(fonts, f)
	}
	if len(fonts) == 0 {
		return nil, errors.New("the collection lacks the font")
	}
	return fonts, nil
}

// load parses f.tables, and charges budget for them.
func (f *Font) load(budget *cost.Budget) (err error) {
	visible := maps.Clone(f.tables)
	for _, tag := range hiddenTables {
		delete(visible, tag)
	}
	if err := f.chargeTables(visible, budget); err != nil {
		return err
	}
	if err := f.parseTables(visible); err != nil {
		return err
	}
	// go-text has found head and maxp valid, and fvar is optional.
	f.Head, _, _ = tables.ParseHead(f.tables["head"])
	if !f.HasTable("head") {
		f.Head, _, _ = tables.ParseHead(f.tables["bhed"])
	}
	maxp, _, _ := tables.ParseMaxp(f.tables["maxp"])
	fvar, _, _ := tables.ParseFvar(visible["fvar"])
	f.NumGlyphs, f.Axes = int(maxp.NumGlyphs), fvar.Axis
	f.HasColor = slices.ContainsFunc([]string{"COLR", "SVG ", "CBDT", "sbix"}, f.HasTable)

	var cffErr error
	for _, tag := range [...]string{"CFF2", "CFF "} {
		if f.HasTable(tag) && f.cff == nil {
			chargeFile(budget, f.tables[tag], func(b *cost.Budget) { f.cff, cffErr = cff.Parse(f.tables[tag], b) })
		}
	}
	if budget.Exceeded() {
		return cost.ErrExceeded
	}
	const glyphsToTry = 8
	for g := uint16(0); g < glyphsToTry && !f.HasOutlines; g++ {
		_, err := f.Outline(nil, &font.Face{Font: f.Parsed}, g)
		f.HasOutlines = err == nil
	}
	switch {
	case f.HasOutlines || f.HasColor:
		return nil
	case cffErr != nil:
		return fmt.Errorf("its outlines cannot be read: %w", cffErr)
	}
	return errors.New("its outlines are missing or damaged")
}

// chargeFile calls charge with the budget of one table, and subtracts what it spent from
// fileBudget. It reports whether the table's budget sufficed.
func chargeFile(fileBudget *cost.Budget, table []byte, charge func(*cost.Budget)) bool {
	limit := tableCost + tableCostPerByte*int64(len(table))
	budget := cost.Budget{Remaining: limit}
	charge(&budget)
	fileBudget.Remaining -= limit - max(0, budget.Remaining)
	return !budget.Exceeded()
}

// chargeTables charges budget for the tables in visible, and keeps the costs of their lookups.
// It deletes an optional table that costs too much, as go-text does one that is damaged.
func (f *Font) chargeTables(visible map[string][]byte, budget *cost.Budget) error {
	for _, tag := range slices.Sorted(maps.Keys(visible)) {
		var lookups []cost.Lookup
		fits := chargeFile(budget, visible[tag], func(b *cost.Budget) { lookups = b.ChargeTable(tag, visible[tag]) })
		switch {
		case budget.Exceeded() || !fits && tag == "cmap":
			return fmt.Errorf("table %q: %w", tag, cost.ErrExceeded)
		case !fits:
			f.oversized = append(f.oversized, tag)
			delete(visible, tag)
		case tag == "GSUB":
			f.GSUBCosts = lookups
		case tag == "GPOS":
			f.GPOSCosts = lookups
		}
	}
	return nil
}

// HasTable reports whether f has the table with the four-letter tag.
func (f *Font) HasTable(tag string) bool {
	_, ok := f.tables[tag]
	return ok
}

// HasCFF reports whether the outlines of f are in a CFF or CFF2 table.
func (f *Font) HasCFF() bool { return f.cff != nil }

// Table returns the table with the four-letter tag, or nil. It is a copy if the file is mapped.
func (f *Font) Table(tag string) ([]byte, error) { return f.File.detach(f.tables[tag]) }

// ReadTable calls read with the table that has the four-letter tag, or with nil. The table
// is valid only during the call. It returns the error of read, or one for a panic in it.
func (f *Font) ReadTable(tag string, read func(table []byte) error) error {
	return f.File.guard(func() error { return read(f.tables[tag]) })
}

var errInvalidGlyph = errors.New("its outline or variations cannot be read")

// Outline returns the outline of glyph g of face, an instance of f, in font units. It may use the empty slice dst.
func (f *Font) Outline(dst []ot.Segment, face *font.Face, g uint16) (segments []ot.Segment, err error) {
	err = f.File.guard(func() error {
		switch {
		case f.damaged[g]:
			return errInvalidGlyph
		case f.cff != nil:
			segments, err = f.cff.Outline(g, face.Coords())
			return err
		case len(face.Coords()) == 0 && f.simple.data(int(g)) != nil:
			segments, err = f.simple.appendOutline(dst, int(g))
			return err
		}
		outline, ok := face.GlyphDataOutline(font.GID(g))
		if !ok {
			return errInvalidGlyph
		}
		segments = outline.Segments
		return nil
	})
	if err != nil {
		return nil, err
	}
	return segments, nil
}
