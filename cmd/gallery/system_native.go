//go:build !js

package main

var commands = []command{
	show,
	{"serve", "build the gallery for a browser and serve it on loopback", "", serveCommand},
	{"shot", "write one page or all to PNG files", "", shotCommand},
	{"text", "draw text, black on transparent", "TEXT", textCommand},
	{"render", "draw an SVG, image or picture archive on a transparent background", "FILE", renderCommand},
	{"tour", "scroll the text pages and report what their frames cost", "", tourCommand},
}

// fetchFonts has nothing to fetch where the large fonts are embedded.
func fetchFonts(func(name string, data []byte, err error)) {}
