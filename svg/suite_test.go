package svg_test

import (
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/svg"
)

// knownDifferences lists the cases of the resvg suite that do not match, and why.
var knownDifferences = map[string]string{
	"masking/clipPath/circle-shorthand-with-stroke-box":          whiteReference,
	"masking/clipPath/circle-shorthand-with-view-box":            whiteReference,
	"shapes/circle/missing-r-attribute":                          bulgingReference,
	"shapes/circle/simple-case":                                  bulgingReference,
	"shapes/ellipse/simple-case":                                 bulgingReference,
	"painting/fill/invalid-FuncIRI-with-a-currentColor-fallback": noStops,
	"painting/fill/invalid-FuncIRI-with-a-fallback-color":        noStops,
	"structure/style/non-presentational-attribute":               cssGeometry,
	"structure/style-attribute/non-presentational-attribute":     cssGeometry,
	"shapes/rect/ch-values":                                      "ch is half an em here, and the reference measures Noto Sans",
}

const (
	whiteReference   = "the reference has a white background"
	bulgingReference = "the reference's ellipse bulges by half a pixel"
	noStops          = "a gradient with no stops paints nothing, as in browsers, and the reference uses the fallback"
	cssGeometry      = "CSS sets the height, as in SVG 2 and browsers, and the reference follows SVG 1.1"
)

// countOutliers counts the pixels of either picture with a channel more than 12
// outside the range of the other's 3×3 neighbourhood.
func countOutliers(a, b *image.RGBA) (count int) {
	outside := func(v uint8, other *image.RGBA, x, y, channel int) bool {
		low, high := 255, 0
		near := image.Rect(x-1, y-1, x+2, y+2).Intersect(other.Rect)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			for x := near.Min.X; x < near.Max.X; x++ {
				w := int(other.Pix[other.PixOffset(x, y)+channel])
				low, high = min(low, w), max(high, w)
			}
		}
		return int(v) < low-12 || int(v) > high+12
	}
	for i := 0; i < len(a.Pix); i += 4 {
		if [4]uint8(a.Pix[i:]) == [4]uint8(b.Pix[i:]) {
			continue
		}
		x, y := i%a.Stride/4, i/a.Stride
		for c := range 4 {
			if v, w := a.Pix[i+c], b.Pix[i+c]; max(v, w)-min(v, w) > 12 && (outside(v, b, x, y, c) || outside(w, a, x, y, c)) {
				count++
				break
			}
		}
	}
	return count
}

// A canvas draws documents on one back end.
type canvas struct {
	*compositor.Compositor
	node *compositor.Node
}

func newCanvas(t *testing.T, backend compositor.Backend) canvas {
	c := scenetest.New(t, compositor.Options{Backend: backend})
	return canvas{c, c.Root().NewChild()}
}

func (c canvas) render(t *testing.T, source string, size image.Point) *image.RGBA {
	t.Helper()
	c.node.SetPicture(draw(t, source, svg.Options{Size: geom.Pt(float64(size.X), float64(size.Y))}).Picture)
	return scenetest.Image(t, c.Compositor, size.X, size.Y)
}

func TestResvgSuite(t *testing.T) {
	dir := testenv.Corpus(t, "svg/resvg")
	files, err := fs.Glob(os.DirFS(dir), "*/*/*.svg")
	if err != nil || len(files) != 442 {
		t.Fatalf("%d cases, %v", len(files), err)
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c, matched := newCanvas(t, backend), 0
		for _, file := range files {
			name := strings.TrimSuffix(file, ".svg")
			expected := scenetest.Load(t, filepath.Join(dir, name+".png"))
			actual := c.render(t, corpusFile(t, "svg/resvg/"+file), expected.Rect.Size())
			count := countOutliers(actual, expected)
			switch cause, known := knownDifferences[name]; {
			case count <= 50 && known:
				t.Errorf("%s matches, but is listed as different", name)
			case count <= 50:
				matched++
			case known:
				t.Logf("%s: %s", name, cause)
			default:
				saved := filepath.Join(os.TempDir(), "lamina-resvg", backend.String(), filepath.Base(name)+".png")
				scenetest.Save(t, saved, actual)
				t.Errorf("%s: %d pixels differ; see %s", name, count, saved)
			}
		}
		t.Logf("%d of %d match", matched, len(files))
	})
}

// The sampler holds what the suite lacks: masks, paint order, CSS shapes and
// transforms. Its reference is Chromium's drawing; docs/svg.md has the command.
func TestSamplerMatchesChromium(t *testing.T) {
	source, err := os.ReadFile("testdata/sampler.svg")
	if err != nil {
		t.Fatal(err)
	}
	expected := scenetest.Load(t, "testdata/sampler.png")
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		actual := newCanvas(t, backend).render(t, string(source), expected.Rect.Size())
		if count := countOutliers(actual, expected); count > 50 {
			t.Errorf("%d pixels differ", count)
			scenetest.Match(t, actual, expected, 60)
		}
	})
}
