// Package probe is the program that tests each host. It prints its events and shows
// a scene that they change, which a test can draw for itself.
package probe

import (
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// State is all that the scene depends on.
type State struct {
	Size, Dot geom.Point
	Scroll    float64
	Text      string
}

// A Scene is a frame around the window, a list, a line of text and a dot. It belongs
// to its compositor's goroutine.
type Scene struct {
	frame, list, text, dot *compositor.Node
	fonts                  *textlayout.Fonts
	shown                  State
}

// NewScene adds a scene to c.
func NewScene(c *compositor.Compositor) *Scene {
	root := c.Root()
	s := &Scene{root.NewChild(), root.NewChild(), root.NewChild(), root.NewChild(), textlayout.NewFonts(textlayout.Options{}), State{}}
	var r picture.Recorder
	for i := range uint32(40) {
		r.FillRoundRect(geom.XYWH(0, float64(30*i), float64(40+2*i), 24), 6, paint.Solid(paint.RGB(0xe04010+i*0x0306)))
	}
	s.list.SetPicture(r.Finish())
	s.list.SetOffset(geom.Pt(20, 60))
	s.list.SetClipRect(geom.XYWH(0, 0, 130, 150))
	r.FillEllipse(geom.XYWH(-9, -9, 18, 18), paint.Solid(paint.RGBA(0x2060e0c0)))
	s.dot.SetPicture(r.Finish())
	return s
}

// Show changes the nodes that differ.
func (s *Scene) Show(state State) {
	var r picture.Recorder
	if state.Size != s.shown.Size {
		r.Border(geom.Rounded(geom.Rect{Max: state.Size}, 12), geom.Uniform(4), paint.Solid(paint.RGB(0x109060)))
		s.frame.SetPicture(r.Finish())
	}
	if state.Text != s.shown.Text {
		r.Text(s.fonts.Layout(state.Text, textlayout.Style{Size: 18}), geom.Pt(20, 20), paint.Solid(paint.Black))
		s.text.SetPicture(r.Finish())
	}
	s.list.SetScroll(geom.Pt(0, state.Scroll))
	s.dot.SetOffset(state.Dot)
	s.shown = state
}
