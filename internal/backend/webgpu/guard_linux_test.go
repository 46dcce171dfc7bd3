//go:build (amd64 || arm64) && !nowebgpu

package webgpu

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"
)

// provokePanic makes the library panic in a call of d's.
func provokePanic(d *Device) { d.call(d.bufferUnmap, 0) }

func TestPanicLosesOnlyItsOwnDevice(t *testing.T) {
	healthy := newRoundTrip(t, openTestDevice(t))
	var group sync.WaitGroup
	for range 3 {
		d := openTestDevice(t)
		group.Go(func() {
			provokePanic(d)
			if err := d.Wait(); !errors.Is(err, ErrDeviceLost) {
				t.Errorf("got %v, expected a lost device", err)
			}
			expectError(t, d.Err(), "wgpuBufferUnmap")
		})
	}
	must(t, healthy.run(0))
	group.Wait()
	must(t, healthy.run(1))
}

func TestThreadStillFreesObjectsAfterAPanic(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	provokePanic(openTestDevice(t))

	d := openTestDevice(t)
	files, err := searchPath()
	must(t, err)
	var generateReport uintptr
	for _, file := range files {
		generateReport = cmp.Or(generateReport, loadedSymbol(file, "wgpuGenerateReport"))
	}
	report := func() *[128]uint64 { // a WGPUGlobalReport: the object counts of each registry
		counts := new([128]uint64)
		d.call(generateReport, uintptr(d.instance), ref(&d.caller, counts))
		return counts
	}
	cycleBuffer := func() {
		buffer, err := d.CreateBuffer(4, BufferUsageIndex)
		must(t, err)
		buffer.Release()
	}
	cycleBuffer()
	before := report()
	cycleBuffer()
	if after := report(); *after != *before {
		t.Errorf("the object counts went from %v to %v", before, after)
	}
}

// Other builds of the library may be linked differently from the installed one.
func TestGuardWithOtherLinkerOptions(t *testing.T) {
	const source = `#include <stdlib.h>
		static __thread long zeroed, initialized = 7;
		unsigned wgpuGetVersion(void) { return 0; }
		void fail(void) { zeroed = 100; initialized = 0; abort(); }
		long get_sum(void) { return zeroed + initialized; }`
	options := []string{"-Wl,-z,now,-z,relro", "-Wl,-z,lazy,-z,norelro", "-fno-plt"}
	if runtime.GOARCH == "amd64" {
		options = append(options, "-mtls-dialect=gnu2") // TLS descriptors, which arm64 has by default
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, option := range options {
		file := compileLibrary(t, source, "-fPIC", option)
		library, err := dlopen(file)
		must(t, err)
		must(t, installGuard(library, file, loadedSymbol(file, "wgpuGetVersion")))
		_, ok := callGuarded(loadedSymbol(file, "fail"), nil)
		if sum := syscallN(loadedSymbol(file, "get_sum"), nil); ok || sum != 7 {
			t.Errorf("with %s, ok is %v and the variables sum to %d, expected false and 7", option, ok, sum)
		}
	}
}

func TestOtherAbortsEndTheProcess(t *testing.T) {
	const variable = "LAMINA_TEST_ABORT"
	aborts := map[string]func(d *Device){
		"signal": func(*Device) {
			_ = syscall.Kill(os.Getpid(), syscall.SIGABRT)
			time.Sleep(time.Minute)
		},
		"other code within a guarded call": func(d *Device) { d.call(loadedSymbol("libc.so.6", "abort")) },
		"another user of the library":      func(d *Device) { syscallN(d.bufferUnmap, []uintptr{0}) },
	}
	d := openTestDevice(t)
	if abort := aborts[os.Getenv(variable)]; abort != nil {
		provokePanic(d)
		abort(d)
		return
	}
	for name := range aborts {
		cmd := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), variable+"="+name, "GOTRACEBACK=single")
		output, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 {
			t.Errorf("%s: got %v, expected exit status 2", name, err)
		}
		expectError(t, errors.New(string(output)), "SIGABRT: abort", "\ngoroutine ")
	}
}

func BenchmarkCall(b *testing.B) {
	d := openTestDevice(b)
	b.Run("guarded", func(b *testing.B) {
		for b.Loop() {
			callGuarded(d.getVersion, nil)
		}
	})
	b.Run("unguarded", func(b *testing.B) {
		for b.Loop() {
			syscallN(d.getVersion, nil)
		}
	})
}
