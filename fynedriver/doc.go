// Package fynedriver runs Fyne programs on Lamina.
//
// Change the line that creates the app, and drop the import of Fyne's package app,
// which needs cgo and OpenGL:
//
//	a := fynedriver.NewWithID("com.example.notes") // was app.NewWithID
//	w := a.NewWindow("Notes")
//	w.SetContent(widget.NewLabel("Hello 👋"))
//	w.ShowAndRun()
//
// Each canvas object becomes a retained node, and a frame draws only what has changed,
// with WebGPU or on the CPU. An app from [NewHeadless] needs no display: its windows'
// canvases are drawn into images and worked by calls, for screenshots and tests.
//
// As in Fyne, objects belong to the app's goroutine, and others reach them through
// fyne.Do. That is the goroutine that made the app, and from Run on the one that runs it.
package fynedriver
