package compositor_test

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu/hosttest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

// A driverFault is a Vulkan function that fails.
type driverFault struct {
	function    string
	needsWindow bool
	lossCount   int64
}

var driverFaults = []driverFault{
	{"vkQueueSubmit", false, 1},
	{"vkWaitSemaphores", false, 1},
	{"vkAcquireNextImageKHR", true, 1},
	{"vkQueuePresentKHR", true, 1},
	{"vkCreateSwapchainKHR", true, 0},
}

// renderExpectedFrames returns steps of the hosted scene as a healthy device draws them.
func renderExpectedFrames(t *testing.T, count int) (frames []*image.RGBA) {
	h := newHosted(t, compositor.WebGPU)
	defer h.Close()
	for i := range count {
		h.Step(i)
		frames = append(frames, h.offscreen(t))
	}
	return frames
}

// checkFramesAfterFault injects fault before the second of the expected frames, and
// compares each with target through check.
func checkFramesAfterFault(t *testing.T, loader *hosttest.FaultyLoader, fault driverFault, h hosted,
	target compositor.Target, expected []*image.RGBA, check func(expected *image.RGBA)) {
	// Hosts lock their thread, so later frames are drawn on the one that panicked.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	surface, isWindow := target.(*compositor.Surface)
	var lossCount int64
	for i := range expected {
		if i == 1 {
			loader.InjectFault(fault.function, 1)
			if isWindow && fault.lossCount == 0 {
				surface.SetPresentMode(compositor.PresentImmediate) // needs a new swapchain
			}
		}
		h.Step(i)
		lossCount = settle(t, h.Compositor, target).Metrics.DeviceLosses
		check(expected[i])
	}
	expectedLossCount, expectedPendingCount := fault.lossCount, int32(0)
	if fault.needsWindow && !isWindow {
		expectedLossCount, expectedPendingCount = 0, 1
	}
	if pendingCount := loader.PendingFaultCount(); lossCount != expectedLossCount || pendingCount != expectedPendingCount {
		t.Errorf("%d losses and %d pending faults, expected %d and %d",
			lossCount, pendingCount, expectedLossCount, expectedPendingCount)
	}
	loader.InjectFault("", 0)
	info := h.Info()
	h.Close()
	if info.Backend != compositor.WebGPU || loader.DeviceCount() != 0 || webgpu.Handles() != 0 {
		t.Errorf("ended on %v, and left %d Vulkan devices and %d handles", info, loader.DeviceCount(), webgpu.Handles())
	}
}

func TestDriverFaultsOffscreen(t *testing.T) {
	hosttest.RunWithFaultyLoader(t, nil, func(loader *hosttest.FaultyLoader) {
		expected := renderExpectedFrames(t, 4)
		for _, fault := range driverFaults {
			t.Run("image/"+fault.function, func(t *testing.T) {
				h, img := newHosted(t, compositor.WebGPU), newImage(hosttest.Width, hosttest.Height)
				checkFramesAfterFault(t, loader, fault, h, img, expected, func(expected *image.RGBA) {
					scenetest.Match(t, img, expected, 0)
				})
			})
			if fault.needsWindow {
				continue
			}
			t.Run("texture/"+fault.function, func(t *testing.T) {
				h := newHosted(t, compositor.WebGPU)
				texture := h.texture(t)
				checkFramesAfterFault(t, loader, fault, h, texture, expected, func(expected *image.RGBA) {
					scenetest.Match(t, readTexture(t, texture), expected, 0)
				})
			})
		}
	})
}

func TestDriverFaultsInAWindow(t *testing.T) {
	hosttest.RunWithFaultyLoader(t, nil, func(loader *hosttest.FaultyLoader) {
		w, expected := hosttest.NewWindow(t), renderExpectedFrames(t, 4)
		for _, fault := range driverFaults {
			t.Run(fault.function, func(t *testing.T) {
				h := newHosted(t, compositor.WebGPU)
				surface := h.surface(t, w.XCB, compositor.PresentFifo)
				checkFramesAfterFault(t, loader, fault, h, surface, expected, func(expected *image.RGBA) {
					w.Await(expected, 0)
				})
			})
		}
		t.Run("no swapchain can be made", func(t *testing.T) {
			h := newHosted(t, compositor.WebGPU)
			loader.InjectFault("vkCreateSwapchainKHR", 100)
			_, err := h.NewSurface(w.XCB, compositor.SurfaceOptions{Width: hosttest.Width, Height: hosttest.Height})
			if !errors.Is(err, compositor.ErrNoSurface) || h.Info().Backend != compositor.WebGPU || loader.DeviceCount() != 1 {
				t.Errorf("got %v on %v, with %d Vulkan devices", err, h.Info(), loader.DeviceCount())
			}
			h.Step(0)
			scenetest.Match(t, h.offscreen(t), expected[0], 0)
		})
	})
}

// listLavapipeTwice returns the variables that give a process two adapters.
func listLavapipeTwice(t *testing.T) []string {
	list := copyLavapipeManifest(t) + ":" + copyLavapipeManifest(t)
	return []string{"VK_DRIVER_FILES=" + list, "VK_ICD_FILENAMES=" + list}
}

func TestAdapterSelection(t *testing.T) {
	hosttest.RunWithFaultyLoader(t, listLavapipeTwice(t), func(loader *hosttest.FaultyLoader) {
		loader.SimulateDiscreteAdapter()
		for _, c := range []struct{ option, variable, expected string }{
			{"", "", "webgpu (Integrated GPU"},
			{"high-performance", "", "webgpu (Discrete GPU"},
			{"dISCRETE", "", "webgpu (Discrete GPU"},
			{"discrete", "low-power", "webgpu (Integrated GPU"},
			{"", "absent", `Discrete GPU on Vulkan does not match "absent"`},
		} {
			t.Setenv("LAMINA_ADAPTER", c.variable)
			created, err := compositor.New(compositor.Options{Backend: compositor.WebGPU, Adapter: c.option})
			got := fmt.Sprint(err)
			if err == nil {
				got = created.Info().String()
				created.Close()
			}
			if !strings.Contains(got, c.expected) {
				t.Errorf("option %q and variable %q gave %s, expected %s", c.option, c.variable, got, c.expected)
			}
		}

		// A preference gives way to the window, and a name does not.
		w := hosttest.NewWindow(t)
		t.Setenv("LAMINA_ADAPTER", "high-performance")
		h := newHosted(t, compositor.WebGPU)
		expected := h.offscreen(t)
		frame := settle(t, h.Compositor, h.surface(t, w.XCB, compositor.PresentFifo))
		w.Await(expected, 0)
		if !strings.Contains(h.Info().Device, "Integrated") || frame.Metrics.DeviceLosses != 0 || loader.DeviceCount() != 1 {
			t.Errorf("on %v after %d losses, with %d devices", h.Info(), frame.Metrics.DeviceLosses, loader.DeviceCount())
		}
		h.Close()
		t.Setenv("LAMINA_ADAPTER", "discrete")
		_, err := newHosted(t, compositor.WebGPU).NewSurface(w.XCB, compositor.SurfaceOptions{Width: 8, Height: 8})
		if !errors.Is(err, compositor.ErrNoSurface) {
			t.Errorf("the named adapter gave %v, expected ErrNoSurface", err)
		}
	})
}

// readAnonymousMiB returns the process's resident memory that no file backs.
func readAnonymousMiB(t *testing.T) int {
	debug.FreeOSMemory()
	status, err := os.ReadFile("/proc/self/status")
	succeed(t, err)
	_, field, _ := strings.Cut(string(status), "RssAnon:")
	var kibibytes int
	_, err = fmt.Sscan(field, &kibibytes)
	succeed(t, err)
	return kibibytes >> 10
}

func TestMemoryLevelsOffOverLosses(t *testing.T) {
	hosttest.RunWithFaultyLoader(t, nil, func(loader *hosttest.FaultyLoader) {
		img := newImage(1920, 1080)
		// The eighth loss would move a compositor to the CPU.
		loseSevenTimes := func() {
			c := scenetest.New(t, compositor.Options{Backend: compositor.WebGPU})
			defer c.Close()
			for i := range 7 {
				loader.InjectFault(driverFaults[i%2].function, 1)
				c.Invalidate()
				if lossCount := scenetest.Render(t, c, img).Metrics.DeviceLosses; lossCount != int64(i+1) {
					t.Fatalf("%d losses, expected %d", lossCount, i+1)
				}
			}
		}
		loseSevenTimes()
		before := readAnonymousMiB(t)
		loseSevenTimes()
		const maxGrowthMiB = 8 // less than the pixels of one device's target
		if after := readAnonymousMiB(t); after > before+maxGrowthMiB {
			t.Errorf("seven losses took the process from %d to %d MiB", before, after)
		}
	})
}
