package ximage

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestUsualFormatIsTheGeneralOne(t *testing.T) {
	// A big-endian server with the masks reversed has the same bytes.
	general := format{size: 4, bigEndian: true}
	general.setMasks([3]uint32{0xff00, 0xff0000, 0xff000000})
	random := rand.NewChaCha8([32]byte{})
	for pixels := range 70 {
		src, expected := make([]byte, 4*pixels), make([]byte, 4*pixels+4)
		_, _ = random.Read(src)
		general.convert(expected, src)
		for _, convert := range []func(dst, src []byte){toBGRX, toBGRXGo} {
			got := make([]byte, len(expected))
			if convert(got[:len(src)], src); !bytes.Equal(got, expected) {
				t.Fatalf("%d pixels: %x, expected %x", pixels, got, expected)
			}
		}
	}
}

func TestTenBitsReachWhite(t *testing.T) {
	f, got := format{size: 4}, make([]byte, 4)
	f.setMasks([3]uint32{0x3ff << 20, 0x3ff << 10, 0x3ff})
	if f.convert(got, []byte{255, 0, 255, 255}); !bytes.Equal(got, []byte{0xff, 0x03, 0xf0, 0x3f}) {
		t.Errorf("magenta is %x", got)
	}
}

func BenchmarkConvert1080p(b *testing.B) {
	src, dst := bytes.Repeat([]byte{1, 2, 3, 4}, 1920*1080), make([]byte, 4*1920*1080)
	for name, convert := range map[string]func(dst, src []byte){"best": toBGRX, "go": toBGRXGo} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				convert(dst, src)
			}
		})
	}
}
