// Command gallery shows what Lamina draws. With no arguments it opens a window, or
// where there is no display writes its pages to PNG files.
// docs/gallery.md describes the pages and the commands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/window"
)

// A command declares its flags and returns what to run once they are parsed.
type command struct {
	name, summary string
	// operand names the one argument after the flags, if there is one.
	operand string
	declare func(*flag.FlagSet) func(*job) error
}

// A job is one run of a command.
type job struct {
	backend        compositor.Backend
	operand        string
	stdout, stderr io.Writer
}

var show = command{"show", "open a window, or with no display write PNG files (the default)", "", showCommand}

func main() {
	window.Main(func() error {
		os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
		return nil
	})
}

// run returns the exit status: 2 for a command line that does not parse, and 1
// for any other failure.
func run(args []string, stdout, stderr io.Writer) int {
	name := show.name
	if len(args) > 0 && slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		overview(stdout)
		return 0
	}
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	if i < 0 {
		say(stderr, "gallery: unknown command %q\n", name)
		overview(stderr)
		return 2
	}
	c, j := commands[i], job{stdout: stdout, stderr: stderr}
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&j.backend, "backend", "`name` of the back end: auto, cpu or webgpu (default auto)")
	action := c.declare(flags)

	switch err := c.parse(flags, args); {
	case errors.Is(err, flag.ErrHelp):
		say(stdout, "gallery %s: %s\n\nUsage: %s\n", name, c.summary, strings.TrimSpace("gallery "+name+" [flags] "+c.operand))
		flags.SetOutput(stdout)
		flags.PrintDefaults()
		return 0
	case err != nil:
		say(stderr, "gallery %s: %v\nRun 'gallery %[1]s -h' for usage.", name, err)
		return 2
	}
	j.operand = flags.Arg(0)
	if err := action(&j); err != nil {
		say(stderr, "gallery %s: %v", name, err)
		return 1
	}
	return 0
}

func (c command) parse(flags *flag.FlagSet, args []string) error {
	switch err := flags.Parse(args); {
	case err != nil:
		return err
	case c.operand == "" && flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case c.operand != "" && flags.NArg() == 0:
		return fmt.Errorf("%s is missing", c.operand)
	case flags.NArg() > 1:
		return fmt.Errorf("unexpected argument %q: %s is one argument, after the flags", flags.Arg(1), c.operand)
	}
	return nil
}

func overview(w io.Writer) {
	say(w, "Usage: gallery [COMMAND] [flags]\n")
	for _, c := range commands {
		say(w, "  %-7s %s", c.name, c.summary)
	}
	say(w, "\nRun 'gallery COMMAND -h' for a command's flags.")
}

// say writes a line for a person to read, whose loss is no failure.
func say(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(w, format+"\n", args...)
}
