//go:build !js

package webgpu

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

func linuxOnly(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" || !supported {
		t.Skip("uses Linux's names and loader")
	}
}

// compileLibrary returns the path of a shared library made from C source.
func compileLibrary(t *testing.T, source string, options ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "library.so")
	cc := exec.Command(testenv.Program(t, "gcc"), append(options, "-shared", "-x", "c", "-o", file, "-")...)
	cc.Stdin = strings.NewReader(source)
	must(t, cc.Run())
	return file
}

func TestSearchOrder(t *testing.T) {
	linuxOnly(t)
	exe, err := os.Executable()
	must(t, err)
	t.Setenv(libraryVariable, "")
	t.Setenv("XDG_CACHE_HOME", "/cache")
	t.Setenv("CONDA_PREFIX", "/conda")
	t.Setenv("LD_LIBRARY_PATH", "/one:/two")
	files, err := searchPath()
	must(t, err)
	for i, dir := range []string{filepath.Dir(exe), "/cache/lamina/wgpu-native-" + release + "/lib", "/conda/lib", "/one", "/two", "/usr/local/lib"} {
		if expected := dir + "/libwgpu_native.so"; files[i] != expected {
			t.Errorf("entry %d is %s, expected %s", i, files[i], expected)
		}
	}
}

func TestWorkingDirectoryIsNeverSearched(t *testing.T) {
	linuxOnly(t)
	t.Setenv(libraryVariable, "")
	for _, relative := range []string{"", ".", "lib", ":", "./x::../y"} {
		for _, name := range []string{"XDG_CACHE_HOME", "HOME", "CONDA_PREFIX", "LD_LIBRARY_PATH"} {
			t.Setenv(name, relative)
		}
		files, err := searchPath()
		must(t, err)
		if slices.ContainsFunc(files, func(f string) bool { return !filepath.IsAbs(f) }) {
			t.Errorf("with %q: %v", relative, files)
		}
	}
	t.Setenv(libraryVariable, "libwgpu_native.so")
	_, err := findLibrary()
	expectError(t, err, libraryVariable, "absolute")
}

func TestUnusableLibraries(t *testing.T) {
	linuxOnly(t)
	dir := t.TempDir()
	t.Setenv(libraryVariable, dir)
	_, err := findLibrary()
	expectError(t, err, filepath.Join(dir, "libwgpu_native.so"), "scripts/setup")

	for why, source := range map[string]string{
		"version 25.0.2.1": "unsigned wgpuGetVersion(void) { return 0x19000201; }",
		"undefined symbol": "unsigned wgpuGetVersion(void) { return 0x1b000400; }",
		"not wgpu-native":  "int other;",
	} {
		file := compileLibrary(t, source)
		t.Setenv(libraryVariable, file)
		_, err := findLibrary()
		expectError(t, err, file, why)
	}
}

func TestSetupInstallsTheReleaseLookedFor(t *testing.T) {
	script, err := os.ReadFile("../../../scripts/setup")
	must(t, err)
	if !strings.Contains(string(script), "wgpu_version="+release+"\n") {
		t.Errorf("scripts/setup does not install %s", release)
	}
}
