package window

import "sync"

// runningLoops has a *Loop as a key while its Run is in progress.
var runningLoops sync.Map

// requestQuit handles the user's request to quit the program, as by Command+Q. Each window
// gets a [Close], and a loop that has no windows left stops. It may be called from any goroutine.
func requestQuit() {
	for key := range runningLoops.Range {
		l := key.(*Loop)
		l.Post(l.quit)
	}
}

func (l *Loop) quit() {
	for _, w := range l.windows {
		w.requestClose()
	}
	if len(l.windows) == 0 {
		l.stopped = true
	}
}
