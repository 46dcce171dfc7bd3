package installed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/internal/font/families"
)

// A Query says which of the fonts that cover a grapheme are preferred.
type Query struct {
	Aspect families.Aspect
	// Script is that of the grapheme or of its neighbours. It is Han for all of Han, kana and Hangul.
	Script language.Script
	// Region applies if Script is Han. Zero stands for the user's region.
	Region       families.Region
	Language     language.Language
	Emoji, Serif bool
}

// Family returns the fonts of the normalised family name, nearest to aspect first.
func (index *Index) Family(name string, aspect families.Aspect) []fontscan.Location {
	return index.sorted(aspect, func(f *fontscan.Footprint) (int, bool) { return 0, f.Family == name })
}

// Covering returns the fonts whose runes satisfy covers, best first for query.
func (index *Index) Covering(covers func(has func(rune) bool) bool, query Query) []fontscan.Location {
	var preferred []string
	switch {
	case query.Emoji:
		preferred = families.Members(families.Emoji)
	case query.Script == language.Han:
		preferred = families.ForRegion(cmp.Or(query.Region, index.Region), query.Serif)
	default:
		preferred = families.ForScript(query.Script)
	}
	languageID, hasLanguage := language.NewLangID(query.Language)
	hasLanguage = hasLanguage && query.Script != language.Han && languageID.UseScript(query.Script)
	scriptID, hasScript := language.ScriptToLang[query.Script]
	// The lists for other scripts than Han name sans-serif families only.
	prefersSerifName := query.Serif && query.Script != language.Han && query.Script != language.Common
	return index.sorted(query.Aspect, func(f *fontscan.Footprint) (int, bool) {
		if !covers(f.Runes.Contains) {
			return 0, false
		}
		position := slices.Index(preferred, f.Family)
		if position < 0 {
			position = len(preferred)
		}
		essential := rankCriteria(
			!strings.Contains(f.Family, "lastresort") && !strings.Contains(f.Family, "unifont"),
			strings.Contains(f.Family, "emoji") == query.Emoji,
			!hasLanguage || f.Langs.Contains(languageID),
			!prefersSerifName || families.IsSerif(f.Family),
		)
		minor := rankCriteria(
			!query.Emoji || strings.Contains(f.Family, "color"),
			!hasScript || f.Langs.Contains(scriptID),
			!families.IsMonospaced(f.Family),
			strings.Contains(f.Family, "sans"),
		)
		return essential<<24 | position<<8 | minor, true
	})
}

// rankCriteria returns a number that is lower the more criteria hold. Each outweighs all that follow it.
func rankCriteria(criteria ...bool) (rank int) {
	for _, holds := range criteria {
		rank *= 2
		if !holds {
			rank++
		}
	}
	return rank
}

// sorted returns the fonts that getRank accepts, by rank, then distance from aspect, then name.
func (index *Index) sorted(aspect families.Aspect, getRank func(*fontscan.Footprint) (int, bool)) []fontscan.Location {
	type candidate struct {
		*fontscan.Footprint
		rank int
	}
	var candidates []candidate
	for i := range index.Fonts {
		if rank, ok := getRank(&index.Fonts[i]); ok {
			candidates = append(candidates, candidate{&index.Fonts[i], rank})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(aspect.Distance(a.Aspect), aspect.Distance(b.Aspect)),
			cmp.Compare(len(a.Family), len(b.Family)), cmp.Compare(a.Family, b.Family), cmp.Compare(a.Location.File, b.Location.File))
	})
	locations := make([]font.FontID, len(candidates))
	for i, c := range candidates {
		locations[i] = c.Location
	}
	return locations
}
