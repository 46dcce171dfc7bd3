package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
)

// The markers of ITU-T T.81, without their leading 0xff.
const (
	markerSOF0  = 0xc0
	markerSOF1  = 0xc1
	markerSOF2  = 0xc2
	markerDHT   = 0xc4
	markerSOF9  = 0xc9
	markerSOF10 = 0xca
	markerDAC   = 0xcc
	markerSOF15 = 0xcf
	markerRST0  = 0xd0
	markerRST7  = 0xd7
	markerSOI   = 0xd8
	markerEOI   = 0xd9
	markerSOS   = 0xda
	markerDQT   = 0xdb
	markerDRI   = 0xdd
	markerAPP0  = 0xe0
	markerAPP1  = 0xe1
	markerAPP2  = 0xe2
	markerAPP14 = 0xee
)

// findMarker returns data from its first marker on, or nil. Stuffed bytes, fill bytes and reserved codes are skipped.
func findMarker(data []byte) []byte {
	for {
		index := bytes.IndexByte(data, 0xff)
		if index < 0 || index+1 == len(data) {
			return nil
		}
		if code := data[index+1]; code >= markerSOF0 && code != 0xff {
			return data[index:]
		}
		data = data[index+1:]
	}
}

// readSegment returns the first segment in data and the bytes after it. It skips whatever precedes the segment, so
// entropy-coded data too. The error is io.EOF if no segment starts, and io.ErrUnexpectedEOF if one is incomplete.
func readSegment(data []byte) (marker byte, body, rest []byte, err error) {
	for data = findMarker(data); data != nil; data = findMarker(data[2:]) {
		marker = data[1]
		if marker == markerEOI {
			return marker, nil, data[2:], nil
		}
		if marker >= markerRST0 && marker <= markerSOI { // These have no body.
			continue
		}
		if len(data) < 4 || len(data) < 2+int(bigEndian.Uint16(data[2:])) {
			return 0, nil, nil, io.ErrUnexpectedEOF
		}
		end := max(2+int(bigEndian.Uint16(data[2:])), 4)
		return marker, data[4:end], data[end:], nil
	}
	return 0, nil, nil, io.EOF
}

// A jpegHeader is what the segments before the first scan tell.
type jpegHeader struct {
	size             image.Point
	components       []jpegComponent
	maxSampling      image.Point
	isProgressive    bool
	isArithmetic     bool
	hasJFIF          bool
	hasAdobe         bool
	adobeTransform   byte // 0 if the samples are RGB or CMYK, and not YCbCr or YCCK
	hasHuffmanTables bool
	hasQuantization  bool
	exif             []byte
	iccSegments      [][]byte // each a sequence number from 1, the segment count, and a part of the profile
}

type jpegComponent struct {
	id, quantizationIndex byte
	sampling              image.Point
}

func parseJPEGSegments(data []byte) (jpegHeader, error) {
	var h jpegHeader
	for {
		marker, body, rest, err := readSegment(data)
		if err != nil {
			return h, io.ErrUnexpectedEOF
		}
		data = rest
		hasPrefix := func(prefix string) bool { return bytes.HasPrefix(body, []byte(prefix)) }
		switch {
		case marker == markerSOS || marker == markerEOI:
			if h.components == nil || marker == markerEOI {
				return h, errors.New("jpeg: the frame header or the scan is missing")
			}
			return h, nil
		case marker == markerDHT:
			h.hasHuffmanTables = true
		case marker == markerDQT:
			h.hasQuantization = true
		case marker <= markerSOF15 && marker != markerDAC:
			if err := h.parseFrameHeader(marker, body); err != nil {
				return h, err
			}
		case marker == markerAPP0 && hasPrefix("JFIF\x00"):
			h.hasJFIF = true
		case marker == markerAPP1 && hasPrefix(exifPrefix) && h.exif == nil:
			h.exif = body
		case marker == markerAPP2 && hasPrefix("ICC_PROFILE\x00") && len(body) >= 14 && len(h.iccSegments) < 256:
			h.iccSegments = append(h.iccSegments, body[12:])
		case marker == markerAPP14 && hasPrefix("Adobe") && len(body) >= 12:
			h.hasAdobe, h.adobeTransform = true, body[11]
		}
	}
}

func (h *jpegHeader) parseFrameHeader(marker byte, body []byte) error {
	h.isProgressive = marker == markerSOF2 || marker == markerSOF10
	h.isArithmetic = marker == markerSOF9 || marker == markerSOF10
	switch {
	case marker > markerSOF2 && !h.isArithmetic:
		return fmt.Errorf("jpeg: lossless and hierarchical coding (marker %#x) are not supported", marker)
	case h.components != nil || len(body) < 6 || len(body) != 6+3*int(body[5]):
		return errors.New("jpeg: the frame header is repeated or has the wrong length")
	case body[0] != 8 || body[5] != 1 && body[5] != 3 && body[5] != 4:
		return fmt.Errorf("jpeg: %d components of %d bits are not supported", body[5], body[0])
	}
	h.size = image.Pt(int(bigEndian.Uint16(body[3:])), int(bigEndian.Uint16(body[1:])))
	for fields := range slices.Chunk(body[6:], 3) {
		sampling := image.Pt(int(fields[1]>>4), int(fields[1]&15))
		if !sampling.In(image.Rect(1, 1, 5, 5)) || fields[2] > 3 {
			return fmt.Errorf("jpeg: invalid sampling factors %v or quantization table %d", sampling, fields[2])
		}
		if body[5] == 1 { // A single component is not interleaved, whatever its factors.
			sampling = image.Pt(1, 1)
		}
		h.components = append(h.components, jpegComponent{fields[0], fields[2], sampling})
		h.maxSampling = image.Pt(max(h.maxSampling.X, sampling.X), max(h.maxSampling.Y, sampling.Y))
	}
	return nil
}

// isYCbCr reports whether the first three components are luma and chroma, by the rules of libjpeg.
func (h *jpegHeader) isYCbCr() bool {
	switch {
	case len(h.components) == 3 && h.hasJFIF:
		return true
	case len(h.components) >= 3 && h.hasAdobe:
		return h.adobeTransform != 0
	}
	return len(h.components) == 3 && string([]byte{h.components[0].id, h.components[1].id, h.components[2].id}) != "RGB"
}

func parseJPEGHeader(data []byte) (Header, error) {
	h, err := parseJPEGSegments(data)
	if err != nil {
		return Header{}, err
	}
	bytesPerPixel := int64(len(h.components))
	if h.isProgressive || h.needsTranscoding() { // All coefficients are kept.
		bytesPerPixel *= 5
	}
	if len(h.components) == 4 || len(h.components) == 3 && !h.isYCbCr() { // The planes are interleaved.
		bytesPerPixel += 4
	}
	return Header{Size: h.size, bytesPerPixel: bytesPerPixel}, nil
}

func findJPEGEXIF(data []byte) []byte {
	h, _ := parseJPEGSegments(data)
	return h.exif
}

// readJPEGTransform joins the segments of the profile, in any order. It is ignored unless each occurs once.
func readJPEGTransform(data []byte) *colorprofile.Transform {
	h, _ := parseJPEGSegments(data)
	slices.SortFunc(h.iccSegments, func(a, b []byte) int { return int(a[0]) - int(b[0]) })
	var profile []byte
	for i, segment := range h.iccSegments {
		if int(segment[0]) != i+1 || int(segment[1]) != len(h.iccSegments) {
			return nil
		}
		profile = append(profile, segment[2:]...)
	}
	model := colorprofile.RGB
	switch len(h.components) {
	case 1:
		model = colorprofile.Gray
	case 4:
		model = colorprofile.CMYK
	}
	transform, _ := colorprofile.FromICC(profile, model)
	return transform
}
