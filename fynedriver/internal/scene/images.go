package scene

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
)

const (
	drawingBudget = 32 << 20
	// drawingHeight is the height at which an SVG is kept, to be scaled to any other.
	drawingHeight = 256
)

type drawingKey struct {
	source string
	aspect float32
}

func (s *Scene) drawImage(e *element, img *canvas.Image, offset *geom.Point) {
	state := e.state()
	// Fyne has decoded the image by now, or has logged why it could not.
	if img.Image == nil || e.size.Width <= 0 || e.size.Height <= 0 {
		if state.free(); e.differs(look{}) {
			s.finish(e)
		}
		return
	}
	aspect := img.Aspect()
	if e.refreshed || state.pixels == nil && state.source == "" {
		if source := svgSource(img, e.overridden); source == "" || s.drawing(drawingKey{source, aspect}) == nil {
			state.load(img.Image)
		} else if source != state.source {
			state.free()
			state.source, state.recorded = source, false
		}
	}
	// The image is stretched over all, and shows within size.
	size, all := s.cover(e.size), s.cover(e.size)
	if aspect > 0 && aspect < math.MaxFloat32 {
		switch shape := float64(aspect); img.FillMode {
		case canvas.ImageFillContain, canvas.ImageFillOriginal:
			down := func(v float64) float64 { return max(math.Floor(v*s.scale+slack), 1) / s.scale }
			all = geom.Pt(down(min(size.X, size.Y*shape)), down(min(size.Y, size.X/shape)))
			*offset = offset.Add(size.Sub(all).Mul(s.scale / 2).Add(geom.Pt(slack, slack)).Floor().Mul(1 / s.scale))
			size = all
		case canvas.ImageFillCover:
			all = geom.Pt(max(size.X, size.Y*shape), max(size.Y, size.X/shape))
		}
	}
	radius := max(min(float64(img.CornerRadius), size.X/2, size.Y/2), 0)
	e.node.SetOpacity(min(max(img.Alpha(), 0), 1))
	if !e.differs(look{size: size, n: [4]float64{all.X, all.Y, radius, float64(img.ScaleMode)}}) {
		return
	}
	box, rect := geom.Rounded(geom.Rect{Max: size}, radius), geom.Rect{Max: all}.Add(size.Sub(all).Mul(0.5))
	if state.source == "" {
		s.pixels(state.pixels, box, rect, img.ScaleMode)
	} else {
		s.recorder.PushClip(box)
		s.recorder.PushTransform(geom.Scale(all.X/(drawingHeight*float64(aspect)), all.Y/drawingHeight).WithOffset(rect.Min))
		s.recorder.Picture(s.drawing(drawingKey{state.source, aspect}))
	}
	s.finish(e)
}

func (s *Scene) drawRaster(e *element, r *canvas.Raster) {
	state, size := e.state(), s.cover(e.size)
	if r.Generator == nil || size.X == 0 || size.Y == 0 {
		state.free()
		size = geom.Point{}
	} else if e.stale || !state.recorded || size != state.look.size {
		state.load(r.Generator(int(math.Round(size.X*s.scale)), int(math.Round(size.Y*s.scale))))
	}
	e.node.SetOpacity(min(max(r.Alpha(), 0), 1))
	if e.differs(look{size: size, n: [4]float64{float64(r.ScaleMode)}}) {
		s.pixels(state.pixels, geom.Box{Rect: geom.Rect{Max: size}}, geom.Rect{Max: size}, r.ScaleMode)
		s.finish(e)
	}
}

func (s *Scene) pixels(img *imagequeue.Image, box geom.Box, rect geom.Rect, mode canvas.ImageScale) {
	if img != nil {
		p := paint.Pattern{Image: img, Rect: rect}
		if mode == canvas.ImageScalePixels {
			p.Sampling = paint.Nearest
		}
		s.recorder.FillBox(box, p.Paint())
	}
}

// load copies src, over the last pixels if it is of their size.
func (l *leaf) load(src image.Image) {
	var bounds image.Rectangle
	if _, endless := src.(*image.Uniform); endless {
		bounds = image.Rect(0, 0, 1, 1)
	} else if src != nil {
		bounds = src.Bounds()
	}
	all := image.Rectangle{Max: bounds.Size()}
	if l.pixels != nil {
		if size, _ := l.pixels.Size(); size == all.Max && l.pixels.Update(all, src, bounds.Min) == nil {
			return
		}
	}
	l.free()
	l.recorded = false
	if u, ok := src.(*image.Uniform); ok {
		l.pixels = imagequeue.Solid(1, 1, Color(u.C))
	} else if !bounds.Empty() {
		l.pixels = imagequeue.FromImage(src)
	}
}

// svgSource returns the image's SVG in its theme's colour, or "" if it is not one.
func svgSource(img *canvas.Image, overridden bool) string {
	named := func(name string) bool { return strings.EqualFold(filepath.Ext(name), ".svg") }
	if img.Resource == nil {
		if !named(img.File) {
			return ""
		}
		content, _ := os.ReadFile(img.File) // if it has gone, Fyne's pixels are shown
		return string(content)
	}
	content := img.Resource.Content()
	if !named(img.Resource.Name()) && !bytes.HasPrefix(content, []byte("<")) {
		return ""
	}
	if themed, ok := img.Resource.(fyne.ThemedResource); ok && overridden {
		content, _ = canvas.RecolorSVG(content, themeColor(themed.ThemeColorName(), img)) // on an error it is unchanged
	}
	return string(content)
}

// drawing returns the picture of an SVG, or nil if only Fyne can read it.
func (r *Registry) drawing(k drawingKey) *picture.Picture {
	if !(k.aspect > 0 && k.aspect < math.MaxFloat32) {
		return nil
	}
	return r.drawings.Get(k, func() (*picture.Picture, int) {
		var d svg.Drawing
		if doc, err := svg.Parse(strings.NewReader(k.source)); err == nil {
			d, _ = doc.Draw(svg.Options{Size: geom.Pt(drawingHeight*float64(k.aspect), drawingHeight)})
		}
		return d.Picture.Unsnapped(), 1024 + 6*len(k.source)
	})
}
