package metrics_test

import (
	"expvar"
	"fmt"

	"github.com/lamina-gfx/lamina/metrics"
)

func Example() {
	// Frames come from a compositor's Render.
	frames := []metrics.Frame{{DrawCalls: 3}, {DrawCalls: 12}, {DrawCalls: 2}}

	var peak metrics.Peak
	for _, f := range frames {
		peak.Add(&f)
	}
	fmt.Println(metrics.Limits{"draw_calls": 8, "glyph_fallbacks": 0}.Check(&peak.Frame))
	// Output: draw_calls is 12, over its limit of 8
}

func ExampleVar() {
	var latest metrics.Var
	expvar.Publish("lamina", &latest)

	latest.Store(&metrics.Frame{Number: 7})
	fmt.Printf("%.11s…\n", expvar.Get("lamina"))
	// Output: {"number":7…
}
