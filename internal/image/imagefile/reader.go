package imagefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
)

var bigEndian, littleEndian = binary.BigEndian, binary.LittleEndian

// takeBytes returns the first count bytes of data, or all if there are fewer.
func takeBytes(data []byte, count uint32) []byte { return data[:min(uint64(count), uint64(len(data)))] }

// skipBytes returns what follows the first count bytes of data, if anything.
func skipBytes(data []byte, count uint32) []byte { return data[min(uint64(count), uint64(len(data))):] }

// replaceEOF returns err, or io.ErrUnexpectedEOF in place of io.EOF.
func replaceEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// A contextReader fails once its context is done, which is how a decoder is cancelled. It has Peek so that package
// image does not wrap it, and ReadAt so that package tiff does not copy the file.
type contextReader struct {
	ctx    context.Context
	reader *bytes.Reader
	data   []byte
}

func newContextReader(ctx context.Context, data []byte) io.Reader {
	return &contextReader{ctx, bytes.NewReader(data), data}
}

func (r *contextReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.reader.Read(p)
}

func (r *contextReader) ReadAt(p []byte, offset int64) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.reader.ReadAt(p, offset)
}

func (r *contextReader) Peek(count int) ([]byte, error) {
	unread := r.data[len(r.data)-r.reader.Len():]
	if len(unread) < count {
		return unread, io.EOF
	}
	return unread[:count], nil
}

// concatenateReaders returns a reader of parts, in order, that fails once ctx is done.
func concatenateReaders(ctx context.Context, parts ...[]byte) io.Reader {
	readers := make([]io.Reader, len(parts))
	for i, part := range parts {
		readers[i] = newContextReader(ctx, part)
	}
	return io.MultiReader(readers...)
}
