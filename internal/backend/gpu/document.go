package gpu

import (
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// documentWidth is the width of a document's tables, in fours of words.
const documentWidth = frame.MaxWords / maxTableRows

// A document is the device's copy of a frame.Document.
type document struct {
	source *frame.Document
	tables [3]webgpu.Texture
	group  webgpu.BindGroup
}

func (d *document) release() {
	d.group.Release()
	for i := range d.tables {
		d.tables[i].Release()
	}
	d.source = nil
}

// A documentSet is the device's copy of a frame's Documents.
type documentSet []document

// upload copies those of all that are new, and frees those that are gone.
func (set *documentSet) upload(c *deviceContext, all []*frame.Document) error {
	for len(*set) < len(all) {
		*set = append(*set, document{})
	}
	for i := range *set {
		var source *frame.Document
		if i < len(all) {
			source = all[i]
		}
		if d := &(*set)[i]; d.source != source {
			d.release()
			if source != nil {
				if err := d.upload(c, source); err != nil {
					d.release()
					return err
				}
			}
		}
	}
	return nil
}

// upload makes d, which is empty, a copy of source.
func (d *document) upload(c *deviceContext, source *frame.Document) (err error) {
	// The gradients come first, so that a shape finds one by its number.
	paints := records{all: make([]record, 4*len(source.Gradients))}
	for i := range source.Gradients {
		g := &source.Gradients[i]
		head := paints.intervals(g, frame.Of(source.Intervals, g.Intervals))
		copy(paints.all[4*i:], head[:])
	}
	for i, words := range [3][]record{asRecords(source.Shapes), asRecords(source.Outlines), paints.all} {
		size := webgpu.Extent{Width: min(len(words)+1, documentWidth), Height: min(len(words)/documentWidth+1, maxTableRows)}
		d.tables[i], err = c.dev.CreateTexture(webgpu.TextureDescriptor{
			Size: size, Format: webgpu.TextureFormatRGBA32Uint, Usage: webgpu.TextureUsageTextureBinding | webgpu.TextureUsageCopyDst,
		})
		if err != nil {
			return err
		}
		// A driver stages each write whole, and has a limit on its buffers.
		const maxWriteLength = 1024 * documentWidth
		for first := 0; first < len(words); first += maxWriteLength {
			writeRows(c, d.tables[i], documentWidth, first, words[first:min(first+maxWriteLength, len(words))])
		}
	}
	d.source = source
	d.group, err = c.dev.CreateBindGroup(c.documentLayout, d.tables[:]...)
	return err
}

func asRecords[T frame.Shape | [4]uint32](s []T) []record {
	return unsafe.Slice((*record)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0])/unsafe.Sizeof(record{}))
}
