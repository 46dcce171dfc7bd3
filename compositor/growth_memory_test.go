package compositor_test

import (
	"image"
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
)

const heapNodeCount = 100_000

// A heapFixture is a CPU scene of heapNodeCount nodes that share one picture.
type heapFixture struct {
	compositor     *compositor.Compositor
	target         *image.RGBA
	parent, cursor *compositor.Node
	baselineBytes  int64 // live heap before the nodes were added
}

// newHeapFixture adds the nodes in a grid that starts at offsetY. With an offsetY
// of 0, all of them are in view.
func newHeapFixture(t *testing.T, offsetY float64) *heapFixture {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Threads: 2})
	content := record(rect(3, 3, paint.Solid(paint.Black)))
	f := &heapFixture{compositor: c, target: newImage(1600, 1000), parent: c.Root().NewChild(), cursor: c.Root().NewChild()}
	f.cursor.SetPicture(content)
	f.renderFrames(t, 1)
	f.baselineBytes = liveHeap()
	for i := range heapNodeCount {
		node := f.parent.NewChild()
		node.SetPicture(content)
		node.SetOffset(geom.Pt(float64(i%400*4), offsetY+float64(i/400*4)))
	}
	return f
}

// renderFrames renders frameCount frames, and moves the cursor node before each.
func (f *heapFixture) renderFrames(t *testing.T, frameCount int) {
	t.Helper()
	for i := range frameCount {
		f.cursor.SetOffset(geom.Pt(float64(1+i%100), 0))
		scenetest.Render(t, f.compositor, f.target)
	}
}

// measureHeapGrowth returns the live heap in bytes above baselineBytes.
func (f *heapFixture) measureHeapGrowth() int64 {
	defer runtime.KeepAlive(f)
	return liveHeap() - f.baselineBytes
}

func TestHeapIsReleasedAfterNodeRemoval(t *testing.T) {
	const frameCount, limitBytes = 900, 8 << 20
	f := newHeapFixture(t, 0)
	f.renderFrames(t, 1)
	f.parent.RemoveChildren()
	f.renderFrames(t, frameCount)
	retainedBytes := f.measureHeapGrowth()
	t.Logf("%d bytes retained", retainedBytes)
	if retainedBytes >= limitBytes {
		t.Errorf("%d bytes are retained %d frames after removing %d nodes; expected under %d", retainedBytes, frameCount, heapNodeCount, limitBytes)
	}
}

func TestHeapBytesPerNode(t *testing.T) {
	for name, test := range map[string]struct{ offsetY, limitBytes float64 }{
		"in view":     {0, 550},
		"out of view": {2000, 171},
	} {
		t.Run(name, func(t *testing.T) {
			f := newHeapFixture(t, test.offsetY)
			f.renderFrames(t, 10)
			bytesPerNode := float64(f.measureHeapGrowth()) / heapNodeCount
			t.Logf("%.1f bytes per node", bytesPerNode)
			if bytesPerNode > test.limitBytes {
				t.Errorf("the live heap grew by %.1f bytes per node; expected at most %g", bytesPerNode, test.limitBytes)
			}
		})
	}
}
