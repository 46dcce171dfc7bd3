package textlayout

import (
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/internal/font/families"
)

// A textContext answers font fallback's questions about one paragraph. It reads the
// text only when asked, and at most twice in all if the offsets do not decrease.
type textContext struct {
	text string
	// letters are the nearest before and after the latest offset. The second starts at nextOffset.
	letters    [2]string
	nextOffset int

	hanRegion      families.Region
	regionResolved bool
}

// neighbours returns the nearest letters of any script before and after offset. Either may be empty.
func (c *textContext) neighbours(offset int) [2]string {
	if offset < c.nextOffset {
		return c.letters
	}
	c.letters, c.nextOffset = [2]string{}, len(c.text)
	for end := offset; end > 0 && c.letters[0] == ""; {
		r, size := utf8.DecodeLastRuneInString(c.text[:end])
		end -= size
		if scriptOf(r) != language.Common {
			c.letters[0] = c.text[end : end+size]
		}
	}
	for i, r := range c.text[offset:] {
		if scriptOf(r) != language.Common {
			c.nextOffset = offset + i
			c.letters[1] = c.text[c.nextOffset:][:utf8.RuneLen(r)]
			break
		}
	}
	return c.letters
}

// region returns the region that most of the paragraph's kana, Hangul and Bopomofo imply, or zero.
func (c *textContext) region() families.Region {
	if c.regionResolved {
		return c.hanRegion
	}
	c.regionResolved = true
	var counts [families.Korean + 1]int
	for _, r := range c.text {
		if region := families.RegionOfScript(scriptOf(r)); region != 0 {
			counts[region]++
			if counts[region] > counts[c.hanRegion] {
				c.hanRegion = region
			}
		}
	}
	return c.hanRegion
}

// followsNeighbours reports whether r is shared by scripts and should match the letters
// beside it. Arrows, box drawing and other symbols should instead match one another.
func followsNeighbours(r rune) bool {
	return scriptOf(r) == language.Common && (isCJKSymbol(r) || !unicode.In(r, unicode.S, unicode.Co))
}

// isCJKSymbol reports whether r is in a block of punctuation, symbols or full-width forms for Han, kana and Hangul.
func isCJKSymbol(r rune) bool {
	return 0x2E80 <= r && r <= 0x33FF || 0xFE10 <= r && r <= 0xFE1F || 0xFE30 <= r && r <= 0xFE6F || 0xFF00 <= r && r <= 0xFFEF
}
