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

	"github.com/lamina-gfx/lamina/bench/internal/scenes"
	"github.com/lamina-gfx/lamina/compositor"
)

// A widePass runs the wide command.
type widePass struct {
	launcher
	config
	rounds int
}

// A ranked row is the worse, the lower its score.
type ranked struct {
	score float64
	cells []string
}

func wide(flags *flag.FlagSet) func(context.Context, io.Writer) error {
	w := widePass{backend: compositor.CPU}
	w.declare(flags)
	list := flags.String("scenes", "*", "`list` of names or patterns, such as text-*,blur")
	flags.Var(&w.backend, "backend", "Lamina's back end: cpu or webgpu")
	flags.IntVar(&w.threads, "threads", 2, "Lamina's threads; Skia has the faster of one and as many")
	flags.IntVar(&w.rounds, "rounds", 1, "how often to run each; a figure is the middle one")
	flags.IntVar(&w.frames, "frames", 200, "frames to time after the warm-up")
	flags.IntVar(&w.warmUp, "warm-up", 40, "frames before those, the first included")
	flags.Float64Var(&w.limit, "limit", 0.5, limitUsage+"; -png draws only three frames")

	return func(ctx context.Context, out io.Writer) error {
		names, err := choose("scenes", *list, wideNames())
		if err = errors.Join(err, w.check()); err != nil {
			return err
		}
		if w.rounds < 1 {
			return errors.New("-rounds must be at least 1")
		}
		if w.pictures != "" { // both sides must end on the same frame
			w.limit, w.warmUp, w.frames = 0, 2, 1
		}
		pairs := slices.DeleteFunc(slices.Clone(scenes.Wide), func(p scenes.Pair) bool { return !slices.Contains(names, p.Name) })
		var peers []string
		if slices.ContainsFunc(pairs, func(p scenes.Pair) bool { return p.Small.Peer != "" }) {
			fmt.Fprintln(os.Stderr, "building the peer")
			peers = []string{"wide"}
		}
		if err := w.build(ctx, peers...); err != nil {
			return err
		}
		text, err := w.run(ctx, pairs)
		_, printErr := io.WriteString(out, text)
		return errors.Join(err, printErr)
	}
}

// run returns the tables. A scene that fails is left out of them, and is an error.
func (w *widePass) run(ctx context.Context, pairs []scenes.Pair) (text string, failed error) {
	var beside, growth, heap []ranked
	for i, p := range pairs {
		if ctx.Err() != nil {
			break
		}
		fmt.Fprintf(os.Stderr, "%d/%d %s\n", i+1, len(pairs), p.Name)
		var ours [2]result
		for size, s := range []scenes.Scene{p.Small, p.Large} {
			var skia result
			var err error
			if ours[size], skia, err = w.time(ctx, s); err == nil && s.Peer != "" {
				var row ranked
				row, err = w.besideSkia(s, ours[size], skia)
				beside = append(beside, row)
			}
			if err == nil && s.HeapFrames > 0 {
				heapBytes := float64(ours[size].HeapBytes)
				heap = append(heap, ranked{-heapBytes, []string{code(s.Name), fmt.Sprint(s.N), number(heapBytes / (1 << 20)), number(heapBytes / float64(s.N))}})
			}
			failed = errors.Join(failed, err)
		}
		if small, large := ours[0].Median, ours[1].Median; p.Small.Peer == "" && small > 0 && large > 0 {
			growth = append(growth, ranked{p.Small.Job * small / large, []string{code(p.Name), fmt.Sprint(p.Small.N), number(small), number(large),
				number(large / small), fmt.Sprint(p.Small.Job), number(large / small / p.Small.Job)}})
		}
	}
	if w.pictures != "" {
		return worstFirst(beside, newTable("Pictures", "Mean difference of a channel from Skia's, in levels of 255.", "scene", "difference")), failed
	}
	columns := []string{"scene", "pixels", "Lamina", "Skia", "times as fast", "first frame: Lamina, Skia", "99th percentile: Lamina, Skia"}
	return worstFirst(beside, newTable("Beside Skia", fmt.Sprintf("Median milliseconds. Lamina's back end is %v, and its threads %d.", w.backend, w.threads), columns...)) +
		worstFirst(growth, newTable("Growth", "Median milliseconds with N and with ten times as many, beside how much the job itself grows.",
			"scene", "N", "with N", "with 10 N", "growth", "of the job", "excess")) +
		worstFirst(heap, newTable("Heap", "Growth of the live Go heap from before the scene is loaded to the end of the warm-up.",
			"scene", "N", "MiB", "bytes per node")), failed
}

// time returns Lamina's figures and, if the scene has a peer, Skia's at the number
// of threads that suits it better.
func (w *widePass) time(ctx context.Context, s scenes.Scene) (ours, skia result, err error) {
	type entry struct {
		engine  string
		threads int
		args    []string
		runs    []result
	}
	common := []string{"--warm-up", fmt.Sprint(w.warmUp), "--limit", fmt.Sprint(w.limit)}
	entries := []*entry{{engine: "lamina-" + w.backend.String(), threads: w.threads, args: common}}
	if s.Peer != "" {
		b, corpus := s.Background(), w.launcher.corpus
		args := append(slices.Clone(common), "--drawing", s.Peer, "--width", fmt.Sprint(s.Width), "--height", fmt.Sprint(s.Height), "--scale", fmt.Sprint(s.Scale),
			"--background", fmt.Sprintf("%x", []byte{b.A, b.R, b.G, b.B}), "--n", fmt.Sprint(s.N), "--size", fmt.Sprint(s.Size),
			"--font", filepath.Join(corpus, s.Font), "--file", filepath.Join(corpus, s.File))
		for _, threads := range slices.Compact([]int{1, w.threads}) {
			entries = append(entries, &entry{engine: "wide", threads: threads, args: args})
		}
	}
	for range w.rounds {
		for _, e := range entries {
			r, err := w.launch(ctx, e.engine, s.Name, e.threads, w.frames, e.args...)
			if err != nil {
				return ours, skia, err
			}
			e.runs = append(e.runs, r)
		}
	}
	for _, e := range entries[1:] {
		if r := middleOf(e.runs); skia.Median == 0 || r.Median < skia.Median {
			skia = r
		}
	}
	return middleOf(entries[0].runs), skia, nil
}

func (w *widePass) besideSkia(s scenes.Scene, ours, skia result) (ranked, error) {
	if w.pictures != "" {
		d, err := difference(w.picture(s.Name, "lamina-"+w.backend.String()), w.picture(s.Name, "skia"))
		return ranked{-d, []string{code(s.Name), number(d)}}, err
	}
	return ranked{skia.Median / ours.Median, []string{code(s.Name), fmt.Sprintf("%d×%d", s.Pixels().X, s.Pixels().Y), number(ours.Median), number(skia.Median),
		number(skia.Median / ours.Median), number(ours.First) + ", " + number(skia.First), number(ours.P99) + ", " + number(skia.P99)}}, nil
}

func worstFirst(rows []ranked, t *table) string {
	slices.SortStableFunc(rows, func(a, b ranked) int { return cmp.Compare(a.score, b.score) })
	for _, r := range rows {
		t.add(r.cells...)
	}
	return t.String()
}
