//go:build !nowebgpu

package gpu

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"gioui.org/shader/gio"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// Strips are packed into a sheet, where Gio's stencil program adds up the signed area
// below each edge; a second pass applies the fill rule and writes the mask pages. The
// sheet has 32-bit floats: 16 bits would hold no level of coverage apart from the next
// once eight contours overlap.

//go:embed stencil.wgsl
var resolveSource string

const (
	sheetSide = 1024
	// maxSheetEdges bounds the vertex buffer to 7 MiB.
	maxSheetEdges = 1 << 18
)

// sheetTransform takes the sheet's pixels to clip space.
var sheetTransform = [webgpu.PushConstantBytes / 4]float32{2.0 / sheetSide, -2.0 / sheetSide, -1, 1}

// A curve is a quadratic, as the stencil program takes it.
type curve struct{ maxY, x0, y0, controlX, controlY, x1, y1 float32 }

// A resolved strip is an instance of stencil.wgsl.
type resolved struct{ corners, source [4]float32 }

type stenciler struct {
	add, resolve webgpu.RenderPipeline
	corners      webgpu.Buffer

	// The rest is given back after idle submissions.
	sheet                    surface
	curves                   []curve
	strips                   []resolved
	curveBuffer, stripBuffer buffer
	idle                     int
}

func newStenciler(dev *webgpu.Device) (*stenciler, error) {
	if !dev.Extended() {
		return nil, errors.New("the adapter has no push constants")
	}
	s := new(stenciler)
	if err := s.init(dev); err != nil {
		s.release()
		return nil, fmt.Errorf("the adapter refuses the stencil program, which blends 32-bit floats: %w", err)
	}
	return s, nil
}

func (s *stenciler) init(dev *webgpu.Device) error {
	var errs [9]error
	var vertex, fragment, resolve webgpu.ShaderModule
	var constants, textures webgpu.PipelineLayout
	var group webgpu.BindGroupLayout
	vertex, errs[0] = dev.CreateShaderModuleSPIRV(gio.Shader_stencil_vert.SPIRV)
	fragment, errs[1] = dev.CreateShaderModuleSPIRV(gio.Shader_stencil_frag.SPIRV)
	constants, errs[2] = dev.CreatePushConstantLayout()
	s.add, errs[3] = dev.CreateQuadPipeline(webgpu.RenderPipelineDescriptor{
		Layout: constants, Module: vertex, Vertex: "main", Fragment: "main", Format: webgpu.TextureFormatR32Float,
		Blend: webgpu.BlendComponent{SrcFactor: webgpu.BlendFactorOne, DstFactor: webgpu.BlendFactorOne},
	}, fragment, webgpu.VertexBufferLayout{Floats: []int{1}}, webgpu.VertexBufferLayout{PerInstance: true, Floats: []int{1, 2, 2, 2}})

	resolve, errs[4] = dev.CreateShaderModule(resolveSource)
	group, errs[5] = dev.CreateBindGroupLayout(webgpu.TextureSampleTypeUnfilterableFloat)
	textures, errs[6] = dev.CreatePipelineLayout(group)
	s.resolve, errs[7] = dev.CreateQuadPipeline(webgpu.RenderPipelineDescriptor{
		Layout: textures, Module: resolve, Vertex: "vertex", Fragment: "fragment", Format: webgpu.TextureFormatR8Unorm,
	}, resolve, webgpu.VertexBufferLayout{PerInstance: true, Floats: []int{4, 4}})

	for _, o := range []interface{ Release() }{&vertex, &fragment, &resolve, &constants, &textures, &group} {
		o.Release()
	}
	// The program adds a quarter for a corner on the right, and a half for one below.
	if s.corners, errs[8] = dev.CreateBuffer(16, webgpu.BufferUsageVertex|webgpu.BufferUsageCopyDst); errs[8] == nil {
		webgpu.WriteBuffer(dev, s.corners, 0, []float32{0, 0.25, 0.5, 0.75})
	}
	return cmp.Or(errs[:]...)
}

func (s *stenciler) release() {
	if s != nil {
		s.releaseScratch()
		s.add.Release()
		s.resolve.Release()
		s.corners.Release()
	}
}

// releaseScratch frees what run allocates. s may be nil.
func (s *stenciler) releaseScratch() {
	if s == nil {
		return
	}
	s.sheet.release()
	s.curveBuffer.release()
	s.stripBuffer.release()
	s.curves, s.strips = nil, nil
}

// run rasterises q, which may be nil, into masks and empties it.
func (s *stenciler) run(c *deviceContext, masks *atlas, q *frame.Stencils) (err error) {
	if q == nil || len(q.Strips) == 0 {
		s.idle++
		if s.idle == maxIdleSubmissions {
			s.releaseScratch()
		}
		return nil
	}
	s.idle = 0
	if s.sheet.group == (webgpu.BindGroup{}) {
		s.sheet.release()
		s.sheet.texture, err = c.dev.CreateTexture(webgpu.TextureDescriptor{
			Size: webgpu.Extent{Width: sheetSide, Height: sheetSide}, Format: webgpu.TextureFormatR32Float,
			Usage: webgpu.TextureUsageRenderAttachment | webgpu.TextureUsageTextureBinding,
		})
		if err == nil {
			s.sheet.group, err = c.dev.CreateBindGroup(c.surfaceLayout, s.sheet.texture)
		}
	}
	for strips := q.Strips; len(strips) > 0 && err == nil; {
		strips = s.pack(c, masks, strips, q.Edges)
		err = s.submit(c, masks)
	}
	if err == nil {
		q.Reset()
	}
	return err
}

// pack lays out as many strips as fill the sheet, in columns, and returns the rest.
func (s *stenciler) pack(c *deviceContext, masks *atlas, strips []frame.Strip, edges []frame.Edge) []frame.Strip {
	s.curves, s.strips = s.curves[:0], s.strips[:0]
	size := pagesExtent(len(masks.pages))
	toClipX, toClipY := 2/float32(size.Width), 2/float32(size.Height)
	var x, y int32
	for i := range strips {
		strip := &strips[i]
		// After a frame that failed, the page may have gone to another use.
		page := strip.At.Page()
		if page >= len(masks.pages) || masks.pages[page] == nil || masks.pages[page].Stencils == nil {
			continue
		}
		if y+strip.Height > sheetSide {
			x, y = x+frame.StripWidth, 0
		}
		if x == sheetSide || len(s.curves) > 0 && len(s.curves)+int(strip.Edges.Count) > maxSheetEdges {
			return strips[i:]
		}
		s.addEdges(frame.Of(edges, strip.Edges), float32(x), float32(y), float32(y+strip.Height))

		at := masks.at(page, strip.At.Texel()%frame.PageSize, strip.At.Texel()/frame.PageSize)
		u, v := float32(at.X), float32(at.Y)
		r := resolved{
			corners: [4]float32{u*toClipX - 1, 1 - v*toClipY, (u+float32(strip.Width))*toClipX - 1, 1 - (v+float32(strip.Height))*toClipY},
			source:  [4]float32{float32(x) - u, float32(y) - v, float32(strip.Winding)},
		}
		if strip.EvenOdd {
			// Only its parity counts, and a large number would round the coverage away.
			r.source[2], r.source[3] = float32(strip.Winding&1), 1
		}
		if strip.First {
			c.stats.StenciledPaths++
		}
		s.strips, y = append(s.strips, r), y+strip.Height
	}
	return nil
}

// addEdges adds those of a strip at (x, y). The program shades a pixel beyond an
// edge's ends and top, to no effect, and down to a pixel below maxY.
func (s *stenciler) addEdges(edges []frame.Edge, x, y, bottom float32) {
	const unit = 1.0 / frame.EdgeUnit
	n := len(s.curves)
	s.curves = slices.Grow(s.curves, len(edges))[:n+len(edges)]
	curves := s.curves[n:]
	for i := range edges {
		edge, c := &edges[i], &curves[i]
		x0, y0, x1, y1 := x+float32(edge.X0)*unit, y+float32(edge.Y0)*unit, x+float32(edge.X1)*unit, y+float32(edge.Y1)*unit
		c.maxY, c.x0, c.y0, c.controlX, c.controlY, c.x1, c.y1 = bottom-1, x0, y0, (x0+x1)/2, (y0+y1)/2, x1, y1
	}
}

// writeVertices makes b hold data.
func writeVertices[T any](c *deviceContext, b *buffer, data []T) error {
	size := len(data) * int(unsafe.Sizeof(data[0]))
	_, err := b.fit(c.dev, size, webgpu.BufferUsageVertex)
	if err == nil {
		webgpu.WriteBuffer(c.dev, b.Buffer, 0, data)
		c.stats.UploadedBytes += int64(size)
	}
	return err
}

// submit draws what was packed.
func (s *stenciler) submit(c *deviceContext, masks *atlas) error {
	if err := cmp.Or(writeVertices(c, &s.curveBuffer, s.curves), writeVertices(c, &s.stripBuffer, s.strips)); err != nil {
		return err
	}
	commands := c.dev.CreateCommandEncoder()
	pass := commands.BeginRenderPass(webgpu.RenderPassDescriptor{Target: s.sheet.texture, Clear: true})
	pass.SetPipeline(s.add)
	pass.SetPushConstants(&sheetTransform)
	pass.SetVertexBuffer(0, s.corners)
	pass.SetVertexBuffer(1, s.curveBuffer.Buffer)
	pass.DrawQuads(len(s.curves))
	pass.End()

	pass = commands.BeginRenderPass(webgpu.RenderPassDescriptor{Target: masks.Texture})
	pass.SetPipeline(s.resolve)
	pass.SetBindGroup(0, s.sheet.group)
	pass.SetVertexBuffer(0, s.stripBuffer.Buffer)
	pass.DrawQuads(len(s.strips))
	pass.End()
	c.stats.DrawCalls += 2
	return c.dev.Submit(commands)
}
