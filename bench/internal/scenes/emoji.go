package scenes

import (
	"fmt"
	"path/filepath"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func emoji(root *compositor.Node, corpus string) (step, error) {
	const columns, rows, pitch = 48, 27, 40
	fonts := textlayout.NewFonts(textlayout.Options{})
	added, err := fonts.AddFile(filepath.Join(corpus, "fonts", "twemoji-colrv0", "twemoji-colr_0.ttf"))
	if err != nil {
		return nil, err
	}
	var ids [80]textlayout.GlyphID
	for i := range ids {
		var ok bool
		if ids[i], ok = added[0].Glyph(rune(0x1f600 + i)); !ok {
			return nil, fmt.Errorf("no glyph for U+%X", 0x1f600+i)
		}
	}
	face, n := fonts.Face(textlayout.Style{Font: added[0]}), root.NewChild()
	glyphs := make([]textlayout.Glyph, columns*rows)
	var r picture.Recorder
	return func(f int) {
		for i := range glyphs {
			glyphs[i] = textlayout.Glyph{ID: ids[(i+f)%len(ids)], X: float32(i % columns * pitch), Y: float32(i / columns * pitch)}
		}
		r.Glyphs(textlayout.GlyphRun{Face: face, Size: 32, Origin: geom.Pt(4, 32), Glyphs: glyphs}, black)
		n.SetPicture(r.Finish())
	}, nil
}
