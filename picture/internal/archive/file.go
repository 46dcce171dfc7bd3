// Package archive writes display lists to files and reads them back.
// docs/archives.md describes the format.
//
// The records are types of their own, and every choice is spelt by name, so that
// no change to the other packages can change what a file means.
package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/lamina-gfx/lamina/internal/base/corrupt"
)

// Version is the newest version of the format.
const Version = 2

// The versions that added the keys "aliased" and "backdrop-box".
const (
	aliasedVersion     = 2
	backdropBoxVersion = 2
)

// The causes for which an archive is rejected.
var (
	ErrNotArchive = errors.New("not a picture archive")
	ErrCorrupt    = corrupt.Mark(errors.New("the archive is corrupt"))
	ErrNewer      = errors.New("the archive is of a newer version")
	ErrTooLarge   = errors.New("the archive is too large")
)

const signature = "\x89LAM\r\n\x1a\n"

// A header is how every version starts.
type header struct {
	Signature [len(signature)]byte
	Version   uint32
	// Length and Sum are those of the body.
	Length uint64
	Sum    uint32
	// HeaderSum covers the fields above.
	HeaderSum uint32
}

const headerBytes = 28

func (h header) bytes() []byte {
	b, _ := binary.Append(nil, binary.BigEndian, h)
	return b
}

func (h header) sum() uint32 { return crc32.ChecksumIEEE(h.bytes()[:headerBytes-4]) }

// writeFile writes the parts of a body under a header that states version.
func writeFile(w io.Writer, version uint32, parts ...[]byte) error {
	h := header{Signature: [len(signature)]byte([]byte(signature)), Version: version}
	for _, p := range parts {
		h.Length, h.Sum = h.Length+uint64(len(p)), crc32.Update(h.Sum, crc32.IEEETable, p)
	}
	if err := within("bytes", h.Length, maxBytes); err != nil {
		return err
	}
	h.HeaderSum = h.sum()
	for _, p := range slices.Insert(parts, 0, h.bytes()) {
		if _, err := w.Write(p); err != nil {
			return err
		}
	}
	return nil
}

// readFile returns a body whose length and checksum are right.
func readFile(r io.Reader) ([]byte, error) {
	var h header
	start := make([]byte, headerBytes)
	n, err := io.ReadFull(r, start)
	if err != nil && !ended(err) {
		return nil, err
	}
	_, _ = binary.Decode(start, binary.BigEndian, &h)
	switch {
	case n == 0 || !bytes.HasPrefix([]byte(signature), start[:min(n, len(signature))]):
		return nil, ErrNotArchive
	case n < headerBytes:
		return nil, fmt.Errorf("%w: it is cut short in its header: %w", ErrCorrupt, io.ErrUnexpectedEOF)
	case h.HeaderSum != h.sum() || h.Version == 0:
		return nil, fmt.Errorf("%w: its header is damaged", ErrCorrupt)
	case h.Version > Version:
		return nil, fmt.Errorf("%w: %d, and this program reads up to %d", ErrNewer, h.Version, Version)
	}
	if err := within("bytes", h.Length, maxBytes); err != nil {
		return nil, err
	}
	body, err := readBody(r, int(h.Length))
	if err == nil && crc32.ChecksumIEEE(body) != h.Sum {
		err = fmt.Errorf("%w: its checksum does not match", ErrCorrupt)
	}
	return body, err
}

// readBody grows its buffer sixteenfold, so that a length that is only claimed
// takes little memory, and a true one little more than itself.
func readBody(r io.Reader, length int) (body []byte, err error) {
	for shift := 12; shift >= 0; shift -= 4 {
		read := len(body)
		grown := make([]byte, length>>shift)
		copy(grown, body)
		body = grown
		if n, err := io.ReadFull(r, body[read:]); ended(err) {
			return nil, fmt.Errorf("%w: it is cut short at %d of %d bytes: %w", ErrCorrupt, headerBytes+read+n, headerBytes+length, io.ErrUnexpectedEOF)
		} else if err != nil {
			return nil, err
		}
	}
	return body, nil
}

func ended(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }
