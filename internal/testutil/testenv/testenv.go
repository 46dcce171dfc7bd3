// Package testenv finds what tests need outside the repository.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing skips the test and says why; in CI it fails it.
func Missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Corpus returns the path of a file or folder of the test corpus, which is in
// $LAMINA_CORPUS or else in ../shared/corpus beside the repository.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("LAMINA_CORPUS")
	if dir == "" {
		_, self, _, _ := runtime.Caller(0)
		dir = filepath.Join(filepath.Dir(self), "..", "..", "..", "..", "shared", "corpus")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "no test corpus (set LAMINA_CORPUS): "+err.Error())
	}
	return path
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" is not installed (scripts/setup installs it)")
	}
	return path
}

// SystemFont returns path, which names an installed font file.
func SystemFont(t testing.TB, path string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		Missing(t, path+" is not installed (scripts/setup installs it)")
	}
	return path
}
