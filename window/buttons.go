//go:build js || windows || (darwin && !ios && cgo) || (linux && gio)

package window

// heldButtons makes presses and releases for a system that reports what is held.
type heldButtons Buttons

// update sends p once for each button that has changed, or else as a move.
func (h *heldButtons) update(w *Window, p Pointer, held Buttons) {
	changed := Buttons(*h) ^ held
	if *h = heldButtons(held); changed == 0 {
		w.send(p)
	}
	for p.Button = Primary; p.Button <= Forward; p.Button <<= 1 {
		if p.Action = Release; held&p.Button != 0 {
			p.Action = Press
		}
		if changed&p.Button != 0 {
			w.send(p)
		}
	}
}
