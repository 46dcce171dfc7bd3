package metrics

import (
	"encoding/json"
	"sync"
)

// String returns f as JSON.
func (f Frame) String() string {
	text, _ := json.Marshal(f) // integers always marshal
	return string(text)
}

// A Var is an expvar.Var that shows the frame last stored. It is safe for
// concurrent use, and its zero value is ready:
//
//	var latest metrics.Var
//	expvar.Publish("lamina", &latest)
type Var struct {
	mu    sync.Mutex
	frame Frame
}

// Store keeps a copy of f. It does not allocate.
func (v *Var) Store(f *Frame) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.frame = *f
}

// Load returns the frame last stored.
func (v *Var) Load() Frame {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.frame
}

// String returns that frame as JSON.
func (v *Var) String() string { return v.Load().String() }
