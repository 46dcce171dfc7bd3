package pages

import (
	"context"
	"fmt"
	"image"
	"math"
	"path/filepath"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var imagesPage = Page{
	Name: "images", Title: "Images",
	Summary: "An image can be drawn before it is decoded. Those in view come first, and no frame waits for one.",
	build: func(v *View) {
		v.cards(imageDemos)
		v.section(fmt.Sprintf("Thumbnails: %d, streamed", len(v.assets.photos)))
		thumbnails(v)
	},
}

var imageDemos = []demo{
	{"Sampling", "paint.Smooth, paint.Nearest", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		tiny := imagequeue.FromImage(landscape(2, 15, 15))
		for i, sampling := range []paint.Sampling{paint.Smooth, paint.Nearest} {
			box := geom.XYWH(4+128*float64(i), 12, 120, 120)
			r.FillRoundRect(box, 8, paint.Pattern{Image: tiny, Rect: box, Sampling: sampling}.Paint())
		}
	}},
	{"Tiling", "paint.Repeat, paint.Reflect", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		tile := imagequeue.FromImage(landscape(4, 80, 80))
		for i, spread := range []paint.Spread{paint.Repeat, paint.Reflect} {
			box := geom.XYWH(4+128*float64(i), 12, 120, 120)
			r.FillRoundRect(box, 8, paint.Pattern{Image: tile, Rect: geom.XYWH(box.Min.X, box.Min.Y, 40, 40), Spread: spread}.Paint())
		}
	}},
	{"Nine-patch", "Recorder.NinePatch", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		frame := imagequeue.FromImage(pictureFrame(64))
		for _, box := range []geom.Rect{geom.XYWH(4, 12, 40, 40), geom.XYWH(4, 60, 40, 72), geom.XYWH(52, 12, 200, 40), geom.XYWH(52, 60, 200, 72)} {
			r.NinePatch(frame, geom.Uniform(28), box, geom.Uniform(14))
		}
	}},
	{"An image as paint", "paint.Pattern", func(v *View, r *picture.Recorder, _ *compositor.Node) {
		photo := paint.Pattern{Image: v.thumbnail(0), Rect: geom.XYWH(0, 0, stageW, stageH), Fit: paint.Cover}.Paint()
		r.FillPath(heart(geom.Pt(60, 72), 58), geom.NonZero, photo)
		letters := v.label("Aa", textlayout.Style{Size: 104, Weight: 700})
		r.Text(letters, geom.Pt(124, 110-letters.Baseline()), photo)
	}},
	{"Updated pixels: draw here", "Image.Update", func(v *View, r *picture.Recorder, stage *compositor.Node) {
		const cell = 8
		canvas, dabs := imagequeue.Solid(stageW/cell, stageH/cell, v.Well), 0
		// Only the pixel that changes is uploaded, and the picture is not recorded again.
		dab := func(p geom.Point) {
			x, y := int(p.X/cell), int(p.Y/cell)
			dabs++
			v.check(canvas.Update(image.Rect(x, y, x+1, y+1), image.NewUniform(hues[dabs/16%len(hues)]), image.Point{}))
		}
		for x := 16.0; x < stageW-16; x += 2.5 {
			dab(geom.Pt(x, stageH/2+44*math.Sin(x/24)))
		}
		box := geom.XYWH(0, 0, stageW, stageH)
		r.FillRoundRect(box, 8, paint.Pattern{Image: canvas, Rect: box, Sampling: paint.Nearest}.Paint())
		v.parts[stage] = Part{Touch: dab}
	}},
	{"A node as an image", "Node.Capture", func(v *View, r *picture.Recorder, stage *compositor.Node) {
		box := geom.XYWH(0, 0, 88, 88)
		v.rec.FillRoundRect(box, 20, paint.Linear(box.Min, box.Max, stops(indigo, rose)...))
		v.rec.FillPath(star(box.Center(), 30, 13, 5), geom.NonZero, solid(paint.White))
		pixels, err := v.addNode(stage, geom.Pt(4, 20)).Capture(context.Background(), box, 2)
		if v.check(err); err != nil {
			return
		}
		captured := imagequeue.FromImage(pixels)
		for i := range 4 {
			x, y := i%2, i/2
			r.PushTransform(geom.Rotate(0.12 * float64(i-2)).WithOffset(geom.Pt(160+54*float64(x), 38+54*float64(y))))
			r.Image(captured.Sub(image.Rect(88*x, 88*y, 88*x+88, 88*y+88)), around(geom.Point{}, 22))
			r.Pop()
		}
		v.note(r, "the node", 48, 132)
		v.note(r, "its image, in quarters", 187, 132)
	}},
}

// pictureFrame paints a round frame, whose middle rows and columns can stretch.
func pictureFrame(side int) *image.NRGBA {
	img, half := image.NewNRGBA(image.Rect(0, 0, side, side)), float64(side)/2
	for y := range side {
		for x := range side {
			d := math.Hypot(max(math.Abs(float64(x)+0.5-half)-4, 0), max(math.Abs(float64(y)+0.5-half)-4, 0))
			c := mix(mix(night, amber, d-12), mix(teal, indigo, float64(y)/float64(side)), d-17)
			img.SetNRGBA(x, y, faded(c, half-4-d))
		}
	}
	return img
}

// thumbnail returns a handle at once; the compositor decodes it when it is in view.
func (v *View) thumbnail(i int) *imagequeue.Image {
	return v.assets.images.Image(v.assets.photos[i], imagequeue.Options{Fit: image.Pt(480, 480)})
}

func thumbnails(v *View) {
	n, width := v.columns(168, gap)
	height, photos := math.Round(width*2/3), v.assets.photos
	v.list((len(photos)+n-1)/n, height+38, func(r *picture.Recorder, row int) {
		for i := row * n; i < min(row*n+n, len(photos)); i++ {
			x, w := v.column(i%n, width, gap)
			box := geom.XYWH(x, 0, w, height)
			r.FillRoundRect(box, 8, paint.Pattern{Image: v.thumbnail(i), Rect: box, Fit: paint.Cover}.Paint())
			r.Text(v.fitted(filepath.Base(photos[i].Name()), smallStyle, w), geom.Pt(x, height+6), solid(v.Muted))
		}
	})
}
