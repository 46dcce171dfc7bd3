package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"syscall/js"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
)

// A page is the host in a browser: a box that holds a canvas, and a hidden field
// that has the keyboard. A browser has one thread, and its callbacks only queue events.
type page struct {
	w                            *Window
	document, box, canvas, field js.Value
	whole                        bool
	// undo removes the listeners.
	undo []func()

	geometry geometry
	// exact is the box's size in device pixels, as the browser last gave it.
	exact image.Point
	// ratio is the query that matches until devicePixelRatio changes.
	ratio              js.Value
	onRatio, onFrame   js.Func
	frame              js.Value
	origin             time.Time
	presented          bool
	context, imageData js.Value
	imageSize          image.Point

	held  heldButtons
	names map[string]KeyName
	paste paste
}

func hostMain(run func()) { run() }

func openHost(w *Window, _ geom.Point, element string) (host, geometry, error) {
	p := &page{w: w, document: js.Global().Get("document"), whole: element == "", names: map[string]KeyName{}}
	if !p.document.Truthy() || !p.document.Get("body").Truthy() {
		return nil, geometry{}, fmt.Errorf("%w: there is no document with a body", ErrNoDisplay)
	}
	parent, position := p.document.Get("body"), "position:fixed;inset:0;"
	if !p.whole {
		parent, position = p.document.Call("getElementById", element), "position:relative;width:100%;height:100%;"
	}
	if parent.IsNull() {
		return nil, geometry{}, fmt.Errorf("%w: the page has no element with the id %q", ErrNoDisplay, element)
	}
	p.box = p.create("div", position+"overflow:clip;touch-action:none;user-select:none;-webkit-user-select:none;visibility:hidden")
	p.canvas = p.create("canvas", "position:absolute;inset:0;width:100%;height:100%")
	// iOS zooms to a field whose font is smaller than this.
	p.field = p.create("textarea", "position:absolute;left:0;top:0;width:1px;height:1px;padding:0;border:0;opacity:0;"+
		"pointer-events:none;resize:none;overflow:hidden;white-space:pre;font-size:16px")
	for name, value := range map[string]string{"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false", "inputmode": "none"} {
		p.field.Call("setAttribute", name, value)
	}
	p.box.Call("append", p.canvas, p.field)
	parent.Call("append", p.box)

	p.origin = time.Now().Add(-milliseconds(js.Global().Get("performance").Call("now")))
	p.onFrame = p.callback(func(stamp js.Value) { w.send(tick(p.origin.Add(milliseconds(stamp)))) })
	p.watchSize()
	p.listenToPointer()
	p.listenToKeys()
	p.listen(p.box, "fullscreenchange", p.reportFullScreen)
	p.listen(p.box, "fullscreenerror", p.reportFullScreen)
	return p, p.geometry, nil
}

func milliseconds(v js.Value) time.Duration {
	return time.Duration(v.Float() * float64(time.Millisecond))
}

func (p *page) create(tag, style string) js.Value {
	e := p.document.Call("createElement", tag)
	e.Get("style").Set("cssText", style)
	return e
}

// callback makes a function that lasts as long as the window. It must not block.
func (p *page) callback(f func(js.Value)) js.Func {
	fn := js.FuncOf(func(_ js.Value, arguments []js.Value) any { f(arguments[0]); return nil })
	p.undo = append(p.undo, fn.Release)
	return fn
}

func (p *page) listen(target js.Value, kind string, f func(js.Value)) {
	fn := p.callback(f)
	target.Call("addEventListener", kind, fn, map[string]any{"passive": false})
	p.undo = append(p.undo, func() { target.Call("removeEventListener", kind, fn) })
}

func (p *page) close() {
	js.Global().Call("cancelAnimationFrame", p.frame)
	for _, f := range p.undo {
		f()
	}
	p.box.Call("remove")
}

func (p *page) watchSize() {
	observer := js.Global().Get("ResizeObserver").New(p.callback(func(entries js.Value) {
		if exact := entries.Index(0).Get("devicePixelContentBoxSize"); exact.Truthy() {
			p.exact = image.Pt(exact.Index(0).Get("inlineSize").Int(), exact.Index(0).Get("blockSize").Int())
		}
		p.measure()
	}))
	box := "content-box"
	if js.Global().Get("Reflect").Call("has", js.Global().Get("ResizeObserverEntry").Get("prototype"), "devicePixelContentBoxSize").Bool() {
		box = "device-pixel-content-box"
	}
	observer.Call("observe", p.box, map[string]any{"box": box})
	p.onRatio = p.callback(func(js.Value) { p.measure() })
	p.undo = append(p.undo, func() {
		observer.Call("disconnect")
		p.ratio.Set("onchange", nil)
	})
	p.measure()
}

func (p *page) measure() {
	box, scale := p.box.Call("getBoundingClientRect"), js.Global().Get("devicePixelRatio").Float()
	g := geometry{image.Pt(int(math.Round(box.Get("width").Float()*scale)), int(math.Round(box.Get("height").Float()*scale))), scale}
	// Only the browser knows how it rounds, but its figure may be out of date.
	if p.exact.Sub(g.size).In(image.Rect(-1, -1, 2, 2)) {
		g.size = p.exact
	}
	if scale != p.geometry.scale {
		if p.ratio.Truthy() {
			p.ratio.Set("onchange", nil)
		}
		p.ratio = js.Global().Call("matchMedia", fmt.Sprintf("(resolution: %vdppx)", scale))
		p.ratio.Set("onchange", p.onRatio)
	}
	if g != p.geometry {
		p.geometry = g
		p.w.send(g)
	}
}

func (p *page) configure(old, now settings) {
	style := p.box.Get("style")
	if now.title != old.title {
		if p.field.Call("setAttribute", "aria-label", now.title); p.whole {
			p.document.Set("title", now.title)
		}
	}
	if now.cursor != old.cursor {
		style.Set("cursor", now.cursor.String())
	}
	if c := now.caret; c != old.caret {
		for name, value := range map[string]float64{"left": c.Min.X, "top": c.Min.Y, "height": max(c.Dy(), 1)} {
			p.field.Get("style").Set(name, fmt.Sprint(value, "px"))
		}
		if p.field.Set("inputMode", "text"); c == (geom.Rect{}) {
			p.field.Set("inputMode", "none")
		}
	}
	if now.visible && !old.visible {
		if style.Set("visibility", ""); p.whole {
			p.raise()
		}
	} else if !now.visible {
		style.Set("visibility", "hidden")
	}
	if now.fullScreen && !old.fullScreen && p.document.Get("fullscreenEnabled").Truthy() {
		go await(p.box.Call("requestFullscreen")) //nolint:errcheck // the browser may refuse
	} else if old.fullScreen && !now.fullScreen && p.document.Get("fullscreenElement").Equal(p.box) {
		p.document.Call("exitFullscreen")
	}
}

func (p *page) reportFullScreen(js.Value) {
	p.w.send(fullScreenChanged(p.document.Get("fullscreenElement").Equal(p.box)))
}

func (p *page) resize(geom.Point) {}
func (p *page) raise()            { p.field.Call("focus", map[string]any{"preventScroll": true}) }
func (p *page) ticked()           {}

func (p *page) requestTick(time.Time) { p.frame = js.Global().Call("requestAnimationFrame", p.onFrame) }

func (p *page) handles() (compositor.NativeWindow, error) {
	p.presented = true
	return compositor.Canvas{Element: p.canvas}, nil
}

func (p *page) show(img *image.RGBA, damage []image.Rectangle) error {
	if !p.context.Truthy() {
		if p.presented { // a canvas keeps its first kind of context
			old := p.canvas
			p.canvas = old.Call("cloneNode")
			old.Call("replaceWith", p.canvas)
		}
		if p.context = p.canvas.Call("getContext", "2d", map[string]any{"alpha": false}); !p.context.Truthy() {
			return errors.New("the canvas gives no 2D context")
		}
		p.listen(p.canvas, "contextrestored", func(js.Value) { p.context.Call("putImageData", p.imageData, 0, 0) })
	}
	if size := img.Rect.Size(); size != p.imageSize {
		p.canvas.Set("width", size.X)
		p.canvas.Set("height", size.Y)
		p.imageData, p.imageSize = p.context.Call("createImageData", size.X, size.Y), size
	}
	for _, r := range damage {
		// One copy of whole rows costs less than a call for each part of one.
		from, to := img.PixOffset(r.Min.X, r.Min.Y), img.PixOffset(r.Max.X, r.Max.Y-1)
		js.CopyBytesToJS(p.imageData.Get("data").Call("subarray", from, to), img.Pix[from:to])
		p.context.Call("putImageData", p.imageData, 0, 0, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	}
	return nil
}
