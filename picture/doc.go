// Package picture records drawings.
//
// A [Recorder] takes drawing calls and [Recorder.Finish] turns them into an
// immutable [Picture], which any number of nodes, compositors and other pictures
// may show at any scale.
//
//	var r picture.Recorder
//	r.FillRoundRect(geom.XYWH(0, 0, 200, 48), 8, paint.Solid(blue))
//	r.Text(fonts.Layout("Hello", textlayout.Style{Size: 16}), geom.Pt(12, 12), paint.Solid(paint.White))
//	button := r.Finish()
//
// Each Push method applies to everything drawn until the matching
// [Recorder.Pop]. Opacity, blends, filters, masks and path clips draw their
// content on a layer first, so a blend inside one does not reach outside it. So
// does a box clip that is rotated or skewed on the device.
//
// A call with a NaN or an infinity draws nothing, and [Picture.Err] names it. A path
// loses only the segments that depend on such a value.
// The rest of the picture is unharmed.
//
// [Picture.Replay] passes a picture's operations to a [Visitor], which can export,
// inspect or rewrite them.
//
// [Write] saves a picture, with its fonts and images, as an archive, and [Read]
// opens one in another process. docs/archives.md describes the format.
package picture
