// Package demotest runs the example programs in their tests.
package demotest

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/examples/internal/demo"
)

// Expect runs an example on files, and checks that it draws a picture and that
// what it prints matches every pattern.
func Expect(t *testing.T, run func(context.Context, demo.Job) error, files []string, patterns ...string) {
	t.Helper()
	var out strings.Builder
	job := demo.Job{Files: files, Picture: filepath.Join(t.TempDir(), "picture.png"), Width: 800, Out: &out}
	if err := run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(job.Picture); err != nil {
		t.Error(err)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(out.String()) {
			t.Errorf("nothing matches %q in:\n%s", pattern, &out)
		}
	}
}

// TempFile writes a file that lasts as long as the test, and returns its path.
func TempFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
