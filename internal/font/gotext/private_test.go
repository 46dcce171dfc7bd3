package gotext

import (
	"errors"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

func TestVersionIsTheOneThatWasRead(t *testing.T) {
	const requirement = "github.com/go-text/typesetting v0.3.5\n"
	module, err := os.ReadFile("../../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(strings.ReplaceAll(string(module), "\r", ""), requirement) {
		t.Error("go-text has changed: check private.go, shaping's probe.go and repair.go, and package cost " +
			"against its source, delete what it makes unnecessary, and then update this test")
	}
}

func TestPrivateFieldsExist(t *testing.T) {
	for name, c := range map[string]struct {
		field    reflect.Value
		expected string
	}{
		"Runs.levels":          {getField(new(bidi.Runs), "levels"), "[]bidi.Level"},
		"Font.cff":             {getField(new(font.Font), "cff"), "*cff.CFF"},
		"Font.gvar.variations": {getField(new(font.Font), "gvar").FieldByName("variations"), "[][]font.tupleVariation"},
		"Buffer.haveOutput":    {getField(new(harfbuzz.Buffer), "haveOutput"), "bool"},
	} {
		if !c.field.IsValid() || c.field.Type().String() != c.expected {
			t.Errorf("go-text's %s is %#v, expected a %s", name, c.field, c.expected)
		}
	}
}

func TestBidiLevelsKeepZeroAndTwoApart(t *testing.T) {
	runs := new(bidi.Paragraph).SegmentString("aא1b", bidi.Neutral)
	if got, expected := BidiLevels(&runs), []bidi.Level{0, 1, 2, 0}; !slices.Equal(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func TestReplaceCoverageReachesAPrivateField(t *testing.T) {
	var subtable tables.GPOSLookup = tables.PairPos{Data: tables.PairPosData2{}}
	ReplaceCoverage(&subtable, func(tables.Coverage) tables.Coverage { return tables.Coverage1{Glyphs: []uint16{7}} })
	if _, ok := subtable.Cov().Index(7); !ok {
		t.Error("the coverage was not replaced")
	}
}

func TestRecoverKeepsThePanicValue(t *testing.T) {
	read := func(data []byte) (_ byte, err error) {
		defer Recover(&err)
		return data[3], nil
	}
	_, err := read(nil)
	if _, ok := errors.AsType[runtime.Error](err); !ok || !strings.Contains(err.Error(), "index out of range [3]") {
		t.Errorf("got %v", err)
	}
}
