package scenes

import (
	"bytes"
	"context"
	"io"
	"strconv"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
)

// document returns a picture of N clipped groups, each with its own path and label.
func (s *stage) document() *picture.Picture {
	for i := range s.N {
		s.r.PushTransform(geom.Identity().WithOffset(s.cell(i).Mul(8)))
		s.r.PushClip(panel)
		s.r.FillPath(blob(i, geom.Pt(10, 10), 10), geom.NonZero, ink(i, 255))
		line(&s.r, s.fonts, "Item "+strconv.Itoa(i), 12, 0, 30)
		s.r.Pop()
		s.r.Pop()
	}
	return s.r.Finish()
}

func writeArchive(s *stage) step {
	p := s.document()
	return func(int) { s.check(picture.Write(context.Background(), io.Discard, p)) }
}

func readArchive(s *stage) step {
	var archive bytes.Buffer
	s.check(picture.Write(context.Background(), &archive, s.document()))
	return func(int) {
		_, err := picture.Read(bytes.NewReader(archive.Bytes()))
		s.check(err)
	}
}
