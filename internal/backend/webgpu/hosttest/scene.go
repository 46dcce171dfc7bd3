// Package hosttest supports the tests of presentation and device loss: a scene
// that uses every kind of GPU memory, a bare X11 window, and a page for browsers.
package hosttest

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The size of the scene, and the corpus's font of its colour glyphs.
const (
	Width     = 320
	Height    = 200
	EmojiFont = "fonts/color-fonts/twemoji_smiley-glyf_colr_1.ttf"
)

// A Scene has text, colour glyphs, paths, a gradient, an image in memory and one
// that is decoded, a cached layer, a blend, a blur and a scrolling list.
type Scene struct{ cached, list *compositor.Node }

// NewScene adds the scene to c, on an opaque background.
func NewScene(c *compositor.Compositor, emojiFont []byte) (*Scene, error) {
	fonts := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	emoji, err := textlayout.Parse("emoji", emojiFont)
	fonts.Add(emoji...)
	photo := image.NewRGBA(image.Rect(0, 0, 300, 300))
	for y := range 300 {
		for x := range 300 {
			photo.SetRGBA(x, y, color.RGBA{uint8(x * 255 / 300), uint8(y * 255 / 300), uint8((x/30 + y/30) % 2 * 200), 255})
		}
	}
	var file bytes.Buffer
	if err := errors.Join(err, png.Encode(&file, photo)); err != nil {
		return nil, err
	}
	decoded := imagequeue.NewCache(imagequeue.CacheOptions{}).Image(imagequeue.Bytes("photo", file.Bytes()), imagequeue.Options{})

	ink, red, blue := paint.Solid(paint.Black), paint.RGB(0xe11d48), paint.RGB(0x2563eb)
	add := func(parent *compositor.Node, x, y float64, draw func(*picture.Recorder)) *compositor.Node {
		var r picture.Recorder
		draw(&r)
		n := parent.NewChild()
		n.SetOffset(geom.Pt(x, y))
		n.SetPicture(r.Finish())
		return n
	}
	text := func(r *picture.Recorder, s string, size, y float64) {
		r.Text(fonts.Layout(s, textlayout.Style{Size: size}), geom.Pt(4, y), ink)
	}
	c.SetBackground(paint.RGB(0xf1f5f9))
	add(c.Root(), 8, 8, func(r *picture.Recorder) {
		text(r, "On screen 😊😎", 22, 0)
		var b geom.Builder
		b.MoveTo(geom.Pt(4, 90))
		b.CubicTo(geom.Pt(20, 0), geom.Pt(50, 130), geom.Pt(70, 40))
		r.StrokePath(b.Path(), paint.Stroke{Width: 5}, paint.Solid(red))
		r.Image(imagequeue.FromImage(photo.SubImage(image.Rect(0, 0, 56, 56))), geom.XYWH(80, 36, 56, 56))
		r.Image(decoded, geom.XYWH(144, 30, 75, 75))
	})
	add(c.Root(), 110, 80, func(r *picture.Recorder) { r.FillRect(geom.XYWH(0, 0, 70, 30), paint.Solid(blue)) }).SetBlend(paint.Difference)
	add(c.Root(), 170, 140, func(r *picture.Recorder) { r.FillEllipse(geom.XYWH(0, 0, 40, 40), paint.Solid(red)) }).SetFilters(paint.Blur(3))

	s := &Scene{list: c.Root().NewChild()}
	s.cached = add(c.Root(), 8, 130, func(r *picture.Recorder) {
		r.FillRoundRect(geom.XYWH(0, 0, 120, 50), 10, paint.Linear(geom.Pt(0, 0), geom.Pt(120, 0), paint.Stop{Color: red}, paint.Stop{Offset: 1, Color: blue}))
		text(r, "Cached 😊", 18, 12)
	})
	s.cached.SetCached(true)
	s.list.SetOffset(geom.Pt(236, 8))
	s.list.SetClipRect(geom.XYWH(0, 0, 76, 184))
	add(s.list, 0, 0, func(r *picture.Recorder) {
		r.FillRect(geom.XYWH(0, 0, 76, 300), paint.Solid(paint.White))
		for i := range 15 {
			text(r, "Row "+string(rune('A'+i)), 14, float64(20*i))
		}
	})
	return s, nil
}

// Step moves the cached layer and scrolls the list, in a cycle of 16 steps.
func (s *Scene) Step(i int) {
	s.cached.SetOffset(geom.Pt(float64(8+2*(i%16)), 130))
	s.list.SetScroll(geom.Pt(0, float64(5*(i%16))))
}
