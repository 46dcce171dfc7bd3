package render

import (
	"image"

	"github.com/lamina-gfx/lamina/imagequeue"
)

// RequestAll tells the stream of the images that every view lacks.
func (s *ImageStore) RequestAll() {
	for _, v := range s.views {
		s.requested = append(s.requested, v.missing...)
	}
	s.stream.Want(s.requested)
	clear(s.requested)
	s.requested = s.requested[:0]
}

// PollUpdates takes note of the images that have been updated or freed since the last call.
func (s *ImageStore) PollUpdates() {
	for _, m := range s.stream.Changed() {
		s.markChanged(m)
	}
}

// resize drops the levels of r if they are not of size: a file that is decoded again may have been replaced.
func (s *ImageStore) resize(r *residentImage, size image.Point) {
	if size != r.size && r.levels != nil {
		s.freeLevels(&r.levels)
		s.markChanged(r.root)
	}
	if r.incoming == nil {
		r.size = size
	}
}

// Begin implements imagequeue.Uploader. It takes the levels in view, and the coarser ones of the
// chain, which add a third and let the image shrink at once.
func (s *ImageStore) Begin(m *imagequeue.Image, levels []*image.RGBA) bool {
	r := s.use(m)
	s.resize(r, levels[0].Rect.Size())
	r.incoming = []residentLevel{}
	finest := len(levels) - 1
	request := func(key mipLevel) {
		if !hasLevel(r.levels, key) && !hasLevel(r.incoming, key) {
			r.incoming = append(r.incoming, s.newLevel(key, levels[key.base()]))
		}
	}
	for _, v := range s.views {
		for key := range v.awaitedLevels(r) {
			finest = min(finest, key.base())
			request(key)
		}
	}
	for n := finest; n < len(levels); n++ {
		request(mipLevel{n, n})
	}
	s.stats.Misses++
	return true
}

// Piece implements imagequeue.Uploader.
func (s *ImageStore) Piece(m *imagequeue.Image, n int, pix *image.RGBA, part image.Rectangle) {
	incoming := s.residents[m].incoming
	for i := range incoming {
		if level := &incoming[i]; level.base() == n {
			// A row is made from the piece in which it starts.
			rows := level.fromBase(part)
			rows.Min.Y = -(-part.Min.Y >> (level.y - n))
			s.uploadLevel(m, level, pix, rows)
		}
	}
}

// End implements imagequeue.Uploader.
func (s *ImageStore) End(m *imagequeue.Image) {
	r := s.residents[m]
	r.levels, r.incoming = append(r.levels, r.incoming...), nil
	s.markChanged(m)
}

// Abandon implements imagequeue.Uploader.
func (s *ImageStore) Abandon(m *imagequeue.Image) { s.freeLevels(&s.residents[m].incoming) }
