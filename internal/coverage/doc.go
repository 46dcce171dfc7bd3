// Package coverage turns outlines into exact-area coverage. It has no knowledge of pictures or caches.
//
// A [Worker] flattens a [Geometry] into an outline, and a [Backend] turns the outline into a [Result]:
// blocks, each small enough for an atlas page, and the spans that draw them. [CPURasterizer] computes the
// blocks' texels. [StripBinner] only assigns edges to the blocks, and the GPU computes the texels.
//
// Two kinds of shape have cheaper methods than an outline's: boxes, as a [NinePatch], and small
// ellipses, as a [SmallEllipse].
//
// The algorithms are in the package raster.
package coverage
