package scenes

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
)

// An order gives the cell of node i of n. Each cell has one node.
type order func(i, n int) int

func ordered(i, _ int) int   { return i }
func scattered(i, n int) int { return int(int64(i) * 61_813 % int64(n)) }

// cell returns the corner of one of N cells of 4 units. All are in view, and as
// dense whatever N is.
func (s *stage) cell(k int) geom.Point {
	columns := int(math.Sqrt(float64(s.N) * 1.6))
	return geom.Pt(float64(k%columns*4), float64(k/columns*4))
}

// swatches returns small squares in several colours.
func (s *stage) swatches() (p [7]*picture.Picture) {
	for i := range p {
		s.r.FillRect(geom.XYWH(0, 0, 3, 3), ink(i, 255))
		p[i] = s.r.Finish()
	}
	return p
}

// fill gives the root a child in each cell.
func (s *stage) fill(o order, swatches *[7]*picture.Picture) []*compositor.Node {
	nodes := make([]*compositor.Node, s.N)
	for i := range nodes {
		nodes[i] = s.root.NewChild()
		nodes[i].SetPicture(swatches[i%len(swatches)])
		nodes[i].SetOffset(s.cell(o(i, s.N)))
	}
	return nodes
}

func (s *stage) pick(i int) int { return int(noise(i) * float64(s.N)) }

// oneChanges hides or shows one node of N.
func oneChanges(o order) func(*stage) step {
	return func(s *stage) step {
		swatches := s.swatches()
		nodes := s.fill(o, &swatches)
		return func(f int) { n := nodes[s.pick(f)]; n.SetVisible(!n.Visible()) }
	}
}

// hits finds the nodes under 100 points, among N.
func hits(o order) func(*stage) step {
	return func(s *stage) step {
		swatches := s.swatches()
		s.fill(o, &swatches)
		return func(f int) {
			for i := range 100 {
				at := s.cell(s.pick(100*f + i))
				if n, ok := s.c.HitTest(at.Add(geom.Pt(1, 1))); !ok || n.Offset() != at {
					s.check(errors.New("a hit test missed its node"))
				}
			}
		}
	}
}

// insert replaces one node among N siblings.
func insert(s *stage) step {
	swatches := s.swatches()
	nodes := s.fill(ordered, &swatches)
	return func(f int) {
		i, n := s.pick(f), s.c.NewNode()
		n.SetPicture(swatches[f%len(swatches)])
		n.SetOffset(nodes[i].Offset())
		s.root.InsertBefore(n, nodes[i])
		nodes[i].Remove()
		nodes[i] = n
	}
}

// rebuild destroys N nodes and builds as many.
func rebuild(s *stage) step {
	swatches := s.swatches()
	return func(int) {
		s.root.RemoveChildren()
		s.fill(ordered, &swatches)
	}
}

// deep moves the top or the bottom of a chain of N nodes.
func deep(top bool) func(*stage) step {
	return func(s *stage) step {
		swatches, first := s.swatches(), s.root.NewChild()
		last := first
		for i := range s.N {
			last = last.NewChild()
			last.SetPicture(swatches[i%len(swatches)])
			last.SetOffset(s.cell(i + 1).Sub(s.cell(i)))
		}
		if top {
			last = first
		}
		home := last.Offset()
		return func(f int) { last.SetOffset(home.Add(geom.Pt(0, float64(f%2)))) }
	}
}

// parseSVG turns a document of N styled groups, each with a gradient and a use
// element, into a picture.
func parseSVG(s *stage) step {
	doc := []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1920 1080"><style>.a{stroke:#123;stroke-width:.5}</style>`)
	for i := range s.N {
		at := s.cell(i).Mul(4)
		doc = fmt.Appendf(doc, `<g transform="translate(%[2]g %[3]g)"><linearGradient id="g%[1]d"><stop stop-color="red"/><stop offset="1" stop-color="#%06[1]x"/></linearGradient>`+
			`<path id="p%[1]d" class="a" fill="url(#g%[1]d)" d="M0 0c%.3[4]f 1.5 6.25 2 8 8s-4 3.5-8 0a4 4 0 0 1 0-8z"/><use href="#p%[1]d" x="4"/></g>`, i, at.X, at.Y, 8*noise(i))
	}
	doc = append(doc, "</svg>"...)
	return func(int) {
		if parsed, err := svg.Parse(bytes.NewReader(doc)); s.check(err) {
			_, err = parsed.Draw(svg.Options{})
			s.check(err)
		}
	}
}
