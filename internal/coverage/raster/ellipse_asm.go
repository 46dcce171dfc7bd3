//go:build (amd64 || arm64) && !purego

package raster

import "github.com/lamina-gfx/lamina/internal/base/isa"

func (e *Ellipse) draw() {
	if isa.Vectors {
		_, _ = e.rows.at[e.width], e.rows.at[e.height] // both have a border to spare
		ellipseAsm(e)
	} else {
		e.drawGo()
	}
}

// The assembly is written by internal/backend/asmgen.
//
//go:noescape
func ellipseAsm(e *Ellipse)
