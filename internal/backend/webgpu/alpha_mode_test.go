//go:build !js || nowebgpu

package webgpu

import (
	"slices"
	"testing"
)

func TestUnpremultipliedAlphaIsOnlyForMetal(t *testing.T) {
	for _, goos := range []string{"darwin", "linux", "windows"} {
		for _, transparent := range []bool{false, true} {
			modes := preferredAlphaModes(transparent, goos)
			expected := transparent && goos == "darwin"
			if slices.Contains(modes, cCompositeAlphaModeUnpremultiplied) != expected {
				t.Errorf("%s, transparent %v: the alpha modes are %v", goos, transparent, modes)
			}
		}
	}
}
