package fynedriver_test

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/window"
)

func Example() {
	a := fynedriver.NewWithID("com.example.hello") // was app.NewWithID
	w := a.NewWindow("Hello")
	w.SetContent(widget.NewLabel("Hello 👋"))
	w.ShowAndRun()
}

func ExampleNewHeadless() {
	w := fynedriver.NewHeadless().NewWindow("")
	defer w.Close()
	entry := widget.NewEntry()
	w.SetContent(entry)
	w.Resize(fyne.NewSize(200, 50))

	c := fynedriver.CanvasOf(w)
	c.SetScale(2)
	c.Click(fyne.NewPos(20, 20), window.Primary)
	c.Send(window.Text{Text: "Hello"})
	fmt.Println(entry.Text, c.Capture().Bounds())
	// Output: Hello (0,0)-(400,100)
}
