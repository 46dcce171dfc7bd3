//go:build !js

package window

import "runtime"

const apple = runtime.GOOS == "darwin"
