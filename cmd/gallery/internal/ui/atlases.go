package ui

import (
	"fmt"
	"time"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// atlasPeriod is the least time between copies of the atlases, which are megabytes.
const atlasPeriod = 400 * time.Millisecond

var atlasNames = map[string]string{"glyph_atlas": "Glyphs", "color_atlas": "Colour", "path_atlas": "Paths"}

// atlasMisses grows whenever an atlas gains an entry.
func atlasMisses(m *metrics.Frame) int64 {
	return m.Caches.GlyphAtlas.Misses + m.Caches.ColorAtlas.Misses + m.Caches.PathAtlas.Misses
}

// drawAtlases shows the atlases' pages as large as they fit in half the height.
func (in *instruments) drawAtlases() {
	for _, page := range in.pages {
		page.Free()
	}
	if in.pages = nil; !in.inspecting {
		in.present(in.atlases, geom.Point{})
		return
	}
	in.misses = atlasMisses(&in.last)
	room := in.area.Dx() - 2*panelMargin
	if in.graphing && room > 2*graphWidth {
		room -= graphWidth + panelMargin
	}
	const spacing, top, caption = 10, 38, 30
	all := in.c.AtlasPages()
	var side, height float64
	across := 0
	for more := true; more; more = across < len(all) && height > in.area.Dy()/2 {
		across++
		side = float64(max(min(int(room-2*panelPad+spacing)/across-spacing, 256), 1))
		height = top + float64((len(all)+across-1)/across)*(side+caption)
	}

	in.panel(float64(across)*(side+spacing)-spacing+2*panelPad, height)
	in.label("ATLAS PAGES", captionStyle, panelPad, 22, panelTheme.Muted)
	for i, page := range all {
		tile := geom.XYWH(panelPad+float64(i%across)*(side+spacing), top+float64(i/across)*(side+caption), side, side)
		img, size := imagequeue.FromImage(page.Image), page.Image.Bounds().Size()
		in.pages = append(in.pages, img)
		in.rec.FillRect(tile, solid(panelTheme.Well))
		in.rec.FillRect(tile, paint.Pattern{Image: img, Rect: tile, Fit: paint.Contain}.Paint())
		name := in.assets.Fonts().LayoutSpans([]textlayout.Span{
			{Text: atlasNames[page.Atlas], Style: smallStyle},
			{Text: fmt.Sprintf("  %d×%d", size.X, size.Y), Style: textlayout.Style{Size: smallStyle.Size, Color: panelTheme.Muted}},
		}, textlayout.Paragraph{Width: side, MaxLines: 1})
		in.rec.Text(name, geom.Pt(tile.Min.X, tile.Max.Y+6), solid(panelTheme.Ink))
	}
	in.present(in.atlases, geom.Pt(in.area.Min.X+panelMargin, in.area.Max.Y-panelMargin-height))
}
