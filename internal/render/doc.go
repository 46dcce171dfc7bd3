// Package render turns a scene's damage into frames for an executor. It has three parts:
//
//   - [FrameBuilder] (builder*.go) visits the nodes in a damaged rectangle and decides on layers
//     and clips. It writes draws and passes through a frameEncoder (encoder*.go).
//   - [PictureCompiler] (compiler*.go) turns a picture under a transform into instances. It draws
//     nothing, and holds no state of a frame.
//   - [Resources] (resources.go) holds all that outlasts a frame: atlases, compiled pictures,
//     images, surfaces and static geometry (static_*.go).
//
// Values pass from one to the next, with one exception: an atlas that is full calls back to have
// the frame so far submitted, since the alternatives are to break its budget or to change pixels.
package render
