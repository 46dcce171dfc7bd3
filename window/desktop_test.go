//go:build linux

package window_test

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
	"github.com/lamina-gfx/lamina/window/internal/probe"
)

// A desktop is the probe on an X server.
type desktop struct {
	*session
	server *xtest.Server
	window *xtest.Window
	cmd    *exec.Cmd
	title  string
}

func startProbe(t *testing.T, server *xtest.Server, program string, backend compositor.Backend, env ...string) *desktop {
	t.Helper()
	scenetest.New(t, compositor.Options{Backend: backend}).Close()
	s := &session{t: t, log: new(transcript), state: probe.State{Size: geom.Pt(320, 240)}, scale: 1, backend: backend}
	cmd := server.Command(program, "-backend", backend.String())
	cmd.Stdout, cmd.Stderr, cmd.Env = s.log, s.log, append(cmd.Env, env...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	s.expect("resize")
	return &desktop{session: s, server: server, cmd: cmd, title: "probe"}
}

func (d *desktop) find() {
	d.t.Helper()
	d.window = d.server.Find(d.title)
	d.user = d.window
}

func (d *desktop) hideAndShow() {
	d.t.Helper()
	d.window.Do("windowunmap")
	d.window.Do("windowmap")
	d.expect("focus false")
	d.find()
	d.check()
}

// countContextSwitches counts the times that the probe's threads have gone to sleep.
func (d *desktop) countContextSwitches() (n int) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", d.cmd.Process.Pid))
	for _, name := range threads {
		status, _ := os.ReadFile(name)
		_, count, _ := strings.Cut(string(status), "\nvoluntary_ctxt_switches:")
		var more int
		_, _ = fmt.Sscan(count, &more)
		n += more
	}
	if n == 0 {
		d.t.Fatalf("the probe has no threads:\n%s", d.log)
	}
	return n
}

func testDesktop(t *testing.T, program string) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		d := startProbe(t, xtest.Start(t), program, backend)
		d.find()
		d.expect("focus true")
		d.use()
		if backend == compositor.WebGPU {
			d.loseDevice()
			d.hideAndShow()
			d.loseDevicePermanently()
			d.find() // Gio needs another window for its own painter
			d.check()
		}

		d.Key("ctrl+c")
		d.expect("copied <nil>")
		xtest.WaitUntil(t, "the copy", func() bool { return d.server.Clipboard() == d.state.Text })
		d.state.Text = "Größe Ω"
		d.server.SetClipboard(d.state.Text)
		d.Key("ctrl+v")
		d.expect(`pasted "Größe Ω" <nil>`)

		d.Key("F2")
		d.expect("configured <nil>", "resize 360 260 1")
		d.state.Size = geom.Pt(360, 260)
		d.check()
		d.title = "probe <é>"
		if title := d.window.Do("getwindowname"); title != d.title {
			t.Errorf("the title is %q", title)
		}

		d.hideAndShow()

		// Nothing is drawn while the window is left alone.
		xtest.WaitUntil(t, "the window to go idle", func() bool {
			before := d.countContextSwitches()
			time.Sleep(300 * time.Millisecond)
			return d.countContextSwitches() == before
		})

		d.window.Close()
		d.expect("close")
		d.Click(100, 30)
		d.expect("press 100 30")
		d.window.Close()
		d.expect("close", "ended")
		if err := d.cmd.Wait(); err != nil {
			t.Errorf("%v\n%s", err, d.log)
		}
	})
}

func TestX11(t *testing.T) {
	program := xtest.Build(t, probePackage, "", "CGO_ENABLED=0")
	testDesktop(t, program)
	t.Run("dead server", func(t *testing.T) {
		scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
			for _, keys := range [][]string{{"a"}, {"F8"}} { // at rest, and while it animates
				d := startProbe(t, xtest.Start(t), program, backend)
				d.find()
				d.Key(keys...)
				d.expect("key")
				d.server.Stop()
				d.expect("window: the connection to X display " + d.server.Display + " was lost")
			}
		})
	})
}

func TestGio(t *testing.T) {
	program := buildGio(t)
	testDesktop(t, program)
	t.Run("window manager", func(t *testing.T) { testGioSettings(t, program) })
	t.Run("wayland", func(t *testing.T) {
		scenetest.Each(t, func(t *testing.T, backend compositor.Backend) { testWayland(t, program, backend) })
	})
	t.Run("no display", func(t *testing.T) {
		cmd := exec.Command(program)
		cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=none", "XDG_RUNTIME_DIR="+t.TempDir())
		if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), "window: no display: ") {
			t.Errorf("%v: %s", err, out)
		}
	})
}

// testGioSettings checks the settings that Gio would drop, or that would end full screen.
func testGioSettings(t *testing.T, program string) {
	server := xtest.Start(t)
	server.StartWindowManager()
	d := startProbe(t, server, program, compositor.CPU)
	d.find()
	d.Key("F6")
	d.window.WaitForSizeLimits(image.Pt(20, 10), image.Pt(2000, 1500))
	d.Key("F6")
	d.window.WaitForSizeLimits(image.Pt(40, 20), image.Pt(2000, 1500))

	d.Key("F3")
	d.expect("resize 1920 1200")
	d.Key("F2", "F6", "F7")
	d.expect("resize 360 260")
	d.window.WaitForSizeLimits(image.Pt(60, 30), image.Pt(2000, 1500))
	server.Find("probe <é>")
}

// testWayland runs the probe full screen in Weston, which is itself an X window.
func testWayland(t *testing.T, program string, backend compositor.Backend) {
	server, dir := xtest.Start(t), t.TempDir()
	env := []string{"XDG_RUNTIME_DIR=" + dir, "WAYLAND_DISPLAY=wayland"}
	weston := server.Command(testenv.Program(t, "weston"), "--no-config", "--backend=x11-backend.so", "--use-pixman",
		"--shell=kiosk-shell.so", "--socket=wayland", "--width=320", "--height=240")
	weston.Env = append(weston.Env, env[0])
	if err := weston.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = weston.Wait() })
	xtest.WaitUntil(t, "Weston", func() bool { _, err := os.Stat(filepath.Join(dir, "wayland")); return err == nil })
	screen := server.Find("Weston Compositor - screen0")
	d := startProbe(t, server, program, backend, append(env, "DISPLAY=")...)
	d.user = screen
	d.expect("focus true")
	screen.At(200, 100)
	screen.At(210, 100) // Gio knows of a pointer once it has moved
	d.Key("F3")         // so that neither Gio's title bar nor the pointer is in the picture
	d.check()

	d.Click(200, 120)
	d.expect("press 200 120", "release 200 120")
	d.Scroll(60, 100, 1)
	_, _ = fmt.Sscan(d.expect("wheel 0"), &d.state.Scroll)
	d.Type("Hi")
	d.Key("ctrl+c")
	d.expect("copied <nil>")
	d.Type("x")
	d.Key("ctrl+v")
	d.expect(`pasted "Hi" <nil>`)
	d.state.Dot, d.state.Text = geom.Pt(200, 120), "Hi"
	d.check()
	if backend == compositor.WebGPU {
		d.loseDevice()
	}
	d.Key("F8")
	d.expect("animated 30")
	d.Key("F9")
	d.expect("ended")
}

func buildGio(t *testing.T) string {
	t.Helper()
	if out, err := exec.Command(testenv.Program(t, "pkg-config"), "--print-errors", "--exists",
		"egl", "wayland-egl", "wayland-client", "wayland-cursor", "x11", "x11-xcb", "xkbcommon-x11", "xcursor", "xfixes").CombinedOutput(); err != nil {
		testenv.Missing(t, "Gio's libraries are not installed: "+string(out))
	}
	return xtest.Build(t, probePackage, "gio", "CGO_ENABLED=1")
}
