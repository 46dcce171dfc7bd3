package gpu

import (
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/paint"
)

// A pipelineKey is what a pipeline is made from.
type pipelineKey struct {
	features features
	blend    webgpu.BlendComponent
}

var (
	replace = webgpu.BlendComponent{}
	over    = webgpu.BlendComponent{SrcFactor: webgpu.BlendFactorOne, DstFactor: webgpu.BlendFactorOneMinusSrcAlpha}
	erase   = webgpu.BlendComponent{SrcFactor: webgpu.BlendFactorZero, DstFactor: webgpu.BlendFactorOneMinusSrcAlpha}
)

// blendKey says how to do a blend other than Clear and Dst. Fixed-function
// blending serves where scaling the source by its coverage gives the right
// result. Without a clip it could also do SrcIn, SrcOut and DstAtop, but it
// rounds in its own way, and a pixel must not change with a clip that covers it.
func blendKey(b paint.Blend, clipped bool) pipelineKey {
	fixed := func(src, dst webgpu.BlendFactor) pipelineKey {
		return pipelineKey{blend: webgpu.BlendComponent{SrcFactor: src, DstFactor: dst}}
	}
	switch {
	case b == paint.Normal:
		return pipelineKey{blend: over}
	case b == paint.DstOut:
		return pipelineKey{blend: erase}
	case b == paint.DstIn:
		return pipelineKey{useInvert, erase}
	case b == paint.DstOver:
		return fixed(webgpu.BlendFactorOneMinusDstAlpha, webgpu.BlendFactorOne)
	case b == paint.SrcAtop:
		return fixed(webgpu.BlendFactorDstAlpha, webgpu.BlendFactorOneMinusSrcAlpha)
	case b == paint.Xor:
		return fixed(webgpu.BlendFactorOneMinusDstAlpha, webgpu.BlendFactorOneMinusSrcAlpha)
	case b == paint.Screen:
		return fixed(webgpu.BlendFactorOne, webgpu.BlendFactorOneMinusSrc)
	case b == paint.Plus && !clipped:
		return fixed(webgpu.BlendFactorOne, webgpu.BlendFactorOne)
	case b == paint.Src && !clipped:
		return pipelineKey{blend: replace}
	}
	return pipelineKey{useBackdrop, replace}
}

// pipelines makes each pipeline when it is first needed.
type pipelines struct {
	layout, documentLayout webgpu.PipelineLayout
	made                   []pipeline
}

type pipeline struct {
	pipelineKey
	webgpu.RenderPipeline
}

// get returns a pipeline for a batch. Compiling takes as long as several frames,
// so a small batch makes do with one that has features to spare.
func (p *pipelines) get(dev *webgpu.Device, b *batch) (webgpu.RenderPipeline, error) {
	var best *pipeline
	for i := range p.made {
		m := &p.made[i]
		if m.blend == b.blend && b.features&^m.features == 0 && (m.features^b.features)&exclusive == 0 &&
			(best == nil || m.features.cost() < best.features.cost()) {
			best = m
		}
	}
	if best != nil && b.mergeCost(best.features) <= maxMergeCost {
		return best.RenderPipeline, nil
	}

	module, err := dev.CreateShaderModule(b.features.source())
	if err != nil {
		return webgpu.RenderPipeline{}, err
	}
	defer module.Release()
	layout, vertex := p.layout, "vertex"
	if b.features&useDocument != 0 {
		layout, vertex = p.documentLayout, "document_vertex"
	}
	made, err := dev.CreateRenderPipeline(webgpu.RenderPipelineDescriptor{
		Layout: layout, Module: module, Vertex: vertex, Fragment: "fragment",
		Format: webgpu.TextureFormatRGBA8Unorm, Blend: b.blend,
	})
	if err == nil {
		p.made = append(p.made, pipeline{b.pipelineKey, made})
	}
	return made, err
}

func (p *pipelines) release() {
	for i := range p.made {
		p.made[i].Release()
	}
	p.layout.Release()
	p.documentLayout.Release()
	p.made = nil
}
