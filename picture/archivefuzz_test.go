package picture_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
	"github.com/lamina-gfx/lamina/picture"
)

// FuzzRead takes its input as the body of an archive, and gives it the right
// header. What opens must draw, and must come back unchanged from another archive.
func FuzzRead(f *testing.F) {
	for _, file := range frozenFiles(f) {
		f.Add(file[headerBytes:])
	}
	for _, file := range [][]byte{
		tower(3, 2), onePattern(keys{"cell": keys{"row": 1}}), oneGroup(keys{"node": keys{"scale": 1}}),
		oneRecord("paths", keys{"verbs": "MQZ", "points32": make([]byte, 24)}),
	} {
		f.Add(file[headerBytes:])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		fuzztest.Frugal(t)
		p, err := picture.Read(bytes.NewReader(sealed(body)))
		if err != nil {
			if !errors.Is(err, picture.ErrCorrupt) && !errors.Is(err, picture.ErrTooLarge) {
				t.Fatalf("the error has no cause: %v", err)
			}
			return
		}
		file := archived(t, p)
		if again := opened(t, file); again.Bounds() != p.Bounds() || !bytes.Equal(archived(t, again), file) {
			t.Fatal("the picture changed in a second archive")
		}
		_ = fuzztest.Draw(t, p, geom.Scale(0.4, 0.4)) // a saved error is no fault
	})
}
