//go:build linux

package window_test

import (
	"flag"
	"image"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/window/internal/probe"
)

const probePackage = "./internal/probe/main"

var measure = flag.Bool("measure", false, "log the time that each host takes for a whole frame")

// A user works the probe's window on some host. Keys have xdotool's names.
type user interface {
	Click(x, y int)
	Drag(from, to image.Point)
	Scroll(x, y, notches int)
	Type(text string)
	Key(keys ...string)
	Resize(width, height int)
	Await(expected *image.RGBA, tolerance int)
}

// A transcript collects what the probe prints.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
	read int
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// A session is a running probe, and the state that it should be in.
type session struct {
	t *testing.T
	user
	log       *transcript
	state     probe.State
	scale     float64
	backend   compositor.Backend
	tolerance int
}

// expect waits for lines that begin so, in order, and returns the rest of the last.
func (s *session) expect(beginnings ...string) (rest string) {
	s.t.Helper()
	for _, b := range beginnings {
		for start := time.Now(); ; time.Sleep(2 * time.Millisecond) {
			text := "\n" + s.log.String()
			before, after, _ := strings.Cut(text[s.log.read:], "\n"+b)
			var found bool
			if rest, _, found = strings.Cut(after, "\n"); found {
				s.log.read += len(before) + 1 + len(b) + len(rest)
				break
			}
			if time.Since(start) > xtest.Timeout {
				s.t.Fatalf("no line begins %q after the mark:%s\n-------%s", b, text[:s.log.read], text[s.log.read:])
			}
		}
	}
	return strings.TrimSpace(rest)
}

// check waits until the window shows what the state gives offscreen.
func (s *session) check() {
	s.t.Helper()
	c := scenetest.New(s.t, compositor.Options{Backend: compositor.CPU, Scale: s.scale, Background: paint.White})
	defer c.Close()
	probe.NewScene(c).Show(s.state)
	tolerance := s.tolerance
	if s.backend == compositor.WebGPU {
		tolerance += 2
	}
	s.Await(scenetest.Image(s.t, c, int(s.state.Size.X*s.scale), int(s.state.Size.Y*s.scale)), tolerance)
}

// use does what every host must pass.
func (s *session) use() {
	s.t.Helper()
	s.check()
	s.Click(200, 120)
	s.Click(200, 120)
	s.expect("press 200 120 button 1 held 1 clicks 1", "release 200 120 button 1 held 0 clicks 1", "press 200 120 button 1 held 1 clicks")
	s.Drag(image.Pt(250, 100), image.Pt(270, 150))
	s.expect("press 250 100 button 1 held 1 clicks 1", "move 270 150 button 0 held 1", "release 270 150")
	s.state.Dot = geom.Pt(250, 100)
	s.check()

	s.Scroll(60, 100, 3)
	s.Scroll(60, 100, -1)
	s.expect("wheel 0 ", "wheel 0 -")
	s.state.Scroll = 120
	s.Type("Hi, 7")
	s.expect("key H true", `text "H"`, "key H false", `text "i"`, "key , true", "key Space true", `text " "`, "key 7 true", `text "7"`)
	s.Key("Return", "Tab", "shift+Left", "BackSpace", "Escape", "ctrl+a")
	s.expect("key Enter true", "key Tab true", "key ArrowLeft true Shift", "key Backspace true", "key Escape true", "key A true Control")
	s.state.Text = "Hi, 7"
	s.check()

	for _, size := range []image.Point{{501, 333}, {280, 230}} {
		s.Resize(size.X, size.Y)
		s.state.Size = geom.Pt(float64(size.X), float64(size.Y))
		s.check()
	}

	if *measure {
		s.Resize(1920, 1080)
		s.expect("resize 1920 1080", "drawn")
		s.Key("F8")
		s.t.Log("1920×1080: a frame every", s.expect("animated 30 every"))
		s.Resize(280, 230)
	}
	s.Key("F8")
	every, _, _ := strings.Cut(s.expect("animated 30 every"), " ")
	if d, err := time.ParseDuration(every); err != nil || d < time.Second/70 {
		s.t.Errorf("frames came every %s, on a display of 60 Hz", every)
	}
}

// loseDevice destroys the device three times, with no change to the scene.
func (s *session) loseDevice() {
	s.t.Helper()
	for range 3 {
		s.Key("F4")
		s.expect("lost", "drawn webgpu presents 1")
		s.check()
	}
}

// loseDevicePermanently destroys devices until the compositor gives them up for the CPU.
func (s *session) loseDevicePermanently() {
	s.t.Helper()
	for s.backend == compositor.WebGPU {
		s.Key("F4")
		if strings.HasPrefix(s.expect("lost", "drawn"), "cpu") {
			s.backend = compositor.CPU
		}
	}
}
