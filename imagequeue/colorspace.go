package imagequeue

// ColorSpace returns the space in which the pixels of m are to be averaged.
func (m *Image) ColorSpace() ColorSpace { return m.root().options.ColorSpace }
