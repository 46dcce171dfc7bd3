package shaping

// go-text enforces neither HarfBuzz's limit on the nesting of lookups nor its limit
// on operations, so a small font can keep it busy for years or overflow the stack.
// Each shaper therefore has its own copy of the lookup lists, in which a lookup starts
// with a probe: a subtable that covers no glyph, and charges a meter when asked.
//
// harfbuzz.NewFont copies the subtables that it applies to the text, while nested
// collectLookups are read from the font as they are called. So the two get different probes.

import (
	"errors"

	"github.com/go-text/typesetting/harfbuzz"
)

// ErrTooSlow marks text whose shaping was stopped at a limit.
var ErrTooSlow = errors.New("its lookups exceed the limit on the steps of shaping")

// The limits, in the steps of package cost.
const (
	// A run may take baseSteps, and stepsPerRune for each rune. The most that a Noto
	// font takes is about 40,000 for each rune, for Grantha.
	baseSteps    = 1 << 20
	stepsPerRune = 1 << 18
	// The first trialRunes of a run of more than longRun are shaped alone beforehand, so
	// that a slow font is stopped without spending the steps of the whole run.
	longRun, trialRunes = 512, 12
	// maxNestedSteps limits the lookups that one lookup calls at one glyph. A call takes
	// at least callSteps, so this also limits the depth of the stack.
	maxNestedSteps = 1 << 19
	callSteps      = 64
	// Lookups that do not amplify have no probe, until they add up to unmeteredSteps.
	unmeteredSteps = 1 << 10
	// A run may grow to baseGlyphs, and glyphsPerRune for each rune.
	baseGlyphs, glyphsPerRune = 256, 32
	// A lookup of more than preciseSteps is charged only for the subtables that cover the glyph.
	preciseSteps = 1 << 10
	// passSteps is the cost of a pass over the text for each glyph.
	passSteps = 16
)

// A meter counts the steps of shaping one run, and panics with ErrTooSlow at a limit.
type meter struct {
	buffer      *harfbuzz.Buffer
	remaining   int64
	maxGlyphs   int
	nestedSteps int // since a lookup was last applied to the text
	machine     *meteredClasses
}

func (m *meter) reset(buffer *harfbuzz.Buffer) {
	runeCount := len(buffer.Info)
	*m = meter{buffer: buffer, remaining: baseSteps + stepsPerRune*int64(runeCount), maxGlyphs: baseGlyphs + glyphsPerRune*runeCount}
}

func (m *meter) charge(steps int) {
	m.remaining -= int64(steps)
	if m.remaining < 0 || len(m.buffer.Info) > m.maxGlyphs {
		panic(ErrTooSlow)
	}
}
