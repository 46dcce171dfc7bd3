package render

import (
	"image"
	"slices"

	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/image/imagepix"
	"github.com/lamina-gfx/lamina/metrics"
)

// An ImageStore keeps the mip levels of images that are drawn, so its size follows the screen's and
// not the files'. Images in memory are uploaded when they are first needed; the others come through
// a stream, for which the store is the uploader (imagestream.go).
type ImageStore struct {
	stream    *imagequeue.Stream
	atlas     imageAtlas
	residents map[*imagequeue.Image]*residentImage
	// views say which images are in sight, and so are never evicted.
	views   []*ImageView
	evictor cache.Evictor[*residentImage]
	stats   metrics.Cache
	// requested and shrunk are scratch memory.
	requested []*imagequeue.Image
	shrunk    image.RGBA
}

// residentBytes covers a residentImage, its handle and their entries in maps.
const residentBytes = 1024

type residentImage struct {
	root *imagequeue.Image
	// levels lists those kept of an image of this size, and incoming those being uploaded.
	size             image.Point
	levels, incoming []residentLevel
	lastUsedFrame    uint64
	// version counts the times that it came to look different.
	version uint64
	// bytes is what it keeps alive apart from its tiles.
	bytes int64
}

func (s *ImageStore) init(encoder *frameEncoder, stream *imagequeue.Stream, budget int64) {
	s.atlas, s.stream, s.stats.Budget = imageAtlas{encoder: encoder, stats: &s.stats}, stream, budget
	s.residents = map[*imagequeue.Image]*residentImage{}
}

func (s *ImageStore) frameNumber() uint64 { return s.atlas.encoder.resources.frameNumber }

// use returns the entry of root, which may have no levels yet, and dates it.
func (s *ImageStore) use(root *imagequeue.Image) *residentImage {
	r := s.residents[root]
	if r == nil {
		r = &residentImage{root: root, bytes: residentBytes}
		if size, _ := root.Size(); root.InMemory() {
			r.size, r.bytes = size, residentBytes+4*int64(size.X)*int64(size.Y)
		}
		s.residents[root] = r
		s.stats.Bytes += r.bytes
		s.stats.Entries++
		if s.stream != nil {
			s.stream.Watch(root)
		}
	}
	r.lastUsedFrame = s.frameNumber()
	return r
}

// loadFromMemory brings the level key of r up to date, if r is an image in memory.
func (s *ImageStore) loadFromMemory(r *residentImage, key mipLevel) {
	level, exact := findLevel(r.levels, key)
	if exact && !level.stale || !r.root.InMemory() {
		return
	}
	var since uint64
	if exact {
		since = level.revision
	} else {
		level = nil
	}
	revision := r.root.Read(key.base(), since, func(pix *image.RGBA, changed image.Rectangle) {
		if level == nil {
			r.levels = append(r.levels, s.newLevel(key, pix))
			level = &r.levels[len(r.levels)-1]
			s.stats.Misses++
		}
		s.uploadLevel(r.root, level, pix, key.fromBase(changed))
	})
	if level != nil {
		level.revision, level.stale = revision, false
	}
}

// newLevel allocates the tiles of key, whose base level has the size of base.
func (s *ImageStore) newLevel(key mipLevel, base *image.RGBA) residentLevel {
	return residentLevel{mipLevel: key, tiles: s.atlas.allocate(key.fromBase(base.Rect).Size())}
}

// uploadLevel fills part of a level of root from base, the pixels of its base level.
func (s *ImageStore) uploadLevel(root *imagequeue.Image, level *residentLevel, base *image.RGBA, part image.Rectangle) {
	if level.x == level.y || part.Empty() {
		s.atlas.upload(level.tiles, base, part)
		return
	}
	curve := imagepix.SRGB
	if root.ColorSpace() == imagequeue.Linear {
		curve = imagepix.Identity
	}
	const stripBytes = 1 << 20
	stride := 4 * part.Dx()
	for strip := part; strip.Min.Y < part.Max.Y; strip.Min.Y = strip.Max.Y {
		strip.Max.Y = min(strip.Min.Y+max(stripBytes/stride, 1), part.Max.Y)
		s.shrunk = image.RGBA{Pix: scratch.Zeroed(s.shrunk.Pix, stride*strip.Dy()), Stride: stride, Rect: strip}
		curve().Shrink(&s.shrunk, base, image.Pt(level.x-level.base(), level.y-level.base()))
		s.atlas.upload(level.tiles, &s.shrunk, strip)
	}
}

// markChanged notes that root has been uploaded, updated or freed, or has failed.
func (s *ImageStore) markChanged(root *imagequeue.Image) {
	r := s.residents[root]
	if r == nil {
		return
	}
	r.version++
	for _, v := range s.views {
		v.markChanged(r)
	}
	for i := range r.levels {
		r.levels[i].stale = true
	}
	if root.State() > imagequeue.Ready {
		s.freeLevels(&r.levels)
		s.stats.Bytes, r.bytes = s.stats.Bytes-r.bytes+residentBytes, residentBytes
	}
}

func (s *ImageStore) freeLevels(levels *[]residentLevel) {
	for _, l := range *levels {
		s.atlas.free(l.tiles)
	}
	*levels = nil
}

// unloadAll forgets all pixels. Each view requests its images again.
func (s *ImageStore) unloadAll() {
	if s.stream != nil { // abandon the uploads that are under way
		s.stream.Want(nil)
		s.stream.Pump(0, s)
	}
	for _, r := range s.residents {
		s.freeLevels(&r.levels)
	}
	for _, v := range s.views {
		v.outdated = true
	}
}

// finestLevelInView returns the finest base level of r that any view shows, if one shows r.
func (s *ImageStore) finestLevelInView(r *residentImage) (finest int, inView bool) {
	for _, v := range s.views {
		if visible := v.visible[r]; visible != nil && (!inView || visible.finestLevel < finest) {
			finest, inView = visible.finestLevel, true
		}
	}
	return finest, inView
}

// trim brings the store within its budget after a frame, as far as what is in view allows, and drops
// what is idle. It reports whether a surface was freed.
func (s *ImageStore) trim() (freed bool) {
	if s.evictor.IsDue(&s.stats, s.frameNumber()) {
		for _, r := range s.residents {
			if _, inView := s.finestLevelInView(r); !inView && r.incoming == nil {
				s.evictor.Consider(r, r.lastUsedFrame)
			}
		}
		for r := range s.evictor.Victims() {
			s.evict(r)
		}
		if s.stats.Bytes > s.stats.Budget {
			s.compact()
		}
	}
	freed, s.atlas.freedPage = s.atlas.freedPage, false
	return freed
}

func (s *ImageStore) evict(r *residentImage) {
	s.freeLevels(&r.levels)
	delete(s.residents, r.root)
	s.stats.Bytes -= r.bytes
	s.stats.Entries--
	s.stats.Evictions++
	if s.stream != nil {
		s.stream.Unwatch(r.root)
	}
	// A cached layer may still point here, and will hear of no more updates.
	*r = residentImage{version: r.version + 1}
}

// compact drops the levels that are finer than anything in view needs, and then moves the tiles of
// sparse pages, which frees those.
func (s *ImageStore) compact() {
	for _, r := range s.residents {
		finest, _ := s.finestLevelInView(r)
		if r.incoming == nil && slices.ContainsFunc(r.levels, func(l residentLevel) bool { return l.base() == finest }) {
			r.levels = slices.DeleteFunc(r.levels, func(l residentLevel) bool {
				if l.base() < finest {
					s.atlas.free(l.tiles)
				}
				return l.base() < finest
			})
		}
	}
	var moving []*imageTile
	for _, r := range s.residents {
		for _, levels := range [...][]residentLevel{r.levels, r.incoming} {
			for _, l := range levels {
				if s.atlas.isSparse(&l.tiles[0]) {
					moving = append(moving, &l.tiles[0])
				}
			}
		}
	}
	if len(moving) > 0 {
		s.atlas.relocate(moving)
	}
}
