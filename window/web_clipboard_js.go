package window

import (
	"errors"
	"syscall/js"
	"time"
)

// pasteTime is how long after its keys a paste counts as the clipboard's text.
const pasteTime = time.Second

// A paste is the text that a browser hands over after the keys for Paste. Reading
// the clipboard in any other way makes it ask the user.
type paste struct {
	keys    time.Time
	arrived chan struct{}
	text    string
	taken   bool
}

func (p *paste) expect() { *p = paste{keys: time.Now(), arrived: make(chan struct{})} }

// take leaves a paste from the browser's menu to be typed.
func (p *paste) take(e js.Value) {
	if time.Since(p.keys) < pasteTime && !p.taken {
		e.Call("preventDefault")
		p.text, p.taken = e.Get("clipboardData").Call("getData", "text/plain").String(), true
		close(p.arrived)
	}
}

func (p *page) readClipboard() (string, error) {
	if left := pasteTime - time.Since(p.paste.keys); left > 0 {
		select {
		case <-p.paste.arrived:
			return p.paste.text, nil
		case <-time.After(left):
		}
	}
	text, err := callClipboard("readText")
	if err != nil {
		return "", err
	}
	return text.String(), nil
}

func (p *page) writeClipboard(text string) error {
	p.paste.keys = time.Time{}
	_, err := callClipboard("writeText", text)
	return err
}

func callClipboard(method string, arguments ...any) (js.Value, error) {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if !clipboard.Truthy() || !clipboard.Get(method).Truthy() {
		return js.Value{}, errors.New("the browser offers no clipboard to this page, which must come over HTTPS or from localhost")
	}
	return await(clipboard.Call(method, arguments...))
}

// await waits for a promise, long enough for the user to answer a question. It must
// not be called from a callback.
func await(promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	var then js.Func
	then = js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		settled <- arguments[0].Index(0)
		then.Release()
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", then)
	select {
	case result := <-settled:
		if result.Get("status").String() == "rejected" {
			return js.Value{}, js.Error{Value: result.Get("reason")}
		}
		return result.Get("value"), nil
	case <-time.After(6 * responseTimeout):
		return js.Value{}, errors.New("the browser gave no answer")
	}
}
