package sfnt

import (
	"encoding/binary"
	"errors"
	"fmt"

	ot "github.com/go-text/typesetting/font/opentype"
)

const (
	// maxUnpacked limits the tables of a WOFF file once decompressed.
	maxUnpacked = 256 << 20
	// maxTables limits the tables that the fonts of a collection list together.
	maxTables = 1 << 16
	// entryBytes is about what the parser keeps for each of those.
	entryBytes = 64
	// dfontSignature starts a Macintosh resource file.
	dfontSignature = "\x00\x00\x01\x00"
)

var errTruncated = errors.New("the file is cut short")

// checkContainer checks that every table lies inside the file. The parser
// treats an unreadable table as an absent one, so without this a truncated font
// would load and draw nothing; and it allocates whatever length is claimed.
// It returns how many bytes parsing the font at index reads.
func checkContainer(data []byte, index int) (size int64, err error) {
	if len(data) < 16 {
		return 0, errTruncated
	}
	switch string(data[:4]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
		tables, size, err := checkDirectory(data, 0)
		return size + tables*entryBytes, err
	case "ttcf":
		return checkCollection(data, index)
	case "wOFF":
		return checkWOFF(data)
	case "wOF2":
		return 0, errors.New("WOFF2 is not supported: convert it with woff2_decompress")
	case dfontSignature: // the parser checks it
		return int64(len(data)), nil
	}
	return 0, errors.New("not a TrueType, OpenType or WOFF file")
}

func checkCollection(data []byte, index int) (size int64, err error) {
	count, listed := int64(binary.BigEndian.Uint32(data[8:])), int64(0)
	if 12+4*count > int64(len(data)) {
		return 0, errTruncated
	}
	for i := range count {
		tables, bytes, err := checkDirectory(data, int64(binary.BigEndian.Uint32(data[12+4*i:])))
		if err != nil {
			return 0, err
		}
		listed += max(tables, 1)
		if listed > maxTables {
			return 0, fmt.Errorf("the collection lists more than %d tables", maxTables)
		}
		if i == int64(index) {
			size = bytes
		}
	}
	return size + listed*entryBytes, nil
}

// checkDirectory returns the number of tables of one font, and their length.
func checkDirectory(data []byte, at int64) (count, size int64, err error) {
	const header, record = 12, 16
	if at+header > int64(len(data)) {
		return 0, 0, errTruncated
	}
	count = int64(binary.BigEndian.Uint16(data[at+4:]))
	if at+header+record*count > int64(len(data)) {
		return 0, 0, errTruncated
	}
	for i := range count {
		r := data[at+header+record*i:]
		if err := checkTable(data, r[:4], r[8:]); err != nil {
			return 0, 0, err
		}
		size += int64(binary.BigEndian.Uint32(r[12:]))
	}
	return count, size, nil
}

// UnpackedSize returns about how many bytes parsing the font at index of the file data would read.
func UnpackedSize(data []byte, index int) (int64, error) { return checkContainer(data, index) }

// readTables returns the tables of the font at index in the checked file data, whose loader is given.
// They are slices of data unless the file is packed. Unpacked bytes are subtracted from *unpackable.
func readTables(data []byte, index int, loader *ot.Loader, unpackable *int) (map[string][]byte, error) {
	tables, directory := map[string][]byte{}, data
	switch signature := string(data[:4]); signature {
	case "wOFF", dfontSignature:
		for _, tag := range loader.Tables() {
			table, err := loader.RawTable(tag)
			*unpackable -= len(table)
			if signature == dfontSignature && (err != nil || *unpackable < 0) { // checkContainer skips these
				return nil, fmt.Errorf("%w in table %q", errTruncated, tag)
			}
			tables[tag.String()] = table
		}
		return tables, nil
	case "ttcf":
		directory = data[binary.BigEndian.Uint32(data[12+4*index:]):]
	}
	for i := int(binary.BigEndian.Uint16(directory[4:])) - 1; i >= 0; i-- { // the first of duplicates wins
		record := directory[12+16*i:]
		length := binary.BigEndian.Uint32(record[12:])
		tables[string(record[:4])] = data[binary.BigEndian.Uint32(record[8:]):][:length:length]
	}
	return tables, nil
}

func checkWOFF(data []byte) (size int64, err error) {
	const header, record = 44, 20
	count := int(binary.BigEndian.Uint16(data[12:]))
	if header+record*count > len(data) {
		return 0, errTruncated
	}
	for i := range count {
		r := data[header+record*i:]
		if err := checkTable(data, r[:4], r[4:]); err != nil {
			return 0, err
		}
		// A table that claims to unpack to less is read as it is stored.
		size += int64(max(binary.BigEndian.Uint32(r[8:]), binary.BigEndian.Uint32(r[12:])))
	}
	if size > maxUnpacked {
		return 0, fmt.Errorf("it unpacks to more than %d MiB", maxUnpacked>>20)
	}
	return size + int64(count)*entryBytes, nil
}

// checkTable checks the offset and length at the start of extent.
func checkTable(data, tag, extent []byte) error {
	if int64(binary.BigEndian.Uint32(extent))+int64(binary.BigEndian.Uint32(extent[4:])) > int64(len(data)) {
		return fmt.Errorf("%w in table %q", errTruncated, tag)
	}
	return nil
}
