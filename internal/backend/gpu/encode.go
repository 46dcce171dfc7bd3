package gpu

import (
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// The shader's bind groups.
const (
	mainGroup = iota
	sourceGroup
	backdropGroup
)

// An encoder records steps, keeping a render pass open for as long as it can.
type encoder struct {
	*Executor
	commands webgpu.CommandEncoder
	pass     webgpu.RenderPassEncoder
	drawing  *surface // the target of pass, or nil if there is no pass
	reading  *surface // what is bound as the source
}

// submit records and submits the plan.
func (e *Executor) submit(target *surface) error {
	// Pipelines come first, so that a failure leaves nothing half recorded.
	e.stepPipelines = scratch.Zeroed(e.stepPipelines, len(e.plan.steps))
	for i := range e.plan.steps {
		if s := &e.plan.steps[i]; s.kind == drawStep || s.kind == viewStep {
			var err error
			if e.stepPipelines[i], err = e.pipelines.get(e.dev, &s.batch); err != nil {
				return err
			}
		}
	}

	find := func(s frame.Surface) *surface {
		if s == frame.Target {
			return target
		}
		return &e.surfaces.intermediate[s]
	}
	c := encoder{Executor: e, commands: e.dev.CreateCommandEncoder()}
	for i := range e.plan.steps {
		s := &e.plan.steps[i]
		dst := find(s.surface)
		switch s.kind {
		case clearStep:
			channel := func(shift int) float64 { return float64(s.color>>shift&0xff) / 255 }
			c.begin(dst, true, webgpu.Color{R: channel(0), G: channel(8), B: channel(16), A: channel(24)})
		case scrollStep:
			c.save(dst, s.area.Add(-s.dx, -s.dy))
			c.commands.CopyTextureToTexture(e.surfaces.scratch.at(0, 0), dst.at(s.area.X0, s.area.Y0), extent(s.area))
		case drawStep, viewStep:
			if s.features&useBackdrop != 0 {
				c.save(dst, s.area)
			}
			if c.drawing != dst {
				c.begin(dst, false, webgpu.Color{})
			}
			if s.reads {
				c.read(find(s.source))
			}
			c.pass.SetPipeline(e.stepPipelines[i])
			if s.kind == viewStep {
				c.view(s)
				continue
			}
			c.pass.DrawIndexed(s.count*6, s.first*6)
			e.stats.DrawCalls++
		}
	}
	c.end()
	return e.dev.Submit(c.commands)
}

func (c *encoder) begin(dst *surface, shouldClear bool, color webgpu.Color) {
	c.end()
	c.pass = c.commands.BeginRenderPass(webgpu.RenderPassDescriptor{Target: dst.texture, Clear: shouldClear, ClearValue: color})
	c.drawing = dst
	c.pass.SetIndexBuffer(c.inputs.indices.Buffer)
	c.pass.SetBindGroup(mainGroup, c.mainBindings)
	c.pass.SetBindGroup(backdropGroup, c.surfaces.scratch.group)
	c.read(&c.surfaces.scratch) // something must be bound
}

func (c *encoder) end() {
	if c.drawing != nil {
		c.pass.End()
		c.drawing, c.reading = nil, nil
	}
}

func (c *encoder) read(s *surface) {
	if c.reading != s {
		c.pass.SetBindGroup(sourceGroup, s.group)
		c.reading = s
	}
}

// save copies an area to the top left of the scratch surface.
func (c *encoder) save(s *surface, area frame.Rect) {
	c.end()
	c.commands.CopyTextureToTexture(s.at(area.X0, area.Y0), c.surfaces.scratch.at(0, 0), extent(area))
}

// view records a view's step, whose pipeline is set.
func (c *encoder) view(s *step) {
	c.pass.SetBindGroup(sourceGroup, c.documents[s.view.Document].group)
	for _, shapes := range frame.Of(c.plan.frame.Ranges, s.view.Shapes) {
		c.pass.Draw(6*int(shapes.Count), 6*int(shapes.First), s.first)
		c.stats.DrawCalls++
	}
	c.reading = nil
	c.read(&c.surfaces.scratch)
}
