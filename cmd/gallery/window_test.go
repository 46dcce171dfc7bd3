//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/cmd/gallery/internal/uitest"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
)

// A driver works the gallery: in a window, in a browser or off screen.
type driver interface {
	Click(x, y int)
	Drag(from, to image.Point)
	Scroll(x, y, notches int)
	Type(text string)
	Key(keys ...string)
	Resize(width, height int)
}

const visitWidth, visitHeight = 900, 640

// visit is what a user does, starting on the emoji page.
var visit = []struct {
	name string
	do   func(driver)
}{
	{"open", func(driver) {}},
	{"click a page", func(d driver) { d.Click(100, 241) }},
	{"scroll", func(d driver) { d.Scroll(240, 300, 9) }},
	{"type", func(d driver) { d.Click(100, 92); d.Type("Docs"); d.Key("BackSpace") }},
	{"cut", func(d driver) { d.Key("ctrl+a", "ctrl+x") }},
	{"paste", func(d driver) { d.Key("ctrl+v") }},
	{"enter", func(d driver) { d.Key("Return") }},
	{"select", func(d driver) { d.Drag(image.Pt(300, 132), image.Pt(400, 214)) }},
	{"dark theme", func(d driver) { d.Click(100, 163+34*len(pages.All)) }},
	{"resize", func(d driver) { d.Resize(1000, 700) }},
}

// offscreen returns what each step of the visit should leave on the screen.
func offscreen(t *testing.T) (shots []*image.RGBA) {
	s := uitest.New(t, "emoji", visitWidth, visitHeight)
	for i, step := range visit {
		step.do(s)
		if shots = append(shots, s.Screenshot()); i > 0 && bytes.Equal(shots[i].Pix, shots[i-1].Pix) {
			t.Fatalf("%s changes nothing", step.name)
		}
	}
	return shots
}

// tolerance is how far a back end may be from the CPU's offscreen render.
var tolerance = map[compositor.Backend]int{compositor.CPU: 0, compositor.WebGPU: 2}

// A transcript collects what a program prints, from any goroutine.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
	// grown, if not nil, is closed by the next Write.
	grown chan struct{}
}

func (l *transcript) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.grown != nil {
		close(l.grown)
		l.grown = nil
	}
	return l.text.Write(p)
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// await returns all that has been printed, once that holds some text.
func (l *transcript) await(t testing.TB, text string) string {
	t.Helper()
	limit := 2 * xtest.Timeout
	if _, timing := t.(*testing.B); timing {
		limit *= 5
	}
	for timeout := time.After(limit); ; {
		grown := make(chan struct{})
		l.mu.Lock()
		l.grown = grown
		l.mu.Unlock()
		if s := l.String(); strings.Contains(s, text) {
			return s
		}
		select {
		case <-grown:
		case <-timeout:
			t.Fatalf("the gallery never printed %q, but:\n%s", text, l)
		}
	}
}

// check fails the test unless one back end drew throughout, with no warning.
func (l *transcript) check(t *testing.T, backend compositor.Backend) {
	t.Helper()
	if s := l.String(); strings.Count(s, "Back end: ") != 1 || !strings.Contains(s, "Back end: "+backend.String()) || strings.Contains(s, "gallery") {
		t.Errorf("expected only the back end %v, but the gallery printed:\n%s", backend, s)
	}
}

// hosts gives the build tags of each window host.
var hosts = []struct{ name, tags, cgo string }{{"x11", "", "CGO_ENABLED=0"}, {"gio", "gio", "CGO_ENABLED=1"}}

// onScreen returns a command that shows the gallery with embedded fonts only.
func onScreen(t testing.TB, server *xtest.Server, program string, backend compositor.Backend, more ...string) *exec.Cmd {
	scenetest.New(t, compositor.Options{Backend: backend}).Close()
	cmd := server.Command(program, append([]string{"-backend", backend.String(), "-no-system-fonts"}, more...)...)
	cmd.Dir, cmd.Env = t.TempDir(), append(cmd.Env, "LAMINA_CORPUS=")
	return cmd
}

func TestWindow(t *testing.T) {
	expected := offscreen(t)
	for _, host := range hosts {
		t.Run(host.name, func(t *testing.T) {
			if host.tags == "gio" {
				if out, err := exec.Command(testenv.Program(t, "pkg-config"), "--print-errors", "--exists", "egl", "wayland-egl", "xkbcommon-x11", "xcursor").CombinedOutput(); err != nil {
					testenv.Missing(t, "Gio's libraries are not installed: "+string(out))
				}
			}
			program := xtest.Build(t, importPath, host.tags, host.cgo)
			scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
				server, said := xtest.Start(t), new(transcript)
				cmd := onScreen(t, server, program, backend, "-page", "emoji", "-size", fmt.Sprintf("%dx%d", visitWidth, visitHeight))
				cmd.Stdout, cmd.Stderr = said, said
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				w := server.Find(title)
				for i, step := range visit {
					t.Log(step.name)
					step.do(w)
					w.Await(expected[i], tolerance[backend])
				}
				w.Key("ctrl+a", "ctrl+c")
				xtest.WaitUntil(t, "the page on the clipboard", func() bool {
					// xclip fails until the clipboard has an owner.
					text, _ := server.Command("xclip", "-selection", "clipboard", "-out").Output()
					return bytes.HasPrefix(text, []byte("Documents\n"))
				})
				w.Close()
				if err := cmd.Wait(); err != nil {
					t.Error(err)
				}
				said.check(t, backend)

				if got := windowFrames(t, onScreen(t, server, program, backend, "-page", "grid", "-size", "800x300", "-frames", "5")); got.Frames != 5 || got.Width != 800 {
					t.Errorf("timed %+v", got)
				}
			})
		})
	}
}

func windowFrames(t testing.TB, cmd *exec.Cmd) frameTimes {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &complaints)
	}
	return parseFrames(t, string(out))
}

func parseFrames(t testing.TB, printed string) (f frameTimes) {
	if err := json.NewDecoder(strings.NewReader(printed[max(strings.Index(printed, "{"), 0):])).Decode(&f); err != nil || f.Interval.P99 <= 0 {
		t.Fatalf("no frame times (%v) in %q", err, printed)
	}
	return f
}

// timedPages are scrolled by the benchmarks for timedFrames, at the default size.
var timedPages = []string{"grid", "documents", "effects", "images"}

const timedFrames = "300"

func (f frameTimes) report(b *testing.B, backend compositor.Backend) {
	if f.Backend != backend.String() {
		b.Fatalf("%s drew the frames", f.Backend)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(f.Work.Median, "work-median-ms")
	b.ReportMetric(f.Work.P99, "work-p99-ms")
	b.ReportMetric(f.Interval.Median, "interval-median-ms")
	b.ReportMetric(f.Interval.P99, "interval-p99-ms")
}

// eachTimed runs a benchmark for each back end and timed page.
func eachTimed(b *testing.B, measure func(b *testing.B, backend compositor.Backend, page string) frameTimes) {
	for _, backend := range []compositor.Backend{compositor.CPU, compositor.WebGPU} {
		for _, page := range timedPages {
			b.Run(backend.String()+"/"+page, func(b *testing.B) {
				var f frameTimes
				for b.Loop() {
					f = measure(b, backend, page)
				}
				f.report(b, backend)
			})
		}
	}
}

func BenchmarkWindowFrames(b *testing.B) {
	program := xtest.Build(b, importPath, hosts[0].tags, hosts[0].cgo)
	eachTimed(b, func(b *testing.B, backend compositor.Backend, page string) frameTimes {
		return windowFrames(b, onScreen(b, xtest.Start(b), program, backend, "-page", page, "-frames", timedFrames))
	})
}
