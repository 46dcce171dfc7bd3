module github.com/lamina-gfx/lamina/bench/peers

go 1.27.0

require (
	gioui.org v0.10.3
	github.com/go-text/typesetting v0.3.5
	golang.org/x/image v0.49.0
)

require (
	gioui.org/shader v1.0.9 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
