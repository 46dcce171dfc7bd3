// Package prefs keeps an app's preferences in the file where Fyne keeps them.
package prefs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"fyne.io/fyne/v2"
)

// foldDelay is how long a change stays in the journal alone.
const foldDelay = 100 * time.Millisecond

// A Store holds values as JSON. It is safe for concurrent use.
type Store struct {
	file file
	post func(func())

	// disk is held while the files are used, and is taken before mu.
	disk sync.Mutex
	// unsaved holds the changes that the journal could not take.
	unsaved values
	timer   *time.Timer

	mu        sync.RWMutex
	values    values
	listeners []func()
}

// Open returns the preferences at path, or with "" some that are kept in memory. Post
// runs listeners for the changes that other processes make.
func Open(path string, post func(func())) *Store {
	s := &Store{file: file(path), post: post, values: values{}, unsaved: values{}}
	s.Sync()
	return s
}

// Sync brings the file and the store up to date with each other.
func (s *Store) Sync() {
	if s.file != "" && s.sync() && len(s.ChangeListeners()) > 0 {
		s.post(s.notify)
	}
}

func (s *Store) sync() (changed bool) {
	s.disk.Lock()
	defer s.disk.Unlock()
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	s.save()
	all, err := s.file.fold(s.values) // whoever changes them holds disk
	if err != nil {
		fyne.LogError("Failed to update the preferences file", err)
	}
	if all == nil {
		return false
	}
	apply(all, s.unsaved)
	s.mu.Lock()
	defer s.mu.Unlock()
	changed = !maps.EqualFunc(all, s.values, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) })
	s.values = all
	return changed
}

func (s *Store) save() {
	if len(s.unsaved) == 0 {
		return
	}
	if err := s.file.record(s.unsaved); err != nil {
		fyne.LogError("Failed to save preferences", err)
	} else {
		clear(s.unsaved)
	}
}

func set[T any](s *Store, key string, value T) {
	data, err := json.Marshal(value)
	if err != nil {
		fyne.LogError(fmt.Sprintf("The preference %q is left as it was", key), err)
	} else if s.change(key, data) {
		s.notify()
	}
}

func (s *Store) change(key string, data json.RawMessage) bool {
	s.disk.Lock()
	defer s.disk.Unlock()
	s.mu.Lock()
	old, ok := s.values[key]
	apply(s.values, values{key: data})
	s.mu.Unlock()
	if bytes.Equal(old, data) || !ok && bytes.Equal(data, null) {
		return false
	}
	if s.file != "" {
		s.unsaved[key] = data
		s.save()
		s.syncSoon()
	}
	return true
}

// Reload is for when the file has changed. It gives the writer time to finish.
func (s *Store) Reload() {
	s.disk.Lock()
	defer s.disk.Unlock()
	s.syncSoon()
}

func (s *Store) syncSoon() {
	if s.timer == nil {
		s.timer = time.AfterFunc(foldDelay, s.Sync)
	}
}

func get[T any](s *Store, key string, fallback T) T {
	s.mu.RLock()
	data := s.values[key]
	s.mu.RUnlock()
	var value T
	if data == nil || json.Unmarshal(data, &value) != nil {
		return fallback
	}
	return value
}

func (s *Store) notify() {
	for _, f := range s.ChangeListeners() {
		f()
	}
}

// AddChangeListener has f called after each change, on the goroutine that made it.
func (s *Store) AddChangeListener(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listeners = append(s.listeners, f)
}

// ChangeListeners returns the listeners.
func (s *Store) ChangeListeners() []func() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.listeners)
}
