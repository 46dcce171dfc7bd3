// Package xtest runs programs under Xvfb and drives their windows with xdotool.
//
// There is no window manager unless a test starts one. Positions are in pixels from a window's top left.
package xtest

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// Timeout is how long anything is waited for.
const Timeout = 30 * time.Second

// A Server is an Xvfb that lasts as long as its test, whose goroutine it belongs to.
type Server struct {
	// Display is the value for DISPLAY.
	Display string
	t       testing.TB
	stop    func()
}

// Start starts a server with a screen of 1920×1200 and any more of Xvfb's arguments.
func Start(t testing.TB, arguments ...string) *Server {
	t.Helper()
	testenv.Program(t, "xdotool")
	ctx, cancel := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, testenv.Program(t, "Xvfb"),
		append([]string{"-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1200x24"}, arguments...)...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	var log bytes.Buffer
	cmd.Stderr = &log
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	s := &Server{t: t, stop: func() { cancel(); _ = cmd.Wait() }}
	t.Cleanup(s.Stop)
	if err != nil {
		t.Fatal(err)
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		s.Stop()
		t.Fatalf("Xvfb did not start: %v\n%s", err, &log)
	}
	s.Display = ":" + strings.TrimSpace(number)
	s.Run("xdotool", "mousemove", "1919", "1199")
	return s
}

// StartWindowManager runs Openbox, with its default settings, until the test ends.
func (s *Server) StartWindowManager() {
	s.t.Helper()
	home := s.t.TempDir()
	cmd := s.Command(testenv.Program(s.t, "openbox"), "--sm-disable", "--startup", "touch started")
	cmd.Dir, cmd.Env = home, append(cmd.Env, "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home)
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = cmd.Wait() }) // it is killed
	WaitUntil(s.t, "Openbox to start", func() bool {
		_, err := os.Stat(filepath.Join(home, "started"))
		return err == nil
	})
}

// Stop ends the server early.
func (s *Server) Stop() { s.stop() }

// Command returns a command that uses the server and is killed when the test ends.
func (s *Server) Command(program string, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), program, arguments...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.Display, "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+s.t.TempDir(), "LC_ALL=C.UTF-8")
	return cmd
}

// Run runs a program on PATH to its end, and returns what it printed.
func (s *Server) Run(program string, arguments ...string) string {
	s.t.Helper()
	out, err := s.tryRun(program, arguments...)
	if err != nil {
		s.t.Fatal(err)
	}
	return out
}

func (s *Server) tryRun(program string, arguments ...string) (string, error) {
	var log bytes.Buffer
	cmd := s.Command(testenv.Program(s.t, program), arguments...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %q: %w\n%s", program, arguments, err, &log)
	}
	return string(out), err
}

// Clipboard returns the clipboard's text, as xclip reads it.
func (s *Server) Clipboard() string {
	s.t.Helper()
	return s.Run("xclip", "-selection", "clipboard", "-out")
}

// SetClipboard has xclip offer text on the clipboard.
func (s *Server) SetClipboard(text string) {
	s.t.Helper()
	cmd := s.Command(testenv.Program(s.t, "xclip"), "-selection", "clipboard", "-quiet")
	cmd.Stdin = strings.NewReader(text)
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = cmd.Wait() }) // it is killed
	WaitUntil(s.t, "xclip to own the clipboard", func() bool {
		actual, err := s.tryRun("xclip", "-selection", "clipboard", "-out")
		return err == nil && actual == text
	})
}

// WaitUntil calls done until it is true, and fails the test if that takes too long.
func WaitUntil(t testing.TB, description string, done func() bool) {
	t.Helper()
	if !poll(done) {
		t.Fatalf("waited %v for %s", Timeout, description)
	}
}

func poll(done func() bool) bool {
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > Timeout {
			return false
		}
	}
	return true
}
