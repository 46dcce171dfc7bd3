package textlayout

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func newBlock(f *Fonts, text string) *Block {
	return f.NewBlock([]Span{{Text: text}}, Paragraph{Width: 100}, 40)
}

// hold makes the next preparation of b stop between its layout and its
// publication, until resume is called.
func hold(b *Block) (reached chan struct{}, resume func()) {
	reached, released := make(chan struct{}), make(chan struct{})
	var used atomic.Bool
	b.beforePublish = func() {
		if !used.Swap(true) {
			close(reached)
			<-released
		}
	}
	return reached, func() { close(released) }
}

func TestEditJustBeforePublication(t *testing.T) {
	fonts := newFonts(t)
	for name, edit := range map[string]func(*Block){
		"text":      func(b *Block) { b.SetText("new") },
		"spans":     func(b *Block) { b.SetSpans([]Span{{Text: "new"}}) },
		"style":     func(b *Block) { b.SetStyle(Style{Size: 30}) },
		"width":     func(b *Block) { b.SetWidth(30) },
		"paragraph": func(b *Block) { b.SetParagraph(Paragraph{Width: 100, Align: Right}) },
	} {
		fresh := newBlock(fonts, "old text")
		edit(fresh)
		expected, _ := fresh.Layout()

		b := newBlock(fonts, "old text")
		reached, resume := hold(b)
		done := make(chan *blockState)
		go func() { done <- b.prepare() }()
		<-reached // the revision was current until now; only the publication is left
		edit(b)
		resume()
		if stale := <-done; b.Prepared() || sameGlyphs(stale.layout, expected) {
			t.Errorf("%s: a stale layout was published", name)
		}
		if l, revision := b.Layout(); revision != 2 || !sameGlyphs(l, expected) || !b.Prepared() {
			t.Errorf("%s: revision %d shows %q", name, revision, linesOf(l))
		}
	}
}

func TestReaderIsNotOvertaken(t *testing.T) {
	b := newBlock(newFonts(t), "old")
	b.beforePublish = sync.OnceFunc(func() { b.SetText("new") })
	if l, revision := b.Layout(); l.Text() != "new" || revision != 2 {
		t.Errorf("got %q at revision %d", l.Text(), revision)
	}
	if n := testing.AllocsPerRun(10, func() { b.Layout(); b.Revision(); b.Size() }); n != 0 {
		t.Errorf("reading a prepared block allocates %v times", n)
	}
}

func TestNewWidthDoesNotReshape(t *testing.T) {
	fonts := newFonts(t, arabic)
	b := newBlock(fonts, "السلام عليكم ورحمة الله")
	before, _ := b.Layout()
	stats := fonts.Stats().Shapes
	b.SetWidth(70)
	b.SetWidth(40)
	if l, _ := b.Layout(); l.NumLines() <= before.NumLines() || fonts.Stats().Shapes != stats {
		t.Errorf("%d lines; cache %+v, was %+v", l.NumLines(), fonts.Stats().Shapes, stats)
	}
}

func TestWorkerTakesNearestFirst(t *testing.T) {
	defer goleak.VerifyNone(t)
	fonts, wakes := newFonts(t), 0
	q := NewQueue(QueueOptions{Wake: func(*Block) { wakes++ }})
	var order []int
	var blocks []*Block
	for i, distance := range []float64{30, 10, 50, 20, 40, 10} {
		b := newBlock(fonts, "text")
		b.beforePublish = func() { order = append(order, i) }
		q.Add(b, distance)
		blocks = append(blocks, b)
	}
	q.SetDistance(blocks[2], 0)
	q.Remove(blocks[3])
	if q.Running() || q.Pending() != 5 {
		t.Fatalf("before Start: running %v, %d pending", q.Running(), q.Pending())
	}
	q.Start(t.Context())
	q.Wait()
	blocks[3].SetText("removed")
	blocks[0].SetText("again")
	q.Wait()
	if expected := []int{2, 1, 5, 0, 4, 0}; !slices.Equal(order, expected) || wakes != 1 || q.Running() || !blocks[0].Prepared() {
		t.Errorf("order %v, expected %v; %d wakes", order, expected, wakes)
	}
}

func TestReaderDoesNotWaitForWorker(t *testing.T) {
	defer goleak.VerifyNone(t)
	fonts, q := newFonts(t), NewQueue(QueueOptions{})
	slow, other, last := newBlock(fonts, "slow"), newBlock(fonts, "other"), newBlock(fonts, "last")
	reached, resume := hold(slow)
	for i, b := range []*Block{slow, other, last} {
		q.Add(b, float64(i))
	}
	ctx, cancel := context.WithCancel(t.Context())
	q.Start(ctx)
	<-reached
	other.Layout()
	first, _ := slow.Layout()
	if !q.Running() || q.Pending() != 1 {
		t.Errorf("running %v with %d pending", q.Running(), q.Pending())
	}
	cancel()
	resume()
	q.Wait()
	if again, _ := slow.Layout(); again != first || last.Prepared() || q.Running() {
		t.Error("a cancelled worker should replace nothing and take no more")
	}
	q.Start(t.Context())
	if q.Wait(); !last.Prepared() {
		t.Error("a new context should resume the work")
	}
}

func TestSlices(t *testing.T) {
	fonts := newFonts(t)
	var now time.Time
	q := NewQueue(QueueOptions{Now: func() time.Time { return now }})
	for i := range 7 {
		b := newBlock(fonts, "text")
		b.beforePublish = func() { now = now.Add(1500 * time.Microsecond) }
		q.Add(b, float64(i))
	}
	for _, left := range []int{4, 1, 0, 0} {
		if more := q.RunFor(Slice); q.Pending() != left || more != (left > 0) || q.Running() {
			t.Errorf("%d pending and more %v, expected %d", q.Pending(), more, left)
		}
	}
}

func TestEditsRaceWithReadersAndWorker(t *testing.T) {
	defer goleak.VerifyNone(t)
	fonts, q := newFonts(t), NewQueue(QueueOptions{})
	q.Start(t.Context())
	var wg sync.WaitGroup
	var blocks []*Block
	for range 3 {
		b := newBlock(fonts, "1")
		blocks = append(blocks, b)
		q.Add(b, 0)
		wg.Go(func() { // an odd revision r has the text r; the next is narrow
			for r := 2; r < 2000; r += 2 {
				b.SetWidth(float64(r))
				b.SetText(strconv.Itoa(r + 1))
			}
		})
		wg.Go(func() {
			for i := range 1000 {
				q.SetDistance(b, float64(i%7))
				before := b.Revision()
				l, r := b.Layout()
				if r < before || l.Text() != strconv.Itoa(int((r-1)|1)) || r > 1 && l.wrapped().options.Width != float64(r&^1) {
					t.Errorf("revision %d, read after %d, has %q at width %v", r, before, l.Text(), l.wrapped().options.Width)
					return
				}
			}
		})
	}
	wg.Wait()
	q.Wait()
	if slices.ContainsFunc(blocks, func(b *Block) bool { return !b.Prepared() }) {
		t.Error("the last edit was never prepared")
	}
}
