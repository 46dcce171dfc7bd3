package archive

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func namesOf[T ~uint8](c choice[T]) []string { return slices.Collect(maps.Keys(c.values)) }

func TestTheManualNamesEveryKeyAndChoice(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/archives.md")
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile("records.go")
	if err != nil {
		t.Fatal(err)
	}
	words := slices.Concat(
		namesOf(rules), namesOf(caps), namesOf(joins), namesOf(kinds), namesOf(spreads), namesOf(fits), namesOf(samplings), namesOf(maskModes),
		namesOf(snaps), namesOf(colorSpaces), namesOf(alphas), namesOf(blends), slices.Collect(maps.Keys(causes)),
		[]string{blurFilter, shadowFilter, matrixFilter})
	keys := regexp.MustCompile(`cbor:"([^",]+)`).FindAllSubmatch(source, -1)
	if len(keys) == 0 {
		t.Fatal("records.go has no keys")
	}
	for _, key := range keys {
		words = append(words, string(key[1]))
	}
	for _, word := range words {
		if word != "" && !strings.Contains(string(manual), "`"+word+"`") {
			t.Errorf("docs/archives.md lacks `%s`", word)
		}
	}
}
