package svg

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lamina-gfx/lamina/internal/base/corrupt"
)

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([^"'>]*)["']`)

// readAll reads r, which is expected to hold about size bytes.
func readAll(r io.Reader, size int) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, min(size, MaxBytes)+bytes.MinRead))
	_, err := data.ReadFrom(io.LimitReader(r, MaxBytes+1))
	if data.Len() > MaxBytes {
		return nil, errTooLarge
	}
	return data.Bytes(), err
}

func gunzip(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, corrupt.Mark(err)
	}
	r.Multistream(false) // padding may follow
	declared := int64(binary.LittleEndian.Uint32(data[len(data)-4:]))
	text, err := readAll(r, int(min(declared, 16*int64(len(data)), MaxBytes)))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("gzip: %w", err)
	}
	if !errors.Is(err, ErrLimit) {
		err = corrupt.Mark(err)
	}
	return text, err
}

// readSource returns the text of a document as UTF-8.
func readSource(r io.Reader) ([]byte, error) {
	size := 0
	if sized, ok := r.(interface{ Len() int }); ok {
		size = sized.Len()
	}
	if size > MaxBytes {
		return nil, errTooLarge
	}
	data, err := readAll(r, size)
	if err == nil && bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		data, err = gunzip(data)
	}
	if err != nil {
		return nil, err
	}

	decoder := transform.Transformer(transform.Nop)
	if match := declaredEncoding.FindSubmatch(data); match != nil {
		encoding, err := htmlindex.Get(string(match[1]))
		if err != nil {
			return nil, &SyntaxError{1, fmt.Sprintf("unknown encoding %.40q", match[1])}
		}
		// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
		if name, _ := htmlindex.Name(encoding); name != "utf-8" && name != "utf-16le" && name != "utf-16be" {
			decoder = encoding.NewDecoder()
		}
	}
	if decoder == transform.Nop && bytes.HasPrefix(data, []byte("<")) {
		return data, nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(decoder), data)
	return text, err
}
