package glyphatlas_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/glyphatlas"
	"github.com/lamina-gfx/lamina/textlayout"
)

var face = textlayout.NewFonts(textlayout.Options{NoSystemFonts: true}).Face(textlayout.Style{})

func TestAGlyphOfABatchIsAHit(t *testing.T) {
	atlas, em := glyphatlas.New(glyphatlas.Options{}), geom.Scale(20, 20)
	id, _ := face.Font().Glyph('a')
	batch := atlas.Strike(face, em).Request(nil, id, 1, 2)
	batch.Rasterize()
	atlas.Add(batch)

	strike := atlas.Strike(face, em)
	glyph, ok := strike.Glyph(id, 1, 2)
	if !batch.Done() || !ok || atlas.Mask(glyph).Rect.Empty() || atlas.Stats().Hits != 1 {
		t.Errorf("the glyph is %v, %v, and the atlas %+v", glyph, ok, atlas.Stats())
	}
	secondBatch := strike.Request(nil, id, 1, 2)
	if secondBatch != nil {
		t.Error("requesting a cached glyph started a batch")
	}
}

func TestAColorGlyphIsStoredWithoutItsMargins(t *testing.T) {
	atlas := glyphatlas.New(glyphatlas.Options{})
	pixels, red := image.NewRGBA(image.Rect(-4, -4, 4, 4)), color.RGBA{R: 255, A: 255}
	pixels.SetRGBA(1, -2, red)
	strike, key := atlas.Strike(face, geom.Scale(8, 8)).Fleeting(), glyphatlas.ColorKey{ID: 5, Palette: 1}
	strike.AddColor(key, pixels)
	glyph, ok := strike.Color(key)
	stored := atlas.Pixels(glyph)
	if !ok || stored.Rect != image.Rect(1, -2, 2, -1) || stored.RGBAAt(1, -2) != red || atlas.ColorStats().Entries != 1 {
		t.Errorf("found is %v, the bounds are %v and the atlas is %+v", ok, stored.Rect, atlas.ColorStats())
	}
}
