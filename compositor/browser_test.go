package compositor_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/browsertest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// A browserCell is one square scene, for Chromium and for Lamina. The two may
// differ by worst levels in any channel, and by mean on average.
type browserCell struct {
	name, html string
	build      func(cell *compositor.Node)
	worst      int
	mean       float64
}

func matchBrowser(t *testing.T, side int, cells []browserCell) {
	const columns = 7
	at := func(i int) (x, y int) { return i % columns * side, i / columns * side }
	var page strings.Builder
	page.WriteString("<!doctype html><style>div,canvas,svg{position:absolute;box-sizing:border-box}</style>")
	for i, c := range cells {
		x, y := at(i)
		page.WriteString(div(x, y, side, side, "overflow:hidden;isolation:isolate", c.html))
	}
	expected := browsertest.Screenshot(t, page.String(), columns*side, (len(cells)+columns-1)/columns*side)
	onStage(t, compositor.Options{Background: paint.White}, expected.Rect.Dx(), expected.Rect.Dy(), func(t *testing.T, s *stage) {
		for i, c := range cells {
			x, y := at(i)
			cell := s.Root().NewChild()
			cell.SetOffset(geom.Pt(float64(x), float64(y)))
			cell.SetClipRect(geom.XYWH(0, 0, float64(side), float64(side)))
			cell.SetIsolated(true)
			c.build(cell)
		}
		s.frame(t)
		for i, c := range cells {
			t.Run(c.name, func(t *testing.T) {
				x, y := at(i)
				got, expected := crop(s.img, x, y, side, side), crop(expected, x, y, side, side)
				worst, _ := scenetest.Difference(got, expected)
				mean := meanDifference(got, expected)
				t.Logf("worst %d, mean %.2f", worst, mean)
				if scenetest.Match(t, got, expected, c.worst); mean > c.mean {
					t.Errorf("the mean difference is over %v", c.mean)
				}
			})
		}
	})
}

// meanDifference averages over the colour channels of two opaque pictures.
func meanDifference(a, b *image.RGBA) (mean float64) {
	for i, v := range a.Pix {
		mean += math.Abs(float64(v)-float64(b.Pix[i])) / float64(len(a.Pix)*3/4)
	}
	return mean
}

func div(x, y, w, h int, style string, content ...string) string {
	return fmt.Sprintf(`<div style="left:%dpx;top:%dpx;width:%dpx;height:%dpx;%s">%s</div>`, x, y, w, h, style, strings.Join(content, ""))
}

func TestBlendsAgreeWithChromium(t *testing.T) {
	names := strings.Fields(`source-over clear copy destination destination-over source-in destination-in source-out destination-out
		source-atop destination-atop xor lighter multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light
		difference exclusion hue saturation color luminosity`)
	// Each colour, as a column, meets each as a row.
	colors := []uint32{0x000000ff, 0xffffffff, 0x808080ff, 0xe11d48ff, 0x2563ebff, 0x16a34aff, 0xfacc15ff, 0x00ffffff, 0xe11d4880, 0x2563ebc0, 0xfacc1540}
	bars := func(m geom.Affine) func(*picture.Recorder) {
		return func(r *picture.Recorder) {
			r.PushTransform(m)
			for i, c := range colors {
				r.FillRect(geom.XYWH(float64(4*i), 0, 4, 48), paint.Solid(paint.RGBA(c)))
			}
		}
	}
	var columns string
	for i, c := range colors {
		columns += fmt.Sprintf("g.fillStyle='#%08x';g.fillRect(%d,0,4,48);", c, 4*i)
	}
	var cells []browserCell
	for mode, name := range names {
		// A canvas has no operator for these two, which ignore the source.
		apply := map[string]string{"clear": "g.clearRect(0,0,48,48)", "destination": ";"}[name]
		if apply == "" {
			apply = "g.globalCompositeOperation='" + name + "';g.setTransform(0,1,1,0,0,0);g.drawImage(c,0,0)"
		}
		cells = append(cells, browserCell{name,
			"<canvas width=48 height=48></canvas><script>{let c=document.currentScript.previousSibling,g=c.getContext('2d');" + columns + apply + "}</script>",
			func(cell *compositor.Node) {
				add(cell, 0, 0, bars(geom.Identity()))
				add(cell, 0, 0, bars(geom.Affine{B: 1, C: 1})).SetBlend(paint.Blend(mode))
			}, 3, 0.4})
	}
	matchBrowser(t, 48, cells)
}

func TestFiltersAgreeWithChromium(t *testing.T) {
	content := div(40, 40, 50, 40, "background:#e11d48") + div(70, 60, 50, 60, "background:#2563ebc0")
	draw := func(r *picture.Recorder) {
		r.FillRect(geom.XYWH(40, 40, 50, 40), red)
		r.FillRect(geom.XYWH(70, 60, 50, 60), paint.Solid(paint.RGBA(0x2563ebc0)))
	}
	var cells []browserCell
	filter := func(css string, worst int, mean float64, filters ...paint.Filter) {
		cells = append(cells, browserCell{css, div(0, 0, 160, 160, "filter:"+css, content),
			func(cell *compositor.Node) { add(cell, 0, 0, draw).SetFilters(filters...) }, worst, mean})
	}
	// Chromium stands three box blurs of whole widths in for a Gaussian, and draws
	// none below about a pixel. TestBlursAreGaussian is the stricter test.
	for _, sigma := range []float64{1, 2, 3, 5, 8, 16, 40} {
		filter(fmt.Sprintf("blur(%vpx)", sigma), 14, 1, paint.Blur(sigma))
	}
	for _, sigma := range []float64{0, 1, 4, 12} {
		filter(fmt.Sprintf("drop-shadow(9px -6px %vpx #064c)", sigma), 12, 0.5, paint.DropShadow{Offset: geom.Pt(9, -6), Sigma: sigma, Color: paint.RGBA(0x006644cc)})
	}
	filter("saturate(0.3)", 2, 0.3, paint.Saturate(0.3))
	filter("saturate(2)", 2, 0.3, paint.Saturate(2))
	filter("invert(1) opacity(0.5)", 2, 0.3, paint.ColorMatrix{{-1, 0, 0, 0, 1}, {0, -1, 0, 0, 1}, {0, 0, -1, 0, 1}, {0, 0, 0, 0.5, 0}})
	filter("drop-shadow(8px 8px 2px red) saturate(0) blur(3px)", 12, 0.5,
		paint.DropShadow{Offset: geom.Pt(8, 8), Sigma: 2, Color: paint.RGB(0xff0000)}, paint.Saturate(0), paint.Blur(3))
	for _, sigma := range []float64{2, 6, 20} {
		css := fmt.Sprintf("backdrop-filter:blur(%vpx)", sigma)
		cells = append(cells, browserCell{css, div(0, 0, 160, 160, "background:white", content) + div(50, 20, 90, 80, "background:#fff4;"+css),
			func(cell *compositor.Node) {
				add(add(cell, 0, 0, rect(160, 160, white)), 0, 0, draw)
				add(cell, 50, 20, rect(90, 80, paint.Solid(paint.RGBA(0xffffff44)))).SetBackdrop(geom.Box{Rect: geom.XYWH(0, 0, 90, 80)}, paint.Blur(sigma))
			}, 8, 1})
	}
	matchBrowser(t, 160, cells)
}

func TestBoxesAgreeWithChromium(t *testing.T) {
	area := geom.XYWH(30, 35, 70, 56)
	var cells []browserCell
	cell := func(css string, worst int, mean float64, draw func(*picture.Recorder)) {
		cells = append(cells, browserCell{css, div(30, 35, 70, 56, css), drawing(draw), worst, mean})
	}
	for _, radius := range []float64{0, 4, 16} {
		box, css, edge := geom.Rounded(area, radius), fmt.Sprintf("border-radius:%vpx;", radius), 18
		if radius > 0 {
			edge = 48 // Chromium's coverage of curves is coarse
		}
		for _, s := range []paint.Shadow{
			{Offset: geom.Pt(5, 7), Spread: 3}, {Sigma: 1}, {Offset: geom.Pt(3, 6), Sigma: 4},
			{Sigma: 3, Spread: 12}, {Offset: geom.Pt(0, 14), Sigma: 5, Spread: -6}, {Sigma: 20, Spread: 2},
		} {
			for inset, word := range []string{"", "inset"} {
				shadow := s
				shadow.Color, shadow.Inset = paint.RGBA(0x001133cc), inset == 1
				cell(css+fmt.Sprintf("box-shadow:%s %vpx %vpx %vpx %vpx #013c", word, s.Offset.X, s.Offset.Y, 2*s.Sigma, s.Spread), edge, 1,
					func(r *picture.Recorder) { r.Shadow(box, shadow) })
			}
		}
		cell(css+"border:solid #2563eb;border-width:2px 9px 0 5px", 2*edge, 0.1, func(r *picture.Recorder) {
			r.Border(box, geom.Insets{Top: 2, Right: 9, Left: 5}, blue)
		})
	}
	cell("border-radius:50%;border:6px solid #2563eb", 80, 0.4, func(r *picture.Recorder) { r.Border(geom.Ellipse(area), geom.Uniform(6), blue) })
	cell("border-radius:90px 0 30px 10px;background:#2563eb", 48, 0.2, func(r *picture.Recorder) { r.FillBox(geom.Corners(area, 90, 0, 30, 10), blue) })

	const stops = "#e11d48,#facc15,#2563eb"
	left, center := geom.Pt(30, 0), area.Center()
	for _, g := range []struct {
		css   string
		paint paint.Paint
	}{
		{"linear-gradient(90deg," + stops + ")", paint.Linear(left, geom.Pt(100, 0), rainbow...)},
		{"linear-gradient(90deg,#e11d48,transparent)", paint.Linear(left, geom.Pt(100, 0), rainbow[0], paint.Stop{Offset: 1})},
		{"repeating-linear-gradient(90deg," + stops + " 20px)", paint.Linear(left, geom.Pt(50, 0), rainbow...).WithSpread(paint.Repeat)},
		{"radial-gradient(30px," + stops + ")", paint.Radial(center, 30, rainbow...)},
		{"radial-gradient(40px 20px," + stops + ")", paint.Radial(center, 20, rainbow...).Transform(geom.Scale(2, 1).About(center))},
		{"conic-gradient(" + stops + ")", paint.Sweep(center, -math.Pi/2, rainbow...)},
	} {
		cell("background:"+g.css, 3, 0.3, func(r *picture.Recorder) { r.FillRect(area, g.paint) })
	}

	// The stroke is far wider than its last segment is long.
	cells = append(cells, browserCell{"wide stroke",
		`<svg width=130 height=130><path transform="translate(-40)" d="M110 50 V60 H100" fill="none" stroke="#0008" stroke-width="50"/></svg>`,
		func(cell *compositor.Node) {
			add(cell, -40, 0, func(r *picture.Recorder) {
				r.StrokePath(polygon(false, 110, 50, 110, 60, 100, 60), paint.Stroke{Width: 50}, paint.Solid(paint.RGBA(0x88)))
			})
		}, 1, 0.1})
	matchBrowser(t, 130, cells)
}
