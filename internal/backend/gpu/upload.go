package gpu

import (
	"math/bits"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// shaderInputs holds the tables and pages that every draw call reads.
type shaderInputs struct {
	source         *frame.Frame // whose instances and pages the device holds
	quads          shadowBuffer[uint32]
	records        shadowBuffer[record]
	instances      table[frame.Instance]
	masks, sprites atlas
	indices        buffer
}

// upload brings s, and c.mainBindings, up to date with f and its plan p.
func (s *shaderInputs) upload(c *deviceContext, f *frame.Frame, p *plan) (err error) {
	all := s.source != f
	if err := s.uploadInstances(c, &f.Instances, all); err != nil {
		return err
	}
	if err := s.masks.upload(c, f.Masks, all); err != nil {
		return err
	}
	if err := s.sprites.upload(c, f.Sprites, all); err != nil {
		return err
	}
	if err := s.uploadPlan(c, p); err != nil {
		return err
	}
	if c.mainBindings == (webgpu.BindGroup{}) {
		c.mainBindings, err = c.dev.CreateBindGroup(c.mainLayout,
			s.quads.Texture, s.records.Texture, s.instances.Texture, s.masks.Texture, s.sprites.Texture)
	}
	return err
}

// releaseScratch frees all but the pages.
func (s *shaderInputs) releaseScratch() {
	s.quads.release()
	s.records.release()
	s.instances.release()
	s.indices.release()
	s.masks.stenciler.releaseScratch()
}

// uploadPlan writes the quads and records of p, and indices for as many quads.
func (s *shaderInputs) uploadPlan(c *deviceContext, p *plan) error {
	if _, err := s.quads.fit(c, len(p.quads)); err != nil {
		return err
	}
	if _, err := s.records.fit(c, len(p.all)); err != nil {
		return err
	}
	s.quads.write(c, p.quads)
	s.records.write(c, p.all)

	const quadBytes = 6 * 4
	reallocated, err := s.indices.fit(c.dev, len(p.quads)*quadBytes, webgpu.BufferUsageIndex)
	if reallocated && err == nil {
		indices := make([][6]uint32, s.indices.size/quadBytes)
		for i := range indices {
			v := uint32(i * 4)
			indices[i] = [6]uint32{v, v + 1, v + 2, v + 2, v + 1, v + 3}
		}
		webgpu.WriteBuffer(c.dev, s.indices.Buffer, 0, indices)
		c.stats.UploadedBytes += int64(len(indices) * quadBytes)
	}
	return err
}

// uploadInstances writes the dirty blocks of in, or every block if all is set.
func (s *shaderInputs) uploadInstances(c *deviceContext, in *frame.Instances, all bool) error {
	reallocated, err := s.instances.fit(c, in.Len())
	if err != nil {
		return err
	}
	const words = frame.ChunkSize / frame.DirtyBlock / 64
	for chunkIndex, chunk := range in.Chunks {
		base := chunkIndex * frame.ChunkSize
		if all || reallocated {
			s.instances.write(c, base, chunk)
			continue
		}
		var start, end int // of a run of dirty instances
		for i, word := range in.Dirty[chunkIndex*words : min((chunkIndex+1)*words, len(in.Dirty))] {
			for ; word != 0; word &= word - 1 {
				at := min((i*64+bits.TrailingZeros64(word))*frame.DirtyBlock, len(chunk))
				if at != end {
					s.instances.write(c, base+start, chunk[start:end])
					start = at
				}
				end = min(at+frame.DirtyBlock, len(chunk))
			}
		}
		s.instances.write(c, base+start, chunk[start:end])
	}
	clear(in.Dirty)
	return nil
}

func extent(r frame.Rect) webgpu.Extent {
	return webgpu.Extent{Width: int(r.Dx()), Height: int(r.Dy())}
}
