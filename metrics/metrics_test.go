package metrics_test

import (
	"encoding/json"
	"expvar"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/lamina-gfx/lamina/metrics"
)

// numbered returns a frame whose i-th number is value(i).
func numbered(value func(i int64) int64) *metrics.Frame {
	var f metrics.Frame
	var i int64
	var fill func(v reflect.Value)
	fill = func(v reflect.Value) {
		if v.Kind() != reflect.Struct {
			i++
			v.SetInt(value(i))
			return
		}
		for _, field := range v.Fields() {
			fill(field)
		}
	}
	fill(reflect.ValueOf(&f).Elem())
	return &f
}

func ascending(i int64) int64 { return i }

// flatten adds the numbers of a JSON value to l, by their dotted names.
func flatten(t *testing.T, l metrics.Limits, name string, text json.RawMessage) {
	var number int64
	var object map[string]json.RawMessage
	if json.Unmarshal(text, &number) == nil {
		l[name[1:]] = number
	} else if err := json.Unmarshal(text, &object); err != nil {
		t.Fatal(err)
	}
	for key, value := range object {
		flatten(t, l, name+"."+key, value)
	}
}

func TestEveryJSONNameIsALimit(t *testing.T) {
	f, all := numbered(ascending), metrics.Limits{}
	flatten(t, all, "", json.RawMessage(f.String()))
	if err := all.Check(f); err != nil || all["caches.layers.bytes"] != f.Caches.Layers.Bytes {
		t.Errorf("a frame is over its own numbers %v: %v", all, err)
	}
	for name, v := range all {
		if err := (metrics.Limits{name: v - 1}).Check(f); err == nil || !strings.HasPrefix(err.Error(), fmt.Sprint(name, " is ", v)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

type failures []string

func (*failures) Helper() {}

func (f *failures) Errorf(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

func TestAssertListsEveryFault(t *testing.T) {
	var got failures
	f := &metrics.Frame{DrawCalls: 3, Instances: 9}
	metrics.Limits{"draw_calls": 3}.Assert(&got, f)
	metrics.Limits{"draw_calls": 2, "instances": 9, "drawcalls": 5, "caches": 1}.Assert(&got, f)
	expected := "there is no metric \"caches\"\ndraw_calls is 3, over its limit of 2\nthere is no metric \"drawcalls\""
	if len(got) != 1 || got[0] != expected {
		t.Errorf("got %q", got)
	}
}

func TestPeakTakesEachNumberApart(t *testing.T) {
	var peak metrics.Peak
	peak.Add(numbered(ascending))
	peak.Add(numbered(func(i int64) int64 { return 50 - i }))
	if expected := numbered(func(i int64) int64 { return max(i, 50-i) }); peak.Frame != *expected {
		t.Errorf("got %v, expected %v", peak.Frame, expected)
	}
}

func TestCausesTotalCountsEveryCause(t *testing.T) {
	causes := numbered(func(int64) int64 { return 1 }).Compiled
	if got, expected := causes.Total(), int64(reflect.TypeOf(causes).NumField()); got != expected {
		t.Errorf("got %d, expected %d", got, expected)
	}
}

func TestVarShowsWholeFrames(t *testing.T) {
	var latest metrics.Var
	var vars expvar.Map
	vars.Set("lamina", &latest)
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		for n := range int64(200) {
			latest.Store(numbered(func(int64) int64 { return n + 1 }))
		}
	})
	var got struct{ Lamina metrics.Frame }
	for got.Lamina.Number < 200 {
		if err := json.Unmarshal([]byte(vars.String()), &got); err != nil || got.Lamina != *numbered(func(int64) int64 { return got.Lamina.Number }) {
			t.Fatalf("got %v, %v", got.Lamina, err)
		}
	}
}

func TestCollectingAllocatesNothing(t *testing.T) {
	var peak metrics.Peak
	var latest metrics.Var
	if n := testing.AllocsPerRun(10, func() {
		f := latest.Load()
		f.Number++
		peak.Add(&f)
		latest.Store(&f)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
