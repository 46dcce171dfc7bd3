//go:build !nowebgpu

package webgpu

import (
	"fmt"
	"syscall/js"
)

// An object refers to one of the browser's. It holds a pointer because a js.Value
// cannot be compared.
type object struct{ *resource }

type resource struct {
	d     *Device
	value js.Value // undefined once released
	// hasMemory says that value is destroyed on release, not left to the collector.
	hasMemory bool
	// mapped receives what is read from a buffer.
	mapped []byte

	// Descriptors that name a texture or its view are made once, when first needed.
	asSource, asDestination, loadPass, clearPass js.Value
}

// Release gives the object back. Work already submitted may go on using it.
func (o *object) Release() {
	if o.live() {
		if o.hasMemory {
			o.value.Call("destroy")
		}
		o.d.objects--
		*o.resource = resource{d: o.d}
	}
	*o = object{}
}

func (o object) live() bool { return o.resource != nil && !o.value.IsUndefined() }

// usable reports whether a call may be made with these objects. The browser would
// throw on a missing one, so that becomes the pending error.
func (d *Device) usable(objects ...object) bool {
	for _, o := range objects {
		if !o.live() {
			if d.err == nil {
				d.err = errReleased
			}
			return false
		}
	}
	return d.lost == nil
}

// create calls a method of the device. What is wrong with the descriptor's values
// is mostly reported later.
func (d *Device) create(method string, descriptor props) (o object, err error) {
	if d.lost != nil {
		return object{}, d.lost
	}
	if err := try(func() { o = d.adopt(d.device.Call(method, descriptor)) }); err != nil {
		return object{}, fmt.Errorf("webgpu: %w", err)
	}
	return o, nil
}

func (d *Device) adopt(value js.Value) object {
	d.objects++
	return object{&resource{d: d, value: value}}
}

var (
	formatNames = map[TextureFormat]string{
		TextureFormatR8Unorm: "r8unorm", TextureFormatR32Uint: "r32uint", TextureFormatRGBA8Unorm: "rgba8unorm",
		TextureFormatBGRA8Unorm: "bgra8unorm", TextureFormatRGBA32Uint: "rgba32uint",
	}
	factorNames = map[BlendFactor]string{
		BlendFactorZero: "zero", BlendFactorOne: "one", BlendFactorOneMinusSrc: "one-minus-src",
		BlendFactorOneMinusSrcAlpha: "one-minus-src-alpha", BlendFactorDstAlpha: "dst-alpha", BlendFactorOneMinusDstAlpha: "one-minus-dst-alpha",
	}
	sampleTypeNames = map[TextureSampleType]string{TextureSampleTypeUnfilterableFloat: "unfilterable-float", TextureSampleTypeUint: "uint"}
)

// CreateBuffer makes a buffer of zeros.
func (d *Device) CreateBuffer(size int, usage BufferUsage) (Buffer, error) {
	o, err := d.create("createBuffer", props{"size": size, "usage": uint64(usage)})
	if err == nil {
		o.hasMemory = true
	}
	return Buffer{o}, err
}

// CreateTexture makes a texture of zeros.
func (d *Device) CreateTexture(desc TextureDescriptor) (Texture, error) {
	o, err := d.create("createTexture", props{
		"size": list{desc.Size.Width, desc.Size.Height}, "format": formatNames[desc.Format], "usage": uint64(desc.Usage),
	})
	if err != nil {
		return Texture{}, err
	}
	o.hasMemory = true
	return Texture{o, d.adopt(o.value.Call("createView"))}, nil
}

// CreateShaderModule compiles WGSL.
func (d *Device) CreateShaderModule(code string) (ShaderModule, error) {
	o, err := d.create("createShaderModule", props{"code": code})
	return ShaderModule{o}, err
}

// CreateBindGroupLayout makes a layout of 2D textures, numbered from 0, for the
// vertex and fragment stages.
func (d *Device) CreateBindGroupLayout(textures ...TextureSampleType) (BindGroupLayout, error) {
	const vertexAndFragment = 1 | 2
	entries := make(list, len(textures))
	for i, sampleType := range textures {
		entries[i] = props{"binding": i, "visibility": vertexAndFragment, "texture": props{"sampleType": sampleTypeNames[sampleType]}}
	}
	o, err := d.create("createBindGroupLayout", props{"entries": entries})
	return BindGroupLayout{o}, err
}

// CreateBindGroup makes a group with bindings numbered from 0.
func (d *Device) CreateBindGroup(layout BindGroupLayout, textures ...Texture) (BindGroup, error) {
	entries := make(list, len(textures))
	for i, t := range textures {
		if !d.usable(layout.object, t.view) {
			return BindGroup{}, d.takeError()
		}
		entries[i] = props{"binding": i, "resource": t.view.value}
	}
	o, err := d.create("createBindGroup", props{"layout": layout.value, "entries": entries})
	return BindGroup{o}, err
}

// CreatePipelineLayout makes a layout with groups numbered from 0.
func (d *Device) CreatePipelineLayout(groups ...BindGroupLayout) (PipelineLayout, error) {
	layouts := make(list, len(groups))
	for i, g := range groups {
		if !d.usable(g.object) {
			return PipelineLayout{}, d.takeError()
		}
		layouts[i] = g.value
	}
	o, err := d.create("createPipelineLayout", props{"bindGroupLayouts": layouts})
	return PipelineLayout{o}, err
}

// CreateRenderPipeline makes a pipeline.
func (d *Device) CreateRenderPipeline(desc RenderPipelineDescriptor) (RenderPipeline, error) {
	if !d.usable(desc.Layout.object, desc.Module.object) {
		return RenderPipeline{}, d.takeError()
	}
	target := props{"format": formatNames[desc.Format]}
	if desc.Blend != (BlendComponent{}) {
		both := props{"srcFactor": factorNames[desc.Blend.SrcFactor], "dstFactor": factorNames[desc.Blend.DstFactor]}
		target["blend"] = props{"color": both, "alpha": both}
	}
	o, err := d.create("createRenderPipeline", props{
		"layout":   desc.Layout.value,
		"vertex":   props{"module": desc.Module.value, "entryPoint": desc.Vertex},
		"fragment": props{"module": desc.Module.value, "entryPoint": desc.Fragment, "targets": list{target}},
	})
	return RenderPipeline{o}, err
}
