package main

import (
	"context"
)

type convertCommand struct {
	Input string `arg:"" help:"The file to read, or - for standard input."`
	outputFlags
	inputFlags
}

func (*convertCommand) Help() string {
	return `Shows exactly what the other commands would read: a header, then the coordinates as stored.
With --as distances it writes the square matrix, and with --as edges each edge once.

Examples:

	skeleton convert scan.las -o scan.csv
	skeleton convert photo.jpg --pixels edges -o edges.npy
	skeleton convert survey.txt --columns east,north -o -`
}

func (c *convertCommand) Run(ctx context.Context) error {
	outputs, err := plan(c.outputFlags, "csv", c.frameWriter, c.Input, c.Labels)
	if err != nil {
		return err
	}
	if c.As == nil {
		c.As = new("points")
	}
	in, err := c.open(ctx, c.Input)
	if err != nil {
		return err
	}
	if err := save(ctx, outputs, in.Frame()); err != nil {
		return err
	}
	c.summarize(in, "converted")
	return nil
}
