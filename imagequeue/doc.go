// Package imagequeue decodes images in the background and feeds them to a
// compositor without stalling a frame.
//
// An [Image] is a handle that can be drawn at once. One that comes from a
// [Source] is made by a [Cache], and is decoded only when it is wanted:
//
//	cache := imagequeue.NewCache(imagequeue.CacheOptions{})
//	photo := cache.Image(imagequeue.File("photo.jpg"), imagequeue.Options{Fit: image.Pt(256, 256)})
//
// One that comes from memory ([FromImage], [Solid], [Noise]) is ready from the
// start, and can be changed with [Image.Update].
//
// [Cache.Preload] decodes a batch on several workers and needs no compositor. A
// [Stream] is the pipeline that a compositor calls each frame: it decodes what
// is wanted, most urgent first, and uploads it within a time budget.
//
// Pixels are premultiplied RGBA8 and upright. PNG, JPEG, GIF, WebP, BMP and TIFF
// are told by their content.
package imagequeue
