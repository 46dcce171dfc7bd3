package compositor_test

import (
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

const blockHeight = 100

// A document is a page with a column of text blocks.
type document struct {
	page   *compositor.Node
	blocks []*textlayout.Block
}

func blockText(i, repeats int) []textlayout.Span {
	return []textlayout.Span{{Text: strings.Repeat(fmt.Sprint("Block ", i, " has text. "), repeats), Style: textlayout.Style{Size: 12}}}
}

func newDocument(root *compositor.Node, count, repeats int) *document {
	d := &document{page: root.NewChild()}
	for i := range count {
		b := fonts.NewBlock(blockText(i, repeats), textlayout.Paragraph{Width: 120, MaxLines: 5}, blockHeight)
		n := d.page.NewChild()
		n.SetOffset(geom.Pt(0, float64(blockHeight*i)))
		n.SetTextBlock(b, black)
		d.blocks = append(d.blocks, b)
	}
	return d
}

func (d *document) prepared() (indices []int) {
	for i, b := range d.blocks {
		if b.Prepared() {
			indices = append(indices, i)
		}
	}
	return indices
}

// plain draws the present text of d from ordinary pictures.
func (d *document) plain(root *compositor.Node) {
	page := root.NewChild()
	page.SetScroll(d.page.Scroll())
	for i, b := range d.blocks {
		if y := float64(blockHeight * i); math.Abs(y-page.Scroll().Y) < 2*blockHeight {
			l, _ := b.Layout()
			add(page, 0, y, func(r *picture.Recorder) { r.Text(l, geom.Point{}, black) })
		}
	}
}

// inBubble runs f where synctest.Wait returns once the worker has nothing to do.
func inBubble(t *testing.T, mode compositor.Preparation, f func(t *testing.T, s *stage)) {
	synctest.Test(t, func(t *testing.T) {
		f(t, newStage(t, compositor.Options{Backend: compositor.CPU, Threads: 1, Preparation: mode}, 128, 60))
	})
}

func TestBlocksAreNeverBlankOrStale(t *testing.T) {
	for _, mode := range []compositor.Preparation{compositor.PrepareInBackground, compositor.PrepareInSlices, compositor.PrepareNever} {
		onStage(t, compositor.Options{Preparation: mode}, 128, 128, func(t *testing.T, s *stage) {
			d, reference := newDocument(s.Root(), 40, 3), newStage(t, compositor.Options{Backend: s.Info().Backend}, 128, 128)
			for _, edit := range []func(){
				func() {},
				func() { d.blocks[0].SetText("Edited in view") },
				func() { d.page.SetScroll(geom.Pt(0, 3010)) },
				func() { d.blocks[31].SetWidth(50) },
				func() { d.blocks[0].SetText("Edited out of view") },
				func() { d.page.SetScroll(geom.Pt(0, 1)) },
				func() { d.blocks[1].SetText("") },
				func() { d.blocks[1].SetText("Back"); d.page.SetCached(true) },
				func() { d.blocks[1].SetStyle(textlayout.Style{Size: 30}) },
				func() { d.page.Remove(); d.blocks[0].SetText("Edited away"); s.frame(t); s.Root().Append(d.page) },
				func() { d.blocks[0].SetText("Edited after its return") },
			} {
				edit()
				scenetest.Match(t, s.shot(t), reference.show(t, d.plain), 0)
			}
		})
	}
}

func TestBlocksAreLaidOutWhereverTheyShow(t *testing.T) {
	cases := map[string]func(root, page *compositor.Node){
		"rotated": func(_, page *compositor.Node) { page.SetTransform(geom.Rotate(-1.2)) },
		"shrunk":  func(_, page *compositor.Node) { page.SetTransform(geom.Scale(0.2, 0.2)) },
		"cached":  func(_, page *compositor.Node) { page.SetCached(true); page.SetOffset(geom.Pt(0, -200)) },
		"shadowed": func(_, page *compositor.Node) {
			page.SetFilters(paint.DropShadow{Offset: geom.Pt(0, -300), Color: paint.Black})
		},
		"moved":  func(root, page *compositor.Node) { add(root, 0, -300, pair).Append(page) },
		"hidden": func(_, page *compositor.Node) { page.SetVisible(false) },
	}
	s, reference := newStage(t, compositor.Options{Backend: compositor.CPU, Preparation: compositor.PrepareNever}, 128, 128), cpuStage(t, 128, 128)
	for name, place := range cases {
		t.Run(name, func(t *testing.T) {
			s.Root().RemoveChildren()
			reference.Root().RemoveChildren()
			d, page := newDocument(s.Root(), 8, 1), reference.Root().NewChild()
			place(s.Root(), d.page)
			place(reference.Root(), page)
			for step := range 4 {
				page.RemoveChildren()
				for i, b := range d.blocks {
					b.SetSpans(blockText(i+step/2, 1))
					l := fonts.LayoutSpans(blockText(i+step/2, 1), textlayout.Paragraph{Width: 120})
					add(page, 0, float64(blockHeight*i), func(r *picture.Recorder) { r.Text(l, geom.Point{}, black) })
				}
				scenetest.Match(t, s.shot(t), reference.shot(t), 0)
				for _, n := range []*compositor.Node{d.page, page} {
					n.SetVisible(true)
					n.SetScroll(geom.Pt(0, float64(90*step)))
				}
				scenetest.Match(t, s.shot(t), reference.shot(t), 0)
			}
		})
	}
}

func TestBlockThatGrowsIntoView(t *testing.T) {
	s := newStage(t, compositor.Options{Backend: compositor.CPU}, 128, 60)
	d := newDocument(s.Root(), 1, 1)
	s.frame(t)
	d.page.SetScroll(geom.Pt(0, 190))
	s.frame(t)
	d.blocks[0].SetParagraph(textlayout.Paragraph{Width: 120})
	d.blocks[0].SetSpans(blockText(1, 40))
	d.blocks[0].SetHeight(600)
	scenetest.Match(t, s.shot(t), s.fresh(t, d.plain), 0)
}

// A block's ink may run past the height that it was given.
func TestOverflowingBlockIsNotStale(t *testing.T) {
	s := newStage(t, compositor.Options{Backend: compositor.CPU, Preparation: compositor.PrepareNever}, 128, 60)
	d := newDocument(s.Root(), 1, 1)
	d.blocks[0].SetParagraph(textlayout.Paragraph{Width: 120})
	d.blocks[0].SetSpans(blockText(0, 40))
	s.frame(t)
	d.page.SetScroll(geom.Pt(0, 190))
	s.frame(t)
	d.blocks[0].SetSpans(blockText(1, 40))
	scenetest.Match(t, s.shot(t), s.fresh(t, d.plain), 0)
}

func TestWorkerStartsAfterTheFirstFrame(t *testing.T) {
	inBubble(t, compositor.PrepareInBackground, func(t *testing.T, s *stage) {
		d := newDocument(s.Root(), 30, 1)
		s.Root().Bounds()
		if synctest.Wait(); d.prepared() != nil {
			t.Fatalf("%v are prepared before any frame", d.prepared())
		}
		if m := s.frame(t); m.InlineLayouts != 1 {
			t.Errorf("the first frame laid out %d blocks, expected the one in view", m.InlineLayouts)
		}
		d.blocks[20].SetText("Edited")
		if synctest.Wait(); len(d.prepared()) != 30 {
			t.Fatalf("only %v are prepared", d.prepared())
		}
		d.page.SetScroll(geom.Pt(0, 2000))
		if m := s.frame(t); m.InlineLayouts != 0 || inkArea(s.img) == 0 {
			t.Errorf("a jump laid out %d blocks", m.InlineLayouts)
		}
	})
}

func TestWorkerStopsWithItsPage(t *testing.T) {
	inBubble(t, compositor.PrepareInBackground, func(t *testing.T, s *stage) {
		d := newDocument(s.Root(), 400, 100)
		s.frame(t)
		d.page.Remove()
		before := len(d.prepared())
		d.blocks[0].SetText("Edited away")
		s.frame(t)
		if synctest.Wait(); len(d.prepared()) > before || d.blocks[0].Prepared() {
			t.Errorf("%d blocks are prepared; %d were at the removal", len(d.prepared()), before)
		}
		s.Root().Append(d.page)
		s.frame(t)
		if synctest.Wait(); len(d.prepared()) != 400 {
			t.Errorf("%d blocks are prepared after the page's return", len(d.prepared()))
		}
	})
}

func TestPrepareNeverLaysOutOnlyWhatIsSeen(t *testing.T) {
	inBubble(t, compositor.PrepareNever, func(t *testing.T, s *stage) {
		d := newDocument(s.Root(), 30, 1)
		d.page.SetScroll(geom.Pt(0, 1035))
		s.img = newImage(128, 20)
		s.frame(t)
		if synctest.Wait(); !slices.Equal(d.prepared(), []int{10}) {
			t.Errorf("%v are prepared", d.prepared())
		}
	})
}

func TestSlicesTakeTheNearestFirstAndAskForFrames(t *testing.T) {
	const count, seen = 400, 250
	wakes := 0
	s := newStage(t, compositor.Options{Backend: compositor.CPU, Preparation: compositor.PrepareInSlices, Wake: func() { wakes++ }}, 128, blockHeight)
	d := newDocument(s.Root(), count, 100)
	d.page.SetScroll(geom.Pt(0, seen*blockHeight))
	for frames := 1; ; frames++ {
		wakes = 0
		s.frame(t)
		done := d.prepared()
		first, last := done[0], done[len(done)-1]
		if lopsided := math.Abs(float64(first+last-2*seen)) > 1; last-first+1 != len(done) || lopsided && last != count-1 {
			t.Fatalf("after %d frames %v are prepared", frames, done)
		}
		if more := len(done) < count; more != (wakes > 0) || frames > count {
			t.Fatalf("%d blocks are prepared after %d frames, and Wake was called %d times", len(done), frames, wakes)
		} else if !more {
			return
		}
	}
}

func TestEditingABlockWakesTheHost(t *testing.T) {
	var wakes atomic.Int32
	s := newStage(t, compositor.Options{Backend: compositor.CPU, Wake: func() { wakes.Add(1) }}, 128, 60)
	d := newDocument(s.Root(), 3, 1)
	s.frame(t)
	s.frame(t)
	if wakes.Load() != 0 {
		t.Error("the host was woken with nothing to draw")
	}
	if d.blocks[0].SetText("Edited"); wakes.Swap(0) == 0 {
		t.Error("an edit did not wake the host")
	}
	d.page.Remove()
	if d.blocks[0].SetText("Edited away"); wakes.Load() != 0 {
		t.Error("an edit outside the scene woke the host")
	}
}

// Each edit raises the number of bars in the text, so a frame's ink says which
// edit it shows.
func TestEditsRaceWithFrames(t *testing.T) {
	const edits = 150
	onStage(t, compositor.Options{}, 128, 100, func(t *testing.T, s *stage) {
		d := newDocument(s.Root(), 8, 1)
		set := func(bars int) {
			for _, b := range d.blocks {
				b.SetSpans([]textlayout.Span{{Text: strings.Repeat("l", bars), Style: textlayout.Style{Size: 8}}})
			}
		}
		bars := func(img *image.RGBA) float64 { return inkArea(crop(img, 0, 0, 128, blockHeight-4)) }
		set(edits)
		bar := bars(s.shot(t)) / edits
		set(1)
		var done, frames atomic.Int64
		var editors sync.WaitGroup
		defer editors.Wait()
		defer frames.Store(math.MaxInt32)
		editors.Go(func() {
			for i := 1; i <= edits; i++ {
				for frames.Load() < int64(i/2) {
					runtime.Gosched()
				}
				set(i)
				done.Store(int64(i))
			}
		})
		editors.Go(func() {
			for i := 0; done.Load() < edits; i++ {
				d.blocks[i%8].SetWidth(float64(100 + i%20))
				runtime.Gosched()
			}
		})
		for before := int64(0); before < edits; {
			d.page.SetScroll(geom.Pt(0, float64(frames.Add(1)/3%8*blockHeight)))
			before = done.Load()
			if shown := int64(math.Round(bars(s.shot(t)) / bar)); shown < before || shown > done.Load()+1 {
				t.Fatalf("the frame shows edit %d; edit %d was done before it", shown, before)
			}
		}
	})
}
