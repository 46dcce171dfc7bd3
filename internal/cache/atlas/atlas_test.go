package atlas_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// budgetPerPage is the budget that buys one page of masks.
const budgetPerPage = 96 << 10

type tile struct {
	source frame.Source
	ref    atlas.Ref
	w, h   int
}

// A store owns tiles, each filled with the low byte of its key.
type store struct {
	*atlas.Atlas
	texelBytes int
	tiles      map[uint32]tile
	onFlush    func()
}

func newStore(pages, texelBytes int) *store {
	s := &store{texelBytes: texelBytes, tiles: map[uint32]tile{}, onFlush: func() {}}
	s.Atlas = atlas.New(new(atlas.Table), int64(pages*texelBytes*budgetPerPage), texelBytes, func() { s.onFlush() })
	return s
}

func (s *store) Evict(key uint32) { delete(s.tiles, key) }

// use pins a tile, adding it if need be, and reports whether it was there.
func (s *store) use(key uint32, w, h int, weight int64) bool {
	if old, ok := s.tiles[key]; ok {
		s.Table.PinPage(old.source)
		return true
	}
	s.Reserve(weight)
	source := s.InsertTexels(atlas.Persistent, bytes.Repeat([]byte{byte(key)}, w*h*s.texelBytes), w*s.texelBytes, w, h)
	s.tiles[key] = tile{source, s.Table.Ref(source), w, h}
	s.Claim(s.tiles[key].ref, s, key, weight)
	return false
}

func (s *store) usePage(key uint32) bool { return s.use(key, frame.PageSize, frame.PageSize, 1) }

func (s *store) isIntact(key uint32) bool {
	t, ok := s.tiles[key]
	for row := range t.h {
		texels := s.Table.Pages[t.source.Page()].Pix[(t.source.Texel()+row*frame.PageSize)*s.texelBytes:][:t.w*s.texelBytes]
		ok = ok && bytes.Count(texels, []byte{byte(key)}) == len(texels)
	}
	return ok && t.ref.Valid()
}

func TestTilesInUseLastUntilAFlush(t *testing.T) {
	for _, texelBytes := range []int{1, 4} {
		r, s := rand.New(rand.NewPCG(1, 1)), newStore(4, texelBytes)
		var used []uint32
		finish := func() {
			for _, key := range used {
				if !s.isIntact(key) {
					t.Fatalf("tile %d was lost while in use", key)
				}
			}
			used = used[:0]
		}
		flushes := 0
		s.onFlush = func() { finish(); flushes++ }
		for range 200 {
			for range r.IntN(100) {
				key, limit := r.Uint32N(600), []int{8, 40, 40, frame.PageSize + 1}[r.IntN(4)]
				s.use(key, r.IntN(limit), r.IntN(limit), r.Int64N(6000))
				used = append(used, key)
				if s.Stats.Bytes > s.Stats.Budget {
					t.Fatalf("over budget: %+v", s.Stats)
				}
			}
			for key := range s.tiles {
				used = append(used, key)
			}
			finish()
			s.NextFrame()
		}
		if flushes == 0 || len(s.Table.Pages) != 4 {
			t.Errorf("%d flushes and %d pages", flushes, len(s.Table.Pages))
		}
	}
}

func TestThePageUsedLongestAgoIsReused(t *testing.T) {
	s := newStore(3, 1)
	s.onFlush = func() { t.Error("a frame that fits was flushed") }
	for _, key := range []uint32{1, 2, 3, 1} {
		s.usePage(key)
		s.NextFrame()
	}
	second := s.tiles[2].ref
	s.usePage(4)
	isPinned := atlas.PinPages([]atlas.Ref{s.tiles[1].ref, second})
	if second.Valid() || isPinned || s.isIntact(2) || !s.isIntact(1) || !s.isIntact(3) || s.Stats.Generation != 1 {
		t.Errorf("the tiles are %v at generation %d", s.tiles, s.Stats.Generation)
	}
}

func TestOverflowingFramesKeepMostPages(t *testing.T) {
	s := newStore(16, 1)
	var hits [10]int
	for f := range hits {
		for key := range uint32(20) {
			isHit := s.usePage(key)
			if isHit {
				hits[f]++
			}
		}
		s.NextFrame()
	}
	if slices.Min(hits[2:]) < 12 {
		t.Errorf("the hits in each frame are %v", hits)
	}
}

func TestFragmentedPagesAreRepacked(t *testing.T) {
	s := newStore(4, 1)
	for key := range uint32(64) { // fills every page
		s.use(key, 64, 64, 1)
	}
	flushes := 0
	s.onFlush = func() { flushes++ }
	for range 5 {
		s.NextFrame()
		for key := uint32(0); key < 160; key += 8 {
			s.use(key, 64, 64, 1)
		}
	}
	if flushes != 1 {
		t.Errorf("%d flushes for a frame that needs two of four pages", flushes)
	}
}

func TestBudgetsAreClamped(t *testing.T) {
	for budget, expected := range map[int64]int64{-1: budgetPerPage, 1: budgetPerPage, 1 << 20: 1 << 20, 1 << 62: 48 << 20} {
		if got := atlas.New(new(atlas.Table), budget, 1, nil).Stats; got.Budget != expected || got.Bytes != 0 {
			t.Errorf("a budget of %d gives %+v", budget, got)
		}
	}
}
