//go:build !ios && cgo

package window

import (
	"os"
	"time"

	"gioui.org/app"
	"github.com/ebitengine/purego/objc"

	"github.com/lamina-gfx/lamina/compositor"
)

// hostMain gives the main thread to AppKit, which never gives it back.
func hostMain(run func()) {
	interceptQuit()
	go func() {
		run()
		os.Exit(0)
	}()
	app.Main()
}

// interceptQuit adds applicationShouldTerminate: to Gio's application delegate. Without it,
// Command+Q, the Dock's Quit and logging out all end the process at once. With it, the
// process ends when the function given to Main returns.
func interceptQuit() {
	const terminateCancel = 0 // NSApplicationTerminateReply
	shouldTerminate := objc.NewIMP(func(_ objc.ID, _ objc.SEL, _ objc.ID) uint {
		requestQuit()
		return terminateCancel
	})
	objc.GetClass("GioAppDelegate").AddMethod(objc.RegisterName("applicationShouldTerminate:"), shouldTerminate, "Q@:@")
}

// A gioView is what differs between the systems under Gio.
type gioView struct {
	layer compositor.MetalLayer
	view  objc.ID
}

func (v *gioView) set(e app.ViewEvent, _ bool) {
	if e, ok := e.(app.AppKitViewEvent); ok {
		v.layer.Layer, v.view = e.Layer, objc.ID(e.View)
	}
}

func (v *gioView) handles() (compositor.NativeWindow, error) { return v.layer, nil }

// nativeWindow returns the NSWindow, or nil once it has closed. It needs the main thread.
func (v *gioView) nativeWindow() objc.ID { return v.view.Send(objc.RegisterName("window")) }

// setTitle bypasses Gio's option, which would also restore the window, and which is
// ignored in full screen.
func (g *gioWindow) setTitle(title string) {
	g.app.Run(func() {
		text := objc.ID(objc.GetClass("NSString")).Send(objc.RegisterName("stringWithUTF8String:"), title)
		g.view.nativeWindow().Send(objc.RegisterName("setTitle:"), text)
	})
}

func (g *gioWindow) isMinimized() (minimized bool) {
	g.app.Run(func() { minimized = objc.Send[bool](g.view.nativeWindow(), objc.RegisterName("isMiniaturized")) })
	return minimized
}

func (*gioWindow) resetLimits()               {}
func (*gioView) correctKey(e Key) Key         { return e }
func (*gioView) scrollFactor(float64) float64 { return 1 }
func (*gioView) interval() time.Duration      { return 0 }
func (*gioView) skipFrame()                   {}
func (*gioView) close()                       {}
