package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"skeleton": main}) }

// lasso returns the rows of a ring of radius 10 with a tail of length 10, each
// as row formats it.
func lasso(header string, row func(x, y float64, part string) string) string {
	lines := []string{header}
	for i := range 126 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 126)
		lines = append(lines, row(10*cos, 10*sin, "ring"))
	}
	for i := range 20 {
		lines = append(lines, row(10.5+float64(i)/2, 0, "tail"))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestScripts(t *testing.T) {
	files := map[string]string{
		"lasso.csv": lasso("x,y,part", func(x, y float64, part string) string { return fmt.Sprintf("%.4f,%.4f,%s", x, y, part) }),
		"scan.xyz":  lasso("nan nan nan", func(x, y float64, _ string) string { return fmt.Sprintf("%.4f %.4f 1 255 0 0", x, y) }),
		"dateline.csv": lasso("lat,lon", func(x, y float64, _ string) string {
			return fmt.Sprintf("%.6f,%.6f", y/100, math.Remainder(180+x/100, 360))
		}),
	}
	files["scan.xyz"] = strings.Replace(files["scan.xyz"], "nan\n", "nan 0 0 0\n", 1)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			for name, text := range files {
				if err := os.WriteFile(filepath.Join(env.WorkDir, name), []byte(text), 0o666); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "fails N ARGS" runs skeleton, and wants the exit status N.
			"fails": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("skeleton", args[1:]...); fmt.Sprint(err) != "exit status "+args[0] {
					ts.Fatalf("got %v, want exit status %s", err, args[0])
				}
			},
		},
	})
}
