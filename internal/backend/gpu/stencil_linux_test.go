//go:build !nowebgpu

package gpu

import (
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

func TestStencilFillsPagesAndGivesItsMemoryBack(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	e, err := New(webgpu.AdapterOptions{AllowSoftware: true})
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	defer e.Close()
	check(e.EnableStencil())
	target, err := e.NewTexture(1, 1)
	check(err)
	page := &frame.Page{Pix: make([]byte, frame.PageSize*frame.PageSize), Stencils: new(frame.Stencils)}
	f := &frame.Frame{Masks: []*frame.Page{page}}
	f.Reset()
	execute := func() frame.Stats {
		stats, err := e.Execute(f, target)
		check(err)
		return stats
	}
	execute()
	objects := e.dev.Objects()

	// An edge a quarter of the way down a row takes the winding number from 101 to 102.
	edges := frame.Span{Count: 1}
	*page.Stencils = frame.Stencils{
		Edges: []frame.Edge{{X0: 0, Y0: 64, X1: 384, Y1: 64}},
		Strips: []frame.Strip{
			{At: frame.At(0, 0, 0), Width: 2, Height: 1, Edges: edges, Winding: 101, EvenOdd: true, First: true},
			{At: frame.At(0, 2, 0), Width: 2, Height: 1, Edges: edges, Winding: 101, First: true},
		},
	}
	if stats := execute(); stats.StenciledPaths != 2 || len(page.Stencils.Strips) > 0 {
		t.Errorf("%d paths were rasterised and %d strips left", stats.StenciledPaths, len(page.Stencils.Strips))
	}
	for range maxIdleSubmissions {
		execute()
	}
	if got := e.dev.Objects(); got != objects {
		t.Errorf("an idle executor has %d objects, expected %d", got, objects)
	}
	check(e.ReadStenciled())
	if got, expected := page.Pix[:5], []byte{64, 159, 255, 255, 0}; !slices.Equal(got, expected) {
		t.Errorf("the texels are %v, expected %v", got, expected)
	}
	e.Close()
	if e.dev.Objects() != 0 {
		t.Errorf("%d objects were not released", e.dev.Objects())
	}
}
