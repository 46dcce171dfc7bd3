package window

import (
	"strings"
	"syscall/js"
)

var apple = func() bool {
	navigator := js.Global().Get("navigator")
	return navigator.Truthy() && strings.Contains(navigator.Get("userAgent").String(), "Mac OS")
}()
