package exampletest_test

import (
	"go/build"
	"path/filepath"
	"strings"
	"testing"
)

func TestProgramsBuildOutsideTheModule(t *testing.T) {
	mains, err := filepath.Glob("../../*/main.go")
	if err != nil || len(mains) == 0 {
		t.Fatalf("found no programs: %v", err)
	}
	for _, main := range mains {
		program, err := build.ImportDir(filepath.Dir(main), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range program.Imports {
			if strings.Contains(path, "/internal/") {
				t.Errorf("%s imports %s, which a copy of it could not", main, path)
			}
		}
	}
}
