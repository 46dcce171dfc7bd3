package budget

import "testing"

func TestCacheKeepsToItsBudget(t *testing.T) {
	c, made := New[int, int](100), 0
	get := func(key int) int { return c.Get(key, func() (int, int) { made++; return -key, 30 }) }
	for _, key := range []int{1, 2, 3, 1, 4, 1, 2} {
		if got := get(key); got != -key {
			t.Fatalf("%d gave %d", key, got)
		}
	}
	if s := c.Stats(); made != 5 || s.Bytes != 90 || s.Entries != 3 || s.Evictions != 2 {
		t.Errorf("made %d, with %+v", made, s)
	}
}
