package fynedriver_test

import (
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/doctest"
)

func TestTheManualsCodeCompiles(t *testing.T) {
	doctest.Compile(t, "testdata/preamble.go", "../docs/toolkit-backends.md")
}
