package imagequeue

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"reflect"
	"unsafe"
)

// A Source says where an image file is. Making one does no I/O and allocates
// nothing. It is immutable.
type Source struct {
	id     sourceID
	fsys   fs.FS
	data   []byte
	opener func(ctx context.Context, name string) (io.ReadCloser, error)
}

// A sourceID is what makes two sources the same. It holds addresses as numbers,
// so that a cache's keys keep no file's bytes alive; an address cannot be
// reused while the handle, which holds the Source, lives.
type sourceID struct {
	kind    sourceKind
	name    string
	fsys    fs.FS        // a file system that is compared by value
	fsType  reflect.Type // with address, one that is not
	address uintptr
	length  int
}

type sourceKind uint8

const (
	fromFile sourceKind = iota + 1
	fromFS
	fromBytes
	fromOpener
)

// File is the file at path.
func File(path string) Source { return Source{id: sourceID{kind: fromFile, name: path}} }

// FS is the file of that name in fsys.
func FS(fsys fs.FS, name string) Source {
	id := sourceID{kind: fromFS, name: name}
	if v := reflect.ValueOf(fsys); v.Kind() != reflect.Pointer && isHashable(v) {
		id.fsys = fsys
	} else { // such as fstest.MapFS, which cannot be a map key: the interface's data word
		id.fsType, id.address = reflect.TypeOf(fsys), (*[2]uintptr)(unsafe.Pointer(&fsys))[1]
	}
	return Source{id: id, fsys: fsys}
}

// isHashable is [reflect.Value.Comparable] without its allocation.
func isHashable(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Map, reflect.Slice, reflect.Func, reflect.Array:
		return false
	case reflect.Interface:
		return isHashable(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // The iterator of Fields allocates.
			if !isHashable(v.Field(i)) {
				return false
			}
		}
	}
	return true
}

// Bytes is a file held in memory, which is not copied and must not change. The
// name is for errors. The same name and slice make the same source.
func Bytes(name string, data []byte) Source {
	address := uintptr(unsafe.Pointer(unsafe.SliceData(data)))
	return Source{id: sourceID{kind: fromBytes, name: name, address: address, length: len(data)}, data: data}
}

// Opener is the file that open returns for name. Within a cache the name alone
// identifies it, as a URL would. Open may be called from any goroutine and more
// than once; it and its reader should give up when ctx is done.
func Opener(name string, open func(ctx context.Context, name string) (io.ReadCloser, error)) Source {
	return Source{id: sourceID{kind: fromOpener, name: name}, opener: open}
}

// Name returns the path or name that s was made with.
func (s Source) Name() string { return s.id.name }

func (s Source) open(ctx context.Context) (io.ReadCloser, error) {
	switch {
	case s.id.kind == fromFile:
		return os.Open(s.id.name)
	case s.fsys != nil:
		return s.fsys.Open(s.id.name)
	case s.opener != nil:
		return s.opener(ctx, s.id.name)
	}
	return nil, errors.New("the source has no file, file system or opener")
}
