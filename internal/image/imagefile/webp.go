package imagefile

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"iter"
	"slices"

	"golang.org/x/image/webp"

	"github.com/lamina-gfx/lamina/internal/image/colorprofile"
)

// The flags of the VP8X chunk.
const (
	webpAnimated = 1 << 1
	webpHasAlpha = 1 << 4
	webpHasICC   = 1 << 5
)

const riffHeaderBytes = 12

// riffChunks yields the name and body of each chunk in data: a name, a length, and a body padded to an even length.
func riffChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data; len(rest) >= 8; {
			length := littleEndian.Uint32(rest[4:])
			if !yield(string(rest[:4]), takeBytes(rest[8:], length)) {
				return
			}
			rest = skipBytes(skipBytes(rest[8:], length), length&1)
		}
	}
}

// findWebPChunk returns the body of the file's first chunk called name, or nil.
func findWebPChunk(data []byte, name string) []byte {
	for chunkName, body := range riffChunks(skipBytes(data, riffHeaderBytes)) {
		if chunkName == name {
			return body
		}
	}
	return nil
}

func findWebPEXIF(data []byte) []byte { return findWebPChunk(data, "EXIF") }

// readWebPFlags returns the flags of a file whose header has been parsed.
func readWebPFlags(data []byte) byte {
	if string(data[riffHeaderBytes:][:4]) != "VP8X" {
		return 0
	}
	return data[riffHeaderBytes+8]
}

func readWebPTransform(data []byte) *colorprofile.Transform {
	if readWebPFlags(data)&webpHasICC == 0 {
		return nil
	}
	transform, _ := colorprofile.FromICC(findWebPChunk(data, "ICCP"), colorprofile.RGB)
	return transform
}

func parseWebPHeader(data []byte) (Header, error) {
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	if len(data) < 30 && err != nil {
		err = io.ErrUnexpectedEOF
	}
	// Lossless pixels and alpha are decoded through a second buffer.
	header := Header{Size: image.Pt(config.Width, config.Height), bytesPerPixel: 8}
	if err == nil && string(data[riffHeaderBytes:][:4]) == "VP8 " {
		header.bytesPerPixel = 3
	}
	return header, err
}

// decodeWebP decodes the image, or the first frame of an animation.
func decodeWebP(ctx context.Context, data []byte) (frame, error) {
	header, err := parseWebPHeader(data)
	if err != nil {
		return frame{}, err
	}
	chunks, bounds := data[riffHeaderBytes:], image.Rectangle{Max: header.Size}
	flags := readWebPFlags(data)
	if flags&webpAnimated != 0 {
		// Three bytes each of x/2, y/2, width-1, height-1 and duration; flags; the frame's chunks.
		body := findWebPChunk(data, "ANMF")
		if len(body) < 16 {
			return frame{}, io.ErrUnexpectedEOF
		}
		field := func(index int) int { return int(littleEndian.Uint32(body[3*index:]) & 0xffffff) }
		frameBounds := image.Rect(0, 0, field(2)+1, field(3)+1).Add(image.Pt(2*field(0), 2*field(1)))
		if !frameBounds.In(bounds) {
			return frame{}, errors.New("webp: a frame lies outside the canvas")
		}
		chunks, bounds = body[16:], frameBounds
	}
	pixels, err := decodeWebPChunks(ctx, chunks, bounds.Size(), flags&(webpHasAlpha|webpAnimated) != 0)
	return frame{pixels: pixels, offset: bounds.Min, isVideoRange: true}, err
}

// decodeWebPChunks decodes the first bitstream in chunks, with the ALPH chunk before it if useAlpha.
// Package webp reads them in a new container, whose flags and length agree with its content.
func decodeWebPChunks(ctx context.Context, chunks []byte, size image.Point, useAlpha bool) (image.Image, error) {
	var alpha []byte
	for name, body := range riffChunks(chunks) {
		if name == "ALPH" && useAlpha && alpha == nil {
			alpha = body
		}
		if name != "VP8 " && name != "VP8L" {
			continue
		}
		extended := littleEndian.AppendUint64(make([]byte, 4), uint64(size.X-1)|uint64(size.Y-1)<<24)[:10]
		var alphaChunk [][]byte
		if alpha != nil && name == "VP8 " {
			extended[0], alphaChunk = webpHasAlpha, makeRIFFChunk("ALPH", alpha)
		}
		content := slices.Concat([][]byte{[]byte("WEBP")}, makeRIFFChunk("VP8X", extended), alphaChunk,
			makeRIFFChunk(name, body))
		return webp.Decode(concatenateReaders(ctx, makeRIFFChunk("RIFF", content...)...))
	}
	return nil, io.ErrUnexpectedEOF
}

// makeRIFFChunk returns the slices that make up a chunk, without copying those of body.
func makeRIFFChunk(name string, body ...[]byte) [][]byte {
	length := 0
	for _, part := range body {
		length += len(part)
	}
	header := littleEndian.AppendUint32([]byte(name), uint32(length))
	return slices.Concat([][]byte{header}, body, [][]byte{make([]byte, length&1)})
}
