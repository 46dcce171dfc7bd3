package compositor_test

import (
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestTextPastItsBlockIsDrawnWhateverWasInViewBefore(t *testing.T) {
	for _, test := range []struct {
		name, text string
		width      float64
		scroll     geom.Point
	}{
		{"wrapped", strings.Repeat("word ", 200), 100, geom.Pt(0, 1500)},
		{"empty lines", strings.Repeat("\n", 100) + "end", 100, geom.Pt(0, 1700)},
		{"unwrapped", strings.Repeat("word ", 200), 0, geom.Pt(3000, 0)},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Preparation: compositor.PrepareNever})
			c.Root().SetScroll(test.scroll)
			node := c.Root().NewChild().NewChild()
			spans, paragraph := []textlayout.Span{{Text: test.text}}, textlayout.Paragraph{Width: test.width}
			node.SetPicture(record(func(r *picture.Recorder) { r.Text(fonts.LayoutSpans(spans, paragraph), geom.Point{}, black) }))
			expected := scenetest.Image(t, c, 200, 300)
			if area, _ := ink(expected, expected.Rect); area == 0 {
				t.Fatal("no text is in view")
			}

			node.SetTextBlock(fonts.NewBlock(spans, paragraph, 30), black)
			scenetest.Match(t, scenetest.Image(t, c, 200, 300), expected, 0)

			edited := fonts.NewBlock([]textlayout.Span{{Text: "short"}}, paragraph, 30)
			node.SetTextBlock(edited, black)
			scenetest.Image(t, c, 200, 300)
			edited.SetSpans(spans)
			scenetest.Match(t, scenetest.Image(t, c, 200, 300), expected, 0)
		})
	}
}
