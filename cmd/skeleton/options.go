package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format"
)

// skeletonOptions turns the flags of extract into options.
func (c *extractCommand) skeletonOptions(ctx context.Context, in *format.Input, bar *progress) ([]skeleton.Option, error) {
	opts := []skeleton.Option{
		skeleton.WithRepair(c.Repair), skeleton.WithSeed(c.Seed),
		skeleton.WithWorkers(c.Workers), skeleton.WithMemoryLimit(int64(c.MemoryLimit)),
		skeleton.WithProgress(func(p skeleton.Progress) { bar.show(string(p.Stage), p.Fraction) }),
	}
	opts = appendGiven(opts, skeleton.WithDetail, c.Detail)
	opts = appendGiven(opts, skeleton.WithSimplify, c.Simplify)
	opts = appendGiven(opts, skeleton.WithK, c.K)
	opts = appendGiven(opts, skeleton.WithRadius, c.Radius)
	opts = appendGiven(opts, skeleton.WithSmoothing, c.Smoothing)
	opts = appendGiven(opts, skeleton.WithSubset, c.Subset)
	if c.Tree {
		opts = append(opts, skeleton.WithTree())
	}
	if c.Plain {
		opts = append(opts, skeleton.WithPlain())
	}
	if c.Ridge {
		opts = append(opts, skeleton.WithRidge(0))
	}
	opts = appendGiven(opts, skeleton.WithRidge, c.Bandwidth)
	if c.PrincipalArcs {
		opts = append(opts, skeleton.WithPrincipalArcs())
	}
	if c.Embed != "" {
		t, err := methodFlags{}.tune(c.Embed, *cmp.Or(c.Dim, new(2)), c.Seed, c.settings("embedding", bar))
		if err != nil {
			return nil, err
		}
		opts = append(opts, skeleton.WithEmbedding(t.method()))
	}
	if c.Base != nil {
		rows := make([]int, len(c.Base))
		for i, fileRow := range c.Base {
			var err error
			if rows[i], err = in.Row(fileRow); err != nil {
				return nil, fmt.Errorf("--base: %w", err)
			}
		}
		opts = append(opts, skeleton.WithBase(rows...))
	}
	if c.Function != "" {
		heights, err := c.heights(ctx, in)
		if err != nil {
			return nil, err
		}
		opts = append(opts, skeleton.WithFunction(heights))
	}
	return opts, nil
}

// appendGiven appends the option for a flag, if the flag was given.
func appendGiven[T, Option any](opts []Option, option func(T) Option, flag *T) []Option {
	if flag == nil {
		return opts
	}
	return append(opts, option(*flag))
}

// heights returns the column that --function names.
func (c *extractCommand) heights(ctx context.Context, in *format.Input) (heights []float64, err error) {
	named := func(name string) bool { return strings.EqualFold(name, c.Function) }
	if column := slices.IndexFunc(in.Columns, named); column >= 0 && in.Points != nil {
		for row := range in.Points.Len() {
			heights = append(heights, in.Points.Row(row)[column])
		}
		return heights, nil
	}
	if !named(c.Label) {
		if !slices.ContainsFunc(in.Ignored, named) {
			return nil, usagef("--function %s is not among the columns (%s)", c.Function, abridge(slices.Concat(in.Columns, in.Ignored)))
		}
		if file, err := os.Stat(c.Input); c.Input == stdio || err != nil || !file.Mode().IsRegular() {
			return nil, usagef("a stream is read only once; also pass --label %s", c.Function)
		}
		again := c.inputFlags
		again.Label, again.Labels, again.Columns = c.Function, "", in.Columns
		if in, err = again.open(ctx, c.Input); err != nil {
			return nil, err
		}
	}
	for _, label := range format.Kept(in, in.Labels) {
		height, err := strconv.ParseFloat(label, 64)
		if err != nil {
			return nil, fmt.Errorf("--function: column %s holds %.40q, which is not a number", c.Function, label)
		}
		heights = append(heights, height)
	}
	return heights, nil
}
