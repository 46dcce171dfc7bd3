package imagefile

import (
	"bytes"
	"encoding/binary"

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
	"github.com/lamina-gfx/lamina/internal/image/imagepix"
)

const exifPrefix = "Exif\x00\x00"

// The TIFF tags that package tiff does not report.
const (
	tagPhotometric = 262
	tagOrientation = 274
	tagICCProfile  = 34675
)

// readOrientation returns the orientation in exif, a TIFF structure, or 0. As in browsers, damaged metadata is ignored.
func readOrientation(exif []byte) imagepix.Orientation {
	return imagepix.Orientation(readTIFFInteger(bytes.TrimPrefix(exif, []byte(exifPrefix)), tagOrientation))
}

func readTIFFTransform(data []byte) *colorprofile.Transform {
	entry, order := findTIFFEntry(data, tagICCProfile)
	if entry == nil {
		return nil
	}
	model := colorprofile.RGB
	if readTIFFInteger(data, tagPhotometric) <= 1 {
		model = colorprofile.Gray
	}
	profile := takeBytes(skipBytes(data, order.Uint32(entry[8:])), order.Uint32(entry[4:]))
	transform, _ := colorprofile.FromICC(profile, model)
	return transform
}

// readTIFFInteger returns the SHORT or LONG value of tag, or 0.
func readTIFFInteger(data []byte, tag uint16) int {
	const typeLong = 4
	entry, order := findTIFFEntry(data, tag)
	switch {
	case entry == nil:
		return 0
	case order.Uint16(entry[2:]) == typeLong:
		return int(order.Uint32(entry[8:]))
	}
	return int(order.Uint16(entry[8:]))
}

// findTIFFEntry returns the 12-byte entry of tag in the first directory of data, or nil, and the byte order.
func findTIFFEntry(data []byte, tag uint16) ([]byte, binary.ByteOrder) {
	if len(data) < 8 {
		return nil, nil
	}
	var order binary.ByteOrder = bigEndian
	if data[0] == 'I' {
		order = littleEndian
	}
	directory := skipBytes(data, order.Uint32(data[4:]))
	if len(directory) < 2 {
		return nil, nil
	}
	entries := takeBytes(directory[2:], 12*uint32(order.Uint16(directory)))
	for ; len(entries) >= 12; entries = entries[12:] {
		if order.Uint16(entries) == tag {
			return entries[:12], order
		}
	}
	return nil, nil
}
