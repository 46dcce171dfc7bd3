// Package gotext holds what go-text's public API does not provide: errors for its
// panics, and access to a few of its private fields.
package gotext

import "fmt"

// A PanicError carries the value of a panic that reading a font caused.
type PanicError struct{ Value any }

func (e *PanicError) Error() string { return fmt.Sprintf("damaged table: %v", e.Value) }

// Unwrap returns Value if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// Recover stores a panic in *err as a [PanicError], and must be deferred. go-text trusts
// many offsets and counts, so a damaged font makes it index out of range.
func Recover(err *error) {
	if value := recover(); value != nil {
		*err = &PanicError{value}
	}
}
