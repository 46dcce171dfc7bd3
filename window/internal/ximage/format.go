package ximage

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/jezek/xgb/xproto"
)

// A format is how a server lays out pixels.
type format struct {
	// size is that of a pixel, and rows are a multiple of pad, in bytes.
	size, pad int
	// channels holds the bits of each value of red, green and blue. It is nil for
	// the usual format, which is the bytes blue, green, red and zero.
	channels  *[3][256]uint32
	bigEndian bool
}

func screenFormat(setup *xproto.SetupInfo, screen *xproto.ScreenInfo) (format, error) {
	f := format{bigEndian: setup.ImageByteOrder == xproto.ImageOrderMSBFirst}
	for _, p := range setup.PixmapFormats {
		if p.Depth == screen.RootDepth {
			f.size, f.pad = int(p.BitsPerPixel/8), int(p.ScanlinePad/8)
		}
	}
	for _, depth := range screen.AllowedDepths {
		for _, v := range depth.Visuals {
			if v.VisualId == screen.RootVisual && v.Class == xproto.VisualClassTrueColor && f.size > 0 {
				f.setMasks([3]uint32{v.RedMask, v.GreenMask, v.BlueMask})
				return f, nil
			}
		}
	}
	return f, fmt.Errorf("the X screen, of depth %d, is not TrueColor", screen.RootDepth)
}

func (f *format) setMasks(masks [3]uint32) {
	if f.size == 4 && !f.bigEndian && masks == [3]uint32{0xff0000, 0xff00, 0xff} {
		return
	}
	f.channels = new([3][256]uint32)
	for c, mask := range masks {
		shift := bits.TrailingZeros32(mask)
		for v := range uint32(256) {
			f.channels[c][v] = (v*(mask>>shift) + 127) / 255 << shift
		}
	}
}

func (f *format) stride(width int) int { return (width*f.size + f.pad - 1) / f.pad * f.pad }

// convert writes RGBA pixels in the format.
func (f *format) convert(dst, src []byte) {
	if f.channels == nil {
		toBGRX(dst[:len(src)], src)
		return
	}
	for ; len(src) >= 4; dst, src = dst[f.size:], src[4:] {
		v := f.channels[0][src[0]] | f.channels[1][src[1]] | f.channels[2][src[2]]
		if f.bigEndian {
			v = bits.ReverseBytes32(v) >> (32 - 8*f.size)
		}
		for i := range f.size {
			dst[i] = byte(v >> (8 * i))
		}
	}
}

func toBGRXGo(dst, src []byte) {
	for ; len(src) >= 8 && len(dst) >= 8; dst, src = dst[8:], src[8:] {
		binary.LittleEndian.PutUint64(dst, bits.RotateLeft64(binary.BigEndian.Uint64(src), 24)&0x00ffffff00ffffff)
	}
	if len(src) >= 4 {
		binary.LittleEndian.PutUint32(dst, binary.BigEndian.Uint32(src)>>8)
	}
}
