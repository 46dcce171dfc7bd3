// Package scenes holds what the benchmarks draw, written with the public API alone.
package scenes

import (
	"cmp"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A Scene describes something to time. It is an immutable value.
type Scene struct {
	Name string
	// Width and Height are in units, and Scale is the number of pixels in one.
	Width, Height int
	Scale         float64
	// Translucent makes the background half transparent.
	Translucent bool
	// N counts whatever the scene has many of.
	N int
	// Font and File are in the corpus, and Size is the font's.
	Font, File string
	Size       float64

	// Peer names the same drawing in peers/wide, if it has one.
	Peer string
	// Job is, without a peer, how many times the work that cannot be avoided grows
	// when N grows tenfold.
	Job float64
	// HeapFrames, if positive, is the minimum frame count of the warm-up, after
	// which the live heap is measured.
	HeapFrames int

	build func(*stage) step
}

// A step changes the scene for frame f.
type step func(f int)

// A stage is a scene with its files read, and the compositor to build it in.
type stage struct {
	Scene
	c      *compositor.Compositor
	root   *compositor.Node
	view   geom.Rect
	corpus string
	fonts  *textlayout.Fonts
	data   []byte // of File
	r      picture.Recorder
	err    error
}

// Find returns the workload or the size of a wide scene that has a name.
func Find(name string) (Scene, bool) {
	all := slices.Clone(Workloads)
	for _, p := range Wide {
		all = append(all, p.Small, p.Large)
	}
	if i := slices.IndexFunc(all, func(s Scene) bool { return s.Name == name }); i >= 0 {
		return all[i], true
	}
	return Scene{}, false
}

// Pixels returns the size of the target.
func (s Scene) Pixels() image.Point {
	return image.Pt(int(float64(s.Width)*s.Scale), int(float64(s.Height)*s.Scale))
}

// Background returns the colour beneath the scene.
func (s Scene) Background() paint.Color {
	if s.Translucent {
		return paint.RGBA(0xdde6ff80)
	}
	return paint.White
}

// Load sets s up in c, and returns the function that changes it for each frame,
// counted from 0.
func (s Scene) Load(c *compositor.Compositor, corpus string) (func(f int) error, error) {
	st := &stage{Scene: s, c: c, root: c.Root(), view: geom.XYWH(0, 0, float64(s.Width), float64(s.Height)), corpus: corpus}
	var err error
	if s.Font != "" {
		st.fonts = textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
		_, err = st.fonts.AddFile(filepath.Join(corpus, s.Font))
	}
	if s.File != "" && err == nil {
		st.data, err = os.ReadFile(filepath.Join(corpus, s.File))
	}
	if err != nil {
		return nil, err
	}
	step := s.build(st)
	return func(f int) error { step(f); return st.err }, st.err
}

// check keeps the first error, and reports whether there has been none.
func (s *stage) check(err error) bool {
	s.err = cmp.Or(s.err, err)
	return s.err == nil
}

// show returns a new child of parent that draws what has been recorded.
func (s *stage) show(parent *compositor.Node) *compositor.Node {
	n := parent.NewChild()
	n.SetPicture(s.r.Finish())
	return n
}

// redraw returns a step that records one picture anew in every frame.
func (s *stage) redraw(record func(f float64)) step {
	n := s.root.NewChild()
	return func(f int) {
		record(float64(f))
		n.SetPicture(s.r.Finish())
	}
}

// items makes N nodes of a size, and returns a step that moves each and then gives
// it to animate, if that is not nil.
func (s *stage) items(size geom.Point, record func(i int), animate func(i, f int, n *compositor.Node)) step {
	nodes := make([]*compositor.Node, s.N)
	for i := range nodes {
		record(i)
		nodes[i] = s.show(s.root)
		nodes[i].SetAnimating(true)
	}
	return func(f int) {
		for i, n := range nodes {
			n.SetOffset(position(i, f, s.view.Max.Sub(size)))
			if animate != nil {
				animate(i, f, n)
			}
		}
	}
}

// position returns where item i is in frame f, between the origin and room.
func position(i, f int, room geom.Point) geom.Point {
	wrap := func(v, period float64) float64 { return v - period*math.Floor(v/period) }
	return geom.Pt(
		wrap(float64(i)*97.3+float64(f)*(0.7+float64(i%7)*0.31), room.X),
		wrap(float64(i)*331.7+float64(f)*(0.4+float64(i%5)*0.23), room.Y))
}

// color returns the colour of item i.
func color(i int, alpha uint8) paint.Color {
	return paint.Color{R: uint8(i * 37 % 200), G: uint8(i * 73 % 200), B: uint8(i * 151 % 200), A: alpha}
}

func ink(i int, alpha uint8) paint.Paint { return paint.Solid(color(i, alpha)) }

// noise returns a number from 0 to 1 that looks random.
func noise(i int) float64 {
	h := uint32(i) * 0x9e3779b1
	h = (h ^ h>>15) * 0x85ebca6b
	return float64(h^h>>13) / (1 << 32)
}

// zoomed returns a scale about the middle that grows by 1% a frame, for 20 frames.
func (s *stage) zoomed(f int) geom.Affine {
	scale := math.Pow(1.01, float64(f%20)) + float64(f)*1e-4 // never the same twice
	return geom.Scale(scale, scale).About(s.view.Center())
}
