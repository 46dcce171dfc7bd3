package fynedriver

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Overlays implements fyne.Canvas.
func (c *Canvas) Overlays() fyne.OverlayStack { return &c.overlays }

// overlays is a stack of pop-ups, each with a focus of its own.
type overlays struct {
	c      *Canvas
	layers []*layer
}

func (o *overlays) Add(obj fyne.CanvasObject) {
	if obj == nil {
		return
	}
	o.layers = append(o.layers, &layer{root: obj})
	// A pop-up menu's container has no size, and counts on getting the canvas's.
	if _, ok := obj.(*widget.PopUp); !ok && obj.MinSize() == o.c.size {
		obj.Resize(o.c.size)
	}
	o.c.distrust()
}

// Remove takes away what is above obj too.
func (o *overlays) Remove(obj fyne.CanvasObject) {
	if i := slices.IndexFunc(o.layers, func(l *layer) bool { return l.root == obj }); i >= 0 {
		gone := slices.Clone(o.layers[i:])
		o.layers = slices.Delete(o.layers, i, len(o.layers))
		for _, l := range gone {
			l.focus(nil) // or an entry's caret would blink for ever
		}
		o.c.distrust()
	}
}

func (o *overlays) List() (all []fyne.CanvasObject) {
	for _, l := range o.layers {
		all = append(all, l.root)
	}
	return all
}

func (o *overlays) Top() fyne.CanvasObject {
	if len(o.layers) == 0 {
		return nil
	}
	return o.layers[len(o.layers)-1].root
}
