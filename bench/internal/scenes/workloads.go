package scenes

import (
	"path/filepath"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

const width, height = 1920, 1080

// Workloads are the scenes that every peer draws. They open their files when they
// are loaded, and build what they keep in frame 0.
var Workloads = []Scene{
	workload("prose", prose), workload("prose-jump", proseJump), workload("grid", grid), workload("emoji", emoji),
	workload("icons", icons), workload("cards", cards), workload("zoom", zoom), workload("caret", caret),
}

func workload(name string, load func(root *compositor.Node, corpus string) (step, error)) Scene {
	return Scene{Name: name, Width: width, Height: height, Scale: 1, build: func(s *stage) step {
		step, err := load(s.root, s.corpus)
		s.check(err)
		return step
	}}
}

var black = paint.Solid(paint.Black)

func loadInter(corpus string) (*textlayout.Fonts, error) {
	fonts := textlayout.NewFonts(textlayout.Options{})
	_, err := fonts.AddFile(filepath.Join(corpus, inter))
	return fonts, err
}
