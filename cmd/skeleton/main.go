// Command skeleton finds the graph hidden in a file of points, distances or
// edges. Run "skeleton --help", or see docs/command.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/skeleton/skeleton/metric"
)

const (
	exitData        = 1 // a file cannot be read or written, or its data are unfit
	exitUsage       = 2
	exitInterrupted = 130
)

// grace is how long an interrupted command has to stop by itself. It may be
// waiting for input, and never notice.
const grace = 250 * time.Millisecond

const description = `Finds the graph hidden in unorganised data: its branches, loops and junctions.

Examples:

	skeleton extract scan.ply -o tree.json -o tree.html
	skeleton extract drawing.png -o strokes.svg
	skeleton project tree.json more.csv -o places.csv
	skeleton embed cells.csv --method tsne -o map.csv

Exit status: 0 done, 1 bad data or file, 2 bad usage, 130 interrupted.`

// commands returns the one command that args name or, if they name none, all.
// Building the flags of all would take as long as a small job.
func commands(args []string) (all []kong.Option) {
	for _, c := range []struct {
		name, help string
		flags      any
	}{
		{"extract", "Find the skeleton of points, distances or a graph.", new(extractCommand)},
		{"project", "Place new points on a saved skeleton.", new(projectCommand)},
		{"convert", "Write the coordinates in any readable file as CSV or NPY.", new(convertCommand)},
		{"embed", "Give each row a few coordinates, so that it can be drawn.", new(embedCommand)},
		{"quality", "Say how far an embedding can be trusted.", new(qualityCommand)},
	} {
		command := kong.DynamicCommand(c.name, c.help, "", c.flags)
		if len(args) > 0 && args[0] == c.name {
			return []kong.Option{command}
		}
		all = append(all, command)
	}
	return all
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	done := make(chan error, 1)
	go func() { done <- run(ctx, os.Args[1:]) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(grace):
			err = ctx.Err()
		}
	}
	if err != nil {
		os.Exit(report(err))
	}
}

func run(ctx context.Context, args []string) error {
	var global struct {
		Version kong.VersionFlag `help:"Print the version."`
	}
	parser, err := kong.New(&global, append(commands(args),
		kong.Name("skeleton"),
		kong.Description(description),
		kong.Vars{"version": "skeleton " + version(), "methods": strings.Join(methodNames(), ", ")},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	)...)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return usageError{err}
	}
	return command.Run()
}

// A usageError is a fault in the arguments, whatever the data.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// report prints err and returns the exit status for it.
func report(err error) int {
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "skeleton: interrupted")
		return exitInterrupted
	}
	fmt.Fprintln(os.Stderr, "skeleton:", printable(err.Error()))
	if _, ok := errors.AsType[usageError](err); ok || errors.Is(err, metric.ErrOption) {
		fmt.Fprintln(os.Stderr, `Add --help to see the commands and their flags.`)
		return exitUsage
	}
	return exitData
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
