package textlayout

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-text/typesetting/font"

	"github.com/lamina-gfx/lamina/internal/font/families"
)

// minWeightAxis tells a weight axis on the scale of CSS from the older kind, on
// which 1 is regular.
const minWeightAxis = 100

// weightFor returns the nearest weight that f can take.
func (f *Font) weightFor(expected float64) float64 {
	if a, ok := f.findAxis("wght"); ok && a.Max >= minWeightAxis {
		return min(max(expected, a.Min), a.Max)
	}
	return f.Weight()
}

func (f *Font) canBeItalic() bool {
	ital, _ := f.findAxis("ital")
	slnt, _ := f.findAxis("slnt")
	return f.Italic() || ital.Max > 0 || slnt.Min < 0
}

func (q query) aspect() families.Aspect { return families.Aspect{Weight: q.weight, Italic: q.italic} }

// findMembers returns the fonts of a family, best first.
func findMembers(fonts []*Font, key string, q query) []*Font {
	var out []*Font
	for _, ft := range fonts {
		if ft.key == key {
			out = append(out, ft)
		}
	}
	rank := func(ft *Font) float64 {
		a := ft.aspect
		a.Weight = font.Weight(ft.weightFor(q.weight))
		if q.italic && ft.canBeItalic() {
			a.Style = font.StyleItalic
		}
		return q.aspect().Distance(a)
	}
	slices.SortStableFunc(out, func(a, b *Font) int { return cmp.Compare(rank(a), rank(b)) })
	return out
}

// namedFonts yields the fonts of the families that q names, best first. If there are
// none, it yields those of the generic family that the names belong to. It turns to
// the system only on reaching a name that is not known otherwise.
func (f *Fonts) namedFonts(set *fontSet, q query) iter.Seq[*Font] {
	return func(yield func(*Font) bool) {
		names, found := families.ParseList(q.family), false
		for _, name := range names {
			for _, ft := range f.resolveFamily(set, name, q) {
				found = true
				if !yield(ft) {
					return
				}
			}
		}
		if found {
			return
		}
		fonts := f.resolveFamily(set, families.Classify(names), q)
		if len(fonts) == 0 {
			fonts = f.resolveFamily(set, families.SansSerif, q)
		}
		slices.Values(fonts)(yield)
	}
}

// resolveFamily returns the fonts that the normalised name stands for, best first.
func (f *Fonts) resolveFamily(set *fontSet, name string, q query) []*Font {
	generic := families.Generic(name)
	if generic == families.SansSerif {
		if i := slices.IndexFunc(set.fonts, func(ft *Font) bool { return !ft.isEmojiOnly() }); i >= 0 {
			return findMembers(set.fonts, set.fonts[i].key, q)
		}
		return []*Font{goSans.selectMember(q)}
	}
	if own := findMembers(set.fonts, name, q); len(own) > 0 {
		return own
	}
	switch {
	case name == "go":
		return []*Font{goSans.selectMember(q)}
	case name == "gomono" || generic == families.Monospace:
		return []*Font{goMono.selectMember(q)}
	case generic == families.Emoji && slices.ContainsFunc(set.fonts, (*Font).isEmojiOnly):
		return slices.DeleteFunc(slices.Clone(set.fonts), func(ft *Font) bool { return !ft.isEmojiOnly() })
	case generic != "":
		return f.findFirstFamily(set, families.Members(generic), q)
	}
	if exact := f.findFirstFamily(set, []string{name}, q); len(exact) > 0 {
		return exact
	}
	return f.findFirstFamily(set, families.Aliases(name), q)
}

// findFirstFamily returns the fonts of the first of names that the program has, or else the system.
func (f *Fonts) findFirstFamily(set *fontSet, names []string, q query) []*Font {
	for _, name := range names {
		if own := findMembers(set.fonts, name, q); len(own) > 0 {
			return own
		}
	}
	if f.options.NoSystemFonts {
		return nil
	}
	for _, name := range names {
		if ft := system.findFamily(name, q.aspect()); ft != nil {
			return []*Font{ft}
		}
	}
	return nil
}

// primaryFont returns the font that q takes wherever it has the glyphs.
func (f *Fonts) primaryFont(set *fontSet, q query) (primary *Font) {
	for primary = range f.namedFonts(set, q) {
		break
	}
	return primary
}

// A fallbackChain is the fonts that a query tries before the system's.
type fallbackChain struct {
	named  []*Font // those of its families
	others []*Font // the program's remaining fonts, and Go
	serif  bool    // whether the system's serif fonts are preferred
}

func (f *Fonts) fallbackChain(set *fontSet, q query) *fallbackChain {
	q = query{family: q.family, weight: q.weight, italic: q.italic}
	chain, ok := set.chains.get(q)
	if !ok {
		all := slices.Collect(f.namedFonts(set, q))
		namedCount := len(all)
		for _, ft := range set.fonts {
			if !slices.Contains(all, ft) {
				all = append(all, findMembers(set.fonts, ft.key, q)...)
			}
		}
		all = append(all, goSans.selectMember(q))
		serif := families.Classify(families.ParseList(q.family)) == families.Serif
		chain = &fallbackChain{all[:namedCount], all[namedCount:], serif}
		set.chains.put(q, chain, 8*cap(all)+len(q.family))
	}
	return chain
}
