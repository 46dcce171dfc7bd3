package main

import (
	"fmt"
	"math"
	"strings"
)

// How many times as fast as a peer Lamina is meant to be, and how far its 99th
// percentile may be from its median.
const (
	eachTarget, meanTarget, caretTarget = 2, 4, 0.5
	reuseTarget, firstTarget, gioTarget = 1, 1, 4
	tailTarget                          = 2
)

// tables returns the comparison as Markdown.
func (r *record) tables() string {
	var text strings.Builder
	targets, missed := 0, 0
	for _, t := range []*table{r.cpu(1), r.cpu(2), r.reuse(), r.gio()} {
		text.WriteString(t.String())
		targets, missed = targets+t.targets, missed+t.missed
	}
	return fmt.Sprintf("%s\nTimes are milliseconds, the middle of %d rounds. %d of %d targets hold.\n\n%s", r.machine(), r.Rounds, targets-missed, targets, &text)
}

func (r *record) cpu(threads int) *table {
	t := newTable([]string{1: "CPU, one thread", 2: "CPU, two threads"}[threads], fmt.Sprintf(
		"Targets: %v times the faster peer, and %v in geometric mean; on `caret`, %v times Cairo; a first frame level with Skia's; "+
			"a 99th percentile within %v times the median, or Skia's own ratio.", eachTarget, meanTarget, caretTarget, tailTarget),
		"workload", "Lamina", "Skia", "Cairo", "times as fast", "first frame: Lamina, Skia", "times as fast", "99th ÷ median: Lamina", "Skia")
	product, count := 1.0, 0
	for _, w := range workloadNames() {
		ours, skia, cairo := r.figures(laminaCPU, w, threads), r.figures("skia", w, threads), r.figures("cairo", w, threads)
		if skia.Median == 0 {
			continue
		}
		ratio, target := cairo.Median/ours.Median, caretTarget
		if w != "caret" {
			ratio, target = min(skia.Median, cairo.Median)/ours.Median, eachTarget
			product, count = product*ratio, count+1
		}
		tail, skiaTail := ours.P99/ours.Median, skia.P99/skia.Median
		t.add(code(w), number(ours.Median), number(skia.Median), number(cairo.Median), t.atLeast(ratio, target),
			number(ours.First)+", "+number(skia.First), t.atLeast(skia.First/ours.First, firstTarget),
			t.judge(tail, tail <= max(tailTarget, skiaTail)), number(skiaTail))
	}
	if count == len(workloadNames())-1 {
		t.add("geometric mean, without `caret`", "", "", "", t.atLeast(math.Pow(product, 1/float64(count)), meanTarget), "", "", "", "")
	}
	return t
}

func (r *record) reuse() *table {
	t := newTable("CPU, against programs that reuse pixels by hand", "Target: level with the faster.",
		"workload", "threads", "Lamina", "Skia+reuse", "Cairo+reuse", "times as fast")
	for _, w := range reusing {
		for threads := 1; threads <= 2; threads++ {
			ours, skia, cairo := r.figures(laminaCPU, w, threads).Median, r.figures("skia+reuse", w, threads).Median, r.figures("cairo+reuse", w, threads).Median
			if skia > 0 {
				t.add(code(w), fmt.Sprint(threads), number(ours), number(skia), number(cairo), t.atLeast(min(skia, cairo)/ours, reuseTarget))
			}
		}
	}
	return t
}

func (r *record) gio() *table {
	t := newTable("WebGPU", fmt.Sprintf("Targets: %v times Gio on the same adapter, and %[1]v times Gio on a driver that draws nothing. "+
		"The CPU side is the processor time of Lamina's one thread, which is judged; in brackets is the time until the frame is submitted.", gioTarget),
		"workload", "Lamina", "gio-vulkan", "times as fast", "Lamina's CPU side", "gio-noop", "times as fast")
	for _, w := range workloadNames() {
		cells := []string{code(w), "", "", "", "", "", ""}
		ours, vulkan := r.figures(laminaGPU, w, 2), r.figures("gio-vulkan", w, 2).Median
		if vulkan > 0 {
			copy(cells[1:], []string{number(ours.Median), number(vulkan), t.atLeast(vulkan/ours.Median, gioTarget)})
		}
		ours, noop := r.figures(laminaGPU, w, 1), r.figures("gio-noop", w, 1).Median
		if noop > 0 {
			copy(cells[4:], []string{number(ours.CPUSide) + " (" + number(ours.Submitted) + ")", number(noop), t.atLeast(noop/ours.CPUSide, gioTarget)})
		}
		if vulkan+noop > 0 {
			t.add(cells...)
		}
	}
	return t
}
