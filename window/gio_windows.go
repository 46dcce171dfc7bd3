package window

import (
	"time"
	"unsafe"

	"gioui.org/app"
	"golang.org/x/sys/windows"

	"github.com/lamina-gfx/lamina/compositor"
)

func hostMain(run func()) { run() }

var (
	user32           = windows.NewLazySystemDLL("user32.dll")
	getAsyncKeyState = user32.NewProc("GetAsyncKeyState")
	isIconic         = user32.NewProc("IsIconic")
	setWindowText    = user32.NewProc("SetWindowTextW")
)

// A gioView is what differs between the systems under Gio.
type gioView struct{ window uintptr }

func (v *gioView) set(e app.ViewEvent, _ bool) {
	if e, ok := e.(app.Win32ViewEvent); ok {
		v.window = e.HWND
	}
}

func (v *gioView) handles() (compositor.NativeWindow, error) {
	var instance windows.Handle
	err := windows.GetModuleHandleEx(windows.GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, nil, &instance)
	return compositor.Win32Window{Instance: uintptr(instance), Window: v.window}, err
}

// scrollFactor turns Gio's scrolling into pixels. Its notch is 120.
func (*gioView) scrollFactor(scale float64) float64 { return scale * wheelNotch / 120 }

// setTitle bypasses Gio's option, which would also restore and activate the window.
func (g *gioWindow) setTitle(title string) {
	text, err := windows.UTF16PtrFromString(title)
	if err != nil { // a title holds no NUL
		return
	}
	// From any other thread, the call would wait for the window's, which is waiting for us.
	g.app.Run(func() { _, _, _ = setWindowText.Call(g.view.window, uintptr(unsafe.Pointer(text))) })
}

func (g *gioWindow) isMinimized() bool {
	minimized, _, _ := isIconic.Call(g.view.window)
	return uint32(minimized) != 0
}

func (v *gioView) correctKey(e Key) Key { return resolveAltGr(e, v) }

func (*gioView) isRightAltDown() bool {
	state, _, _ := getAsyncKeyState.Call(windows.VK_RMENU)
	return int16(state) < 0
}

func (v *gioView) typesWithAltGr(virtualKey byte, shift bool) bool {
	const keyDown, keepDeadKeyState = 0x80, 1 << 2
	state := [256]byte{windows.VK_CONTROL: keyDown, windows.VK_MENU: keyDown}
	if shift {
		state[windows.VK_SHIFT] = keyDown
	}
	thread, _ := windows.GetWindowThreadProcessId(windows.HWND(v.window), nil) // 0 selects the caller's layout
	var text [8]uint16
	length := windows.ToUnicodeEx(uint32(virtualKey), 0, &state[0], &text[0], int32(len(text)),
		keepDeadKeyState, windows.GetKeyboardLayout(thread))
	isDeadKey := length < 0
	return isDeadKey || length > 0 && text[0] >= ' '
}

func (*gioWindow) resetLimits()          {}
func (*gioView) interval() time.Duration { return 0 }
func (*gioView) skipFrame()              {}
func (*gioView) close()                  {}
