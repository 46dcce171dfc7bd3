// What the manual's fragments take for granted.
package main

import (
	"time"

	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/window"
)

var form fyne.CanvasObject
