//go:build linux

package main

import (
	"bufio"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/image/pngfile"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
)

var pictures = flag.String("pictures", "", "write a screenshot of each step to this `folder`")

func TestInAWindow(t *testing.T) {
	program := xtest.Build(t, ".", "", "CGO_ENABLED=0")
	t.Run("no display", func(t *testing.T) {
		cmd := exec.CommandContext(t.Context(), program)
		cmd.Env = []string{"XDG_CONFIG_HOME=" + t.TempDir(), "FYNE_THEME=dark", "LAMINA_BACKEND=cpu"}
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "DISPLAY is not set") {
			t.Errorf("%v: %s", cmd.ProcessState, out)
		}
	})
	for _, backend := range []compositor.Backend{compositor.CPU, compositor.WebGPU} {
		t.Run(backend.String(), func(t *testing.T) {
			scenetest.New(t, compositor.Options{Backend: backend}).Close()
			home := t.TempDir()
			for name, value := range map[string]string{
				"XDG_CONFIG_HOME": home, "LANGUAGE": "en_US", "FYNE_THEME": "dark", "FYNE_SCALE": "1", "LAMINA_BACKEND": backend.String(),
			} {
				t.Setenv(name, value)
			}
			server := xtest.Start(t)
			cmd := server.Command(program)
			cmd.Stderr = t.Output()
			out, err := cmd.StdoutPipe()
			if err != nil || cmd.Start() != nil {
				t.Fatal("the example did not start", err)
			}
			lines := make(chan string, 100)
			go func() {
				defer close(lines)
				for s := bufio.NewScanner(out); s.Scan(); {
					lines <- s.Text()
				}
			}()
			await := func(prefix string) string {
				t.Helper()
				for limit := time.After(xtest.Timeout); ; {
					select {
					case line, ok := <-lines:
						if rest, found := strings.CutPrefix(line, prefix); found {
							return rest
						} else if !ok {
							t.Fatalf("the example ended before %q", prefix)
						}
					case <-limit:
						t.Fatalf("the example did not say %q", prefix)
					}
				}
			}
			w := server.Find("Orchard")
			// shows waits for a pixel to be of a colour.
			shows := func(step string, x, y int, rgb uint32) {
				t.Helper()
				defer func() {
					if *pictures != "" {
						_ = pngfile.Write(filepath.Join(*pictures, backend.String()+"-"+step+".png"), w.Screenshot())
					}
				}()
				xtest.WaitUntil(t, step, func() bool {
					c := w.Screenshot().RGBAAt(x, y)
					return uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B) == rgb
				})
			}
			const primary, menu = 0x296ff6, 0x28292e
			shows("start", 380, 70, primary)

			w.Click(200, 50)
			w.Type("Ada L")
			await("name: Ada L")
			server.SetClipboard("ovelace")
			w.Key("ctrl+v")
			await("name: Ada Lovelace")

			w.Click(200, 88)
			shows("select", 250, 340, menu)
			w.Click(200, 200)
			await("fruit: Cherry")

			w.Scroll(600, 300, 40)
			w.Click(600, 300)
			if row := await("row: "); row != "30" { // 1,000 units down, and the fifth row in view
				t.Errorf("row %s is under the pointer", row)
			}

			w.Click(285, 207)
			await("asking")
			shows("dialog", 490, 318, primary)
			w.Click(490, 330)
			await("ordered: true")
			shows("dismissed", 380, 70, primary)

			w.Click(75, 14)
			shows("menu", 75, 97, menu)
			w.Click(75, 45)
			await("theme: Light")
			shows("light", 100, 500, 0xffffff)

			w.Click(25, 14)
			w.Click(60, 45)
			second := server.Find("Orchard 2")
			if second.Resize(1000, 700); backend == compositor.CPU {
				w.Close()
				w = second
				shows("second", 415, 70, primary)
				w.Close()
			} else if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
				t.Fatal(err)
			}
			if err := cmd.Wait(); err != nil {
				t.Error(err)
			}
			if saved, err := os.ReadFile(filepath.Join(home, "fyne", "org.lamina.example", "preferences.json")); string(saved) != `{"name":"Ada Lovelace"}`+"\n" {
				t.Errorf("the preferences are %q: %v", saved, err)
			}
		})
	}
}
