package prefs

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

func open(t *testing.T, path string) *Store {
	s := Open(path, func(f func()) { f() })
	t.Cleanup(s.Sync)
	return s
}

func seed(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "preferences.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFynesFileIsReadAndKept(t *testing.T) {
	path := seed(t, "\uFEFF"+`{"n": 2.0, "list": [1, 2.5], "on": true, "other": {"a": 1}}`+"\r\n")
	s := open(t, path)
	p := s.Typed()
	if p.Int("n") != 2 || !slices.Equal(p.IntList("list"), []int{1, 2}) || !p.Bool("on") || p.StringWithFallback("on", "no") != "no" || p.IntWithFallback("on", 7) != 7 {
		t.Error("misread", s.values)
	}
	changes := 0
	p.AddChangeListener(func() { changes++ })
	p.SetInt("n", math.MaxInt)
	p.SetInt("n", math.MaxInt)
	p.SetFloat("n", math.NaN())
	p.SetStringList("list", nil)
	p.RemoveValue("on")
	s.Sync()
	expected := fmt.Sprintf(`{"list":[],"n":%d,"other":{"a":1}}`+"\n", math.MaxInt)
	if got, _ := os.ReadFile(path); string(got) != expected || p.Int("n") != math.MaxInt || changes != 3 || exists(s.file.journal()) {
		t.Errorf("%d changes left %s", changes, got)
	}
}

func TestACrashLosesNothing(t *testing.T) {
	path := seed(t, `{"a": 1}`)
	// One process died in a write, and the next before it could fold its own.
	if err := write(file(path).journal(), 0, []byte("\n"+`{"b":2}`+"\n"+`{"a":`), false); err != nil {
		t.Fatal(err)
	}
	if err := file(path).record(values{"c": []byte("3")}); err != nil {
		t.Fatal(err)
	}
	if p := open(t, path).Typed(); p.Int("a") != 1 || p.Int("b") != 2 || p.Int("c") != 3 {
		t.Error("read", p.Int("a"), p.Int("b"), p.Int("c"))
	}
}

func TestADamagedFileIsSetAside(t *testing.T) {
	path := seed(t, `{"a": 1, "b`)
	open(t, path).Typed().SetInt("c", 3)
	if kept, _ := os.ReadFile(path + ".damaged"); string(kept) != `{"a": 1, "b` || open(t, path).Typed().Int("c") != 3 {
		t.Errorf("kept %q", kept)
	}
}

func TestDamageDuringARunLosesNothing(t *testing.T) {
	path := seed(t, `{"a": 1}`)
	s := open(t, path)
	if err := os.WriteFile(path, []byte("{oops"), 0o600); err != nil {
		t.Fatal(err)
	}
	if s.Sync(); s.Typed().Int("a") != 1 || open(t, path).Typed().Int("a") != 1 {
		t.Error("the value was lost")
	}
}

func TestInstancesKeepEachOthersChangesAndTheFileWhole(t *testing.T) {
	path := seed(t, "{}")
	var all sync.WaitGroup
	for instance := range 3 {
		s := open(t, path)
		all.Go(func() {
			for i := range 40 {
				if s.Typed().SetInt(fmt.Sprint(instance, "/", i), i); i%8 == 0 {
					s.Sync()
				}
				if data, _ := os.ReadFile(path); !json.Valid(data) {
					t.Errorf("the file holds %q", data)
				}
			}
		})
	}
	if all.Wait(); len(open(t, path).values) != 120 {
		t.Error("changes were lost")
	}
}
