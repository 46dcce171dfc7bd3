package gpu

import "github.com/lamina-gfx/lamina/internal/frame"

// addView adds a step that draws the view of d, a part of a document, within area.
func (p *plan) addView(d *frame.Draw, area frame.Rect) {
	v, clip := &p.frame.Views[d.View], p.clip(p.frame.Clips, d.Clip, area)
	source := p.frame.Documents[v.Document]
	if p.camera == 0 || p.lastCamera != v.Camera {
		eye := floats(0, 0, v.Offset[0], v.Offset[1])
		eye[0], eye[1] = uint32(v.Pivot[0]), uint32(v.Pivot[1])
		p.camera, p.lastCamera = p.add(vector(v.M), eye), v.Camera
	}
	needs := useCurve.when(source.Curves) | useStroke.when(source.Strokes) | useShapeClip.when(source.Clips) |
		(useRamp | useGradient).when(len(source.Gradients) > 0)
	p.addStep(step{kind: viewStep, view: v, batch: batch{
		pipelineKey: pipelineKey{useDocument | needs | clip.features, over}, surface: p.surface, pixels: maxMergeCost,
		first: int(p.addDraw(area, d.X, d.Y, uint32(d.Color), clip.address, p.camera) >> 8),
	}})
}
