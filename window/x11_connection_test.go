//go:build linux && !gio

package window

import (
	"encoding/binary"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
	"github.com/lamina-gfx/lamina/window/internal/xconn"
)

func TestNoDisplay(t *testing.T) {
	// xgb takes a path as a display, so these can reach no server but the test's.
	dir := t.TempDir()
	silent, err := net.Listen("unix", filepath.Join(dir, "silent:0"))
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close() //nolint:errcheck // never accepted
	for _, name := range []string{"", "nonsense", filepath.Join(dir, "absent:0")} {
		t.Setenv("DISPLAY", name)
		if _, err := Open(Options{Compositor: compositor.Options{Backend: compositor.CPU}}); !errors.Is(err, ErrNoDisplay) {
			t.Errorf("DISPLAY=%s: %v", name, err)
		}
	}
	if _, err := xconn.Dial(silent.Addr().String(), 10*time.Millisecond); err == nil {
		t.Error("a server that says nothing was accepted")
	}
}

func encodeAuthorityEntry(family uint16, address, displayNumber, cookie string) []byte {
	entry := binary.BigEndian.AppendUint16(nil, family)
	for _, field := range []string{address, displayNumber, "MIT-MAGIC-COOKIE-1", cookie} {
		entry = append(binary.BigEndian.AppendUint16(entry, uint16(len(field))), field...)
	}
	return entry
}

// setAuthority points XAUTHORITY at a new file of entries, and returns its path.
func setAuthority(t *testing.T, entries ...[]byte) string {
	path := filepath.Join(t.TempDir(), "authority")
	if err := os.WriteFile(path, slices.Concat(entries...), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XAUTHORITY", path)
	return path
}

func TestServerOnAbstractSocketAlone(t *testing.T) {
	const familyLocal, familyWild = 256, 65535
	const cookie, otherCookie = "0123456789abcdef", "fedcba9876543210"
	hostname, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	serverAuthority := setAuthority(t, encodeAuthorityEntry(familyWild, "", "", cookie))
	server := xtest.Start(t, "-nolisten", "unix", "-auth", serverAuthority, "-screen", "1", "320x200x24")
	number := server.Display[1:]
	entry := encodeAuthorityEntry(familyLocal, hostname, number, cookie)
	setAuthority(t, encodeAuthorityEntry(familyLocal, hostname, number+"1", otherCookie),
		encodeAuthorityEntry(familyLocal, hostname+"x", number, otherCookie), entry)

	for display, expectedWidth := range map[string]uint16{":" + number: 1920, "unix:" + number + ".1": 320} {
		c, err := xconn.Dial(display, xtest.Timeout)
		if err != nil {
			t.Fatal(err)
		}
		if c.Screen.WidthInPixels != expectedWidth {
			t.Errorf("%s is %d pixels wide, expected %d", display, c.Screen.WidthInPixels, expectedWidth)
		}
		c.Close()
	}
	setAuthority(t, entry[:len(entry)-1])
	if _, err := xconn.Dial(server.Display, xtest.Timeout); err == nil {
		t.Error("a truncated cookie was accepted")
	}
}
