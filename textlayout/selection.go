package textlayout

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"weak"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/internal/font/families"
	"github.com/lamina-gfx/lamina/internal/font/shaping"
)

// A query is the part of a Style that chooses faces and glyphs, as a key.
type query struct {
	family         string
	font           uint64
	weight         float64
	italic, spaced bool
	language       string
	// variations and features hold each tag followed by eight bytes of value.
	variations, features string
}

// A selection is a query resolved to its first choice of face. It is immutable.
type selection struct {
	fonts      *Fonts
	query      query
	face       *Face
	variations []Variation
	features   []Feature
	region     families.Region // of the query's language
	props      shaping.Props   // without script and direction
}

// A selectionRef is weak for a font that the set does not hold, so that the cache
// does not keep alive what the program has dropped.
type selectionRef struct {
	weak   weak.Pointer[selection]
	strong *selection
}

// selectionBytes is about what a face of Inter gathers from a book in English:
// its glyphs' advances, pairs and bounds.
const selectionBytes = 176 << 10

// selectStyle resolves a checked style.
func (f *Fonts) selectStyle(s *Style) *selection {
	set := f.set.Load()
	q := query{family: s.Family, weight: s.Weight, italic: s.Italic, spaced: s.LetterSpacing != 0, language: s.Language}
	if s.Font != nil {
		q.font = s.Font.id
	}
	if last := set.last.Load(); last != nil && slices.Equal(last.variations, s.Variations) && slices.Equal(last.features, s.Features) {
		q.variations, q.features = last.query.variations, last.query.features
		if q == last.query {
			return last
		}
	} else {
		q.variations = encodeTagged(s.Variations, func(v Variation) (string, uint64) { return v.Tag, math.Float64bits(v.Value) })
		q.features = encodeTagged(s.Features, func(f Feature) (string, uint64) { return f.Tag, uint64(f.Value) })
	}
	ref, sel := f.resolve(set, q, s.Font, s.Variations, s.Features)
	if ref.strong != nil {
		set.last.Store(sel)
	}
	return sel
}

func encodeTagged[T any](list []T, split func(T) (string, uint64)) string {
	b := make([]byte, 0, 96)
	for _, item := range list {
		tag, value := split(item)
		b = binary.LittleEndian.AppendUint64(append(b, tag...), value)
	}
	return string(b)
}

func (f *Fonts) resolve(set *fontSet, q query, ft *Font, variations []Variation, features []Feature) (selectionRef, *selection) {
	if ref, ok := set.styles.get(q); ok {
		if ref.strong != nil {
			return ref, ref.strong
		}
		if sel := ref.weak.Value(); sel != nil {
			return ref, sel
		}
	}
	q.family, q.language = strings.Clone(q.family), strings.Clone(q.language)
	if ft == nil {
		ft = f.primaryFont(set, q)
	}
	sel := &selection{fonts: f, query: q, variations: slices.Clone(variations), features: slices.Clone(features)}
	sel.face = f.resolveInstance(ft, q, variations)
	sel.props.Language = language.NewLanguage(q.language)
	if q.language != "" {
		sel.region = families.RegionOf(q.language)
	}
	if q.spaced {
		features = slices.Concat([]Feature{{"liga", 0}, {"clig", 0}}, features)
	}
	for _, feature := range features {
		sel.props.Features = append(sel.props.Features,
			harfbuzz.Feature{Tag: ot.MustNewTag(feature.Tag), Value: feature.Value, End: harfbuzz.FeatureGlobalEnd})
	}
	ref := selectionRef{strong: sel}
	if !ft.builtin && !slices.Contains(set.fonts, ft) {
		ref = selectionRef{weak: weak.Make(sel)}
	}
	set.styles.put(q, ref, selectionBytes)
	return ref, sel
}

// faceOf returns the instance of a fallback font that sel asks for.
func (sel *selection) faceOf(set *fontSet, ft *Font) *Face {
	q := sel.query
	q.family, q.font = "", ft.id
	_, other := sel.fonts.resolve(set, q, ft, sel.variations, sel.features)
	return other.face
}

type faceKey struct {
	font         uint64
	coords       string
	bold, italic bool
}

// resolveInstance returns the Face of ft that comes nearest to the query.
func (f *Fonts) resolveInstance(ft *Font, q query, variations []Variation) *Face {
	coords := ft.resolveCoordinates(q, variations)
	key := faceKey{
		font:   ft.id,
		coords: encodeTagged(coords, func(c font.VarCoord) (string, uint64) { return "", uint64(c) }),
		bold:   q.weight >= 600 && ft.weightFor(q.weight) < 550 && !ft.color,
		italic: q.italic && !ft.canBeItalic(),
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	face := f.faces[key].Value()
	if face == nil {
		if len(f.faces) >= f.sweep {
			maps.DeleteFunc(f.faces, func(_ faceKey, p weak.Pointer[Face]) bool { return p.Value() == nil })
			f.sweep = 2*len(f.faces) + 64
		}
		face = newFace(ft, coords, key.bold, key.italic, f.outlines)
		f.faces[key] = weak.Make(face)
	}
	return face
}

// resolveCoordinates returns the normalised position on each axis, or nil for the default.
func (f *Font) resolveCoordinates(q query, variations []Variation) []font.VarCoord {
	if len(f.axes) == 0 {
		return nil
	}
	defer f.recordPanic()
	_, hasItal := f.findAxis("ital")
	design := make([]float32, len(f.axes))
	for i, a := range f.axes {
		v := a.Default
		switch {
		case a.Tag == "wght" && a.Max >= minWeightAxis:
			v = q.weight
		case a.Tag == "ital" && q.italic:
			v = 1
		case a.Tag == "slnt" && q.italic && !hasItal && !f.Italic():
			v = -14
		}
		for _, given := range variations {
			if given.Tag == a.Tag {
				v = given.Value
			}
		}
		design[i] = float32(min(max(v, a.Min), a.Max))
	}
	coords := f.shape.NormalizeVariations(design)
	if !slices.ContainsFunc(coords, func(c font.VarCoord) bool { return c != 0 }) {
		return nil
	}
	return coords
}
