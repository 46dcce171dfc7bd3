package limitstest

import (
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
)

const (
	memoryCap = 1 << 30
	childVar  = "LAMINA_LIMIT"
	// costMark starts the line on which a child reports.
	costMark = "cost: "
)

// An excess is input past a limit. Making it is not measured.
type excess struct {
	// expected is part of the error. If it is empty, the work checks the stated result itself.
	expected string
	make     func(t *testing.T) (work func() error)
}

var excesses = map[string]excess{}

// TestLimits runs each excess in a process of its own. With -v it logs their costs.
func TestLimits(t *testing.T) {
	if name := os.Getenv(childVar); name != "" {
		child(t, excesses[name])
		return
	}
	for name := range excesses {
		t.Run(name, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestLimits$", "-test.timeout=2m", "-test.v")
			cmd.Env = append(os.Environ(), childVar+"="+name)
			out, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%.2000s", err, out)
			}
			if strings.Contains(string(out), "--- SKIP") {
				t.Skipf("%s", out)
			}
			peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
			_, report, _ := strings.Cut(string(out), costMark)
			report, _, _ = strings.Cut(report, "\n")
			if t.Logf("%s; %d MiB at most", report, peak>>20); peak > memoryCap {
				t.Error("that is over the cap")
			}
		})
	}
}

func child(t *testing.T, e excess) {
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}); err != nil {
		t.Fatal(err)
	}
	work := e.make(t)
	debug.FreeOSMemory()
	c := measure(work)
	fmt.Println(costMark + c.String())
	if (c.err == nil) != (e.expected == "") || c.err != nil && !strings.Contains(c.err.Error(), e.expected) {
		t.Errorf("got %v, expected %q", c.err, e.expected)
	}
}
