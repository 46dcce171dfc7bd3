// Package browsertest shows pages in headless Chromium, which must be on PATH.
// The pages can reach no network.
package browsertest

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// WebGPU holds the flags that give a page a software WebGPU adapter.
var WebGPU = []string{
	"--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--enable-features=Vulkan",
	"--use-vulkan=swiftshader", "--use-angle=swiftshader",
}

// Screenshot returns the top left of a loaded page, drawn in software in sRGB at
// one device pixel to a CSS pixel. The page has its usual margin, on white.
func Screenshot(t testing.TB, html string, width, height int) *image.RGBA {
	t.Helper()
	const frame = 200 // the window is larger than what it shows of the page
	name := filepath.Join(t.TempDir(), "page.png")
	log := run(t, html, func(string) bool { return false }, "--disable-gpu", "--hide-scrollbars", "--disable-lcd-text",
		"--force-device-scale-factor=1", "--force-color-profile=srgb",
		"--screenshot="+name, fmt.Sprintf("--window-size=%d,%d", width+frame, height+frame))
	file, err := os.Open(name)
	if err != nil {
		t.Fatalf("Chromium took no screenshot: %v\n%s", err, log)
	}
	defer file.Close() //nolint:errcheck // only read
	shot, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	if !img.Rect.In(shot.Bounds()) {
		t.Fatalf("the screenshot is %v, not %v", shot.Bounds(), img.Rect)
	}
	draw.Draw(img, img.Rect, shot, image.Point{}, draw.Src)
	return img
}

// Result runs a page until it calls console.log("result: " + line), and returns
// that line.
func Result(t testing.TB, html string, flags ...string) string {
	t.Helper()
	var result string
	var found bool
	log := run(t, html, func(line string) bool {
		if !found {
			_, result, found = strings.Cut(line, `"result: `)
		}
		return found
	}, append([]string{"--enable-logging=stderr"}, flags...)...)
	if !found {
		t.Fatalf("the page gave no result:\n%s", log)
	}
	result, _, _ = strings.Cut(result, `", source: `)
	return result
}

// run shows a page until Chromium exits or done accepts a line of its log, and
// returns the log.
func run(t testing.TB, html string, done func(line string) bool, flags ...string) string {
	t.Helper()
	chromium, dir := testenv.Program(t, "chromium"), t.TempDir()
	page := filepath.Join(dir, "page.html")
	if err := os.WriteFile(page, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	flags = append(flags, "--headless", "--user-data-dir="+dir, "--no-first-run", "--disable-sync", "--disable-quic",
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 { // Chromium has no sandbox for root, and will not start with one
		flags = append(flags, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, chromium, append(flags, "file://"+page)...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 10*time.Second
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	for lines := bufio.NewScanner(stderr); lines.Scan(); { // until all its processes have ended
		if fmt.Fprintln(&log, lines.Text()); done(lines.Text()) {
			cancel()
		}
	}
	_ = cmd.Wait() // it may have been interrupted; callers judge by what it left
	return log.String()
}
