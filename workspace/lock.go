package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockFile = "write.lock"
	lockPoll = 2 * time.Millisecond // a sync of one edit takes a few milliseconds
)

// Lock takes the repository's writer lock, waiting until ctx ends. It excludes other
// processes and other goroutines alike, and the system releases it if the process dies.
func (r Repository) Lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(r.Dir, 0o700); err != nil {
		return nil, explainWrite(err)
	}
	lock := flock.New(filepath.Join(r.Dir, lockFile))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("the index of %s is being written by another process (%w): try again when it has finished", r.Name, err)
		}
		return nil, explainWrite(err)
	}
	return func() { lock.Close() }, nil
}

// lockBriefly outwaits a small sync but not a build.
func (r Repository) lockBriefly() (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return r.Lock(ctx)
}
