package hosttest

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

//go:embed testdata/faulty_loader.c
var faultyLoaderSource string

// faultyLoaderVariable holds the loader's path in the process that uses it.
const faultyLoaderVariable = "LAMINA_TEST_FAULTY_LOADER"

// A FaultyLoader controls a Vulkan loader that fails on request.
type FaultyLoader struct {
	// InjectFault makes the next count calls of a Vulkan function fail.
	InjectFault       func(function string, count int32)
	PendingFaultCount func() int32
	// DeviceCount returns how many Vulkan devices have not been destroyed.
	DeviceCount func() int32
	// SimulateDiscreteAdapter makes the first adapter a "Discrete GPU" that makes no
	// swapchains, and each other an "Integrated GPU".
	SimulateDiscreteAdapter func()
}

// RunWithFaultyLoader runs the top-level test t again in a process that has the faulty
// loader and the variables in environment, and there calls body.
func RunWithFaultyLoader(t *testing.T, environment []string, body func(*FaultyLoader)) {
	t.Helper()
	if path := os.Getenv(faultyLoaderVariable); path != "" {
		body(openFaultyLoader(t, path))
		return
	}
	path := compileFaultyLoader(t)
	searchPath := append([]string{filepath.Dir(path)}, filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))...)
	cmd := exec.Command(os.Args[0], "-test.v", "-test.timeout", "2m", "-test.run", "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), faultyLoaderVariable+"="+path, "LD_LIBRARY_PATH="+strings.Join(searchPath, ":"))
	cmd.Env = append(cmd.Env, environment...)
	var stderr strings.Builder // has wgpu-native's report of each panic
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	switch {
	case err != nil:
		t.Fatalf("%v\n%s%s", err, stdout, stderr.String())
	case strings.Contains(string(stdout), "--- SKIP: "+t.Name()+" "):
		t.Skip(string(stdout))
	}
	t.Log(string(stdout))
}

func compileFaultyLoader(t *testing.T) (path string) {
	t.Helper()
	gcc := testenv.Program(t, "gcc")
	systemLoader, err := exec.Command(gcc, "-print-file-name=libvulkan.so.1").Output()
	if err != nil || !filepath.IsAbs(string(systemLoader)) {
		testenv.Missing(t, "the Vulkan loader is not installed")
	}
	path = filepath.Join(t.TempDir(), "libvulkan.so.1")
	cmd := exec.Command(gcc, "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-soname,libvulkan.so.1", "-o", path,
		fmt.Sprintf("-DSYSTEM_LOADER=%q", strings.TrimSpace(string(systemLoader))), "-x", "c", "-", "-ldl")
	cmd.Stdin = strings.NewReader(faultyLoaderSource)
	if output, err := cmd.CombinedOutput(); err != nil {
		testenv.Missing(t, "the faulty loader needs the Vulkan headers: "+string(output))
	}
	return path
}

func openFaultyLoader(t *testing.T, path string) *FaultyLoader {
	t.Helper()
	library, err := purego.Dlopen(path, purego.RTLD_NOW)
	if err != nil {
		t.Fatal(err)
	}
	loader := new(FaultyLoader)
	purego.RegisterLibFunc(&loader.InjectFault, library, "inject_fault")
	purego.RegisterLibFunc(&loader.PendingFaultCount, library, "get_pending_fault_count")
	purego.RegisterLibFunc(&loader.DeviceCount, library, "get_device_count")
	purego.RegisterLibFunc(&loader.SimulateDiscreteAdapter, library, "simulate_discrete_adapter")
	return loader
}
