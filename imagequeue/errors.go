package imagequeue

import (
	"errors"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/lamina-gfx/lamina/internal/base/corrupt"
)

var (
	// ErrFreed is the error of an image after Free.
	ErrFreed = errors.New("image was freed")
	// ErrTooLarge is the cause when an image is over a limit of size.
	ErrTooLarge = errors.New("image is too large")
	// ErrTransient may be wrapped by an opener or its reader to ask for a
	// retry. Their io.ErrUnexpectedEOF is retried too, as is an error whose
	// Timeout or Temporary method returns true. A decoder's error never is.
	ErrTransient = errors.New("transient error")
)

var errZeroImage = &Error{Source: "zero Image", Err: errors.New("it was made neither by a Cache nor from pixels")}

// An Error is the failure of one image.
type Error struct {
	Source string // its path or name
	Err    error

	transient, isCorrupt bool
}

func (e *Error) Error() string { return fmt.Sprintf("imagequeue: %s: %v", e.Source, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Is reports whether target is picture.ErrCorrupt and the source was read but could not be decoded.
func (e *Error) Is(target error) bool { return e.isCorrupt && errors.Is(target, corrupt.Err) }

func isTransient(readErr error) bool {
	var timeout interface{ Timeout() bool }
	var temporary interface{ Temporary() bool }
	return errors.Is(readErr, ErrTransient) || errors.Is(readErr, io.ErrUnexpectedEOF) ||
		errors.As(readErr, &timeout) && timeout.Timeout() ||
		errors.As(readErr, &temporary) && temporary.Temporary()
}

// retryDelay says whether to try again after e, given the retries so far, and when:
// after 20 ms, doubling to about 5 s.
func (e *Error) retryDelay(o Options, retryCount int) (delay time.Duration, retry bool) {
	if o.Retries == 0 {
		o.Retries = DefaultRetries
	}
	return 20 * time.Millisecond << min(retryCount, 8), e.transient && retryCount < o.Retries
}

// maxSide bounds the buffers that hold a row, which take up to 40 bytes a pixel.
const maxSide = 1 << 20

func checkSize(size image.Point, maxPixels int64) error {
	if size.X <= 0 || size.Y <= 0 {
		return fmt.Errorf("%d×%d has no pixels", size.X, size.Y)
	}
	if int64(size.X) > maxPixels/int64(size.Y) {
		return fmt.Errorf("%w: %d×%d is over the limit of %d pixels", ErrTooLarge, size.X, size.Y, maxPixels)
	}
	if max(size.X, size.Y) > maxSide {
		return fmt.Errorf("%w: %d×%d is over the limit of %d pixels a side", ErrTooLarge, size.X, size.Y, maxSide)
	}
	return nil
}
