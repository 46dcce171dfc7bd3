package window

// A Cursor is a shape of the pointer.
type Cursor uint8

// The cursors.
const (
	CursorDefault Cursor = iota
	CursorText
	// CursorPointer is the hand over a link.
	CursorPointer
	CursorCrosshair
	CursorGrab
	CursorGrabbing
	CursorMove
	CursorResizeX
	CursorResizeY
	CursorNotAllowed
	CursorWait
	CursorNone
	cursorCount
)

// String returns the cursor's name in CSS.
func (c Cursor) String() string {
	if c >= cursorCount {
		c = CursorDefault
	}
	return [cursorCount]string{
		"default", "text", "pointer", "crosshair", "grab", "grabbing", "move",
		"ew-resize", "ns-resize", "not-allowed", "wait", "none",
	}[c]
}
