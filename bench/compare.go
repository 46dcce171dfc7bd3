package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	laminaCPU, laminaGPU = "lamina-cpu", "lamina-webgpu"
	// A peer is not run again once a first round puts it this many times further
	// behind than could matter.
	margin = 1.5
)

var (
	reusing = []string{"prose", "grid", "icons", "cards"}
	heavy   = []string{"icons", "cards", "zoom"}
)

// A comparison runs the rounds of the compare command.
type comparison struct {
	launcher
	record
	frames int
}

func compare(flags *flag.FlagSet) func(context.Context, io.Writer) error {
	var c comparison
	c.declare(flags)
	tables := flags.String("tables", "cpu,reuse,vulkan,noop", "which `list` of peers to run: Skia and Cairo, their +reuse variants, gio-vulkan, gio-noop")
	workloads := flags.String("workloads", "*", "`list` of "+strings.Join(workloadNames(), ", "))
	flags.IntVar(&c.Rounds, "rounds", 3, "how often to run each engine; a figure is the middle one")
	flags.IntVar(&c.frames, "frames", 0, "frames to time in each run; by default from 20 to 300, to suit the workload")
	save := flags.String("json", "", "write every run to this `file`")
	from := flags.String("from", "", "run nothing, but read this `file` that -json wrote")
	chart := flags.String("chart", "", "draw a chart to this PNG `file`")

	return func(ctx context.Context, out io.Writer) (err error) {
		if *from != "" {
			err = c.load(*from)
		} else {
			err = c.run(ctx, *tables, *workloads)
		}
		if err != nil {
			return err
		}
		text := c.tables()
		if c.pictures != "" {
			var t *table
			t, err = c.differences()
			text += t.String()
		}
		_, printErr := io.WriteString(out, text)
		if *save != "" {
			err = errors.Join(err, c.save(*save))
		}
		if *chart != "" {
			err = errors.Join(err, c.chart(*chart))
		}
		return errors.Join(err, printErr)
	}
}

func (c *comparison) run(ctx context.Context, tableList, workloadList string) error {
	tables, err := choose("tables", tableList, []string{"cpu", "reuse", "vulkan", "noop"})
	workloads, workloadErr := choose("workloads", workloadList, workloadNames())
	if err = errors.Join(err, workloadErr); err != nil {
		return err
	}
	if c.Rounds < 1 || c.frames < 0 {
		return errors.New("-rounds and -frames must be at least 1")
	}
	var peers []string
	for _, t := range tables {
		peers = append(peers, map[string]string{"cpu": "skia,cairo", "reuse": "skia,cairo", "vulkan": "gio", "noop": "gio"}[t])
	}
	fmt.Fprintln(os.Stderr, "building the peers")
	if err := c.build(ctx, peers...); err != nil {
		return err
	}
	c.describe(ctx, filepath.Join(c.peers, "gio"))
	for round := range c.Rounds {
		fmt.Fprintf(os.Stderr, "round %d of %d\n", round+1, c.Rounds)
		for _, w := range workloads {
			for _, h := range heats(tables, w) {
				if round%2 == 1 {
					slices.Reverse(h.engines)
				}
				for _, engine := range h.engines {
					if round > 0 && c.settled(engine, w, h.threads) {
						continue
					}
					r, err := c.launch(ctx, engine, w, h.threads, cmp.Or(c.frames, h.frames))
					if err != nil {
						return err
					}
					r.Threads = h.threads // Gio reports its adapter's
					c.Runs = append(c.Runs, r)
				}
			}
		}
	}
	return nil
}

// A heat is engines that draw the same frames, one after the other.
type heat struct {
	threads, frames int
	engines         []string
}

func heats(tables []string, workload string) (heats []heat) {
	frames, slowFrames, engines := 300, 20, []string{laminaCPU}
	if slices.Contains(heavy, workload) {
		frames = 100
	}
	if workload == "zoom" {
		slowFrames = 100 // its period
	}
	if slices.Contains(tables, "cpu") {
		engines = append(engines, "skia", "cairo")
	}
	if slices.Contains(tables, "reuse") && slices.Contains(reusing, workload) {
		engines = append(engines, "skia+reuse", "cairo+reuse")
	}
	if len(engines) > 1 {
		heats = append(heats, heat{1, frames, engines}, heat{2, frames, slices.Clone(engines)})
	}
	if slices.Contains(tables, "noop") {
		heats = append(heats, heat{1, 100, []string{laminaGPU, "gio-noop"}})
	}
	if slices.Contains(tables, "vulkan") {
		heats = append(heats, heat{2, slowFrames, []string{laminaGPU, "gio-vulkan"}})
	}
	return heats
}

// settled reports whether more runs of a slow peer could change no verdict.
func (c *comparison) settled(engine, workload string, threads int) bool {
	median := func(engine string) float64 { return c.figures(engine, workload, threads).Median }
	switch engine {
	case "cairo", "cairo+reuse":
		return workload != "caret" && median(engine) > margin*median(strings.Replace(engine, "cairo", "skia", 1))
	case "gio-vulkan":
		return median(engine) > margin*gioTarget*median(laminaGPU)
	}
	return false
}

// differences compares the pictures that the last runs wrote.
func (c *comparison) differences() (*table, error) {
	t := newTable("Pictures", "Mean difference of a channel, in levels of 255, from Lamina's last frame of the same run.", "workload", "peer", "difference")
	for _, w := range workloadNames() {
		for _, pair := range [][2]string{{laminaCPU, "skia"}, {laminaCPU, "cairo"}, {laminaCPU, "skia+reuse"}, {laminaCPU, "cairo+reuse"}, {laminaGPU, "gio-vulkan"}} {
			if c.figures(pair[1], w, 2).Median == 0 {
				continue
			}
			d, err := difference(c.picture(w, pair[0]), c.picture(w, pair[1]))
			if err != nil {
				return t, err
			}
			t.add(code(w), pair[1], number(d))
		}
	}
	return t, nil
}
