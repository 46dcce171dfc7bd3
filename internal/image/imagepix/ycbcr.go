package imagepix

import (
	"image"
	"math"
	"sync"
)

// A ycbcrMatrix converts BT.601 YCbCr, in fixed point with 5 bits of fraction. The
// vector kernel multiplies by the factors. The scalar code looks the same products up:
// red, green and blue are packed in three 16-bit lanes of one word, biased by 1024 to
// stay positive.
type ycbcrMatrix struct {
	factors   factors
	y, cb, cr [256]uint64
}

// factors, other than black, have 13 bits of fraction.
type factors struct{ black, y, crRed, cbGreen, crGreen, cbBlue int16 }

const lanes = 1 | 1<<16 | 1<<32

var (
	fullRange  = sync.OnceValue(func() *ycbcrMatrix { return newYCbCrMatrix(0, 1, 1) })
	videoRange = sync.OnceValue(func() *ycbcrMatrix { return newYCbCrMatrix(16, 255.0/219, 255.0/224) })
)

func newYCbCrMatrix(black int16, luma, chroma float64) *ycbcrMatrix {
	toFixedPoint := func(v float64) int16 { return int16(math.Round(v * (1 << 13))) }
	multiply := func(v int64, factor int16) uint64 { return uint64((v<<7*int64(factor) + 1<<14) >> 15) }
	f := factors{black, toFixedPoint(luma), toFixedPoint(1.402 * chroma), toFixedPoint(-0.344136 * chroma),
		toFixedPoint(-0.714136 * chroma), toFixedPoint(1.772 * chroma)}
	t := &ycbcrMatrix{factors: f}
	for i := range int64(256) {
		t.y[i] = (multiply(i-int64(black), f.y) + 1024<<5 + 16) * lanes
		t.cb[i] = multiply(i-128, f.cbGreen)<<16 + multiply(i-128, f.cbBlue)<<32
		t.cr[i] = multiply(i-128, f.crRed) + multiply(i-128, f.crGreen)<<16
	}
	return t
}

// convert makes a pixel of each luma sample and its own two of chroma.
func (t *ycbcrMatrix) convert(dst, luma, cb, cr []byte) {
	n := convertVector(&t.factors, dst[:4*len(luma)], luma, cb[:len(luma)], cr[:len(luma)])
	t.convertScalar(dst[4*n:], luma[n:], cb[n:], cr[n:])
}

func (t *ycbcrMatrix) convertScalar(dst, luma, cb, cr []byte) {
	cb, cr = cb[:len(luma)], cr[:len(luma)]
	for i, y := range luma {
		v := (t.y[y] + t.cb[cb[i]] + t.cr[cr[i]]) >> 5
		// Bit 10 of a lane is clear below 0; otherwise bit 8 or 9 is set above 255.
		if v&(0x700*lanes) != 0x400*lanes {
			v = (v | (v>>8|v>>9)&lanes*0xff) & (v >> 10 & lanes * 0xff)
		}
		le.PutUint32(dst[4*i:4*i+4:4*i+4], uint32(v&0xff|v>>8&0xff00|v>>16&0xff0000)|0xff<<24)
	}
}

// replicatedRows repeats each chroma sample over the pixels that share it, as m.At does.
func (t *ycbcrMatrix) replicatedRows(m *image.YCbCr) Rows {
	pixelsPerSample := 1
	switch m.SubsampleRatio {
	case image.YCbCrSubsampleRatio422, image.YCbCrSubsampleRatio420:
		pixelsPerSample = 2
	case image.YCbCrSubsampleRatio411, image.YCbCrSubsampleRatio410:
		pixelsPerSample = 4
	}
	wideCb, wideCr := make([]byte, m.Rect.Dx()), make([]byte, m.Rect.Dx())
	return func(dst []byte, x, y int) {
		n, c := len(dst)/4, m.COffset(x, y)
		cb, cr := m.Cb[c:], m.Cr[c:]
		if pixelsPerSample > 1 {
			cb, cr = replicateSamples(wideCb[:n], cb, x, pixelsPerSample), replicateSamples(wideCr[:n], cr, x,
				pixelsPerSample)
		}
		t.convert(dst, m.Y[m.YOffset(x, y):][:n], cb, cr)
	}
}

// widenBytes moves the first four bytes of p to the four 16-bit lanes of a word.
func widenBytes(p []byte) uint64 {
	v := uint64(le.Uint32(p))
	v = (v | v<<16) & 0x0000ffff0000ffff
	return (v | v<<8) & 0x00ff00ff00ff00ff
}

// replicateSamples fills dst, whose first pixel is at x, from the samples of src.
func replicateSamples(dst, src []byte, x, pixelsPerSample int) []byte {
	i := 0
	if pixelsPerSample == 2 && x >= 0 && x&1 == 0 {
		for ; i+8 <= len(dst); i += 8 {
			le.PutUint64(dst[i:i+8:i+8], widenBytes(src[i>>1:i>>1+4:i>>1+4])*0x101)
		}
	}
	for ; i < len(dst); i++ {
		dst[i] = src[(x+i)/pixelsPerSample-x/pixelsPerSample]
	}
	return dst
}

// interpolatedRows reads whole rows of m, an image at the origin, and interpolates chroma of half the width, half the
// height or both as libjpeg and libwebp do: 3 parts of the nearest sample to 1 of the next.
func (t *ycbcrMatrix) interpolatedRows(m *image.YCbCr) Rows {
	n, last := (m.Rect.Dx()+1)/2, (m.Rect.Dy()-1)/2
	cb, cr := make([]byte, 2*n), make([]byte, 2*n)
	upsample := interpolateHorizontally
	if m.SubsampleRatio == image.YCbCrSubsampleRatio440 {
		upsample, n = interpolateVertically, m.Rect.Dx()
	}
	return func(dst []byte, _, y int) {
		near, far := y, y
		if m.SubsampleRatio != image.YCbCrSubsampleRatio422 {
			near, far = y/2, min(max(y/2-1+2*(y&1), 0), last)
		}
		upsample(cb, m.Cb[near*m.CStride:][:n], m.Cb[far*m.CStride:][:n])
		upsample(cr, m.Cr[near*m.CStride:][:n], m.Cr[far*m.CStride:][:n])
		t.convert(dst, m.Y[y*m.YStride:][:len(dst)/4], cb, cr)
	}
}

func interpolateVertically(dst, near, far []byte) {
	for i, sample := range near {
		dst[i] = byte((3*uint(sample) + uint(far[i]) + 2) >> 2)
	}
}

// interpolateHorizontally makes two samples of dst for each of near, four at a time until the row's end.
func interpolateHorizontally(dst, near, far []byte) {
	const ones, low = 0x0001000100010001, 0x00ff00ff00ff00ff
	column := func(i int) uint64 { return 3*uint64(near[i]) + uint64(far[i]) }
	i, previous := 0, column(0)
	for ; i+4 < len(near); i += 4 {
		v := 3*widenBytes(near[i:i+4:i+4]) + widenBytes(far[i:i+4:i+4])
		left, right := 3*v+(v<<16|previous)+8*ones, 3*v+(v>>16|column(i+4)<<48)+7*ones
		le.PutUint64(dst[2*i:2*i+8:2*i+8], left>>4&low|right>>4&low<<8)
		previous = v >> 48
	}
	for ; i < len(near); i++ {
		v := column(i)
		dst[2*i], dst[2*i+1] = byte((3*v+previous+8)>>4), byte((3*v+column(min(i+1, len(near)-1))+7)>>4)
		previous = v
	}
}

// A DecodedYCbCr is YCbCr as a decoder made it, at the origin.
type DecodedYCbCr struct {
	*image.YCbCr
	// VideoRange says that luma runs from 16 to 235, as in lossy WebP. Package image
	// takes all YCbCr to be JPEG's, which would wash those colours out.
	VideoRange bool
	// NearestChroma repeats chroma samples instead of interpolating them, which is
	// quicker and does not show at half the size or less.
	NearestChroma bool
}

// Rows returns a reader that must be asked for whole rows.
func (p DecodedYCbCr) Rows() Rows {
	t := fullRange
	if p.VideoRange {
		t = videoRange
	}
	switch p.SubsampleRatio {
	case image.YCbCrSubsampleRatio420, image.YCbCrSubsampleRatio422, image.YCbCrSubsampleRatio440:
		if !p.NearestChroma {
			return t().interpolatedRows(p.YCbCr)
		}
	}
	return t().replicatedRows(p.YCbCr)
}

// WithAlpha gives opaque rows an alpha, which multiplies their colours unless
// they were stored multiplied.
func (rows Rows) WithAlpha(alpha *image.Alpha, multiplied bool) Rows {
	return func(dst []byte, x, y int) {
		rows(dst, x, y)
		for i, a := range alpha.Pix[alpha.PixOffset(x, y):][:len(dst)/4] {
			p := dst[4*i:][:4]
			if multiplied {
				p[0], p[1], p[2], p[3] = min(p[0], a), min(p[1], a), min(p[2], a), a
			} else {
				le.PutUint32(p, multiplyByAlpha(le.Uint32(p), uint32(a)))
			}
		}
	}
}
