package prefs

import (
	"strconv"

	"fyne.io/fyne/v2"
)

// Typed returns s with the getters and setters of fyne.Preferences.
func (s *Store) Typed() fyne.Preferences { return typed{s} }

type typed struct{ *Store }

func (p typed) RemoveValue(key string) { set(p.Store, key, null) }

func (p typed) Bool(key string) bool             { return p.BoolWithFallback(key, false) }
func (p typed) BoolList(key string) []bool       { return p.BoolListWithFallback(key, []bool{}) }
func (p typed) SetBool(key string, v bool)       { set(p.Store, key, v) }
func (p typed) SetBoolList(key string, v []bool) { set(p.Store, key, append([]bool{}, v...)) }

func (p typed) BoolWithFallback(key string, v bool) bool { return get(p.Store, key, v) }

func (p typed) BoolListWithFallback(key string, v []bool) []bool { return get(p.Store, key, v) }

func (p typed) Float(key string) float64             { return p.FloatWithFallback(key, 0) }
func (p typed) FloatList(key string) []float64       { return p.FloatListWithFallback(key, []float64{}) }
func (p typed) SetFloat(key string, v float64)       { set(p.Store, key, v) }
func (p typed) SetFloatList(key string, v []float64) { set(p.Store, key, append([]float64{}, v...)) }

func (p typed) FloatWithFallback(key string, v float64) float64 { return get(p.Store, key, v) }

func (p typed) FloatListWithFallback(key string, v []float64) []float64 { return get(p.Store, key, v) }

func (p typed) Int(key string) int             { return p.IntWithFallback(key, 0) }
func (p typed) IntList(key string) []int       { return p.IntListWithFallback(key, []int{}) }
func (p typed) SetInt(key string, v int)       { set(p.Store, key, v) }
func (p typed) SetIntList(key string, v []int) { set(p.Store, key, append([]int{}, v...)) }

func (p typed) IntWithFallback(key string, v int) int { return int(get(p.Store, key, whole(v))) }

func (p typed) IntListWithFallback(key string, v []int) []int {
	list := get[[]whole](p.Store, key, nil)
	if list == nil {
		return v
	}
	v = make([]int, len(list))
	for i, n := range list {
		v[i] = int(n)
	}
	return v
}

func (p typed) String(key string) string             { return p.StringWithFallback(key, "") }
func (p typed) StringList(key string) []string       { return p.StringListWithFallback(key, []string{}) }
func (p typed) SetString(key string, v string)       { set(p.Store, key, v) }
func (p typed) SetStringList(key string, v []string) { set(p.Store, key, append([]string{}, v...)) }

func (p typed) StringWithFallback(key string, v string) string { return get(p.Store, key, v) }

func (p typed) StringListWithFallback(key string, v []string) []string { return get(p.Store, key, v) }

// A whole is read exactly from an integer, and from any other number by cutting it short.
type whole int

func (w *whole) UnmarshalJSON(data []byte) error {
	n, err := strconv.Atoi(string(data))
	if err != nil {
		var f float64
		f, err = strconv.ParseFloat(string(data), 64)
		n = int(f)
	}
	*w = whole(n)
	return err
}
