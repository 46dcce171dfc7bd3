package textlayout

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lamina-gfx/lamina/geom"
)

// A Block is text of known width and height whose layout is put off until a
// [Queue] prepares it or somebody reads it. Every edit makes a new revision. All
// its methods are safe for concurrent use, and none waits for a layout that
// another goroutine is making.
type Block struct {
	fonts *Fonts
	// state is replaced whole, by edits and by publication alike. So one
	// compare-and-swap both checks that a layout is current and publishes it.
	state atomic.Pointer[blockState]
	// beforePublish lets a test act between a layout and its publication.
	beforePublish func()

	mu     sync.Mutex
	queues []*Queue // replaced, never changed in place
}

type blockState struct {
	revision  uint64
	spans     []Span
	paragraph Paragraph
	height    float64
	layout    *Layout // nil until prepared
	earlier   *Layout // of the same text at another width, or nil
}

// NewBlock returns an unprepared block at revision 1. Its width is p.Width.
func (f *Fonts) NewBlock(spans []Span, p Paragraph, height float64) *Block {
	b := &Block{fonts: f}
	b.state.Store(&blockState{revision: 1, spans: cloneSpans(spans), paragraph: p, height: height})
	return b
}

func cloneSpans(spans []Span) []Span {
	spans = slices.Clone(spans)
	for i := range spans {
		s := &spans[i].Style
		s.Variations, s.Features = slices.Clone(s.Variations), slices.Clone(s.Features)
	}
	return spans
}

// Revision returns a number that every edit raises. It takes no lock, and is 0 only
// for a zero Block.
func (b *Block) Revision() uint64 {
	if s := b.state.Load(); s != nil {
		return s.revision
	}
	return 0
}

// Prepared reports whether the current revision has its layout.
func (b *Block) Prepared() bool { return b.state.Load().layout != nil }

// Size returns the width and height that the block was given. A value that is
// negative or NaN counts as zero.
func (b *Block) Size() geom.Point {
	s := b.state.Load()
	var size geom.Point
	if s.paragraph.Width > 0 {
		size.X = s.paragraph.Width
	}
	if s.height > 0 {
		size.Y = s.height
	}
	return size
}

// SetSpans replaces the text and its styles.
func (b *Block) SetSpans(spans []Span) {
	spans = cloneSpans(spans)
	b.edit(func(s *blockState) { s.spans = spans })
}

// SetText replaces the text, which takes the style of the first span.
func (b *Block) SetText(text string) {
	b.edit(func(s *blockState) {
		only := Span{Text: text}
		if len(s.spans) > 0 {
			only.Style = s.spans[0].Style
		}
		s.spans = []Span{only}
	})
}

// SetStyle gives all the text one style.
func (b *Block) SetStyle(style Style) {
	own := cloneSpans([]Span{{Style: style}})
	b.edit(func(s *blockState) {
		if len(s.spans) == 0 {
			s.spans = own
		}
		s.spans = slices.Clone(s.spans)
		for i := range s.spans {
			s.spans[i].Style = own[0].Style
		}
	})
}

// SetParagraph replaces the paragraph options, the width among them.
func (b *Block) SetParagraph(p Paragraph) { b.edit(func(s *blockState) { s.paragraph = p }) }

// SetWidth changes the width. Text that was shaped is not shaped again.
func (b *Block) SetWidth(width float64) {
	b.swap(func(s *blockState) {
		if s.layout != nil && s.layout.Err() == nil {
			s.earlier = s.layout
		}
		s.paragraph.Width, s.layout = width, nil
	})
}

// SetHeight changes the height, on which the layout does not depend.
func (b *Block) SetHeight(height float64) { b.swap(func(s *blockState) { s.height = height }) }

// edit makes a revision that shares no work with the last.
func (b *Block) edit(change func(*blockState)) {
	b.swap(func(s *blockState) {
		s.layout, s.earlier = nil, nil
		change(s)
	})
}

func (b *Block) swap(change func(*blockState)) {
	for {
		old := b.state.Load()
		next := *old
		next.revision++
		change(&next)
		if b.state.CompareAndSwap(old, &next) {
			break
		}
	}
	b.mu.Lock()
	queues := b.queues
	b.mu.Unlock()
	for _, q := range queues {
		q.edited(b)
	}
}

// Layout returns the current layout and its revision, laying the text out at once
// if it is not prepared. It starts again when an edit overtakes it. After several
// such edits it settles for a revision that was current during the call, so that a
// busy editor cannot hold up a frame.
func (b *Block) Layout() (layout *Layout, revision uint64) {
	const tries = 4
	for range tries {
		s := b.prepare()
		layout, revision = s.layout, s.revision
		if revision == b.Revision() {
			break
		}
	}
	return layout, revision
}

// prepare returns the state that was current on entry, with its layout, which it
// publishes unless that state has been replaced.
func (b *Block) prepare() *blockState {
	old := b.state.Load()
	if old.layout != nil {
		return old
	}
	next := *old
	if old.earlier != nil {
		next.layout, next.earlier = old.earlier.Wrap(old.paragraph.Width), nil
	} else {
		next.layout = b.fonts.LayoutSpans(old.spans, old.paragraph)
	}
	if b.beforePublish != nil {
		b.beforePublish()
	}
	if !b.state.CompareAndSwap(old, &next) {
		if now := b.state.Load(); now.revision == old.revision {
			return now // another goroutine published first: all readers get one layout
		}
	}
	return &next
}
