// Package gpu executes frames with WebGPU.
//
// Instances and pages are copied to the GPU as they change. A submission uploads
// only a word for each visible quad and a few records for each draw, from which
// the vertex stage finds the instance, positions it and clips it to its scissor.
// Offsets, scissors, clips and gradients therefore never end a draw call.
package gpu

import (
	"errors"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// ErrDeviceLost is wrapped by the errors of an executor whose device is lost.
// Close it; a new one can carry on from the same frame, but the pixels of its
// textures and surfaces are gone.
var ErrDeviceLost = webgpu.ErrDeviceLost

var errClosed = errors.New("gpu: the executor is closed")

// An Executor draws frames on one device. It belongs to one goroutine at a time.
type Executor struct {
	deviceContext
	closed bool

	pipelines pipelines
	inputs    shaderInputs
	surfaces  surfaceSet
	documents documentSet

	plan          plan
	stepPipelines []webgpu.RenderPipeline

	textures map[*Texture]struct{}
	readback buffer
	bands    []band
}

// New opens a device. The error says why there is none: no library, or no
// adapter that meets options.
func New(options webgpu.AdapterOptions) (*Executor, error) {
	dev, err := webgpu.Open(options)
	if err != nil {
		return nil, err
	}
	e := &Executor{
		deviceContext: deviceContext{dev: dev},
		inputs: shaderInputs{
			masks:   atlas{format: webgpu.TextureFormatR8Unorm, texelBytes: 1},
			sprites: atlas{format: webgpu.TextureFormatRGBA8Unorm, texelBytes: 4},
		},
		textures: map[*Texture]struct{}{},
	}
	e.plan = newPlan(e.Software())
	const words, colors = webgpu.TextureSampleTypeUint, webgpu.TextureSampleTypeUnfilterableFloat
	if e.mainLayout, err = dev.CreateBindGroupLayout(words, words, words, colors, colors); err == nil {
		e.surfaceLayout, err = dev.CreateBindGroupLayout(colors)
	}
	if err == nil {
		e.pipelines.layout, err = dev.CreatePipelineLayout(e.mainLayout, e.surfaceLayout, e.surfaceLayout)
	}
	if err == nil {
		e.documentLayout, err = dev.CreateBindGroupLayout(words, words, words)
	}
	if err == nil {
		e.pipelines.documentLayout, err = dev.CreatePipelineLayout(e.mainLayout, e.documentLayout, e.surfaceLayout)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Adapter names the adapter and its native API.
func (e *Executor) Adapter() string { return e.dev.AdapterInfo().Name }

// MaxSize returns the largest side of a texture or surface.
func (e *Executor) MaxSize() int { return e.maxSurfaceSide() }

// Execute submits f and clears its dirty marks. It waits only when the GPU is
// several submissions behind. After an error nothing of f has been drawn.
func (e *Executor) Execute(f *frame.Frame, target *Texture) (frame.Stats, error) {
	switch {
	case e.closed:
		return frame.Stats{}, errClosed
	case target == nil || target.e != e:
		return frame.Stats{}, errors.New("gpu: the target was released, or is not this executor's")
	}
	e.stats = frame.Stats{}
	e.plan.build(f, target.size)
	err := e.upload(f)
	if err == nil {
		err = e.submit(&target.surface)
	}
	e.inputs.source = f
	if err != nil {
		e.inputs.source = nil
	}
	return e.stats, err
}

// upload brings the device's memory up to date with f and its plan.
func (e *Executor) upload(f *frame.Frame) error {
	c := &e.deviceContext
	if err := e.surfaces.resize(c, f.Surfaces); err != nil {
		return err
	}
	e.surfaces.uploadPixels(c, f.Uploads)
	if err := e.surfaces.fitScratch(c, e.plan.steps); err != nil {
		return err
	}
	if err := e.documents.upload(c, f.Documents); err != nil {
		return err
	}
	return e.inputs.upload(c, f, &e.plan)
}

// Wait returns when everything submitted has been drawn.
func (e *Executor) Wait() error {
	if e.closed {
		return errClosed
	}
	return e.dev.Wait()
}

// LoseDevice destroys the device, as a driver reset would, for tests of recovery.
func (e *Executor) LoseDevice() { e.dev.Destroy() }

// ReleaseScratch frees the memory, on the host and on the device, that is reused between
// frames and has the size of the largest so far. Textures, surfaces, pages and documents
// keep their contents. The next Execute allocates what it needs, and uploads all instances.
func (e *Executor) ReleaseScratch() {
	e.plan = newPlan(e.Software())
	e.stepPipelines, e.bands = nil, nil
	e.mainBindings.Release()
	e.inputs.releaseScratch()
	e.readback.release()
	e.surfaces.scratch.release()
}

// Close frees the device and everything on it, textures too. It may be called again.
func (e *Executor) Close() {
	if e.closed {
		return
	}
	for t := range e.textures {
		t.Release()
	}
	for i := range e.surfaces.intermediate {
		e.surfaces.intermediate[i].release()
	}
	for i := range e.documents {
		e.documents[i].release()
	}
	e.documentLayout.Release()
	e.ReleaseScratch()
	e.inputs.masks.release()
	e.inputs.sprites.release()
	e.pipelines.release()
	e.mainLayout.Release()
	e.surfaceLayout.Release()
	e.dev.Release()
	*e = Executor{deviceContext: deviceContext{dev: e.dev}, closed: true}
}
