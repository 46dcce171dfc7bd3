package picture_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A deepCopier replays pictures into recorders, descending into every group.
type deepCopier struct {
	picture.Recorder
	t      *testing.T
	copies map[*picture.Picture]*picture.Picture
}

func (c *deepCopier) VisitGroup(op picture.Op, group picture.Group) error {
	group.Content = copyDeeply(c.t, group.Content, c.copies)
	group.Mask = copyDeeply(c.t, group.Mask, c.copies)
	return c.Recorder.VisitGroup(op, group)
}

func copyDeeply(t *testing.T, p *picture.Picture, copies map[*picture.Picture]*picture.Picture) *picture.Picture {
	if p == nil || copies[p] != nil {
		return copies[p]
	}
	copier := deepCopier{t: t, copies: copies}
	if err := p.Replay(&copier); err != nil {
		t.Fatal(err)
	}
	// An archive holds Err, which describes the original calls and is not replayed.
	list := (*display.List)(copier.Finish())
	copies[p] = (*picture.Picture)(display.New(list.Ops(), *list.Summary(), p.Err()))
	if p.IsStatic() {
		copies[p] = copies[p].Static()
	}
	return copies[p]
}

// checkReplay compares the archive and the pixels of p with those of a deep copy, which it returns.
func checkReplay(t *testing.T, p *picture.Picture) *picture.Picture {
	t.Helper()
	copied := copyDeeply(t, p, map[*picture.Picture]*picture.Picture{})
	if !bytes.Equal(archived(t, copied), archived(t, p)) {
		t.Error("the copy's archive differs from the original's")
	}
	checkAlike(t, copied, p)

	var r picture.Recorder
	if err := p.Replay(&r); err != nil {
		t.Fatal(err)
	}
	if shallow := r.Finish(); p.Err() == nil && !bytes.Equal(archived(t, shallow), archived(t, p)) {
		t.Errorf("the shallow copy's archive differs from the original's; its error is %v", shallow.Err())
	}
	return copied
}

// TestEveryFieldSurvives shows that the samples set every field of a picture.
func TestReplayKeepsEveryFieldOfTheSamples(t *testing.T) {
	for name, sample := range samples {
		t.Run(name, func(t *testing.T) {
			p := sample(t)
			copied := checkReplay(t, p)
			newFieldWalk(t).compare(name, reflect.ValueOf((*display.List)(p)), reflect.ValueOf((*display.List)(copied)))
		})
	}
}

func TestReplayCopiesFrozenArchives(t *testing.T) {
	for name, file := range frozenFiles(t) {
		t.Run(name, func(t *testing.T) { checkReplay(t, opened(t, file)) })
	}
}

// A pictureGenerator makes random scripts of calls whose numbers lie about the target.
type pictureGenerator struct {
	*rand.Rand
	fonts *textlayout.Fonts
	image *imagequeue.Image
}

func newPictureGenerator(seed uint64, fonts *textlayout.Fonts) pictureGenerator {
	return pictureGenerator{rand.New(rand.NewPCG(seed, 17)), fonts, imagequeue.FromImage(tartan())}
}

func (g pictureGenerator) newScript() *script {
	s := &script{data: make([]byte, 1024), fonts: g.fonts, image: g.image}
	for i := range s.data {
		s.data[i] = byte(16 + g.IntN(ordinary-16)) // no number is negative
	}
	return s
}

// newPicture returns a picture in which others nest to the given depth.
func (g pictureGenerator) newPicture(depth int) *picture.Picture {
	s := g.newScript()
	for range 12 {
		s.SetTag(g.Uint64N(3))
		s.SetAntialias(g.IntN(4) > 0)
		s.call()
		if depth > 0 && g.IntN(8) == 0 {
			nested := g.newPicture(depth - 1)
			s.Picture(nested)
			s.PictureAt(nested, s.point())
			s.PictureAt(nested.Static(), s.point())
		}
		if g.IntN(3) == 0 {
			s.PushTransform(geom.Rotate(g.Float64()))
			s.FillBox(s.box(), s.paint())
			s.Pop()
		}
	}
	return s.Finish()
}

func (g pictureGenerator) addNodes(parent *compositor.Node, depth int) {
	for range 2 {
		n, s := parent.NewChild(), g.newScript()
		n.SetPicture(g.newPicture(0))
		n.SetOffset(s.point())
		setters := []func(){
			func() { n.SetSnap(true) },
			func() { n.SetAnimating(true) },
			func() { n.SetCached(true) },
			func() { n.SetScroll(s.point().Mul(0.3)) },
			func() { n.SetTransform(skew) },
			func() { n.SetClip(s.box()) },
			func() { n.SetOpacity(g.Float64()) },
			func() { n.SetBlend(paint.Multiply) },
			func() { n.SetFilters(paint.Blur(1)) },
			func() { n.SetMask(g.newPicture(0), paint.LuminanceMask) },
			func() { n.SetBackdrop(s.box(), paint.Blur(2)) },
		}
		for range g.IntN(4) {
			setters[g.IntN(len(setters))]()
		}
		if depth > 0 {
			g.addNodes(n, depth-1)
		}
	}
}

func TestReplayCopiesRandomPictures(t *testing.T) {
	fonts := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { checkReplay(t, newPictureGenerator(seed, fonts).newPicture(2)) })
	}
}

func TestReplayCopiesSnapshotsOfRandomScenes(t *testing.T) {
	fonts := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	for seed := range uint64(20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Scale: 1.25, Background: paint.White})
			newPictureGenerator(seed, fonts).addNodes(c.Root(), 1)
			snapshot, err := c.Snapshot(sampleSize)
			if err != nil {
				t.Fatal(err)
			}
			checkReplay(t, snapshot)
		})
	}
}

func TestReplayKeepsSharedPicturesShared(t *testing.T) {
	const levelCount = 20
	p := record(func(r *picture.Recorder) { r.FillRect(plate, paint.Solid(sky)) })
	for range levelCount {
		p = record(func(r *picture.Recorder) {
			r.Picture(p)
			r.PictureAt(p, geom.Pt(1, 0))
		})
	}
	copies := map[*picture.Picture]*picture.Picture{}
	if copied := copyDeeply(t, p, copies); len(copies) != levelCount+1 || copied.Bounds() != p.Bounds() {
		t.Errorf("replayed %d pictures with bounds %v, expected %d with %v", len(copies), copied.Bounds(), levelCount+1, p.Bounds())
	}
}

func TestReplayIntoARecorderAppliesWhatIsPushed(t *testing.T) {
	scroll := picture.Group{Content: sampleShapes(t), Node: &picture.NodeRounding{Scrolled: true, Scale: 1}}
	scrolled := record(func(r *picture.Recorder) { _ = r.VisitGroup(picture.Op{Transform: geom.Translate(0.3, -7.6)}, scroll) })
	transform := geom.Scale(2, 2).WithOffset(geom.Pt(3, 5))
	for _, p := range []*picture.Picture{sampleShapes(t), scrolled} {
		var replayed, nested picture.Recorder
		replayed.PushTransform(transform)
		nested.PushTransform(transform)
		if err := p.Replay(&replayed); err != nil {
			t.Fatal(err)
		}
		nested.Picture(p)
		actual, _ := rendered(t, compositor.CPU, restored(t, replayed.Finish()))
		expected, _ := rendered(t, compositor.CPU, nested.Finish())
		scenetest.Match(t, actual, expected, 0)
	}
}

// A boxVisitor passes the operations of boxes to visit.
type boxVisitor struct {
	picture.Recorder
	visit func(picture.Op) error
}

func (v *boxVisitor) VisitBox(op picture.Op, _ picture.Box) error { return v.visit(op) }

func TestReplayStopsAtTheFirstError(t *testing.T) {
	stop, visitCount := errors.New("stop"), 0
	visitor := &boxVisitor{visit: func(picture.Op) error {
		visitCount++
		return stop
	}}
	if err := (*picture.Picture)(nil).Replay(visitor); err != nil {
		t.Errorf("a nil picture gave %v", err)
	}
	if err := sampleShapes(t).Replay(visitor); !errors.Is(err, stop) || visitCount != 1 {
		t.Errorf("Replay returned %v after %d boxes, expected %v after 1", err, visitCount, stop)
	}
}

func TestImageLayoutResolvesANinePatchCell(t *testing.T) {
	whole := imagequeue.Solid(20, 20, rose)
	p := record(func(r *picture.Recorder) {
		r.NinePatch(whole.Sub(image.Rect(5, 5, 15, 15)), geom.Uniform(2), geom.XYWH(0, 0, 40, 40), geom.Uniform(8))
	})
	var ops []picture.Op
	err := p.Replay(&boxVisitor{visit: func(op picture.Op) error {
		ops = append(ops, op)
		return nil
	}})
	if err != nil || len(ops) != 9 {
		t.Fatalf("Replay returned %v after %d cells, expected 9", err, len(ops))
	}
	right := ops[5]
	if _, ok := right.Paint.Pattern().Image.(*imagequeue.Image); !ok || right.Cell.Column != 2 || right.Cell.Row != 1 {
		t.Errorf("the cell is %+v of a %T", right.Cell, right.Paint.Pattern().Image)
	}
	root, part, toShape := right.ImageLayout()
	if root != whole || part != image.Rect(13, 7, 15, 13) || toShape.ApplyRect(geom.LTRB(13, 7, 15, 13)) != geom.LTRB(32, 8, 40, 32) {
		t.Errorf("the layout is %v under %v", part, toShape)
	}
}
