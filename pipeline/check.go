package pipeline

import (
	"context"
	"errors"
	"sync"
	"time"

	"cgb.invalid/cgb/internal/store"
)

// Pending counts the files that a sync would take in.
type Pending struct {
	New, Changed, Deleted int
	// Outdated files are unchanged, but were indexed by an older version of the extractors.
	Outdated int
}

// comparison is how an index differs from the disk.
type comparison struct {
	Pending
	restamped bool // some files have the same text under a new stamp
}

func (c comparison) differs() bool { return c.Pending != Pending{} }

var errEnough = errors.New("one difference is enough")

// compare reads the suspects, and needs no lock. Unless exhaustive it stops at the first difference.
func (l *listing) compare(ctx context.Context, snapshot *store.Snapshot, suspects []string, exhaustive bool) (comparison, error) {
	var mu sync.Mutex
	var result comparison
	err := inParallel(ctx, suspects, func(path string) error {
		row := snapshot.File(path)
		found, present, _ := l.read(path)
		same := present && row != nil && row.TextHash == found.hash()
		mu.Lock()
		defer mu.Unlock()
		switch {
		case same:
			result.restamped = result.restamped || found.stamp != 0
		case present && row == nil:
			result.New++
		case present:
			result.Changed++
		case row != nil:
			result.Deleted++
		}
		if !exhaustive && result.differs() {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return result, err
}

// check compares a snapshot with the disk. With a watcher and no change it reads nothing.
func (r *Repo) check(ctx context.Context, snapshot *store.Snapshot) (result comparison, err error) {
	l, err := r.list(ctx)
	if err != nil {
		return result, err
	}
	if suspects := r.disk.suspects(l, snapshot); len(suspects) > 0 {
		result, err = l.compare(ctx, snapshot, suspects, false)
	}
	if err == nil && !result.differs() {
		r.disk.agree(l, snapshot)
	}
	return result, err
}

func (r *Repo) list(ctx context.Context) (*listing, error) {
	config, err := r.engine.options.Workspace.Config()
	if err != nil {
		return nil, err
	}
	return r.disk.list(ctx, config)
}

// Verdict sums up the state of an index.
type Verdict string

// The verdicts.
const (
	Fresh          Verdict = "FRESH"
	Stale          Verdict = "STALE"
	NeedsMigration Verdict = "NEEDS-MIGRATION" // also when there is no usable index
)

// Health is what Doctor found.
type Health struct {
	Verdict Verdict
	// Problem says what is wrong besides pending files, and what to do about it.
	Problem string
	// Exists is false if no build has ever finished.
	Exists bool
	// Schema is the index's schema version, and CurrentSchema this program's.
	Schema, CurrentSchema int
	SyncedAt              time.Time
	Pending               Pending
	// Skipped lists the source files that the index passed over.
	Skipped []Skipped
	// Ignored lists what the ignore rules leave out: source files, and folders, which end in a slash.
	Ignored []string
}

// Doctor compares the index with the files on disk. It changes nothing.
func (r *Repo) Doctor(ctx context.Context) (Health, error) {
	health := Health{Verdict: NeedsMigration, CurrentSchema: store.SchemaVersion}
	reader, err := r.readAnyFormat()
	if err == nil {
		defer reader.Close()
		if !reader.Snapshot().Published() {
			err = store.ErrMissing
		}
	}
	if err != nil {
		health.Exists, health.Problem = !errors.Is(err, store.ErrMissing), r.explain(err).Error()
		var version *store.VersionError
		if errors.As(err, &version) {
			health.Schema = version.Found
		}
		return health, nil
	}
	snapshot := reader.Snapshot()
	health.Exists, health.Schema, health.SyncedAt = true, store.SchemaVersion, snapshot.SyncedAt
	health.Skipped = r.summarize(snapshot).info.Skipped
	formats := checkFormats(snapshot)
	if errors.Is(formats, store.ErrNewer) {
		health.Problem = formats.Error()
		return health, nil
	}
	health.Verdict = Stale
	if err = r.examine(ctx, snapshot, &health); errors.Is(err, errMoved) || err != nil && r.frozen {
		health.Problem = err.Error()
		return health, nil
	} else if err != nil {
		return Health{}, err
	}
	if formats != nil {
		health.Pending.Outdated = len(snapshot.Files()) - health.Pending.Changed - health.Pending.Deleted
		health.Problem = formats.Error()
	} else if health.Pending == (Pending{}) {
		health.Verdict = Fresh
	}
	return health, nil
}

func (r *Repo) examine(ctx context.Context, snapshot *store.Snapshot, health *Health) error {
	if err := r.checkRoot(); err != nil {
		return err
	}
	l, err := r.list(ctx)
	if err != nil {
		return err
	}
	result, err := l.compare(ctx, snapshot, r.disk.suspects(l, snapshot), true)
	health.Pending, health.Ignored = result.Pending, l.scanned.Ignored
	return err
}
