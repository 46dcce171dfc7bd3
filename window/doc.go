// Package window puts a compositor on the screen and delivers input, for programs
// that have no toolkit. The same program runs on X11, Wayland, Windows, macOS and
// in a browser.
//
//	func main() { window.Main(run) }
//
//	func run() error {
//		w, err := window.Open(window.Options{Title: "Hello", Size: geom.Pt(640, 480)})
//		if err != nil {
//			return err
//		}
//		dot := w.Compositor().Root().NewChild()
//		dot.SetPicture(circle)
//		return w.Run(func(e window.Event) {
//			if p, ok := e.(window.Pointer); ok {
//				dot.SetOffset(p.Position)
//			}
//		})
//	}
//
// The program changes the scene and the window renders it, at most once for each
// refresh of the display. Left alone, a window does no work. To animate, call
// [Window.RequestFrame] and move nodes at each [Frame]. Other goroutines reach the
// scene through [Window.Post]. Windows that share a goroutine share a [Loop].
// Windows with equal [compositor.DeviceOptions] share a [compositor.Device], on any goroutine.
//
// Positions and sizes are in the units of the scene, and the compositor's scale
// follows the display's.
package window
