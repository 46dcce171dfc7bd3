// Package scratch grows the arrays that are reused from frame to frame.
package scratch

// Grow returns s with room for n more elements. It doubles the array, where append
// grows a large one by a quarter and so leaves four times as much garbage.
func Grow[T any](s []T, n int) []T {
	if cap(s)-len(s) < n {
		return append(make([]T, 0, 2*len(s)+n), s...)
	}
	return s
}

// Zeroed returns n zero elements, in the memory of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2)
	}
	clear(s[:n])
	return s[:n]
}

// Reserve replaces *s by an empty slice of the given capacity, unless its own is as large.
func Reserve[T any](s *[]T, capacity int) {
	if cap(*s) < capacity {
		*s = make([]T, 0, capacity)
	}
}
