//go:build !(amd64 || arm64) || purego

package raster

func (e *Ellipse) draw() { e.drawGo() }
