//go:build !js || nowebgpu

package webgpu

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// The release of wgpu-native that scripts/setup installs. Any with the same
// major version has the same struct layouts.
const (
	release      = "27.0.4.0"
	majorVersion = 27
)

const (
	libraryVariable = "LAMINA_WGPU"
	howToInstall    = "run Lamina's scripts/setup, or set " + libraryVariable + " to the library's absolute path"
)

// cachePrefix returns the conda prefix that scripts/setup makes, or "".
func cachePrefix() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "lamina", "wgpu-native-"+release)
}

// searchPath lists the files to try, in order. All are absolute: given a bare
// name or a relative path, every system's loader may look in the working
// directory, where anyone could have left a library.
func searchPath() ([]string, error) {
	name, condaDir, variable := "libwgpu_native.so", "lib", "LD_LIBRARY_PATH"
	multiarch := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH] + "-linux-gnu"
	system := []string{"/usr/local/lib", "/usr/lib/" + multiarch, "/usr/lib64", "/usr/lib"}
	switch runtime.GOOS {
	case "darwin":
		name, variable, system = "libwgpu_native.dylib", "DYLD_LIBRARY_PATH", []string{"/opt/homebrew/lib", "/usr/local/lib"}
	case "windows":
		name, condaDir, variable, system = "wgpu_native.dll", `Library\bin`, "PATH", nil
	}

	if path := os.Getenv(libraryVariable); path != "" {
		if !filepath.IsAbs(path) {
			return nil, fmt.Errorf("webgpu: %s must be an absolute path, not %q", libraryVariable, path)
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, name)
		}
		return []string{path}, nil
	}

	var dirs, files []string
	if exe, err := os.Executable(); err == nil {
		dirs = append(dirs, filepath.Dir(exe))
	}
	dirs = append(dirs, filepath.Join(cachePrefix(), condaDir), filepath.Join(os.Getenv("CONDA_PREFIX"), condaDir))
	for _, dir := range slices.Concat(dirs, filepath.SplitList(os.Getenv(variable)), system) {
		if file := filepath.Join(dir, name); filepath.IsAbs(dir) && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files, nil
}

// findLibrary opens the first usable library on the search path.
func findLibrary() (*procs, error) {
	files, err := searchPath()
	if err != nil {
		return nil, err
	}
	for i, file := range files {
		if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		p, err := openLibrary(file)
		if err == nil {
			return p, nil
		}
		files[i] = fmt.Sprintf("%s (%v)", file, err)
	}
	return nil, fmt.Errorf("webgpu: wgpu-native %d was not found: %s; looked for %s",
		majorVersion, howToInstall, strings.Join(files, ", "))
}

// openLibrary loads a file and checks its version. Libraries are never unloaded.
func openLibrary(file string) (*procs, error) {
	lib, err := dlopen(file)
	if err != nil {
		return nil, err
	}
	getVersion, err := dlsym(lib, "wgpuGetVersion")
	if err != nil {
		return nil, errors.New("not wgpu-native")
	}
	if v := uint32(syscallN(getVersion, nil)); v>>24 != majorVersion {
		return nil, fmt.Errorf("version %d.%d.%d.%d", v>>24, v>>16&0xff, v>>8&0xff, v&0xff)
	}
	p := new(procs)
	for name, address := range p.byName() {
		if *address, err = dlsym(lib, name); err != nil {
			return nil, err
		}
	}
	if err := installGuard(lib, file, getVersion); err != nil {
		return nil, fmt.Errorf("its panics cannot be intercepted: %w", err)
	}
	return p, nil
}

var library struct {
	sync.Mutex
	procs *procs
}

// load returns the library's functions. A failure is not remembered.
func load() (*procs, error) {
	library.Lock()
	defer library.Unlock()
	var err error
	if library.procs == nil {
		library.procs, err = findLibrary()
	}
	return library.procs, err
}
