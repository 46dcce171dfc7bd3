package prefs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"github.com/gofrs/flock"
)

type values = map[string]json.RawMessage

// A file is the path of Fyne's preferences.json, with a journal beside it.
//
// A change is appended to the journal before its setter returns, so it outlives a
// crash or an os.Exit at the cost of one small write. The journal is later folded into
// the file, which is replaced whole. Both happen under a lock, so that several
// processes of one app keep each other's changes.
type file string

func (f file) journal() string { return string(f) + ".journal" }

func (f file) locked(do func() error) error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	lock := flock.New(string(f) + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	return errors.Join(do(), lock.Unlock())
}

// record appends changes, in which null removes a key.
func (f file) record(changes values) error {
	line, err := json.Marshal(changes)
	if err != nil {
		return err
	}
	return f.locked(func() error {
		// The break comes first, to end a line that a crash has cut short.
		return write(f.journal(), os.O_APPEND, append([]byte{'\n'}, line...), false)
	})
}

// fold returns all the values, and leaves them in the file. If only that fails, it
// returns them with the error. The values last known stand in for a damaged file.
func (f file) fold(known values) (all values, err error) {
	if !exists(f.journal()) {
		if all, err = f.read(); err == nil {
			return all, nil
		}
	}
	err = f.locked(func() error {
		if all, err = f.read(); errors.Is(err, errDamaged) {
			fyne.LogError("Keeping the preferences file as "+string(f)+".damaged", err)
			if all, err = maps.Clone(known), os.Rename(string(f), string(f)+".damaged"); err == nil {
				err = f.replace(all)
			}
		}
		if err != nil {
			return err
		}
		journal, err := os.ReadFile(f.journal())
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		for line := range bytes.Lines(journal) {
			var changes values
			if json.Unmarshal(line, &changes) == nil {
				apply(all, changes)
			}
		}
		if err := f.replace(all); err != nil {
			return err
		}
		return os.Remove(f.journal())
	})
	return all, err
}

var errDamaged = errors.New("not a JSON object")

func (f file) read() (values, error) {
	data, err := os.ReadFile(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var read values
	if data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF"))); len(data) > 0 {
		if err := json.Unmarshal(data, &read); err != nil {
			return nil, fmt.Errorf("%w: %w", errDamaged, err)
		}
	}
	all := values{}
	apply(all, read)
	return all, nil
}

func (f file) replace(all values) error {
	data, err := json.Marshal(all)
	if err != nil {
		return err
	}
	path := string(f)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := write(path+".new", os.O_TRUNC, append(data, '\n'), true); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func write(path string, flag int, data []byte, durable bool) error {
	w, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	if err != nil {
		return err
	}
	if _, err = w.Write(data); err == nil && durable {
		err = w.Sync()
	}
	return errors.Join(err, w.Close())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

var null = json.RawMessage("null")

func apply(all, changes values) {
	for key, value := range changes {
		if bytes.Equal(value, null) {
			delete(all, key)
		} else {
			all[key] = value
		}
	}
}
