// Package safefile replaces a file only once its successor is complete.
package safefile

import (
	"bufio"
	"compress/gzip"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path with what write gives, compressed if the name
// ends in ".gz". A device or a pipe is written to directly.
func Write(ctx context.Context, path string, write func(io.Writer) error) error {
	r := &replacement{ctx: ctx, path: path}
	defer r.discard()
	buffered := bufio.NewWriterSize(r, 1<<16)
	var err error
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		packed := gzip.NewWriter(buffered)
		if err = write(packed); err == nil {
			err = packed.Close()
		}
	} else {
		err = write(buffered)
	}
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = r.commit()
	}
	if err != nil && ctx.Err() != nil {
		err = ctx.Err() // and not that the temporary file is gone
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // Its path is that of the temporary file.
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// A replacement is a file that is written beside its target. It is made at the
// first write, so that a process ended before then leaves nothing behind.
type replacement struct {
	ctx       context.Context
	path      string
	file      *os.File
	temporary bool
	unwatch   func() bool // stops waiting for ctx
}

func (r *replacement) Write(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	if r.file == nil {
		if err := r.create(); err != nil {
			return 0, err
		}
	}
	return r.file.Write(p)
}

func (r *replacement) create() error {
	// Opening the old file also refuses one that is read-only.
	old, err := os.OpenFile(r.path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return r.createTemporary()
	} else if err != nil {
		return err
	}
	info, err := old.Stat()
	if err != nil || !info.Mode().IsRegular() {
		r.file = old
		return err
	}
	old.Close()
	if r.path, err = filepath.EvalSymlinks(r.path); err != nil {
		return err
	}
	if err := r.createTemporary(); err != nil {
		return err
	}
	_ = r.file.Chmod(info.Mode().Perm()) // Some file systems have no permissions.
	return nil
}

func (r *replacement) createTemporary() (err error) {
	// Unlike os.CreateTemp, this leaves the permissions to the umask.
	name := filepath.Join(filepath.Dir(r.path), ".skeleton-"+rand.Text())
	r.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	// A cancelled program may exit before a slow writer next writes.
	r.temporary, r.unwatch = true, context.AfterFunc(r.ctx, func() { os.Remove(name) })
	return nil
}

func (r *replacement) commit() error {
	if _, err := r.Write(nil); err != nil {
		return err
	}
	if err := r.file.Close(); err != nil || !r.temporary {
		return err
	}
	err := os.Rename(r.file.Name(), r.path)
	r.temporary = err != nil
	return err
}

func (r *replacement) discard() {
	if r.file != nil {
		r.file.Close()
	}
	if r.unwatch != nil {
		r.unwatch()
	}
	if r.temporary {
		os.Remove(r.file.Name())
	}
}
