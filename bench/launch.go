package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A launcher runs Lamina and the peers, each time in a new process.
type launcher struct {
	corpus, pictures string
	verbose          bool
	self, peers      string // this program, and the directory of the others
}

func (l *launcher) declare(flags *flag.FlagSet) {
	corpusFlag(flags, &l.corpus)
	flags.StringVar(&l.pictures, "png", "", "write each engine's last frame to this `directory`, and print how far they differ")
	flags.BoolVar(&l.verbose, "v", false, "show each command and its result")
}

// build builds those of the named peers that are out of date.
func (l *launcher) build(ctx context.Context, peers ...string) (err error) {
	if _, err := os.Stat(l.corpus); err != nil {
		return fmt.Errorf("-corpus: %w", err)
	}
	if l.pictures != "" {
		if err := os.MkdirAll(l.pictures, 0o777); err != nil {
			return err
		}
	}
	if l.self, err = os.Executable(); err != nil || len(peers) == 0 {
		return err
	}
	directory, err := output(ctx, "go", "list", "-f", "{{.Dir}}", "github.com/lamina-gfx/lamina/bench")
	if err == nil {
		l.peers, err = output(ctx, filepath.Join(directory, "peers", "run"), "--build", strings.Join(peers, ","))
	}
	return err
}

// picture returns the file for an engine's last frame, or "" if none was requested.
func (l *launcher) picture(scene, engine string) string {
	if l.pictures == "" {
		return ""
	}
	return filepath.Join(l.pictures, strings.ReplaceAll(scene, "/", "-")+"."+engine+".png")
}

// launch times a scene. The engine is named as in its results, or is "wide".
func (l *launcher) launch(ctx context.Context, engine, scene string, threads, frames int, more ...string) (r result, err error) {
	args := []string{"--workload", scene, "--corpus", l.corpus, "--frames", strconv.Itoa(frames)}
	if png := l.picture(scene, strings.Replace(engine, "wide", "skia", 1)); png != "" && engine != "gio-noop" {
		args = append(args, "--png", png)
	}
	name, variant, _ := strings.Cut(strings.Replace(engine, "+", "-", 1), "-")
	program := filepath.Join(l.peers, name)
	switch {
	case name == "lamina":
		program, args = l.self, append(args, "--backend", variant)
	case variant == "reuse":
		args = append(args, "--reuse")
	}
	if name == "gio" {
		args = append(args, "--api", variant)
	} else {
		args = append(args, "--threads", strconv.Itoa(threads))
	}
	args = append(args, more...)
	line, err := output(ctx, program, args...)
	if err != nil {
		return r, err
	}
	if l.verbose {
		fmt.Fprintf(os.Stderr, "%s %s\n%s\n", program, strings.Join(args, " "), line)
	}
	return r, json.Unmarshal([]byte(line), &r)
}

// output returns what a program prints. What it says besides is shown only if it fails.
func output(ctx context.Context, program string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), err
}

// choose returns the names that match a comma-separated list of patterns, each of
// which must match one.
func choose(flag, list string, names []string) (chosen []string, err error) {
	for pattern := range strings.SplitSeq(list, ",") {
		found := false
		for _, name := range names {
			if ok, _ := filepath.Match(pattern, name); ok {
				chosen, found = append(chosen, name), true
			}
		}
		if !found {
			return nil, fmt.Errorf("-%s: %q is none of %s", flag, pattern, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(chosen, name) }), nil
}
