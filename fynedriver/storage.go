package fynedriver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
)

// documents is an app's storage, in the folder that Fyne uses. Fyne's own repositories
// of files and web addresses are registered when its package test is loaded.
type documents struct{ dir string }

func (d documents) RootURI() fyne.URI {
	if d.dir == "" {
		fyne.LogError("The temporary folder stands in for the app's storage", errNoID)
		return storage.NewFileURI(os.TempDir())
	}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		fyne.LogError("Failed to create the app's storage", err)
	}
	return storage.NewFileURI(d.dir)
}

var errNoID = errors.New("storage needs an app with an ID: use fynedriver.NewWithID")

// find returns the place of a document, and whether it is there.
func (d documents) find(name string) (u fyne.URI, exists bool, err error) {
	if d.dir == "" {
		return nil, false, errNoID
	}
	if !filepath.IsLocal(name) {
		return nil, false, fmt.Errorf("%q is not the name of a document in the app's storage", name)
	}
	folder := filepath.Join(d.dir, "Documents")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, false, err
	}
	u = storage.NewFileURI(filepath.Join(folder, name))
	exists, err = storage.Exists(u)
	return u, exists, err
}

func (d documents) Create(name string) (fyne.URIWriteCloser, error) {
	u, exists, err := d.find(name)
	if err != nil {
		return nil, err
	} else if exists {
		return nil, storage.ErrAlreadyExists
	}
	return storage.Writer(u)
}

func (d documents) Save(name string) (fyne.URIWriteCloser, error) {
	u, exists, err := d.find(name)
	if err != nil {
		return nil, err
	} else if !exists {
		return nil, storage.ErrNotExists
	}
	return storage.Writer(u)
}

func (d documents) Open(name string) (fyne.URIReadCloser, error) {
	u, _, err := d.find(name)
	if err != nil {
		return nil, err
	}
	return storage.Reader(u)
}

func (d documents) Remove(name string) error {
	u, _, err := d.find(name)
	if err != nil {
		return err
	}
	return storage.Delete(u)
}

func (d documents) List() (names []string) {
	if d.dir == "" {
		return nil
	}
	entries, err := os.ReadDir(filepath.Join(d.dir, "Documents"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		fyne.LogError("Failed to list the app's documents", err)
	}
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}
