package skeleton_test

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

// callWithZeros calls f with a live context and zero values. With pointed, a
// pointer points to a zero value instead, and a space is a nil *Points.
func callWithZeros(t *testing.T, name string, f reflect.Value, pointed bool) {
	args := make([]reflect.Value, f.Type().NumIn())
	for i := range args {
		switch in := f.Type().In(i); {
		case in == reflect.TypeFor[context.Context]():
			args[i] = reflect.ValueOf(t.Context())
		case pointed && in == reflect.TypeFor[metric.Space]():
			args[i] = reflect.ValueOf((*metric.Points)(nil))
		case pointed && in.Kind() == reflect.Pointer:
			args[i] = reflect.New(in.Elem())
		default:
			args[i] = reflect.Zero(in)
		}
	}
	defer func() {
		if value := recover(); value != nil {
			t.Errorf("%s panics: %v", name, value)
		}
	}()
	if f.Type().IsVariadic() {
		f.CallSlice(args)
	} else {
		f.Call(args)
	}
}

func TestNilAndZeroValuesCauseNoPanic(t *testing.T) {
	// These take a row, and like a slice they panic if there is no such row.
	accessors := []string{"Row", "Distance", "Neighbors", "Lengths", "Offset", "Vertices"}
	for _, pointed := range []bool{false, true} {
		for _, f := range []any{
			skeleton.Extract[*metric.Points], skeleton.ExtractSpace, skeleton.ExtractGraph, skeleton.NewGraph,
			metric.NewPoints[[][]float32], metric.NewMatrix[*metric.Points], metric.NewFlat, metric.NewCondensed, metric.NewFunc, metric.Subset,
			neighbors.KNN, neighbors.Nearest, neighbors.Radius, neighbors.FromEdges, neighbors.FromGonum, neighbors.Geodesic,
			neighbors.NewIndex, neighbors.SpatialOrder, sample.New, sample.FromGraph, sample.Net, sample.Landmarks,
			complex.Flag, complex.FromTriangles, complex.Witness{}.Build, sample.Resampler{}.Resample, sample.Creases, reeb.Heights, reeb.New, reeb.Repair,
			persistence.Diagram, persistence.Simplify, persistence.Denoise,
		} {
			callWithZeros(t, reflect.TypeOf(f).String(), reflect.ValueOf(f), pointed)
		}
		for _, zero := range []any{
			new(skeleton.Graph), new(skeleton.Projector), new(metric.Points), new(metric.Matrix), new(metric.Func),
			new(neighbors.Graph), new(neighbors.Lists), new(neighbors.Index), new(sample.Sample), new(sample.GrowingNet),
			new(complex.Complex), new(reeb.Graph), new(reeb.Chains),
		} {
			kind := reflect.TypeOf(zero)
			for method := range kind.Methods() {
				if slices.Contains(accessors, method.Name) && method.Type.NumOut() > 0 && method.Type.Out(method.Type.NumOut()-1) != reflect.TypeFor[error]() {
					continue
				}
				callWithZeros(t, kind.String()+"."+method.Name, method.Func, pointed)
			}
		}
	}
}
