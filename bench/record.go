package main

import (
	"context"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// A record holds every run of a comparison, and what it ran on.
type record struct {
	Date      string   `json:"date"`
	Processor string   `json:"processor"`
	Cores     int      `json:"cores"`
	System    string   `json:"system"`
	Versions  []string `json:"versions"`
	Rounds    int      `json:"rounds"`
	Runs      []result `json:"runs"`
}

// describe fills in what it can of the machine and of Gio's program. The runs' notes name the rest.
func (r *record) describe(ctx context.Context, gio string) {
	r.Date, r.Cores, r.System = time.Now().Format(time.DateOnly), runtime.NumCPU(), runtime.GOOS+"/"+runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo")
	if m := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); m != nil {
		r.Processor = string(m[1])
	}
	r.Versions = []string{runtime.Version()}
	if built, err := buildinfo.ReadFile(gio); err == nil {
		if i := slices.IndexFunc(built.Deps, func(m *debug.Module) bool { return m.Path == "gioui.org" }); i >= 0 {
			r.Versions = append(r.Versions, "Gio "+built.Deps[i].Version)
		}
	}
	for _, v := range [][]string{
		{"Lamina", "git", "describe", "--always", "--dirty"},
		{"Mesa", "dpkg-query", "--show", "--showformat", "${Version}", "mesa-vulkan-drivers"},
	} {
		if version, err := output(ctx, v[1], v[2:]...); err == nil {
			r.Versions = append(r.Versions, v[0]+" "+version)
		}
	}
}

func (r *record) save(file string) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return os.WriteFile(file, []byte(strings.ReplaceAll(string(data), `{"engine"`, "\n"+`{"engine"`)+"\n"), 0o666) // a run to a line
}

func (r *record) load(file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, r); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if len(r.Runs) == 0 {
		return fmt.Errorf("%s holds no runs", file)
	}
	return nil
}

// figures returns the middle of each time over the rounds. They are zero if there
// was no such run.
func (r *record) figures(engine, workload string, threads int) result {
	return middleOf(slices.DeleteFunc(slices.Clone(r.Runs), func(x result) bool {
		return x.Engine != engine || x.Workload != workload || x.Threads != threads
	}))
}

func middleOf(runs []result) (m result) {
	if len(runs) == 0 {
		return m
	}
	of := func(field func(result) float64) float64 {
		var values []float64
		for _, r := range runs {
			values = append(values, field(r))
		}
		return middle(values)
	}
	m = runs[0]
	m.First, m.Median = of(func(r result) float64 { return r.First }), of(func(r result) float64 { return r.Median })
	m.P99 = m.Median * of(func(r result) float64 { return r.P99 / r.Median }) // a tail belongs with its own run's median
	m.Submitted, m.CPUSide = of(func(r result) float64 { return r.Submitted }), of(func(r result) float64 { return r.CPUSide })
	return m
}

// machine describes the hardware and the versions in a sentence.
func (r *record) machine() string {
	parts := slices.Clone(r.Versions)
	for _, run := range r.Runs {
		if note, _, _ := strings.Cut(run.Note, ";"); !slices.Contains(parts, note) && !strings.HasPrefix(run.Engine, "gio") {
			parts = append(parts, note)
		}
	}
	return fmt.Sprintf("%s, %d cores, %s, %s: %s.", r.Processor, r.Cores, r.System, r.Date, strings.Join(parts, "; "))
}
