package scenes

import (
	"bytes"
	"image/jpeg"
	"math"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
)

var square = geom.XYWH(0, 0, 160, 160)

// clips moves items that are filled within each of four nested clips, which are
// rounded boxes or paths.
func clips(paths bool) func(*stage) step {
	return func(s *stage) step {
		return s.items(square.Max, func(i int) {
			for k := range 4 {
				d := 12 * float64(k)
				if paths {
					s.r.PushClipPath(blob(4*i+k, square.Center(), 90-d), geom.NonZero)
				} else {
					s.r.PushClip(geom.Rounded(geom.XYWH(d, 1.5*d, 160-d, 150-2*d), 24))
				}
				s.r.FillRect(square, ink(i+k, 255))
			}
		}, nil)
	}
}

// fades moves groups of two overlapping shapes, and changes their opacity.
func fades(s *stage) step {
	return s.items(square.Max, func(i int) {
		s.r.FillRoundRect(geom.XYWH(0, 0, 120, 120), 12, ink(i, 255))
		s.r.FillEllipse(geom.XYWH(40, 40, 120, 120), ink(i+1, 255))
	}, func(i, f int, n *compositor.Node) { n.SetOpacity(0.5 + 0.4*math.Sin(float64(i+f)/10)) })
}

// blends moves discs that take turns at six blend modes.
func blends(s *stage) step {
	modes := []paint.Blend{paint.Multiply, paint.Screen, paint.Overlay, paint.Difference, paint.SoftLight, paint.Luminosity}
	return s.items(square.Max, func(i int) {
		s.r.PushBlend(modes[i%len(modes)])
		s.r.FillEllipse(square, ink(i+1, 255))
	}, nil)
}

// shadows moves boxes whose shadows have deviations from 4 to 32.
func shadows(s *stage) step {
	return s.items(panel.Rect.Max, func(i int) {
		s.r.Shadow(panel, paint.Shadow{Offset: geom.Pt(0, 4), Sigma: float64(4 + i%8*4), Color: paint.RGBA(0x00000060)})
		s.r.FillBox(panel, ink(i, 255))
	}, nil)
}

// tiles moves opaque rectangles by whole units, as cheap content for a filter.
func tiles(s *stage, parent *compositor.Node) step {
	n := parent.NewChild()
	return func(f int) {
		for i := range s.N {
			s.r.FillRect(panel.Rect.Add(position(i, 3*f, s.view.Max.Sub(panel.Rect.Max)).Floor()), ink(i, 255))
		}
		n.SetPicture(s.r.Finish())
	}
}

// blur blurs the whole view, whose content moves.
func blur(s *stage) step {
	group := s.root.NewChild()
	group.SetFilters(paint.Blur(24))
	return tiles(s, group)
}

// backdrop holds frosted glass over moving content.
func backdrop(s *stage) step {
	move, glass := tiles(s, s.root), geom.Rounded(s.view.Outset(-s.view.Dy()/8), 24)
	s.r.Backdrop(glass, paint.Blur(16))
	s.r.FillBox(glass, paint.Solid(paint.RGBA(0xffffff60)))
	s.show(s.root)
	return move
}

func (s *stage) photo() *imagequeue.Image {
	img, err := jpeg.Decode(bytes.NewReader(s.data))
	s.check(err)
	return imagequeue.FromImage(img)
}

// photograph zooms a photograph as wide as the view, and turns it by spin in each frame.
func photograph(spin float64) func(*stage) step {
	return func(s *stage) step {
		w := s.view.Dx()
		s.r.Image(s.photo(), geom.XYWH(0, (s.view.Dy()-0.75*w)/2, w, 0.75*w))
		n := s.show(s.root)
		return func(f int) {
			n.SetTransform(geom.Rotate(spin * float64(10+f%20)).About(s.view.Center()).Then(s.zoomed(f)))
		}
	}
}

// thumbnails moves reduced copies of a photograph.
func thumbnails(s *stage) step {
	img, dst := s.photo(), geom.XYWH(0, 0, 128, 96)
	return s.items(dst.Max, func(int) { s.r.Image(img, dst) }, nil)
}
