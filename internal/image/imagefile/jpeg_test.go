package imagefile_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
)

// jpegTolerance allows for rounding in the inverse DCT and the colour matrix.
const jpegTolerance = 4

func makeJPEGSegment(marker byte, body ...byte) []byte {
	return append(bigEndian.AppendUint16([]byte{0xff, marker}, uint16(2+len(body))), body...)
}

func findJPEGMarker(file []byte, marker byte) int { return bytes.Index(file, []byte{0xff, marker}) }

func removeJPEGSegments(file []byte, marker byte) []byte {
	for start := findJPEGMarker(file, marker); start >= 0; start = findJPEGMarker(file, marker) {
		file = slices.Concat(file[:start], file[start+2+int(bigEndian.Uint16(file[start+2:])):])
	}
	return file
}

// makeRestartJPEG returns a greyscale file of 4 rows of blocks, each an interval that ends in the given marker.
func makeRestartJPEG(t *testing.T, markers ...string) []byte {
	row := convertPattern(t, false, "-crop 45x8+0+12 -colorspace gray jpg")
	row = replaceBytes(row, findJPEGMarker(row, 0xc0)+5, 0, 32)
	scan := findJPEGMarker(row, 0xda)
	file := slices.Concat(row[:scan], makeJPEGSegment(0xdd, 0, 6), row[scan:scan+10])
	for _, marker := range markers {
		file = slices.Concat(file, row[scan+10:len(row)-2], []byte(marker))
	}
	return file
}

func TestJPEGVariants(t *testing.T) {
	var variants []variant
	add := func(name string, file, equivalent []byte) {
		variants = append(variants, variant{name, file, equivalent, jpegTolerance})
	}
	for _, factors := range []string{"1x2", "3x1", "1x3", "3x2", "2x3", "4x1", "1x4", "4x2", "2x4", "3x1,3x1,3x1",
		"2x2,2x1,1x1", "2x2,1x2,2x1", "1x1,2x2,2x2", "4x1,2x1,2x1", "2x1,2x1,2x1", "3x1,1x1,3x1"} {
		for _, interlace := range []string{"none", "plane"} {
			arguments := fmt.Sprintf("-sampling-factor %s -interlace %s jpg", factors, interlace)
			add(arguments, convertPattern(t, false, arguments), nil)
		}
	}
	add("grey sampled 3x3", convertPattern(t, false, "-colorspace gray -sampling-factor 3x3 jpg"), nil)
	for _, factors := range []string{"1x1", "2x2", "2x1", "2x2,1x1,1x1,2x2"} {
		ycck := convertPattern(t, false, "-colorspace cmyk -sampling-factor "+factors+" jpg")
		cmyk := replaceBytes(ycck, findJPEGMarker(ycck, 0xee)+15, 0)
		add("YCCK "+factors, ycck, nil)
		add("CMYK without APP14 "+factors, removeJPEGSegments(ycck, 0xee), cmyk)
	}

	const arguments = "-define jpeg:optimize-coding=false -sampling-factor 2x2 "
	clean, progressive := convertPattern(t, false, arguments+"jpg"), convertPattern(t, false,
		arguments+"-interlace plane jpg")
	scan, end := findJPEGMarker(clean, 0xda), len(clean)-2
	insert := func(offset int, text string) []byte {
		return slices.Concat(clean[:offset], []byte(text), clean[offset:])
	}
	rgb := slices.Concat(clean[:2], makeJPEGSegment(0xee, []byte("Adobe\x00d\x00\x00\x00\x00\x00")...),
		removeJPEGSegments(clean, 0xe0)[2:])
	add("subsampled RGB", rgb, nil)
	// Chromium waits for the marker, and so leaves out the last rows.
	variants = append(variants, variant{"no EOI", clean[:end], clean, notCompared},
		variant{"half an EOI", clean[:end+1], clean, notCompared})
	add("no DHT", removeJPEGSegments(clean, 0xc4), clean)
	add("junk between segments", insert(scan, "junk\x00\xff\x00\xff\xff"), clean)
	add("junk before EOI", insert(end, "\x00\x01\x02\xff\x00\x03"), clean)
	add("reserved marker before EOI", insert(end, "\xff\x42"), clean)
	add("TEM marker", insert(scan, "\xff\x01"), clean)
	add("empty comment of length 0", insert(scan, "\xff\xfe\x00\x00"), clean)
	add("DNL segment", insert(end, "\xff\xdc\x00\x04\x00\x23"), clean)
	add("second file in place of EOI", slices.Concat(clean[:end], progressive), clean)
	add("zero scan parameters", replaceBytes(clean, scan+11, 0, 0, 0), clean)
	add("scan that ends early", slices.Concat(clean[:end-150], clean[end:]), nil)
	add("progressive with junk before EOI",
		slices.Concat(progressive[:len(progressive)-2], []byte("\xff\x01\xff\xd9")), progressive)
	frame := findJPEGMarker(clean, 0xc0)
	sameIDs := replaceBytes(replaceBytes(clean, frame+13, 1), frame+16, 1)
	add("repeated component identifiers", replaceBytes(replaceBytes(sameIDs, scan+7, 1), scan+9, 1), clean)

	for _, options := range []string{"", "-progressive", "-restart 2B", "-progressive -restart 1"} {
		add("Huffman coding "+options, runFilter(t, "jpegtran "+options, clean), clean)
		// Chromium shows these only if its libjpeg was built to.
		arithmetic := runFilter(t, "jpegtran -arithmetic "+options, clean)
		variants = append(variants, variant{"arithmetic coding " + options, arithmetic, clean, notCompared})
	}

	restarts := makeRestartJPEG(t, "\xff\xd0", "\xff\xd1", "\xff\xd2", "\xff\xd9")
	add("junk before a restart marker", makeRestartJPEG(t, "\xff\xd0", "ab\xff\xff\xd1", "\xff\xd2", "\xff\xd9"), restarts)
	add("misnumbered restart marker", makeRestartJPEG(t, "\xff\xd0", "\xff\xd5", "\xff\xd2", "\xff\xd9"), restarts)
	add("lost restart interval", makeRestartJPEG(t, "\xff\xd0", "\xff\xd2", "\xff\xd9"), nil)
	checkVariants(t, variants)
}
