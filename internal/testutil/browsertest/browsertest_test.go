package browsertest

import (
	"image/color"
	"testing"
)

func TestScreenshotReachesTheFarCorner(t *testing.T) {
	img := Screenshot(t, `<div style="position:absolute;left:119px;top:89px;width:1px;height:1px;background:#123456">`, 120, 90)
	if corner, beside := img.RGBAAt(119, 89), img.RGBAAt(118, 89); corner != (color.RGBA{0x12, 0x34, 0x56, 255}) || beside.R != 255 {
		t.Errorf("got %v beside %v", corner, beside)
	}
}
