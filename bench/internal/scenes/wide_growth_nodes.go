package scenes

import (
	"fmt"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
)

// addCursor adds a 4×4 node, and returns a step that moves it along the top edge of the view.
func (s *stage) addCursor() step {
	s.r.FillRect(geom.XYWH(0, 0, 4, 4), ink(1, 255))
	cursor := s.show(s.root)
	return func(f int) { cursor.SetOffset(geom.Pt(float64(f%100), 0)) }
}

// moveBesideImages moves a 4×4 node that overlaps none of the N distinct images in view.
func moveBesideImages(s *stage) step {
	for i := range s.N {
		s.r.Image(imagequeue.Noise(8, 8, uint64(i)), geom.XYWH(0, 0, 8, 8))
		s.show(s.root).SetOffset(geom.Pt(float64(i%100*10), float64(20+i/100*10)))
	}
	return s.addCursor()
}

// moveBesideBackdrop moves a 4×4 node over a picture of N shapes and one backdrop,
// outside the area that the backdrop reads. The shape density is independent of N.
func moveBesideBackdrop(s *stage) step {
	for i := range s.N {
		origin := s.cell(i).Mul(0.75) // 200,000 cells fit in the view
		s.r.FillRect(geom.XYWH(origin.X, origin.Y, 2, 2), ink(i, 255))
	}
	s.r.Backdrop(geom.Rounded(geom.XYWH(200, 100, 100, 100), 8), paint.Blur(4))
	s.show(s.root)
	return s.addCursor()
}

// pickAfterBuild replaces all N scattered nodes, then picks 100 of them before they are rendered.
func pickAfterBuild(s *stage) step {
	swatches := s.swatches()
	return func(f int) {
		s.root.RemoveChildren()
		nodes := s.fill(scattered, &swatches)
		for i := range 100 {
			expected := nodes[s.pick(100*f+i)]
			point := expected.Offset().Add(geom.Pt(1, 1))
			if hit, _ := s.c.Pick(point); hit.Node != expected {
				s.check(fmt.Errorf("Pick(%v) did not return the node at %v", point, expected.Offset()))
			}
		}
	}
}

// nestRoundedClips redraws a chain of N nodes, each with a rounded clip and a translucent fill.
func nestRoundedClips(s *stage) step {
	bounds := geom.XYWH(0, 0, 400, 400)
	s.r.FillRect(bounds, ink(1, 128))
	content, node := s.r.Finish(), s.root
	for i := range s.N {
		node = node.NewChild()
		node.SetClip(geom.Rounded(bounds.Outset(-0.01*float64(i)), float64(20+i%7)))
		node.SetPicture(content)
	}
	return func(f int) { s.root.SetOffset(geom.Pt(float64(f%2), 0)) }
}

// addSharedPictureNodes adds a parent with N children that share one picture.
func (s *stage) addSharedPictureNodes() *compositor.Node {
	s.r.FillRect(geom.XYWH(0, 0, 3, 3), ink(2, 255))
	content, parent := s.r.Finish(), s.root.NewChild()
	for i := range s.N {
		node := parent.NewChild()
		node.SetPicture(content)
		node.SetOffset(s.cell(i))
	}
	return parent
}

// retainNodes keeps N nodes at a vertical offset of offsetY, and moves one other node.
func retainNodes(offsetY float64) func(*stage) step {
	return func(s *stage) step {
		s.addSharedPictureNodes().SetOffset(geom.Pt(0, offsetY))
		return s.addCursor()
	}
}

// removeNodes renders N nodes in frame 0, removes them in frame 1, and moves one other node.
func removeNodes(s *stage) step {
	parent, moveCursor := s.addSharedPictureNodes(), s.addCursor()
	return func(f int) {
		if f == 1 {
			parent.RemoveChildren()
		}
		moveCursor(f)
	}
}
