package gotext

// This is the only file that reads or writes go-text's private fields. Its
// test names each of them, and fails when the version of go-text changes.

import (
	"reflect"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

func getField[T any](owner *T, name string) reflect.Value {
	return reflect.ValueOf(owner).Elem().FieldByName(name)
}

// getPointer returns the address of a private field. It panics unless the field has the type F.
func getPointer[F any](field reflect.Value) *F {
	if field.Type() != reflect.TypeFor[F]() {
		panic("a private field of go-text has become a " + field.Type().String())
	}
	return (*F)(field.Addr().UnsafePointer())
}

// BidiLevels returns the level of each rune of runs. The public runs merge
// levels 0 and 2, which are ordered differently.
func BidiLevels(runs *bidi.Runs) []bidi.Level {
	return *getPointer[[]bidi.Level](getField(runs, "levels"))
}

// TupleCounts returns how many variation tuples were parsed for each glyph of f, or -1 for
// the glyph at which parsing failed and all after it. It is empty if f has no usable gvar table.
func TupleCounts(f *font.Font) []int {
	variations := getField(f, "gvar").FieldByName("variations")
	counts := make([]int, variations.Len())
	for g := range counts {
		tuples := variations.Index(g)
		counts[g] = tuples.Len()
		if tuples.IsNil() {
			counts[g] = -1
		}
	}
	return counts
}

// SetCFF makes f measure its glyphs by the programs of table.
func SetCFF(f *font.Font, table *cff.CFF) {
	*getPointer[*cff.CFF](getField(f, "cff")) = table
}

// IsSubstituting reports whether buffer is in the middle of a pass of a GSUB lookup.
func IsSubstituting(buffer *harfbuzz.Buffer) bool {
	return getField(buffer, "haveOutput").Bool()
}

// ReplaceCoverage sets the coverage that subtable's Cov method returns to the result of
// replace. Most kinds of subtable keep it in a private field.
func ReplaceCoverage[T interface{ Cov() tables.Coverage }](subtable *T, replace func(tables.Coverage) tables.Coverage) {
	replaceCoverage(reflect.ValueOf(subtable).Elem(), replace)
}

// replaceCoverage rewrites the struct in the interface value boxed.
func replaceCoverage(boxed reflect.Value, replace func(tables.Coverage) tables.Coverage) {
	if boxed.IsNil() || boxed.Elem().Kind() != reflect.Struct {
		return
	}
	subtable := reflect.New(boxed.Elem().Type()).Elem()
	subtable.Set(boxed.Elem())
	for _, field := range subtable.Fields() {
		switch {
		case field.Type() == reflect.TypeFor[tables.Coverage]():
			coverage := getPointer[tables.Coverage](field)
			*coverage = replace(*coverage)
		case field.Type() == reflect.TypeFor[[]tables.Coverage]() && field.Len() > 0:
			coverages := *getPointer[[]tables.Coverage](field)
			coverages[0] = replace(coverages[0])
		case field.Kind() == reflect.Interface && field.CanSet():
			replaceCoverage(field, replace)
		}
	}
	boxed.Set(subtable)
}
