package ui

import (
	"image"
	"slices"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

const flashTime = 300 * time.Millisecond

// A flash marks pixels that a frame drew. It does not fade: that would damage them
// in every frame, and hide what else does.
type flash struct {
	area image.Rectangle
	left time.Duration
	node *compositor.Node
}

func (in *instruments) buildFlashes(parent *compositor.Node) {
	in.flashLayer, in.flashes = parent.NewChild(), nil
}

// flash marks the damage that the instruments did not cause themselves.
func (in *instruments) flash(damage, own []image.Rectangle) {
	for _, hole := range own {
		damage = without(damage, hole)
	}
	for _, r := range damage {
		if i := slices.IndexFunc(in.flashes, func(f flash) bool { return r.In(f.area) }); i >= 0 {
			in.flashes[i].left = flashTime
			continue
		}
		// Flashes are inset shadows, because the pointer never hits a shadow.
		unit := 1 / in.c.Scale()
		box := geom.Box{Rect: geom.LTRB(float64(r.Min.X)*unit, float64(r.Min.Y)*unit, float64(r.Max.X)*unit, float64(r.Max.Y)*unit)}
		in.rec.Shadow(box, paint.Shadow{Inset: true, Spread: box.Rect.Dy(), Color: paint.RGBA(0xf43f6e28)})
		in.rec.Shadow(box, paint.Shadow{Inset: true, Spread: 1, Color: rose})
		in.flashes = append(in.flashes, flash{r, flashTime, in.addNode(in.flashLayer, 0, 0)})
		in.changed(box.Rect)
		in.host.RequestFrame()
	}
}

// expire removes the flashes whose time is up.
func (in *instruments) expire(elapsed time.Duration) {
	kept := in.flashes[:0]
	for _, f := range in.flashes {
		if f.left -= elapsed; f.left > 0 && in.flashing {
			kept = append(kept, f)
			continue
		}
		in.changed(f.node.Bounds())
		f.node.Remove()
	}
	in.flashes = kept
}

// without returns what is left of some rectangles outside another.
func without(rects []image.Rectangle, hole image.Rectangle) (rest []image.Rectangle) {
	for _, r := range rects {
		cut := r.Intersect(hole)
		if cut.Empty() {
			rest = append(rest, r)
			continue
		}
		rest = append(rest,
			image.Rect(r.Min.X, r.Min.Y, r.Max.X, cut.Min.Y), image.Rect(r.Min.X, cut.Max.Y, r.Max.X, r.Max.Y),
			image.Rect(r.Min.X, cut.Min.Y, cut.Min.X, cut.Max.Y), image.Rect(cut.Max.X, cut.Min.Y, r.Max.X, cut.Max.Y))
	}
	return slices.DeleteFunc(rest, image.Rectangle.Empty)
}
