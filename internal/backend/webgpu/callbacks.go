//go:build !js || nowebgpu

package webgpu

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
)

// A callbackState receives the callbacks for one device. wgpu-native makes them on
// the calling thread, before the call that causes them returns.
type callbackState struct {
	id     uintptr
	result handle // of the last request
	err    error  // the first since the last takeError
	lost   error
}

var (
	callbackStates      sync.Map // by id
	lastCallbackStateID atomic.Uintptr
)

func (s *callbackState) register() {
	s.id = lastCallbackStateID.Add(1)
	callbackStates.Store(s.id, s)
}

func (s *callbackState) unregister() { callbackStates.Delete(s.id) }

// markLost records cause, unless the device is already known to be lost.
func (s *callbackState) markLost(cause string) {
	if s.lost == nil {
		s.lost = fmt.Errorf("%w: %s", ErrDeviceLost, cause)
	}
}

type callbackSet struct{ request, uncaptured, lost uintptr }

var callbacks = sync.OnceValue(func() callbackSet {
	wrap := func(fn func(s *callbackState, second uintptr, message string)) uintptr {
		return newCallback(func(_, second uintptr, message cStringView, id uintptr) {
			if s, ok := callbackStates.Load(id); ok {
				fn(s.(*callbackState), second, strings.Join(strings.Fields(message.String()), " "))
			}
		})
	}
	return callbackSet{
		request: wrap(func(s *callbackState, result uintptr, message string) {
			s.result = own(result)
			if result == 0 {
				s.err = errors.New(message)
			}
		}),
		uncaptured: wrap(func(s *callbackState, _ uintptr, message string) {
			if s.err == nil {
				s.err = errors.New("webgpu: " + message)
			}
		}),
		lost: wrap(func(s *callbackState, _ uintptr, message string) { s.markLost(message) }),
	}
})
