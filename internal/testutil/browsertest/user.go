package browsertest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"time"
	"unicode"
)

// Resize sets the size of the view, in CSS pixels like every position here.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.width, p.height = width, height
	p.Call("Emulation.setDeviceMetricsOverride", Args{"width": width, "height": height, "deviceScaleFactor": p.ratio, "mobile": false}, nil)
}

// SetRatio sets devicePixelRatio.
func (p *Page) SetRatio(ratio float64) {
	p.t.Helper()
	p.ratio = ratio
	p.Resize(p.width, p.height)
	p.Screenshot() // an emulated ratio reaches media queries only at the next paint
}

func (p *Page) mouse(kind string, at image.Point, button string, held int) {
	p.t.Helper()
	p.Call("Input.dispatchMouseEvent", Args{"type": kind, "x": at.X, "y": at.Y, "button": button, "buttons": held, "clickCount": 1}, nil)
}

// Move moves the pointer.
func (p *Page) Move(x, y int) { p.t.Helper(); p.mouse("mouseMoved", image.Pt(x, y), "none", 0) }

// Click clicks the first button.
func (p *Page) Click(x, y int) { p.t.Helper(); p.Drag(image.Pt(x, y), image.Pt(x, y)) }

// Drag moves the pointer with the first button held.
func (p *Page) Drag(from, to image.Point) {
	p.t.Helper()
	p.Move(from.X, from.Y)
	if p.mouse("mousePressed", from, "left", 1); from != to {
		p.mouse("mouseMoved", to, "left", 1)
	}
	p.mouse("mouseReleased", to, "left", 0)
}

// Scroll turns the wheel by notches of 60 pixels, towards the end of a page if they
// are positive.
func (p *Page) Scroll(x, y, notches int) {
	p.t.Helper()
	p.Call("Input.dispatchMouseEvent", Args{"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": 60 * notches}, nil)
}

// Type types text, a key at a time.
func (p *Page) Type(text string) {
	p.t.Helper()
	for _, r := range text {
		p.press(Args{"key": string(r), "code": "Key" + string(unicode.ToUpper(r)), "text": string(r)})
	}
}

var (
	modifierBits = map[string]int{"alt": 1, "ctrl": 2, "super": 4, "shift": 8}
	// domKeys holds the keys whose names differ in X, and their virtual codes.
	domKeys = map[string]struct {
		name string
		code int
	}{
		"BackSpace": {"Backspace", 8}, "Tab": {"Tab", 9}, "Return": {"Enter", 13}, "Prior": {"PageUp", 33}, "Next": {"PageDown", 34},
		"Left": {"ArrowLeft", 37}, "Up": {"ArrowUp", 38}, "Right": {"ArrowRight", 39}, "Down": {"ArrowDown", 40},
	}
)

// Key presses and releases keys by xdotool's names, such as "Return" or "ctrl+v".
func (p *Page) Key(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		parts, modifiers := strings.Split(key, "+"), 0
		for _, part := range parts {
			modifiers |= modifierBits[part]
		}
		name := parts[len(parts)-1]
		event := Args{"key": name, "code": name, "modifiers": modifiers}
		if k, ok := domKeys[name]; ok {
			event["key"], event["code"], event["windowsVirtualKeyCode"] = k.name, k.name, k.code
		} else if upper := strings.ToUpper(name); len(name) == 1 {
			event["code"], event["windowsVirtualKeyCode"] = "Key"+upper, upper[0]
		}
		p.press(event)
	}
}

func (p *Page) press(event Args) {
	p.t.Helper()
	for _, event["type"] = range []string{"keyDown", "keyUp"} {
		p.Call("Input.dispatchKeyEvent", event, nil)
	}
}

// Screenshot returns the view, in device pixels.
func (p *Page) Screenshot() *image.RGBA {
	p.t.Helper()
	var shot struct{ Data []byte }
	p.Call("Page.captureScreenshot", Args{"optimizeForSpeed": true}, &shot)
	decoded, err := png.Decode(bytes.NewReader(shot.Data))
	if err != nil {
		p.t.Fatal(err)
	}
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	return img
}

// Until takes screenshots until one is accepted or it has taken too long, and returns
// the last.
func (p *Page) Until(accept func(*image.RGBA) bool) *image.RGBA {
	p.t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if img := p.Screenshot(); accept(img) || time.Since(start) > timeout {
			return img
		}
	}
}
