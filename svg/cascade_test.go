package svg

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// matchesByDefinition is the definition of a match, with no rule index and no search cache.
func matchesByDefinition(compounds []compound, e *element) bool {
	last := len(compounds) - 1
	if e == nil || !new(matcher).matches(compounds[last:], e) {
		return false
	}
	combinator := compounds[last].combinator
	for last > 0 && e != nil {
		if combinator == '+' || combinator == '~' {
			e = e.previous
		} else {
			e = e.parent
		}
		if found := matchesByDefinition(compounds[:last], e); found || combinator == '+' || combinator == '>' {
			return found
		}
	}
	return last == 0
}

func TestRuleIndexFindsEveryRuleThatMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var body func(children int) string
	body = func(children int) (text string) {
		for range children {
			tag := pick("g", "a")
			text += fmt.Sprintf(`<%s id="i%d" class="%s" k="%s">%s</%[1]s>`, tag, random.IntN(200), pick("", "p", "p q"), pick("1", "2"), body(random.IntN(1+children/8)))
		}
		return text
	}
	var css strings.Builder
	for i := range 300 {
		for j := range 1 + random.IntN(3) {
			css.WriteString(pick(" ", ">", "+", "~")[:min(j, 1)] + pick("g", "a", "*") + pick("", ".p", ".q.p", `[k="1"]`, `[class="p"]`, "#i1", "#i2", ":not(.p)"))
		}
		fmt.Fprintf(&css, "{rule:%d}", i)
	}
	doc, err := Parse(strings.NewReader("<svg><style>" + css.String() + "</style>" + body(100) + "</svg>"))
	if err != nil {
		t.Fatal(err)
	}
	s := sheet{rules: map[bucketKey][]*rule{}, skipped: new(names)}
	if s.parse(css.String(), ""); s.count != 300 {
		t.Fatalf("%d rules were read", s.count)
	}
	var check func(e *element)
	check = func(e *element) {
		for _, rules := range s.rules {
			for _, r := range rules {
				applied := slices.ContainsFunc(e.css, func(list *declarationList) bool {
					return slices.Equal(list.declarations, r.normal.declarations)
				})
				if applied != matchesByDefinition(r.compounds, e) {
					t.Fatalf("%v applied to %v: %v", r.compounds, e.attrs, applied)
				}
			}
		}
		for child := e.first; child != nil; child = child.next {
			check(child)
		}
	}
	check(doc.root)
}
