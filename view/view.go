package view

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/internal/safefile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/scene"
)

var (
	//go:embed assets/page.html
	pageHTML string
	//go:embed assets/page.css
	pageCSS string
	//go:embed assets/*.js
	scripts embed.FS
)

// Write writes the page for g and the points that it was extracted from. With a
// nil *metric.Points, as for an input without coordinates, each row is drawn at
// its place on the skeleton.
func Write[C metric.Coordinates](ctx context.Context, w io.Writer, g *skeleton.Graph, points C, opts ...Option) error {
	if w == nil {
		return fmt.Errorf("%w: the writer is nil", metric.ErrOption)
	}
	p, err := scene.Points(points)
	if err != nil {
		return err
	}
	doc, err := newDocument(ctx, g, p, opts)
	if err != nil {
		return err
	}
	return doc.write(w)
}

// Save writes the page to a file, as [Write] does. An old file is replaced only
// once the new one is complete.
func Save[C metric.Coordinates](ctx context.Context, path string, g *skeleton.Graph, points C, opts ...Option) error {
	return safefile.Write(ctx, path, func(w io.Writer) error { return Write(ctx, w, g, points, opts...) })
}

func (d *document) write(w io.Writer) error {
	data, err := json.Marshal(d) // writes < as \u003c, so no text can end the element
	if err != nil {
		return err
	}
	script, err := joinScripts()
	if err != nil {
		return err
	}
	hash := sha256.Sum256([]byte(script))
	_, err = strings.NewReplacer(
		"{{title}}", html.EscapeString(strings.ToValidUTF8(d.Title, "\uFFFD")),
		"{{style}}", pageCSS,
		"{{data}}", string(data),
		"{{script}}", script,
		"{{hash}}", base64.StdEncoding.EncodeToString(hash[:]),
	).WriteString(w, pageHTML)
	return err
}

// joinScripts returns the page's code. Its files only declare; start runs it.
func joinScripts() (string, error) {
	names, err := fs.Glob(scripts, "assets/*.js")
	if err != nil {
		return "", err
	}
	var all strings.Builder
	for _, name := range names {
		code, err := scripts.ReadFile(name)
		if err != nil {
			return "", err
		}
		all.Write(code)
	}
	// A browser drops carriage returns, which a checkout may add, before it checks the hash.
	return strings.ReplaceAll(all.String(), "\r", "") + "start();\n", nil
}
