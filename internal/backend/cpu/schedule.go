package cpu

import (
	"cmp"
	"slices"

	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A scheduler puts each pass in the earliest stage that follows all it depends on,
// so that many small layers are drawn in parallel.
type scheduler struct {
	inliner
	steps    []step
	accesses []surfaceAccess // by surface
	inputs   []frame.Surface // of the current pass
}

// A step is a pass that is not inlined.
type step struct {
	pass, stage int32
	endsStage   bool
}

// A surfaceAccess holds the latest stages to read and to write a surface.
type surfaceAccess struct{ readStage, writeStage int32 }

// schedulePasses returns the steps of f in order of execution. surfaceCount includes the target.
func (s *scheduler) schedulePasses(f *frame.Frame, surfaceCount int) []step {
	s.steps = s.steps[:0]
	s.accesses = scratch.Zeroed(s.accesses, surfaceCount)
	s.findCandidates(f, surfaceCount)
	for i := range f.Passes {
		pass, info := &f.Passes[i], &s.passes[i]
		s.findInputs(f, pass)
		for _, input := range s.inputs {
			info.stage = max(info.stage, s.accesses[input].writeStage+1)
		}
		s.decideInlining(f, i, s.inputs)
		if info.isInlined {
			continue
		}
		output := &s.accesses[pass.Surface]
		stage := max(info.stage, output.readStage+1, output.writeStage+1)
		for _, input := range s.inputs {
			s.accesses[input].readStage = max(s.accesses[input].readStage, stage)
		}
		output.writeStage = stage
		s.steps = append(s.steps, step{pass: int32(i), stage: stage})
	}
	slices.SortFunc(s.steps, func(a, b step) int { return cmp.Compare(a.stage, b.stage) })
	for i := range s.steps {
		s.steps[i].endsStage = i+1 == len(s.steps) || s.steps[i+1].stage != s.steps[i].stage
	}
	return s.steps
}

// findInputs sets s.inputs to the surfaces that pass reads, other than inlined layers.
func (s *scheduler) findInputs(f *frame.Frame, pass *frame.Pass) {
	s.inputs = s.inputs[:0]
	switch {
	case pass.Kind == frame.BlurXPass || pass.Kind == frame.BlurYPass:
		s.inputs = append(s.inputs, pass.Source.Surface)
	case pass.Kind == frame.DrawPass && len(f.Paints) > 1:
		draws := frame.Of(f.Draws, pass.Items)
		for i := range draws {
			if n := draws[i].Paint; n != 0 && f.Paints[n].Kind >= frame.Copy {
				if _, ok := s.findInlinedSource(pass.Items.First + uint32(i)); !ok {
					s.inputs = append(s.inputs, f.Paints[n].Image.Surface)
				}
			}
		}
	}
}
