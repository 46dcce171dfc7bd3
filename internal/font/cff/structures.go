package cff

import (
	"encoding/binary"
	"fmt"
)

var be = binary.BigEndian

func readNumber(b []byte) (n int) {
	for _, c := range b {
		n = n<<8 | int(c)
	}
	return n
}

// An index is an INDEX structure, whose items are read in place.
type index struct {
	count, offsetSize int
	offsets, data     []byte
}

// readIndex returns the index at the start of b, whose count has countSize bytes, and the bytes after it.
func readIndex(b []byte, countSize int) (x index, rest []byte) {
	x.count = readNumber(b[:countSize])
	if x.count == 0 {
		return x, b[countSize:]
	}
	x.offsetSize, x.offsets = int(b[countSize]), b[countSize+1:]
	x.data = b[countSize+(x.count+1)*x.offsetSize:] // offsets start at 1
	return x, x.data[x.offset(x.count):]
}

func (x index) offset(i int) int { return readNumber(x.offsets[i*x.offsetSize:][:x.offsetSize]) }

// item panics if i or the item's offsets are out of range.
func (x index) item(i int) []byte {
	if i < 0 || i >= x.count {
		panic(fmt.Errorf("no item %d in an INDEX of %d", i, x.count))
	}
	return x.data[x.offset(i):x.offset(i+1)]
}

// readOperand returns the integer that b starts with and its length, which is zero
// if b starts with an operator.
func readOperand(b []byte) (value, length int) {
	switch c := int(b[0]); {
	case c == 28:
		return int(int16(be.Uint16(b[1:]))), 3
	case c < 32:
		return 0, 0
	case c < 247:
		return c - 139, 1
	case c < 251:
		return (c-247)<<8 + int(b[1]) + 108, 2
	case c < 255:
		return -(c-251)<<8 - int(b[1]) - 108, 2
	}
	return int(int16(be.Uint16(b[1:]))), 5
}

// readDict returns the last two operands of each operator; 12 n is 1200+n.
func readDict(b []byte) map[int][2]int {
	fields, last := map[int][2]int{}, [2]int{}
	for len(b) > 0 {
		value, n := readOperand(b)
		switch {
		case b[0] == 29:
			value, n = int(int32(be.Uint32(b[1:]))), 5
		case b[0] == 30: // a real number, which ends with the nibble 15
			for n = 2; b[n-1]&15 != 15; n++ {
			}
		case b[0] == 12:
			fields[1200+int(b[1])], n = last, 2
		case n == 0:
			fields[int(b[0])], n = last, 1
		}
		last, b = [2]int{last[1], value}, b[n:]
	}
	return fields
}
