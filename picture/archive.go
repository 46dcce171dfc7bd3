package picture

import (
	"context"
	"fmt"
	"io"

	"github.com/lamina-gfx/lamina/internal/base/corrupt"
	"github.com/lamina-gfx/lamina/picture/internal/archive"
)

// ErrCorrupt matches, under [errors.Is], the error that any package of Lamina gives for corrupt
// data: an archive, a font, a colour glyph, an image file or an SVG document. An archive is
// corrupt if it is cut short, fails its checksum or holds what no picture may.
var ErrCorrupt = corrupt.Err

// Why else an archive is rejected. The error's text has the details.
var (
	// ErrNotArchive says that the data does not start as an archive does.
	ErrNotArchive = archive.ErrNotArchive
	// ErrNewer says that an archive is of a version that this release cannot read.
	ErrNewer = archive.ErrNewer
	// ErrTooLarge says that an archive is, or would be, past one of the limits in
	// docs/limits.md.
	ErrTooLarge = archive.ErrTooLarge
)

// Write saves p as an archive, which [Read] opens in any process and any later
// release. It holds all that p uses, each thing once: whole font files, the pixels
// of images in memory, and the files of other images, which are read again under
// ctx but not decoded. An image that has failed or been freed is saved as such; any
// other whose file cannot be read is an error.
//
// Nothing is written to w unless the whole archive could be made. Pictures that are
// made alike give equal bytes.
func Write(ctx context.Context, w io.Writer, p *Picture) error {
	list := emptyList
	if p != nil {
		list = p.list()
	}
	if err := archive.Write(ctx, w, list); err != nil {
		return fmt.Errorf("picture: Write: %w", err)
	}
	return nil
}

// Read returns the picture of the archive that r starts with, and reads no
// further. It checks all that a [Recorder] does, and opens no file or URL.
//
// The picture has its own fonts and images. Those that came from files are decoded
// when they come into view, like any others.
func Read(r io.Reader) (*Picture, error) {
	list, err := archive.Read(r, archive.Limits{Depth: MaxDepth, Ops: MaxOps})
	if err != nil {
		return nil, fmt.Errorf("picture: Read: %w", err)
	}
	return (*Picture)(list), nil
}
