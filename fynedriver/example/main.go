// Example is a Fyne program of forms, lists, a table, rich text and dialogs. Only the
// line that makes its app knows of Lamina.
//
// With -screenshot it writes a PNG file and needs no display. What the user does is
// printed, a line for each action.
package main

import (
	"flag"
	"image/png"
	"log"
	"os"

	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/fynedriver"
	"github.com/lamina-gfx/lamina/fynedriver/example/orchard"
)

func main() {
	screenshot := flag.String("screenshot", "", "write the window to this PNG `file` and exit")
	flag.Parse()
	if *screenshot == "" {
		orchard.New(fynedriver.NewWithID("org.lamina.example"), os.Stdout).ShowAndRun() // was app.NewWithID
	} else if err := save(orchard.New(fynedriver.NewHeadless(), os.Stdout), *screenshot); err != nil {
		log.Fatal(err)
	}
}

func save(w fyne.Window, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := png.Encode(file, w.Canvas().Capture()); err != nil {
		return err
	}
	return file.Close()
}
