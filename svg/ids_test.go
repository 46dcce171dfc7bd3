package svg_test

import (
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/svg"
)

func TestPickingNamesElementsByID(t *testing.T) {
	doc, err := svg.Parse(strings.NewReader(`<svg xmlns="http://www.w3.org/2000/svg" width="50" height="10">
		<defs><rect id="tile" width="10" height="10"/><clipPath id="c"><rect id="inner" width="50" height="10"/></clipPath></defs>
		<g id="group" clip-path="url(#c)"><rect width="10" height="10"/><rect id="own" x="10" width="10" height="10"/></g>
		<rect x="20" width="10" height="10"/><use id="copy" href="#tile" x="30"/><use href="#tile" x="40"/></svg>`))
	if err != nil {
		t.Fatal(err)
	}
	drawing, err := doc.Draw(svg.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	c.Root().SetPicture(drawing.Picture)
	for i, expected := range []string{"group", "own", "", "copy", "tile"} {
		hit, ok := c.Pick(geom.Pt(float64(10*i+5), 5))
		if actual := append([]string{""}, drawing.IDs...)[hit.Tag]; !ok || actual != expected {
			t.Errorf("square %d is %q, expected %q", i, actual, expected)
		}
	}
}
