package devicepool

import (
	"errors"
	"image"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/lamina-gfx/lamina/compositor"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var cpuOptions = compositor.Options{Backend: compositor.CPU, Threads: 2}

func openCompositor(t *testing.T, options compositor.Options) (closeCompositor func()) {
	t.Helper()
	_, closeCompositor, err := NewCompositor(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(closeCompositor)
	return closeCompositor
}

func checkDeviceCount(t *testing.T, expected int) {
	t.Helper()
	if len(entries) != expected {
		t.Fatalf("the pool has %d devices, expected %d", len(entries), expected)
	}
}

func TestDeviceIsClosedWithItsLastCompositor(t *testing.T) {
	closeFirst, closeSecond := openCompositor(t, cpuOptions), openCompositor(t, cpuOptions)
	checkDeviceCount(t, 1)
	device := entries[cpuOptions.DeviceOptions].device
	openCompositor(t, compositor.Options{Backend: compositor.CPU, Threads: 1})
	closeFirst()
	closeFirst()
	checkDeviceCount(t, 2)
	closeSecond()
	checkDeviceCount(t, 1)
	if _, err := compositor.New(compositor.Options{Device: device}); !errors.Is(err, compositor.ErrClosed) {
		t.Errorf("New on the released device returned %v, expected ErrClosed", err)
	}
}

func TestCallersDeviceStaysOpen(t *testing.T) {
	device, err := compositor.NewDevice(cpuOptions.DeviceOptions)
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	for range 2 {
		closeCompositor := openCompositor(t, compositor.Options{Device: device})
		checkDeviceCount(t, 0)
		closeCompositor()
	}
}

func TestInvalidOptionsLeaveNoDevice(t *testing.T) {
	for _, options := range []compositor.Options{{Threads: -1}, {Backend: compositor.CPU, Scale: -1}} {
		if _, _, err := NewCompositor(options); err == nil {
			t.Errorf("NewCompositor accepted %+v", options)
		}
		checkDeviceCount(t, 0)
	}
}

func TestGoroutinesOpenAndCloseConcurrently(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 20 {
				c, closeCompositor, err := NewCompositor(cpuOptions)
				if err == nil {
					_, err = c.Render(image.NewRGBA(image.Rect(0, 0, 8, 8)))
					closeCompositor()
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	checkDeviceCount(t, 0)
}
