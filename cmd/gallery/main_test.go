package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

// gallery runs the program, which must succeed, and returns what it printed.
func gallery(t *testing.T, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if status := run(args, &out, &errs); status != 0 {
		t.Fatalf("gallery %q: status %d: %s", args, status, &errs)
	}
	return out.String(), errs.String()
}

// eachBackend runs f for each back end that the machine has.
func eachBackend(t *testing.T, f func(t *testing.T, backend compositor.Backend)) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		scenetest.New(t, compositor.Options{Backend: backend}).Close()
		f(t, backend)
	})
}

// drawn runs a command that writes one PNG file, and returns the picture.
func drawn(t *testing.T, command string, backend compositor.Backend, args ...string) *image.RGBA {
	t.Helper()
	name := filepath.Join(t.TempDir(), "new directory", "out.png")
	gallery(t, append([]string{command, "-backend", backend.String(), "-o", name}, args...)...)
	return scenetest.Load(t, name)
}

func write(t *testing.T, name, content string) string {
	t.Helper()
	name = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

// ink returns the bounds of the pixels that are not transparent.
func ink(img *image.RGBA) (bounds image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y).A > 0 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestHelp(t *testing.T) {
	all, _ := gallery(t, "-h")
	for _, c := range commands {
		own, _ := gallery(t, c.name, "-h")
		if !strings.Contains(all, c.summary) || !strings.Contains(own, "-backend") || strings.Contains(own, "panic") {
			t.Errorf("the help for %s is incomplete:\n%s\n%s", c.name, all, own)
		}
	}
}

func TestInvalidCommandsAreRejected(t *testing.T) {
	const root = `<svg xmlns="http://www.w3.org/2000/svg" `
	files := strings.NewReplacer(
		"$plain", write(t, "plain.txt", "neither a font nor a drawing"),
		"$broken", write(t, "broken.svg", root+">\n<g>\n</svg>"),
		"$vast", write(t, "vast.svg", root+`width="1e9" height="1"/>`),
		"$tall", write(t, "tall.svg", root+`width="1" height="1000"/>`),
		"$flat", write(t, "flat.svg", root+`width="0" height="10"/>`),
	)
	t.Chdir(t.TempDir())
	t.Setenv("LAMINA_CORPUS", "")
	for line, cause := range map[string]string{
		"paint":                              `unknown command "paint"`,
		"-colour red":                        "not defined: -colour",
		"shot extra":                         `unexpected argument "extra"`,
		"shot -backend metal":                `"metal" for flag -backend`,
		"shot -page nope":                    "expected one of shapes, ",
		"shot -theme sepia":                  "expected light or dark",
		"shot -size 640":                     "expected WxH",
		"shot -size 0x10":                    "expected WxH",
		"shot -size 10x-1":                   "expected WxH",
		"shot -size 10x10x10":                "expected WxH",
		"shot -size 99999x10":                "expected WxH",
		"shot -scale NaN":                    "-scale: expected a number",
		"shot -scale Inf":                    "-scale: expected a number",
		"shot -scale 0":                      "-scale: expected a number",
		"shot -scroll NaN":                   "-scroll: expected a number",
		"shot -size 9000x10 -scale 2":        "18000x20 pixels",
		"shot -corpus nowhere":               "corpus: open nowhere",
		"shot -inter $plain":                 "plain.txt",
		"shot -size 9x9 -o $plain":           "plain.txt",
		"text -o a.png":                      "TEXT is missing",
		"text hello":                         "-o is missing",
		"text -o a.png two words":            `unexpected argument "words"`,
		"text -o a.png -font none.ttf hello": "none.ttf",
		"text -o a.png -font $plain hello":   "unusable font",
		"text -o a.png -size NaN hello":      "-size: expected a number",
		"text -o a.png -size -3 hello":       "-size: expected a number",
		"text -o a.png -at NaN,1 hello":      "expected X,Y",
		"text -o a.png -at 5 hello":          "expected X,Y",
		"text -o a.png -canvas 0x0 hello":    "expected WxH",
		"render -o a.png":                    "FILE is missing",
		"render $tall":                       "-o is missing",
		"render $tall -o a.png":              "after the flags",
		"render -o a.png none.svg":           "none.svg",
		"render -o a.png $plain":             "plain.txt",
		"render -o a.png $broken":            "line 3",
		"render -o a.png $vast":              "1000000000x1 pixels",
		"render -o a.png $flat":              "no area",
		"render -o a.png -width 100 $tall":   "100x100000 pixels",
		"render -o a.png -width 0 $tall":     "-width: expected a number",
		"render -o a.png -width 1.5 $tall":   "expected a whole number",
		"tour -frames 0":                     "-frames: expected a number",
		"tour -fps NaN":                      "-fps: expected a number",
		"tour -glyph-atlas 1":                "-glyph-atlas: expected a number",
		"tour -inter none.ttf":               "none.ttf",
	} {
		args := strings.Fields(line)
		for i := range args {
			args[i] = files.Replace(args[i])
		}
		var stdout, stderr strings.Builder
		if status := run(args, &stdout, &stderr); status == 0 || !strings.Contains(stderr.String(), cause) {
			t.Errorf("gallery %s: status %d and %q, expected a failure that says %q", line, status, &stderr, cause)
		}
	}
	if left, err := os.ReadDir("."); err != nil || len(left) > 0 {
		t.Errorf("rejected commands left %v (%v)", left, err)
	}
}
