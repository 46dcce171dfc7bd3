package sfnt

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/edsrzf/mmap-go"

	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// MinMappedSize is the size from which a file is memory-mapped. A smaller one is
// read whole, which costs little and leaves the file free to change.
const MinMappedSize = 8 << 20

// ErrFileChanged marks a read of a mapped file that has since been truncated or overwritten.
var ErrFileChanged = errors.New("its file was changed or became unreadable while in use")

// A File is the bytes of a font file, on the heap or mapped. It is safe for concurrent use.
// A mapping ends when the File is collected, so its bytes are only touched within [File.guard].
type File struct {
	data    []byte
	mapping *mapping // nil if data is on the heap
}

type mapping struct {
	path string
	info os.FileInfo // at the time of mapping
}

// NewFile returns a File that keeps data.
func NewFile(data []byte) *File { return &File{data: data} }

// Open maps the file at path if it is large, and otherwise reads it.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() >= MinMappedSize {
		// Browsers and some file systems cannot map files.
		if f, err := mapFile(file, info); err == nil {
			return f, nil
		}
	}
	data, err := os.ReadFile(path)
	return NewFile(data), err
}

func mapFile(file *os.File, info os.FileInfo) (*File, error) {
	path, err := filepath.Abs(file.Name())
	if err != nil {
		return nil, err
	}
	region, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	f := &File{data: region, mapping: &mapping{path: path, info: info}}
	runtime.AddCleanup(f, func(region mmap.MMap) { _ = region.Unmap() }, region)
	return f, nil
}

// guard calls read, which may touch f.data, and turns a panic into an error. That
// includes the memory fault that follows if a mapped file is truncated during the call.
func (f *File) guard(read func() error) (err error) {
	if f.mapping == nil {
		defer gotext.Recover(&err)
		return read()
	}
	defer runtime.KeepAlive(f)
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if f.mapping.hasChanged() {
			err = errors.Join(ErrFileChanged, err)
		}
	}()
	defer gotext.Recover(&err)
	return read()
}

// hasChanged reports whether the mapped file was written to. One that was removed, or
// replaced by a rename as package managers do, stays mapped with its old content.
func (m *mapping) hasChanged() bool {
	info, err := os.Stat(m.path)
	return err == nil && os.SameFile(info, m.info) && (info.Size() != m.info.Size() || !info.ModTime().Equal(m.info.ModTime()))
}

// detach returns part of f.data as a slice that stays valid, which is a copy if f is mapped.
func (f *File) detach(part []byte) (detached []byte, err error) {
	if f.mapping == nil {
		return part, nil
	}
	err = f.guard(func() error {
		detached = bytes.Clone(part)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return detached, nil
}

// Bytes returns the whole file, which the caller must not change. It is a copy if f is mapped.
func (f *File) Bytes() ([]byte, error) { return f.detach(f.data) }
