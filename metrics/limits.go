package metrics

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A field is one number of a Frame.
type field struct {
	name  string // JSON names joined by dots
	index []int
}

var fields = sync.OnceValue(func() []field { return fieldsOf(reflect.TypeFor[Frame](), field{}) })

func fieldsOf(t reflect.Type, parent field) (all []field) {
	if t.Kind() != reflect.Struct {
		return []field{parent}
	}
	for i := range t.NumField() {
		name := strings.TrimPrefix(parent.name+"."+t.Field(i).Tag.Get("json"), ".")
		all = append(all, fieldsOf(t.Field(i).Type, field{name, append(slices.Clone(parent.index), i)})...)
	}
	return all
}

func (f *field) of(frame *Frame) reflect.Value {
	return reflect.ValueOf(frame).Elem().FieldByIndex(f.index)
}

// A Peak holds the largest value of each number over some frames. The zero Peak
// has seen none. It belongs to one goroutine.
type Peak struct {
	Frame
	next Frame
}

// Add includes f. It does not allocate.
func (p *Peak) Add(f *Frame) {
	p.next = *f
	for _, field := range fields() {
		peak := field.of(&p.Frame)
		peak.SetInt(max(peak.Int(), field.of(&p.next).Int()))
	}
}

// Limits gives the most that some of a frame's numbers may be. Names are those of
// its JSON form, joined by dots: "draw_calls", "caches.glyph_atlas.bytes".
type Limits map[string]int64

// Check returns an error that lists each limit that f exceeds, and each name that
// is not a metric.
func (l Limits) Check(f *Frame) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(l)) {
		if i := slices.IndexFunc(fields(), func(f field) bool { return f.name == name }); i < 0 {
			errs = append(errs, fmt.Errorf("there is no metric %q", name))
		} else if v := fields()[i].of(f).Int(); v > l[name] {
			errs = append(errs, fmt.Errorf("%s is %d, over its limit of %d", name, v, l[name]))
		}
	}
	return errors.Join(errs...)
}

// T is the part of testing.TB that Assert needs.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Assert fails a test with the error of [Limits.Check], if there is one.
func (l Limits) Assert(t T, f *Frame) {
	t.Helper()
	if err := l.Check(f); err != nil {
		t.Errorf("%v", err)
	}
}
