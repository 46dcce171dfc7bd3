package window

import (
	"slices"
	"testing"
)

func TestQuitSendsCloseToEachWindow(t *testing.T) {
	unsaved, _ := newFake(t)
	l := unsaved.loop
	saved, _ := openFake(t, l)
	var log []string
	saved.Handle(func(e Event) {
		if e == (Close{}) {
			log = append(log, "closed")
		}
	})
	unsaved.Handle(func(e Event) {
		switch {
		case e != Close{}:
		case len(log) == 0:
			log = append(log, "refused")
			unsaved.KeepOpen()
			requestQuit()
		default:
			log = append(log, "accepted")
		}
	})
	l.Post(requestQuit)
	if err := l.Run(); err != nil || !slices.Equal(log, []string{"refused", "closed", "accepted"}) || len(l.windows) > 0 {
		t.Errorf("Run returned %v with %d windows after %v", err, len(l.windows), log)
	}
}
