package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// OpenCopy opens a private copy of an index that is someone else's or cannot be written. The
// original is only read, and the derived files beside it are not used.
func OpenCopy(path string) (*Store, error) {
	dir, err := os.MkdirTemp("", "cgb-index-")
	if err != nil {
		return nil, err
	}
	s, err := openCopyIn(dir, path)
	if err != nil {
		os.RemoveAll(dir)
		return nil, err
	}
	s.private = true
	return s, nil
}

func openCopyIn(dir, path string) (*Store, error) {
	private := filepath.Join(dir, "index.db")
	if err := copyFile(path, private); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMissing
	} else if err != nil {
		return nil, err
	}
	if err := copyFile(path+"-wal", private+"-wal"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return open(private, "rw", func(c *conn) error {
		version, err := checkVersion(c)
		if errors.Is(err, ErrOlder) {
			err = migrate(c, version, migrations[:])
		}
		if err != nil {
			return err
		}
		return checkTables(c)
	})
}

func copyFile(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", from)
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
