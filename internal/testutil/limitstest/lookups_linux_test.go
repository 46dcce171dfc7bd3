package limitstest

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The lookup types of GSUB and GPOS.
const (
	multipleSubstitution, contextualSubstitution = 2, 5
	contextualPositioning                        = 7
)

// coverageOfA covers glyph 1, which is "A".
var coverageOfA = u16(1, 1, 1)

// offsetList returns a count and 16-bit offsets, followed by items. The offsets
// count from start bytes before it, and each is listed repeatCount times.
func offsetList(start, repeatCount int, items ...[]byte) []byte {
	list, offset := u16(repeatCount*len(items)), start+2+2*repeatCount*len(items)
	for _, item := range items {
		list, offset = join(list, slices.Repeat(u16(offset), repeatCount)), offset+len(item)
	}
	return join(list, join(items...))
}

// lookup returns a lookup of the given type that lists subtable repeatCount times.
func lookup(kind, repeatCount int, subtable []byte) []byte {
	return join(u16(kind, 0), offsetList(4, repeatCount, subtable))
}

// layoutTable returns a GSUB or GPOS table whose required feature applies the first activeCount lookups of lookupList.
func layoutTable(activeCount int, lookupList []byte) []byte {
	scripts := join(u16(1), []byte("DFLT"), u16(8, 4, 0, 0, 0, 0))
	features := join(u16(1), []byte("test"), u16(8, 0, activeCount))
	for i := range activeCount {
		features = append(features, u16(i)...)
	}
	return join(u16(1, 0, 10, 10+len(scripts), 10+len(scripts)+len(features)), scripts, features, lookupList)
}

// callingSubtable returns a contextual subtable that matches glyphCount of "A", and calls the lookup callee callCount times at the last.
func callingSubtable(glyphCount, callee, callCount int) []byte {
	coverages := slices.Repeat(u16(6+2*glyphCount+4*callCount), glyphCount)
	return join(u16(3, glyphCount, callCount), coverages, slices.Repeat(u16(glyphCount-1, callee), callCount), coverageOfA)
}

// fanOut returns a table in which each of 12 lookups of the given type calls the next 50 times.
func fanOut(kind int) []byte {
	var lookups [][]byte
	for i := range 12 {
		lookups = append(lookups, lookup(kind, 1, callingSubtable(1, i+1, 50)))
	}
	return layoutTable(1, offsetList(0, 1, append(lookups, lookup(kind, 1, callingSubtable(1, 0, 0)))...))
}

// failingRules returns a contextual subtable with ruleCount rules at "A" that need glyph 2 after it.
func failingRules(ruleCount int) []byte {
	return join(u16(1, 8, 1, 14), coverageOfA, offsetList(0, ruleCount, u16(2, 0, 2)))
}

// morxTable returns a table with count state machines, each of which takes the entry for "A" in every state.
func morxTable(count, kind int, entry, extraHeader, extraData []byte) []byte {
	const classCount = 5
	classes, states := u16(8, 1, 1, 4), slices.Repeat(u16(0, 0, 0, 0, 1), 2)
	idle := join(u16(0, 0), slices.Repeat([]byte{0xFF}, len(entry)-4))
	start := 16 + len(extraHeader)
	machine := join(u32(classCount, start, start+len(classes), start+len(classes)+len(states)), extraHeader, classes, states, idle, entry, extraData)
	subtables := slices.Repeat(join(u32(12+len(machine), kind, 1), machine), count)
	return join(u16(2, 0), u32(1), u32(1, 16+len(subtables), 0, count), subtables)
}

// shapeWith lays out text in a font that has table, and checks that each letter is still drawn.
func shapeWith(expected, text, tag string, table []byte) excess {
	return excess{expected, func(*testing.T) func() error {
		file := ct.Font{Glyphs: []ct.Glyph{{Rune: 'A', Outline: square.Outline}, square}, Tables: map[string][]byte{tag: table}}.Bytes()
		return func() error {
			parsed, err := textlayout.Parse("file", file)
			if err != nil {
				return err
			}
			l := fonts().LayoutSpans([]textlayout.Span{{Text: text, Style: textlayout.Style{Font: parsed[0]}}}, textlayout.Paragraph{Width: 200})
			glyphCount := 0
			for _, run := range l.Runs() {
				glyphCount += len(run.Glyphs)
			}
			if glyphCount != strings.Count(text, "A") {
				return errors.New("the glyphs are not those of the letters")
			}
			return errors.Join(parsed[0].Err(), l.Err())
		}
	}}
}

func init() {
	const tooSlow, tooLarge = "limit on the steps of shaping", "expand past the limit on parsing"
	const dontAdvance, rearrangement, insertion = 0x4000, 0, 5
	word, long, paragraphs := strings.Repeat("A", 200), strings.Repeat("A", 1e5), strings.Repeat("AAAA\n", 1e4)
	doubling := lookup(multipleSubstitution, 1, join(u16(1, 8, 1, 14), coverageOfA, u16(2, 1, 1)))
	maps.Copy(excesses, map[string]excess{
		"font/GSUB nesting":    shapeWith(tooSlow, long, "GSUB", fanOut(contextualSubstitution)),
		"font/GPOS nesting":    shapeWith(tooSlow, paragraphs, "GPOS", fanOut(contextualPositioning)),
		"font/lookup cycle":    shapeWith(tooSlow, long, "GSUB", layoutTable(1, offsetList(0, 1, lookup(contextualSubstitution, 1, callingSubtable(1, 0, 1))))),
		"font/advancing cycle": shapeWith(tooSlow, long, "GSUB", layoutTable(1, offsetList(0, 1, lookup(contextualSubstitution, 1, callingSubtable(2, 0, 1))))),
		"font/doubling text":   shapeWith(tooSlow, word, "GSUB", layoutTable(40, offsetList(0, 40, doubling))),
		"font/failing rules":   shapeWith(tooSlow, long, "GSUB", layoutTable(20, offsetList(0, 20, lookup(contextualSubstitution, 1, failingRules(9000))))),
		"font/shared lookups":  shapeWith(tooLarge, word, "GSUB", layoutTable(1, offsetList(0, 9000, lookup(contextualSubstitution, 9000, failingRules(9000))))),
		"font/shared cmap":     shapeWith(tooLarge, word, "cmap", join(u16(0, 9000), slices.Repeat(join(u16(3, 10), u32(4+8*9000)), 9000), u16(12, 0), u32(0, 0, 9e4), make([]byte, 12*9e4))),
		"font/shared deltas":   shapeWith(tooLarge, word, "HVAR", join(u16(1, 0), u32(20, 0, 0, 0), u16(1), u32(0), u16(9000), slices.Repeat(u32(8+4*9000), 9000), u16(0xFFFF, 0, 0))),
		// go-text's own limit ends this loop, and the text is shaped.
		"font/morx loop":       shapeWith("", word, "morx", morxTable(100, rearrangement, u16(0, dontAdvance), nil, nil)),
		"font/morx insertions": shapeWith(tooSlow, word, "morx", morxTable(2000, insertion, u16(0, 4<<5, 0, 0xFFFF), u32(64), u16(1, 1, 1, 1))),
		"font/morx subtables":  shapeWith(tooLarge, word, "morx", join(u16(2, 0), u32(1), u32(1, 0, 0, 1<<30), u32(0, 4, 1), u16(8, 1, 1, 1))),
	})
}
