package main

import (
	"bytes"
	"encoding/json"
	"image"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/bench/internal/scenes"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// once draws two frames of a scene, checks the line that is printed, and returns the last.
func once(t *testing.T, name string, backend compositor.Backend) *image.RGBA {
	t.Helper()
	png := filepath.Join(t.TempDir(), "last.png")
	var out bytes.Buffer
	args := []string{"-workload", name, "-backend", backend.String(), "-threads", "2", "-warm-up", "1", "-frames", "1", "-corpus", testenv.Corpus(t, "."), "-png", png}
	if err := run(t.Context(), args, &out); err != nil {
		t.Fatal(err)
	}
	var keys map[string]json.RawMessage
	var r result
	line := out.Bytes()
	if json.Unmarshal(line, &keys) != nil || json.Unmarshal(line, &r) != nil || bytes.Count(line, []byte("\n")) != 1 {
		t.Fatalf("not one line of JSON: %s", line)
	}
	if expected := strings.Fields("engine first_ms median_ms note p99_ms threads workload"); backend == compositor.CPU && !slices.Equal(slices.Sorted(maps.Keys(keys)), expected) {
		t.Errorf("%s does not have just the peers' keys %v", line, expected)
	}
	if r.Engine != "lamina-"+backend.String() || r.Workload != name || r.Threads != 2 || r.First <= 0 || r.P99 != r.Median || r.Submitted > r.Median {
		t.Errorf("got %s", line)
	}
	return scenetest.Load(t, png)
}

func TestWorkloadsReportAndAgree(t *testing.T) {
	for _, s := range scenes.Workloads {
		t.Run(s.Name, func(t *testing.T) {
			var first *image.RGBA
			scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
				scenetest.New(t, compositor.Options{Backend: backend}).Close() // skips without an adapter
				img := once(t, s.Name, backend)
				if white := bytes.Count(img.Pix, []byte{255}); img.Rect != image.Rect(0, 0, 1920, 1080) || white > len(img.Pix)*99/100 {
					t.Fatalf("the picture is %v, and %d of its bytes are white", img.Rect, white)
				}
				if first != nil {
					scenetest.Match(t, img, first, 2)
				}
				first = img
			})
		})
	}
}

// Skia redraws everything, so a scene that left much of its picture alone would
// flatter Lamina.
func TestWideScenesChangeWhatTheyShow(t *testing.T) {
	for _, p := range scenes.Wide {
		t.Run(p.Name, func(t *testing.T) {
			s := p.Small
			c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Scale: s.Scale, Background: s.Background()})
			step, err := s.Load(c, testenv.Corpus(t, "."))
			if err != nil {
				t.Fatal(err)
			}
			img := image.NewRGBA(image.Rectangle{Max: s.Pixels()})
			var frame compositor.Frame
			for f := range 2 {
				if err := step(f); err != nil {
					t.Fatal(err)
				}
				frame = scenetest.Render(t, c, img)
			}
			if area := int64(len(img.Pix) / 4); s.Peer != "" && (frame.Metrics.DamagedPixels < area/2 || bytes.Count(img.Pix, img.Pix[:4]) > int(area)*99/100) {
				t.Errorf("%d of %d pixels were drawn again, and %d are one colour", frame.Metrics.DamagedPixels, area, bytes.Count(img.Pix, img.Pix[:4]))
			}
		})
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	for args, words := range map[string]string{
		"race":                               "compare, wide",
		"-workload poetry":                   "prose-jump",
		"-workload prose -frames 0":          "-frames",
		"-workload prose -threads 0":         "-threads",
		"-workload prose -corpus ?":          missing,
		"-workload zoom -corpus ?":           missing,
		"-workload text-cjk/small -corpus ?": missing,
		"compare -tables metal":              "vulkan",
		"compare -rounds 0":                  "-rounds",
		"compare -corpus ?":                  missing,
		"compare -from ?":                    missing,
		"wide -scenes blur,smear":            `"smear"`,
		"wide blur":                          `"blur"`,
	} {
		list := strings.Fields(args)
		if i := slices.Index(list, "?"); i >= 0 {
			list[i] = missing
		}
		if err := run(t.Context(), list, io.Discard); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s gave %v; expected %q named", args, err, words)
		}
	}
}
