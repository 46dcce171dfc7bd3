package atlas

import (
	"math/rand/v2"
	"testing"
)

func TestIndexAgreesWithAMap(t *testing.T) {
	var x Index[uint32, int]
	expected, random := map[uint32]int{}, rand.New(rand.NewPCG(1, 2))
	for step := range 50_000 {
		key := 1 + random.Uint32N(uint32(1+step/100))*4097
		value, known := expected[key]
		if got := x.Find(key); (got != nil) != known || known && *got != value || x.Len() != len(expected) {
			t.Fatalf("step %d: key %d gives %v among %d, expected %d (%t) among %d",
				step, key, got, x.Len(), value, known, len(expected))
		}
		if known {
			x.Remove(key)
			delete(expected, key)
		} else {
			x.Add(key, step)
			expected[key] = step
		}
	}
}
