// Package exampletest runs the example programs in their tests.
package exampletest

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// Expect runs a program with args, and checks that it draws a picture and that
// what it prints matches every pattern.
func Expect(t *testing.T, main func(), args []string, patterns ...string) {
	t.Helper()
	out, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	defer func(args []string, stdout *os.File) { os.Args, os.Stdout = args, stdout }(os.Args, os.Stdout)
	picture := out.Name() + ".png"
	os.Args, os.Stdout = append([]string{"example", "-o", picture, "-width", "800"}, args...), out
	main()
	if _, err := os.Stat(picture); err != nil {
		t.Error(err)
	}
	printed, err := os.ReadFile(out.Name())
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).Match(printed) {
			t.Errorf("nothing matches %q in:\n%s", pattern, printed)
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
