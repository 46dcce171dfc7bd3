package scene

import "fyne.io/fyne/v2"

// departures holds the widgets and containers that have left a scene. Fyne's driver
// knows their canvas for another minute, and programs use it without a test for nil.
type departures map[fyne.CanvasObject]departure

type departure struct {
	canvas fyne.Canvas
	age    int
}

func (d departures) note(e *element) {
	switch e.obj.(type) {
	case fyne.Widget, *fyne.Container:
		d[e.obj] = departure{canvas: e.scene.canvas}
	}
}

// Age forgets the canvas of each object that left it more than limit calls ago.
func (r *Registry) Age(limit int) {
	r.mu.Lock()
	for obj, d := range r.departed {
		d.age++
		r.departed[obj] = d
	}
	r.mu.Unlock()
	r.forgetDeparted(func(d departure) bool { return d.age > limit })
}

// forgetDeparted makes a new map, since one never shrinks.
func (r *Registry) forgetDeparted(gone func(departure) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	kept := departures{}
	for obj, d := range r.departed {
		if !gone(d) {
			kept[obj] = d
		}
	}
	r.departed = kept
}
