// What the manual's fragments take for granted.
package main

import (
	"context"
	"fmt"
	"image"
	"io/fs"
	"log"
	"os"
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
	"github.com/lamina-gfx/lamina/textlayout"
	"github.com/lamina-gfx/lamina/window"
)

var (
	t      *testing.T
	ctx    context.Context
	file   *os.File
	assets fs.FS

	c          *compositor.Compositor
	node, list *compositor.Node
	target     compositor.Target
	img, rgba  *image.RGBA
	conn       uintptr
	xid        uint32
	w, h       int

	r             picture.Recorder
	circle        *picture.Picture
	ink           paint.Color
	pointer       geom.Point
	avatar, panel geom.Rect
	parcels       []geom.Path

	cache        *imagequeue.Cache
	photo, frame *imagequeue.Image
	face         *textlayout.Face
	id           textlayout.GlyphID
)
