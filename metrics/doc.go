// Package metrics describes what a frame cost.
//
// Every Render returns a [Frame]. Its counts do not depend on the speed of the
// machine, so they make reliable regression tests: collect the worst of some
// frames in a [Peak] and hold it to [Limits].
//
//	var peak metrics.Peak
//	for range 100 {
//		scroll()
//		frame, _ := c.Render(target)
//		peak.Add(&frame.Metrics)
//	}
//	metrics.Limits{"draw_calls": 8, "glyph_fallbacks": 0}.Assert(t, &peak.Frame)
//
// A Frame marshals to JSON, and a [Var] publishes the latest through expvar.
package metrics
