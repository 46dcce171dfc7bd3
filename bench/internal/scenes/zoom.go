package scenes

import (
	"bytes"
	"math"
	"os"
	"path/filepath"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/svg"
)

func zoom(root *compositor.Node, corpus string) (step, error) {
	data, err := os.ReadFile(filepath.Join(corpus, "svg", "art", "tiger", "Ghostscript_Tiger.svg"))
	if err != nil {
		return nil, err
	}
	doc, err := svg.Parse(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// A viewport of the target's size fits the drawing to its height and centres it.
	tiger, err := doc.Draw(svg.Options{Size: geom.Pt(width, height)})
	n := root.NewChild()
	n.SetPicture(tiger.Picture)
	return func(f int) {
		scale := math.Pow(1.01, float64(f%100))
		n.SetTransform(geom.Scale(scale, scale).About(geom.Pt(width/2, height/2)))
	}, err
}
