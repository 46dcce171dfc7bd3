// Package compositor keeps a tree of nodes and draws what changes in it.
//
// Record a picture once, give it to a [Node], and from then on move, fade, clip
// or scroll the node. [Compositor.Render] redraws only the pixels that differ
// from the last frame, with WebGPU or on the CPU, and says which they were.
//
//	c, err := compositor.New(compositor.Options{})
//	if err != nil { ... }
//	defer c.Close()
//
//	button := c.Root().NewChild()
//	button.SetPicture(r.Finish())
//	button.SetOffset(geom.Pt(40, 40))
//
//	frame, err := c.Render(img)
//	hit, ok := c.Pick(geom.Pt(50, 50))
//
// Scenes are in the program's own units, which the device scale turns into
// pixels. A compositor and its nodes belong to one goroutine at a time. Several
// compositors can share a [Device], and with it their threads and caches.
//
// Package window shows a compositor on the screen; a toolkit that has a window of
// its own renders to a [Surface].
//
// A setter that is given a NaN, an infinity or something else that cannot be
// drawn leaves the node as it was; [Frame.Rejected] names the call.
package compositor
