package compositor_test

import (
	"errors"
	"fmt"
	"image"
	"log"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/paint"
)

// A host presents through a surface while it can, and from then on shows images.
func ExampleCompositor_NewSurface() {
	c, err := compositor.New(compositor.Options{Backend: compositor.CPU, Background: paint.White})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	// The toolkit's own handles go here. The CPU back end does not look at them.
	window := compositor.XCBWindow{Connection: 1, Window: 1}
	surface, err := c.NewSurface(window, compositor.SurfaceOptions{Width: 640, Height: 480})
	if err == nil {
		defer surface.Close()
		_, err = c.Render(surface) // on each frame
	}
	if errors.Is(err, compositor.ErrNoSurface) {
		var frame compositor.Frame
		frame, err = c.Render(image.NewRGBA(image.Rect(0, 0, 640, 480)))
		fmt.Println("copy to the window:", frame.Damage)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output: copy to the window: [(0,0)-(640,480)]
}
