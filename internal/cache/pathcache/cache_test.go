package pathcache_test

import (
	"image"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/paint"
)

var (
	view   = image.Rect(0, 0, 40, 40)
	middle = geom.Pt(20, 20)
)

func TestTinyCompiledBudgetLeavesTheAtlasAlone(t *testing.T) {
	a := pathcache.New(pathcache.Options{CompiledBudget: 1024})
	for range 2 {
		for i := range 24 {
			radius := 6 + float64(i)/2
			s := newDiamond(radius)
			expected, _ := scanCoverage(s, view)
			assertCoverage(t, renderShapes(a, view, s).Alpha, expected, 2)
			if !a.Contains(s, geom.Pt(20+radius-0.2, 20)) || a.Contains(s, middle.Add(geom.Pt(radius/2+0.1, radius/2+0.1))) {
				t.Errorf("path %d is hit wrongly", i)
			}
			if c := a.CompiledStats(); c.Bytes > 1024 || c.Entries == 0 {
				t.Fatalf("after path %d: %+v", i, c)
			}
		}
		a.NextFrame()
	}
	c, s := a.CompiledStats(), a.Stats()
	if c.Evictions < 24 || s.Misses != 24 || s.Hits != 24 || s.Evictions != 0 || s.Generation != 0 {
		t.Errorf("the compiled paths are %+v and the atlas %+v", c, s)
	}
}

func TestFillsAndHitTablesShareOneOrder(t *testing.T) {
	phase := 0.0
	// Each call uses compiled data: a fill is asked for at a new phase.
	fill := func(a *pathcache.Cache, radius float64) {
		s := newDiamond(radius)
		phase += 1.0 / 64
		s.Transform.E += phase
		renderShapes(a, view, s)
	}
	hit := func(a *pathcache.Cache, radius float64) { a.Contains(newDiamond(radius), middle) }
	orders := map[string][2]func(*pathcache.Cache, float64){"fill is older": {fill, hit}, "table is older": {hit, fill}}
	for name, use := range orders {
		older, newer := use[0], use[1]
		all := pathcache.New(pathcache.Options{})
		older(all, 10)
		newer(all, 10)
		newer(all, 10.1)
		for _, touched := range []bool{false, true} {
			a := pathcache.New(pathcache.Options{CompiledBudget: all.CompiledStats().Bytes - 1})
			older(a, 10)
			newer(a, 10)
			if touched {
				older(a, 10)
			}
			newer(a, 10.1)
			before := a.CompiledStats()
			older(a, 10)
			if kept := a.CompiledStats().Hits > before.Hits; kept != touched || before.Evictions != 1 {
				t.Errorf("%s, used again %v: kept %v after %d evictions", name, touched, kept, before.Evictions)
			}
		}
	}
}

func TestCompiledDefaults(t *testing.T) {
	a := pathcache.New(pathcache.Options{})
	for i := range 4200 {
		a.Contains(newDiamond(5+float64(i)/4096), middle)
	}
	if c := a.CompiledStats(); c.Budget != 8<<20 || c.Entries != 4096 || c.Evictions != 4200-4096 {
		t.Errorf("got %+v", c)
	}
}

func TestOversizedCompiledPathIsUsedOnce(t *testing.T) {
	a := pathcache.New(pathcache.Options{CompiledBudget: 2048})
	a.Contains(newDiamond(9), middle)
	before := a.CompiledStats()
	large := pathcache.Shape{Path: newRegularPolygon(500, 18), Transform: geom.Translate(20, 20)}
	expected := renderShapes(pathcache.New(pathcache.Options{}), view, large)
	assertCoverage(t, renderShapes(a, view, large).Alpha, expected.Alpha, 0)
	if !a.Contains(large, geom.Pt(20, 3)) || a.Contains(large, geom.Pt(5, 5)) {
		t.Error("the large path is hit wrongly")
	}
	if c := a.CompiledStats(); c.Entries != 1 || c.Bytes != before.Bytes || c.Evictions != 0 {
		t.Errorf("the cache went from %+v to %+v", before, c)
	}
}

func TestHitsAllocateNothing(t *testing.T) {
	a := pathcache.New(pathcache.Options{})
	shapes := []pathcache.Shape{newDiamond(9), newDiamond(90), newDiamond(9)}
	shapes[2].Stroke = &paint.Stroke{Width: 2, Dashes: []float64{3, 1}}
	ring := pathcache.Ring{Outer: geom.Rounded(geom.XYWH(2, 2, 30, 30), 5)}
	if n := testing.AllocsPerRun(10, func() {
		a.NextFrame()
		addShapes(a, shapes, view, discard{})
		a.AddRing(0, &ring, view, discard{})
		for _, s := range shapes {
			a.Contains(s, middle)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestEntriesFollowContentNotPosition(t *testing.T) {
	a := pathcache.New(pathcache.Options{})
	for i := range 10 {
		s := newDiamond(9) // a new Path each time
		s.Transform.E += float64(i)
		renderShapes(a, view, s, s)
		a.Contains(s, s.Transform.Offset())
		a.AddRing(0, &pathcache.Ring{Outer: geom.Rounded(geom.XYWH(float64(i), 0, float64(30+i), 30), 5)}, view, discard{})
	}
	if s, c := a.Stats(), a.CompiledStats(); s.Entries != 2 || s.Misses != 2 || c.Entries != 2 || c.Hits != 9 {
		t.Errorf("the atlas is %+v and the compiled paths %+v", s, c)
	}
}

func TestChangingAStrokeChangesItsCoverage(t *testing.T) {
	a, s := pathcache.New(pathcache.Options{}), newDiamond(12)
	s.Stroke = &paint.Stroke{Width: 4, Dashes: []float64{7, 3}}
	for _, edit := range []func(){
		func() {},
		func() { s.Stroke.Dashes[0] = 2 },
		func() { s.Stroke.Cap = paint.RoundCap },
		func() { s.Stroke = nil },
	} {
		edit()
		assertCoverage(t, renderShapes(a, view, s).Alpha, renderShapes(pathcache.New(pathcache.Options{}), view, s).Alpha, 0)
	}
}

// A deferredSink holds batches back until they are flushed, as a renderer does.
type deferredSink struct {
	*canvas
	batches []pathcache.Batch
	flushes int
}

func (d *deferredSink) AddCoverage(b pathcache.Batch) {
	b.Spans = append([]pathcache.Span(nil), b.Spans...)
	d.batches = append(d.batches, b)
}

func (d *deferredSink) flush() {
	for _, b := range d.batches {
		d.canvas.AddCoverage(b)
	}
	d.batches, d.flushes = nil, d.flushes+1
}

func TestFullAtlasRecoversWithinTheFrame(t *testing.T) {
	targetBounds := image.Rect(0, 0, 800, 800)
	var shapes []pathcache.Shape
	for i := range 400 {
		transform := geom.Translate(float64(i%20*40+20), float64(i/20*40+20))
		shapes = append(shapes, pathcache.Shape{Path: newRegularPolygon(3+i%7, 15+float64(i)/100), Transform: transform})
	}
	shapes = append(shapes, pathcache.Shape{
		Path: newRegularPolygon(40, 390), Stroke: &paint.Stroke{Width: 20, Dashes: []float64{2}},
		Transform: geom.Translate(400, 400),
	})
	expected := renderShapes(pathcache.New(pathcache.Options{}), targetBounds, shapes...)
	var d deferredSink
	a := pathcache.New(pathcache.Options{Budget: 1, Flush: d.flush})
	for range 3 {
		d = deferredSink{canvas: &canvas{Alpha: image.NewAlpha(targetBounds), atlas: a}}
		a.NextFrame()
		addShapes(a, shapes, targetBounds, &d)
		if s := a.Stats(); d.flushes == 0 || s.Bytes > s.Budget {
			t.Errorf("%d flushes, %+v", d.flushes, s)
		}
		d.flush()
		assertCoverage(t, d.Alpha, expected.Alpha, 0)
	}
}
