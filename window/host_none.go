//go:build !linux && !windows && !js && !(darwin && !ios && cgo)

package window

import (
	"fmt"
	"runtime"

	"github.com/lamina-gfx/lamina/geom"
)

func hostMain(run func()) { run() }

func openHost(*Window, geom.Point, string) (host, geometry, error) {
	if runtime.GOOS == "darwin" {
		return nil, geometry{}, fmt.Errorf("%w: windows on macOS need cgo, and this program was built without it", ErrNoDisplay)
	}
	return nil, geometry{}, fmt.Errorf("%w: there are no windows on %s", ErrNoDisplay, runtime.GOOS)
}
