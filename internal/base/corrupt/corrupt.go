// Package corrupt holds the sentinel that every package gives for corrupt data.
// Its public name is picture.ErrCorrupt.
package corrupt

import "errors"

// Err is the sentinel.
var Err = errors.New("corrupt data")

// Mark returns an error with the text and the causes of err that also matches [Err].
// It returns nil if err is nil.
func Mark(err error) error {
	if err == nil {
		return nil
	}
	return &markedError{err}
}

type markedError struct{ error }

func (e *markedError) Unwrap() []error { return []error{e.error, Err} }
