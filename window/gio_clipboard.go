//go:build windows || (darwin && !ios && cgo) || (linux && gio)

package window

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gioui.org/io/clipboard"
	gioinput "gioui.org/io/input"
)

const (
	// gioText is the only type of Gio's clipboard.
	gioText = "application/text"
	// gioPasteTimeout limits the wait for the clipboard's owner.
	gioPasteTimeout = time.Second
)

// A gioCommand waits for Gio's next frame, which sends nil to result.
type gioCommand struct {
	command gioinput.Command
	result  chan error
}

// writeClipboard waits for the frame that writes the text, which would be lost if the
// window closed first.
func (g *gioWindow) writeClipboard(text string) error {
	return g.execute(clipboard.WriteCmd{Type: gioText, Data: io.NopCloser(strings.NewReader(text))})
}

// readClipboard takes a timeout for an empty clipboard, which Gio does not report on Linux.
func (g *gioWindow) readClipboard() (string, error) {
	select {
	case <-g.input.pasted: // a late response
	default:
	}
	if err := g.execute(clipboard.ReadCmd{Tag: &g.input}); err != nil {
		return "", err
	}
	data, ok := receiveDuringFrames(g, g.input.pasted, gioPasteTimeout)
	if !ok {
		return "", nil
	}
	defer data.Close() //nolint:errcheck // only read
	text, err := io.ReadAll(data)
	return string(text), err
}

// execute has Gio's next frame execute command. If there is none in time, the command is
// dropped, so that it cannot replace what the user copies later.
func (g *gioWindow) execute(command gioinput.Command) error {
	result := make(chan error, 1)
	g.enqueue(func() {
		if g.isMinimized() {
			result <- errors.New("the window is minimised")
			return
		}
		g.commands = append(g.commands, gioCommand{command, result})
	})
	if err, ok := receiveDuringFrames(g, result, responseTimeout); ok {
		return err
	}
	g.enqueue(func() {
		g.commands = slices.DeleteFunc(g.commands, func(c gioCommand) bool { return c.result == result })
	})
	return fmt.Errorf("the window had no frame in %v", responseTimeout)
}

// receiveDuringFrames receives from channel within timeout. Meanwhile it lets Gio's frames
// proceed without ours.
func receiveDuringFrames[T any](g *gioWindow, channel <-chan T, timeout time.Duration) (value T, ok bool) {
	poll, deadline := time.NewTicker(5*time.Millisecond), time.After(timeout)
	defer poll.Stop()
	for {
		g.ticked()
		g.view.skipFrame()
		select {
		case value = <-channel:
			return value, true
		case <-deadline:
			return value, false
		case <-poll.C:
		}
	}
}
