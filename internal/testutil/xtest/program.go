package xtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Build compiles a main package with build tags, which may be "", and settings such
// as "CGO_ENABLED=0", and returns the program's path.
func Build(t testing.TB, pkg, tags string, env ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program")
	cmd := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-w", "-tags="+tags, "-o", path, pkg)
	cmd.Env = append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", pkg, err, out)
	}
	return path
}
