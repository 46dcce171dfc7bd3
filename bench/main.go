// Command bench times Lamina through its public API, with default options.
//
//	bench -workload NAME   times one scene and prints a line of JSON
//	bench compare          prints the workloads beside Skia, Cairo and Gio
//	bench wide             prints many other scenes, the worst first
//
// Each takes -help. README.md describes the scenes and the method.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
)

// A command declares its flags, and returns what to do once they are parsed.
type command func(flags *flag.FlagSet) func(ctx context.Context, out io.Writer) error

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	if err := run(ctx, os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	name := ""
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
	}
	declare := map[string]command{"": single, "compare": compare, "wide": wide}[name]
	if declare == nil {
		return fmt.Errorf("unknown command %q: use compare, wide, or -workload NAME", name)
	}
	flags := flag.NewFlagSet(strings.TrimSpace("bench "+name), flag.ExitOnError)
	flags.Usage = func() {
		_, _ = fmt.Fprintf(flags.Output(), "Usage: bench -workload NAME [flags] | bench compare [flags] | bench wide [flags]\nFlags of %s:\n", flags.Name())
		flags.PrintDefaults()
	}
	do := declare(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	return do(ctx, out)
}

func single(flags *flag.FlagSet) func(context.Context, io.Writer) error {
	var c config
	flags.StringVar(&c.workload, "workload", "", "one of "+sceneNames())
	flags.Var(&c.backend, "backend", "auto, cpu or webgpu")
	flags.IntVar(&c.threads, "threads", 1, "threads that rasterise and draw")
	flags.IntVar(&c.frames, "frames", 200, "frames to time after the warm-up")
	flags.IntVar(&c.warmUp, "warm-up", warmUp, "frames before those, the first included")
	flags.Float64Var(&c.limit, "limit", 0, limitUsage)
	corpusFlag(flags, &c.corpus)
	flags.StringVar(&c.png, "png", "", "write the last frame to this `file`")
	flags.StringVar(&c.profile, "cpuprofile", "", "write a CPU profile of the frames to this `file`")
	flags.BoolVar(&c.metrics, "metrics", false, "add the last frame's metrics to the line")
	return func(ctx context.Context, out io.Writer) error {
		r, err := measure(ctx, c)
		if err != nil {
			return err
		}
		return json.NewEncoder(out).Encode(r)
	}
}

const limitUsage = "if not 0, end the warm-up after half as many `seconds`, and the timed frames after as many"

func corpusFlag(flags *flag.FlagSet, corpus *string) {
	directory := os.Getenv("LAMINA_CORPUS")
	if directory == "" {
		directory = "../shared/corpus"
	}
	flags.StringVar(corpus, "corpus", directory, "`directory` of the corpus")
}
