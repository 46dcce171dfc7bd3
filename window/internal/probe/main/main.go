// Command main shows the probe's scene and prints a line for each event. Keys are
// its commands.
package main

import (
	"flag"
	"fmt"
	"slices"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/window"
	"github.com/lamina-gfx/lamina/window/internal/probe"
)

func main() {
	o := window.Options{Title: "probe", Size: geom.Pt(320, 240)}
	flag.Var(&o.Compositor.Backend, "backend", "auto, cpu or webgpu")
	flag.StringVar(&o.Element, "element", "", "the id of the element to fill")
	flag.Parse()
	window.Main(func() error {
		w, err := window.Open(o)
		if err != nil {
			return err
		}
		p := program{w: w, scene: probe.NewScene(w.Compositor())}
		defer fmt.Println("ended")
		return w.Run(p.handle)
	})
}

type program struct {
	w       *window.Window
	scene   *probe.Scene
	state   probe.State
	refused bool
	minSize geom.Point

	// An animation has frames to go. It began at start, and its latest frame at frameStart.
	frames            int
	start, frameStart time.Time
	costs             []time.Duration
}

func (p *program) handle(e window.Event) {
	switch e := e.(type) {
	case window.Resize:
		p.state.Size = e.Size
		fmt.Println("resize", e.Size.X, e.Size.Y, e.Scale)
	case window.Pointer:
		if e.Action == window.Press {
			p.state.Dot = e.Position
		}
		fmt.Println(e.Action, e.Position.X, e.Position.Y, "button", e.Button, "held", e.Buttons, "clicks", e.Clicks, e.Modifiers)
	case window.Wheel:
		p.state.Scroll += e.Delta.Y
		fmt.Println("wheel", e.Delta.X+0, e.Delta.Y+0)
	case window.Key:
		fmt.Println("key", e.Name, e.Down, e.Modifiers)
		if e.Down {
			p.command(e)
		}
	case window.Text:
		p.state.Text += e.Text
		fmt.Printf("text %q\n", e.Text)
	case window.Composition:
		fmt.Printf("composition %q\n", e.Text)
	case window.Focus:
		fmt.Println("focus", e.Focused)
	case window.Frame:
		p.animate(e.Time)
	case window.Drawn:
		if p.start.IsZero() {
			fmt.Println("drawn", p.w.Compositor().Info().Backend, "presents", e.Metrics.Presents, "pixels", e.Metrics.DamagedPixels)
		} else {
			p.costs = append(p.costs, time.Since(p.frameStart))
		}
	case window.Close:
		if fmt.Println("close"); !p.refused {
			p.refused = true
			p.w.KeepOpen()
		}
	}
	p.scene.Show(p.state)
}

func (p *program) command(e window.Key) {
	switch w := p.w; {
	case e.Name == "C" && e.Modifiers.Shortcut():
		fmt.Println("copied", w.SetClipboard(p.state.Text))
	case e.Name == "V" && e.Modifiers.Shortcut():
		text, err := w.Clipboard()
		p.state.Text = text
		fmt.Printf("pasted %q %v\n", text, err)
	case e.Name == "F2":
		w.SetTitle("probe <é>")
		w.SetCursor(window.CursorText)
		w.SetCaret(geom.XYWH(30, 20, 1, 20))
		fmt.Println("configured", w.SetSize(geom.Pt(360, 260)))
	case e.Name == "F3":
		w.SetFullScreen(true)
		w.SetCursor(window.CursorNone)
	case e.Name == "F4" && w.Compositor().Info().Backend == compositor.WebGPU:
		w.Compositor().LoseDevice()
		fmt.Println("lost")
	case e.Name == "F6":
		p.minSize = p.minSize.Add(geom.Pt(20, 10))
		fmt.Println("limited", w.SetSizeLimits(p.minSize, geom.Pt(2000, 1500)))
	case e.Name == "F7":
		w.SetFullScreen(false)
	case e.Name == "F8":
		p.frames, p.costs = animation, nil
		w.RequestFrame()
	case e.Name == "F9":
		w.Close()
	}
}

const animation = 30 // frames

// animate draws every pixel in each frame, and then prints their interval and median cost.
func (p *program) animate(now time.Time) {
	if p.frames == animation {
		p.start = now
	}
	if p.frames--; p.frames >= 0 {
		p.frameStart = time.Now()
		p.w.Compositor().Invalidate()
		p.w.RequestFrame()
		return
	}
	slices.Sort(p.costs)
	fmt.Println("animated", len(p.costs), "every", now.Sub(p.start)/animation, "costing", p.costs[len(p.costs)/2])
	p.start = time.Time{}
}
