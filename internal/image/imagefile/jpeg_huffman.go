package imagefile

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"sync"
)

// defaultHuffmanTables returns the body of a DHT segment with the tables of T.81 Annex K, which package jpeg writes.
var defaultHuffmanTables = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	err := jpeg.Encode(&file, image.NewRGBA(image.Rect(0, 0, 1, 1)), nil)
	var marker byte
	var body []byte
	for rest := file.Bytes(); err == nil && marker != markerDHT; {
		marker, body, rest, err = readSegment(rest)
	}
	return body
})

// A huffmanTable is a canonical code. Its arrays are indexed by a code's length less one.
type huffmanTable struct {
	limits  [16]uint32 // the first code that is longer, aligned to 16 bits
	offsets [16]int    // added to a code to give its index in symbols
	symbols []byte
}

// huffmanTables are indexed by class, 0 for DC and 1 for AC, and by destination.
type huffmanTables [2][4]huffmanTable

// parse defines the tables in body, that of a DHT segment.
func (tables *huffmanTables) parse(body []byte) error {
	for len(body) > 16 {
		class, destination := body[0]>>4, body[0]&15
		var table huffmanTable
		code, symbolCount := 0, 0
		for i, count := range body[1:17] {
			table.offsets[i] = symbolCount - code
			code += int(count)
			symbolCount += int(count)
			table.limits[i] = uint32(code) << (15 - i)
			code *= 2
		}
		if class > 1 || destination > 3 || 17+symbolCount > len(body) || table.limits[15] > 1<<16 {
			return errors.New("jpeg: invalid Huffman table")
		}
		table.symbols, body = body[17:17+symbolCount], body[17+symbolCount:]
		tables[class][destination] = table
	}
	return nil
}

// A bitReader reads entropy-coded data. At a marker or at the end of the file, it gives zeros.
type bitReader struct {
	data        []byte
	buffer      uint64 // aligned to the top
	bitCount    int
	isExhausted bool // more bits were consumed than the data holds
}

func (r *bitReader) peek16() uint32 {
	if r.bitCount < 16 {
		r.refill()
	}
	return uint32(r.buffer >> 48)
}

func (r *bitReader) refill() {
	for r.bitCount <= 56 && len(r.data) > 0 {
		value, rest := r.data[0], r.data[1:]
		if value == 0xff {
			for len(rest) > 0 && rest[0] == 0xff {
				rest = rest[1:]
			}
			if len(rest) == 0 || rest[0] != 0 {
				r.data = r.data[len(r.data)-len(rest)-1:] // without the fill bytes
				return
			}
			rest = rest[1:]
		}
		r.buffer |= uint64(value) << (56 - r.bitCount)
		r.bitCount += 8
		r.data = rest
	}
}

// readBits returns the next count bits, at most 16.
func (r *bitReader) readBits(count int) int {
	value := r.peek16() >> (16 - count)
	r.isExhausted = r.isExhausted || count > r.bitCount
	r.buffer <<= count
	r.bitCount = max(r.bitCount-count, 0)
	return int(value)
}

// readSigned returns a coefficient or a difference of the given magnitude category.
func (r *bitReader) readSigned(category int) int {
	value := r.readBits(category)
	if value < 1<<category>>1 {
		value -= 1<<category - 1
	}
	return value
}

// readSymbol returns the next symbol of table. Like libjpeg, it takes 17 bits that start with no code for symbol 0.
func (r *bitReader) readSymbol(table *huffmanTable) int {
	code := r.peek16()
	for i, limit := range &table.limits {
		if code < limit {
			return int(table.symbols[r.readBits(i+1)+table.offsets[i]])
		}
	}
	r.readBits(16)
	r.readBits(1)
	return 0
}

// restart moves past the restart marker whose number is expectedNumber modulo 8. If markers are missing or misplaced,
// it resynchronises as libjpeg does; an interval whose data is lost then reads as exhausted.
func (r *bitReader) restart(expectedNumber int) {
	r.buffer, r.bitCount = 0, 0
	for r.data = findMarker(r.data); r.data != nil; r.data = findMarker(r.data[2:]) {
		marker := int(r.data[1])
		distance := (marker - markerRST0 - expectedNumber) & 7
		if marker < markerRST0 || marker > markerRST7 || distance == 1 || distance == 2 {
			return
		}
		if distance < 6 {
			r.data, r.isExhausted = r.data[2:], false
			return
		}
	}
}
