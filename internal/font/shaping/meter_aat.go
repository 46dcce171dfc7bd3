package shaping

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A meteredClasses is the class table of a morx subtable. go-text limits the loops and
// insertions of each state machine, but not how many machines visit the lengthened text.
type meteredClasses struct {
	tables.AATLookup
	meter *meter
}

func (c *meteredClasses) Class(g tables.GlyphID) (uint16, bool) {
	if m := c.meter; m.machine != c {
		m.machine = c
		m.charge(passSteps * len(m.buffer.Info))
	}
	return c.AATLookup.Class(g)
}

// meterMachines returns a copy of chains that charges m for each pass over the text.
func meterMachines(chains font.Morx, m *meter) font.Morx {
	chains = slices.Clone(chains)
	for i := range chains {
		chains[i].Subtables = slices.Clone(chains[i].Subtables)
		for j := range chains[i].Subtables {
			sub := &chains[i].Subtables[j]
			switch data := sub.Data.(type) {
			case font.MorxRearrangementSubtable:
				data.Class = &meteredClasses{data.Class, m}
				sub.Data = data
			case font.MorxNonContextualSubtable:
				data.Class = &meteredClasses{data.Class, m}
				sub.Data = data
			case font.MorxContextualSubtable:
				data.Machine.Class = &meteredClasses{data.Machine.Class, m}
				sub.Data = data
			case font.MorxLigatureSubtable:
				data.Machine.Class = &meteredClasses{data.Machine.Class, m}
				sub.Data = data
			case font.MorxInsertionSubtable:
				data.Machine.Class = &meteredClasses{data.Machine.Class, m}
				sub.Data = data
			}
		}
	}
	return chains
}
