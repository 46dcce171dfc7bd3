package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// timeout is how long anything on a Page is waited for.
const timeout = 30 * time.Second

// A Page is a tab that a test works through the DevTools protocol, over a pipe. It
// can reach 127.0.0.1 only, and belongs to its test's goroutine.
type Page struct {
	t        testing.TB
	requests io.Writer
	replies  chan reply
	session  string
	id       int

	width, height int
	ratio         float64
}

// Args are a DevTools method's parameters.
type Args map[string]any

type reply struct {
	ID     int
	Method string
	Result json.RawMessage
	Error  *struct{ Message string }
	Params struct {
		Args             []struct{ Value any }
		ExceptionDetails struct{ Exception struct{ Description string } }
	}
}

// Open starts Chromium with flags, and loads a URL in a view of so many CSS pixels.
// The console's lines and uncaught exceptions go to log, from another goroutine.
func Open(t testing.TB, url string, width, height int, log io.Writer, flags ...string) *Page {
	t.Helper()
	flags = append([]string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(), "--no-first-run", "--disable-sync", "--disable-quic",
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--force-color-profile=srgb", "--hide-scrollbars",
	}, flags...)
	if os.Geteuid() == 0 { // Chromium has no sandbox for root, and will not start with one
		flags = append(flags, "--no-sandbox")
	}
	ctx, cancel := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, testenv.Program(t, "chromium"), append(flags, "about:blank")...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 10*time.Second
	cmd.Stderr = io.MultiWriter() // a pipe, so that Wait waits for all its processes
	theirIn, requests, err1 := os.Pipe()
	replies, theirOut, err2 := os.Pipe()
	if cmd.ExtraFiles = []*os.File{theirIn, theirOut}; err1 != nil || err2 != nil {
		t.Fatal(err1, err2)
	}
	err := cmd.Start()
	_, _ = theirIn.Close(), theirOut.Close()
	t.Cleanup(func() {
		cancel()
		_, _, _ = cmd.Wait(), requests.Close(), replies.Close()
	})
	if err != nil {
		t.Fatal(err)
	}
	p := &Page{t: t, requests: requests, replies: make(chan reply, 1), ratio: 1}
	go p.read(replies, log)

	var ids struct{ TargetID, SessionID string }
	p.Call("Target.createTarget", Args{"url": "about:blank"}, &ids)
	p.Call("Target.attachToTarget", Args{"targetId": ids.TargetID, "flatten": true}, &ids)
	p.session = ids.SessionID
	p.Call("Runtime.enable", nil, nil)
	p.Call("Emulation.setFocusEmulationEnabled", Args{"enabled": true}, nil)
	p.Resize(width, height)
	p.Call("Page.navigate", Args{"url": url}, nil)
	return p
}

func (p *Page) read(from io.Reader, log io.Writer) {
	defer close(p.replies)
	for in := bufio.NewReader(from); ; {
		var r reply
		message, err := in.ReadBytes(0)
		if err != nil {
			return
		}
		_ = json.Unmarshal(message[:len(message)-1], &r) // events that we do not know have other shapes
		switch r.Method {
		case "":
			p.replies <- r
		case "Runtime.consoleAPICalled":
			var words []string
			for _, a := range r.Params.Args {
				words = append(words, fmt.Sprint(a.Value))
			}
			_, _ = fmt.Fprintln(log, strings.Join(words, " "))
		case "Runtime.exceptionThrown":
			_, _ = fmt.Fprintln(log, "exception:", r.Params.ExceptionDetails.Exception.Description)
		}
	}
}

// Call calls a DevTools method, and decodes its result into result unless that is nil.
func (p *Page) Call(method string, params Args, result any) {
	p.t.Helper()
	p.id++
	request, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Args   `json:"params,omitempty"`
	}{p.id, p.session, method, params})
	if err == nil {
		_, err = p.requests.Write(append(request, 0))
	}
	if err != nil {
		p.t.Fatalf("%s: %v", method, err)
	}
	select {
	case r, ok := <-p.replies:
		switch {
		case !ok:
			p.t.Fatalf("%s: Chromium has ended", method)
		case r.Error != nil:
			p.t.Fatalf("%s: %s", method, r.Error.Message)
		case result != nil:
			if err := json.Unmarshal(r.Result, result); err != nil {
				p.t.Fatalf("%s: %v", method, err)
			}
		}
	case <-time.After(timeout):
		p.t.Fatalf("%s: no answer in %v", method, timeout)
	}
}

// Eval returns the value of a script, or of its promise, as a string.
func (p *Page) Eval(script string) string {
	p.t.Helper()
	var r struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	p.Call("Runtime.evaluate", Args{"expression": script, "awaitPromise": true, "returnByValue": true, "userGesture": true}, &r)
	if r.ExceptionDetails != nil {
		p.t.Fatalf("%s: %s", script, r.ExceptionDetails)
	}
	return fmt.Sprint(r.Result.Value)
}
