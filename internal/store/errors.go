package store

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The ways in which an index can be unusable. Test for them with errors.Is.
var (
	ErrMissing    = errors.New("there is no index")
	ErrDamaged    = errors.New("the index is damaged")
	ErrNewer      = errors.New("the index was written by a newer CGB; upgrade CGB, or delete the index with `cgb remove`")
	ErrOlder      = errors.New("the index was written by an older CGB; run `cgb sync` to migrate it")
	ErrUnwritable = errors.New("the index cannot be written; make the workspace writable, or set CGB_WORKSPACE to another folder")
	ErrDiskFull   = errors.New("the disk that holds the workspace is full; free some space and try again")
)

func damaged(why string) error { return fmt.Errorf("%w: %s", ErrDamaged, why) }

// Classify wraps an error of SQLite or the file system in the error above that explains it.
func Classify(err error) error {
	var kind error
	var failure *sqlite.Error
	switch {
	case errors.As(err, &failure):
		switch failure.Code() & 0xff {
		// Our statements are fixed, so a plain SQL error means that the schema is not ours.
		case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR:
			kind = ErrDamaged
		case sqlite3.SQLITE_FULL:
			kind = ErrDiskFull
		case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
			kind = ErrUnwritable
		case sqlite3.SQLITE_IOERR:
			if code := failure.Code(); code == sqlite3.SQLITE_IOERR_WRITE || code == sqlite3.SQLITE_IOERR_SHMSIZE {
				kind = ErrDiskFull // or over a quota, which SQLite does not tell apart from other failed writes
			}
		}
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		kind = ErrDiskFull
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		kind = ErrUnwritable
	}
	if kind == nil || errors.Is(err, kind) {
		return err
	}
	return fmt.Errorf("%w (%w)", kind, err)
}
