package textlayout

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"

	"github.com/lamina-gfx/lamina/internal/font/families"
	"github.com/lamina-gfx/lamina/internal/font/installed"
)

// A fallbackResolver picks a face for each grapheme of one selection.
type fallbackResolver struct {
	sel     *selection
	set     *fontSet
	context *textContext
	// The rest is filled when the primary font first fails.
	chain *fallbackChain
	faces map[*Font]*Face
}

// resolveFace returns the face for the grapheme at offset in the paragraph. The first font
// that has all of it wins, unless it asks for text or emoji and a later font is of that kind.
func (r *fallbackResolver) resolveFace(grapheme string, offset int) *Face {
	primary := r.sel.face
	if len(grapheme) == 1 && !primary.font.emoji && primary.font.has(rune(grapheme[0])) && grapheme[0] < utf8.RuneSelf {
		return primary
	}
	presentation := presentationOf(grapheme)
	ft := r.resolveFont(grapheme, offset, presentation)
	if base, n := utf8.DecodeRuneInString(grapheme); ft == nil && n < len(grapheme) {
		ft = r.resolveFont(string(base), offset, presentation)
	}
	if ft == nil || ft == primary.font {
		return primary
	}
	face := r.faces[ft]
	if face == nil {
		face = r.sel.faceOf(r.set, ft)
		r.faces[ft] = face
	}
	return face
}

// A fontMatch tests fonts for one grapheme.
type fontMatch struct {
	grapheme     string
	presentation presentation
	secondChoice *Font // the first that has the grapheme but is of the wrong kind
}

// accepts reports whether ft, which may be nil, has the grapheme in the right presentation.
func (m *fontMatch) accepts(ft *Font) bool {
	if ft == nil || !covers(ft.has, m.grapheme) {
		return false
	}
	if m.presentation == asEmoji && !ft.color || m.presentation == asText && ft.color ||
		m.presentation == anyPresentation && ft.emoji && m.grapheme[0] < utf8.RuneSelf {
		m.secondChoice = cmp.Or(m.secondChoice, ft)
		return false
	}
	return true
}

// findFirst returns the first of fonts that m accepts, or nil.
func (m *fontMatch) findFirst(fonts []*Font) *Font {
	for _, ft := range fonts {
		if m.accepts(ft) {
			return ft
		}
	}
	return nil
}

// resolveFont returns the font for the grapheme at offset in the paragraph, or nil if none has it.
func (r *fallbackResolver) resolveFont(grapheme string, offset int, p presentation) *Font {
	match := fontMatch{grapheme: grapheme, presentation: p}
	primary, fonts := r.sel.face.font, r.sel.fonts
	if match.accepts(primary) {
		return primary
	}
	if r.chain == nil {
		r.chain, r.faces = fonts.fallbackChain(r.set, r.sel.query), map[*Font]*Face{}
	}
	for _, ft := range r.chain.named {
		if ft != primary && match.accepts(ft) {
			return ft
		}
	}
	base, _ := utf8.DecodeRuneInString(grapheme)
	if p != asEmoji && followsNeighbours(base) {
		for _, letter := range r.context.neighbours(offset) {
			if letter == "" {
				continue
			}
			if ft := r.resolveFont(letter, offset, anyPresentation); match.accepts(ft) {
				return ft
			}
		}
	}
	if ft := match.findFirst(r.chain.others); ft != nil {
		return ft
	}
	if !fonts.options.NoSystemFonts {
		if ft := system.findCovering(grapheme, r.systemQuery(base, p)); match.accepts(ft) {
			return ft
		}
	}
	return match.secondChoice
}

// systemQuery returns the preferences among installed fonts for a grapheme that starts with base.
func (r *fallbackResolver) systemQuery(base rune, p presentation) installed.Query {
	query := installed.Query{
		Aspect: r.sel.query.aspect(), Script: scriptOf(base), Language: r.sel.props.Language,
		Emoji: p == asEmoji, Serif: r.chain.serif,
	}
	scriptRegion := families.RegionOfScript(query.Script)
	switch {
	case scriptRegion == families.Korean: // only Korean fonts have good Hangul, whatever the language
		query.Script, query.Region = language.Han, scriptRegion
	case scriptRegion != 0 || query.Script == language.Han || isCJKSymbol(base):
		query.Script, query.Region = language.Han, cmp.Or(r.sel.region, scriptRegion)
		if query.Region == 0 {
			query.Region = r.context.region()
		}
	}
	return query
}

// covers reports whether a font that has the given runes can show a grapheme.
// HarfBuzz hides ignorable characters, composes accents, and makes up spaces and
// the non-breaking hyphen.
func covers(has func(rune) bool, grapheme string) bool {
	all := func(s string) bool {
		for _, r := range s {
			if !has(r) && !harfbuzz.IsDefaultIgnorable(r) &&
				(!unicode.Is(unicode.Zs, r) || r == '\u1680' || !has(' ')) && (r != '\u2011' || !has('\u2010')) {
				return false
			}
		}
		return true
	}
	return all(grapheme) || utf8.RuneCountInString(grapheme) > 1 && all(norm.NFC.String(grapheme))
}
