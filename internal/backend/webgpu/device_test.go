//go:build !js

package webgpu

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, w := range words {
		if err == nil || !strings.Contains(err.Error(), w) {
			t.Errorf("got error %v, expected one with %q", err, w)
		}
	}
}

func openTestDevice(t testing.TB) *Device {
	t.Helper()
	d, err := Open(AdapterOptions{AllowSoftware: true})
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	t.Cleanup(d.Release)
	return d
}

// A roundTrip sends a word to a texture and reads it back.
type roundTrip struct {
	d       *Device
	texture Texture
	buffer  Buffer
}

func newRoundTrip(t *testing.T, d *Device) roundTrip {
	t.Helper()
	texture, err := d.CreateTexture(TextureDescriptor{Extent{4, 4}, TextureFormatRGBA8Unorm, TextureUsageCopySrc | TextureUsageCopyDst | TextureUsageTextureBinding})
	must(t, err)
	t.Cleanup(texture.Release)
	buffer, err := d.CreateBuffer(256, BufferUsageMapRead|BufferUsageCopyDst)
	must(t, err)
	t.Cleanup(buffer.Release)
	return roundTrip{d, texture, buffer}
}

func (r roundTrip) run(x int) error {
	at, one, sent := TexelCopyTextureInfo{r.texture, x, 0}, Extent{1, 1}, []byte{1, 2, 3, byte(x)}
	WriteTexture(r.d, at, sent, 4, one)
	e := r.d.CreateCommandEncoder()
	e.CopyTextureToBuffer(at, TexelCopyBufferInfo{r.buffer, 0, 256}, one)
	if err := r.d.Submit(e); err != nil {
		return err
	}
	got, err := r.buffer.MapRead(4)
	if err != nil {
		return err
	}
	defer r.buffer.Unmap()
	if !slices.Equal(got, sent) {
		return errors.New("other bytes came back")
	}
	return nil
}

func TestInvalidCallsAreErrorsAndTheDeviceStaysUsable(t *testing.T) {
	d := openTestDevice(t)
	r := newRoundTrip(t, d)
	submit := func(record func(CommandEncoder)) error {
		e := d.CreateCommandEncoder()
		record(e)
		return d.Submit(e)
	}
	for expected, invalidCall := range map[string]func() error{
		"bounds": func() error { return r.run(9) },
		"limit": func() error {
			_, err := d.CreateTexture(TextureDescriptor{Extent{1 << 20, 1}, TextureFormatR8Unorm, TextureUsageCopyDst})
			return err
		},
		"pars": func() error {
			_, err := d.CreateShaderModule("not WGSL")
			return err
		},
		"Validation": func() error {
			_, err := r.buffer.MapRead(1024)
			return err
		},
		"renderable": func() error {
			return submit(func(e CommandEncoder) { e.BeginRenderPass(RenderPassDescriptor{Target: r.texture}).End() })
		},
		"released": func() error {
			return submit(func(e CommandEncoder) { e.BeginRenderPass(RenderPassDescriptor{}).End() })
		},
	} {
		expectError(t, invalidCall(), expected)
		must(t, r.run(1))
	}
}

func TestLostDevice(t *testing.T) {
	for name, first := range map[string]func(roundTrip) error{
		"submit": func(r roundTrip) error { return r.d.Submit(r.d.CreateCommandEncoder()) },
		"write":  func(r roundTrip) error { return r.run(0) },
		"wait":   func(r roundTrip) error { return r.d.Wait() },
		"map": func(r roundTrip) error {
			_, err := r.buffer.MapRead(4)
			return err
		},
		"create": func(r roundTrip) error {
			_, err := r.d.CreateBuffer(4, BufferUsageIndex)
			return err
		},
		"submit what was recorded before": nil,
	} {
		t.Run(name, func(t *testing.T) {
			d := openTestDevice(t)
			r := newRoundTrip(t, d)
			for range maxInFlight {
				must(t, d.Submit(d.CreateCommandEncoder()))
			}
			if first == nil {
				e := d.CreateCommandEncoder()
				first = func(roundTrip) error { return d.Submit(e) }
			}
			d.Destroy()
			for _, err := range []error{first(r), r.run(0), d.Wait()} {
				if !errors.Is(err, ErrDeviceLost) {
					t.Errorf("got %v, expected a lost device", err)
				}
			}
		})
	}
}

func TestSoftwareAdapterIsRefusedByName(t *testing.T) {
	info := openTestDevice(t).AdapterInfo()
	if !info.Software {
		t.Skip("the best adapter is hardware")
	}
	_, err := openDevice(AdapterOptions{})
	expectError(t, err, "no hardware adapter", info.Name)
	_, err = Open(AdapterOptions{})
	expectError(t, err, "no hardware adapter")
}

func TestOpeningPrintsNothing(t *testing.T) {
	openTestDevice(t)
	cmd := exec.Command(os.Args[0], "-test.run", "^TestSoftwareAdapterIsRefusedByName$")
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "XDG_RUNTIME_DIR=") || strings.HasPrefix(v, "WAYLAND_")
	})
	var stderr strings.Builder
	cmd.Stderr = &stderr
	must(t, cmd.Run())
	if stderr.Len() > 0 {
		t.Errorf("printed %q", stderr.String())
	}
}

func TestNoDriverIsAnError(t *testing.T) {
	linuxOnly(t)
	openTestDevice(t)
	for _, name := range []string{"VK_DRIVER_FILES", "VK_ICD_FILENAMES"} {
		t.Setenv(name, filepath.Join(t.TempDir(), "none.json"))
	}
	// Without cgo, only a new process's C library sees these variables.
	out, _ := exec.Command(os.Args[0], "-test.v", "-test.run", "^TestSoftwareAdapterIsRefusedByName$").CombinedOutput()
	if !strings.Contains(string(out), "no adapter: install") {
		t.Errorf("printed %s", out)
	}
}
