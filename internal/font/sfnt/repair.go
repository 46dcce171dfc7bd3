package sfnt

// go-text says nothing of a table that it cannot read, and for one bad glyph it
// drops the outlines of all, or the variations of all that follow. So a font with
// such glyphs is parsed again without them, and what is left out is reported.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/lamina-gfx/lamina/internal/font/cost"
	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

const (
	// maxRepairs limits how often a font is parsed again: once for all its damaged
	// outlines, and once for each glyph with damaged variations.
	maxRepairs = 8
	// maxOverlap limits how many times over damaged offsets may cover a table.
	maxOverlap = 8
)

// The positions of fields in the head, maxp and gvar tables.
const (
	headLocaFormat = 51
	maxpGlyphs     = 4
	gvarShared     = 8
	gvarGlyphs     = 12
	gvarFlags      = 15
	gvarData       = 16
	gvarOffsets    = 20
)

var errTooDamaged = errors.New("too many of its glyphs are damaged")

// parseTables sets f.Parsed from the tables in visible, and notes the glyphs that had to be left out.
func (f *Font) parseTables(visible map[string][]byte) (err error) {
	f.damaged = map[uint16]bool{}
	glyf, gvar := f.glyphArrays()
	if glyf.size() > maxOverlap*int64(len(glyf.data)) || gvar.size() > maxOverlap*int64(len(gvar.data)) {
		return errTooDamaged
	}
	f.simple = f.newSimpleGlyphs(glyf)
	// go-text needs the points of a variable font, if only to measure its glyphs.
	canStrip := f.simple.glyf.len() > 0 && !f.HasTable("gvar") && !f.HasTable("fvar")
	for range 1 + maxRepairs {
		components := glyf.validate(f.damaged)
		damagedCount := len(f.damaged)
		var editGlyf func([]byte)
		if damagedCount > 0 {
			maps.Copy(visible, f.repairTables(glyf, gvar))
		} else if canStrip {
			editGlyf = func(table []byte) { f.simple.stripContours(table, components) }
		}
		f.Parsed, err = parseVirtualFile(f.flavor, visible, editGlyf)
		if err != nil || !hasGlyf(f.Parsed) {
			glyf.parseEach(f.damaged)
		} else if g, ok := findUnparsedVariations(f.Parsed, gvar, f.damaged); ok {
			f.damaged[g] = true
		}
		if len(f.damaged) == damagedCount {
			return err
		}
	}
	return errTooDamaged
}

// hasGlyf reports whether go-text kept the glyf table of parsed.
func hasGlyf(parsed *font.Font) (ok bool) {
	var err error
	defer func() { ok = ok || err != nil }() // only a glyph that is there can cause a panic
	defer gotext.Recover(&err)
	_, ok = (&font.Face{Font: parsed}).GlyphDataOutline(0)
	return ok
}

// glyphArrays returns empty ones for a font whose tables are missing or too short.
func (f *Font) glyphArrays() (glyf, gvar glyphArray) {
	be, head, maxp := binary.BigEndian, f.tables["head"], f.tables["maxp"]
	if len(head) <= headLocaFormat || len(maxp) < maxpGlyphs+2 {
		return glyf, gvar
	}
	glyf = newGlyphArray(f.tables["loca"], int(be.Uint16(maxp[maxpGlyphs:])), head[headLocaFormat] == 1, f.tables["glyf"])
	t := f.tables["gvar"]
	if len(t) >= gvarOffsets && glyf.len() == int(be.Uint16(t[gvarGlyphs:])) && int64(be.Uint32(t[gvarData:])) <= int64(len(t)) {
		gvar = newGlyphArray(t[gvarOffsets:], glyf.len(), t[gvarFlags]&1 != 0, t[be.Uint32(t[gvarData:]):])
	}
	return glyf, gvar
}

// findUnparsedVariations returns the glyph at which go-text stopped reading gvar, unless it is in damaged.
func findUnparsedVariations(parsed *font.Font, gvar glyphArray, damaged map[uint16]bool) (uint16, bool) {
	const tupleCountMask = 0x0FFF
	counts := gotext.TupleCounts(parsed)
	for g := range min(gvar.len(), len(counts)) {
		data, ok := gvar.at(g)
		isValid := ok && len(data) == 0 || len(data) >= 4 && counts[g] == int(binary.BigEndian.Uint16(data)&tupleCountMask)
		if !isValid && !damaged[uint16(g)] {
			return uint16(g), true
		}
	}
	return 0, false
}

// repairTables returns the tables that change when the damaged glyphs are made empty.
func (f *Font) repairTables(glyf, gvar glyphArray) map[string][]byte {
	be := binary.BigEndian
	replaced := map[string][]byte{"head": slices.Clone(f.tables["head"])}
	replaced["head"][headLocaFormat-1], replaced["head"][headLocaFormat] = 0, 1
	replaced["loca"], replaced["glyf"] = glyf.without(f.damaged)
	if gvar.len() > 0 {
		// The old table follows the new offsets, for the sake of its shared tuples.
		old := f.tables["gvar"]
		offsets, data := gvar.without(f.damaged)
		t := slices.Concat(old[:gvarOffsets], offsets, old, data)
		be.PutUint32(t[gvarShared:], be.Uint32(old[gvarShared:])+uint32(gvarOffsets+len(offsets)))
		be.PutUint32(t[gvarData:], uint32(len(t)-len(data)))
		t[gvarFlags] |= 1
		replaced["gvar"] = t
	}
	return replaced
}

// Err returns an error that names the tables that bear on layout and are ignored, or nil.
func (f *Font) Err() error {
	return f.File.guard(func() error {
		if f.oversized != nil {
			return fmt.Errorf("%w; ignored: %s", cost.ErrExceeded, strings.Join(f.oversized, ", "))
		}
		if tags := f.findDroppedTables(); tags != nil {
			return fmt.Errorf("damaged and ignored: %s", strings.Join(tags, ", "))
		}
		return nil
	})
}

// findDroppedTables returns the tags of the tables that bear on layout and that go-text could not read.
func (f *Font) findDroppedTables() (tags []string) {
	_, _, hvarErr := tables.ParseHVAR(f.tables["HVAR"])
	hhea, _, hheaErr := tables.ParseHhea(f.tables["hhea"])
	longCount := int(hhea.NumOfLongMetrics)
	_, _, hmtxErr := tables.ParseHmtx(f.tables["hmtx"], longCount, max(0, f.NumGlyphs-longCount))
	for tag, isMissing := range map[string]bool{
		"GPOS": f.Parsed.GPOS.Lookups == nil,
		"GSUB": f.Parsed.GSUB.Lookups == nil,
		"HVAR": len(f.Axes) == 0 || hvarErr != nil,
		"fvar": len(f.Axes) == 0,
		"gvar": len(gotext.TupleCounts(f.Parsed)) == 0,
		"hmtx": hheaErr != nil || hmtxErr != nil,
	} {
		if isMissing && f.HasTable(tag) {
			tags = append(tags, tag)
		}
	}
	slices.Sort(tags)
	return tags
}
