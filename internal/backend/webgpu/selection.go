package webgpu

import (
	"cmp"
	"fmt"
	"os"
	"strings"
)

// adapterVariable names the environment variable that overrides [AdapterOptions.Selector].
const adapterVariable = "LAMINA_ADAPTER"

// The selectors that are power preferences, spelt as in the standard.
const (
	lowPower        = "low-power"
	highPerformance = "high-performance"
)

// AdapterOptions say which adapter [Open] takes.
type AdapterOptions struct {
	// AllowSoftware permits a software adapter, after all others.
	AllowSoftware bool
	// Selector is "low-power", "high-performance", or part of the adapter's name in
	// any case. The default is the first: an interface is no reason to wake a
	// laptop's second GPU.
	Selector string
	// Window, if not nil, is one that the adapter must be able to present to with
	// WindowConfiguration. It must have no surface. A browser ignores it.
	Window              *SurfaceSource
	WindowConfiguration SurfaceConfiguration
}

// parseSelector returns the power preference, and the lower-case text that the
// adapter's name must contain.
func (o *AdapterOptions) parseSelector() (powerPreference, namePart string) {
	selector := strings.ToLower(cmp.Or(strings.TrimSpace(os.Getenv(adapterVariable)), o.Selector))
	if selector == lowPower || selector == highPerformance {
		return selector, ""
	}
	return lowPower, selector
}

// checkAdapter returns the reason why o excludes the adapter with info, or nil.
func (o *AdapterOptions) checkAdapter(info AdapterInfo) error {
	_, namePart := o.parseSelector()
	switch {
	case !strings.Contains(strings.ToLower(info.Name), namePart):
		return fmt.Errorf("webgpu: the adapter %s does not match %q, from %s or Options.Adapter",
			info.Name, namePart, adapterVariable)
	case info.Software && !o.AllowSoftware:
		return fmt.Errorf("webgpu: no hardware adapter, only the software adapter %s", info.Name)
	}
	return nil
}
