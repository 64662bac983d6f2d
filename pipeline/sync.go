package pipeline

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"cgb.invalid/cgb/internal/git"
	"cgb.invalid/cgb/internal/heap"
	"cgb.invalid/cgb/internal/store"
)

// Report is the outcome of work on an index.
type Report struct {
	// Running says that the work goes on in the background. Job then says how far it is.
	Running bool
	Job     Progress
	// Info is zero while there is no whole index.
	Info     Info
	Reparsed int // files that had to be parsed
	Warnings []string
}

// IndexOptions configure Repo.Index.
type IndexOptions struct {
	Rebuild   bool // parse every file again; the old index answers meanwhile
	SkipEmbed bool
	Progress  func(Progress) // may be nil
}

// Index runs every stage. It counts as the user's consent to send the repository's code to the
// providers that are configured.
func (r *Repo) Index(ctx context.Context, options IndexOptions) (Report, error) {
	kind := "index"
	if options.Rebuild {
		kind = "rebuild"
	}
	return r.run(ctx, kind, options.Progress, func(j *job) error {
		if err := r.sync(j, syncPlan{rebuild: options.Rebuild, requested: true, skipVectors: &options.SkipEmbed}); err != nil {
			return err
		}
		return r.finishIndex(j, options.SkipEmbed)
	})
}

// finishIndex runs the stages after the graph. They cost a warning if they fail, not the index.
func (r *Repo) finishIndex(j *job, skipEmbed bool) error {
	r.refreshPages(j)
	if !skipEmbed {
		r.embedOrWarn(j)
	}
	r.describeAfterIndex(j)
	return j.ctx.Err()
}

// SyncOptions configure Repo.Sync.
type SyncOptions struct {
	Force    bool           // trust no timestamp, and try skipped files again
	Progress func(Progress) // may be nil
}

// Sync brings the index and its vectors up to date.
func (r *Repo) Sync(ctx context.Context, options SyncOptions) (Report, error) {
	return r.run(ctx, "sync and embed", options.Progress, func(j *job) error {
		r.seal(j)
		if err := r.sync(j, syncPlan{force: options.Force}); err != nil {
			return err
		}
		if j.builtAnew {
			r.refreshPages(j)
		}
		r.embedOrWarn(j)
		return j.ctx.Err()
	})
}

// run starts a job that a user asked for, and waits as long as a call may. Ending ctx cancels it.
func (r *Repo) run(ctx context.Context, kind string, progress func(Progress), work func(*job) error) (Report, error) {
	report, err := r.runReporting(ctx, kind, progress, work)
	return report.Report, err
}

func (r *Repo) runReporting(ctx context.Context, kind string, progress func(Progress), work func(*job) error) (report DocumentReport, err error) {
	if r.readOnly() {
		return report, ErrReadOnly
	}
	j := r.start(kind, work)
	switch err := j.wait(ctx, r.engine.limit(r.engine.patience.long), progress); {
	case errors.Is(err, errStillRunning):
		report.Running, report.Job = true, j.current()
	case err != nil:
		j.cancel()
		return report, r.explain(err)
	default:
		report = j.report
	}
	if reader, err := r.read(); err == nil {
		report.Info = r.summarize(reader.Snapshot()).info
		reader.Close()
	}
	return report, nil
}

// syncPlan is what a sync does besides taking in the files that changed.
type syncPlan struct {
	rebuild, force bool
	restamp        bool
	requested      bool
	skipVectors    *bool // nil keeps the earlier choice
	donor          *store.Reader
	locked         func() // called once the lock is held; may be nil
}

// largeBuild is the number of changed files from which a build is worth resuming and tidying after.
const largeBuild = 200

// startSync gives a job whose sync will see every write that has finished by now.
func (r *Repo) startSync() *job {
	return r.start("sync", func(j *job) error {
		if err := r.sync(j, syncPlan{locked: func() { r.seal(j) }}); err != nil {
			return err
		}
		if j.builtAnew {
			r.refreshPages(j)
		}
		return nil
	})
}

// sync publishes a generation that holds the files on disk.
func (r *Repo) sync(j *job, plan syncPlan) error {
	j.begin("waiting for another writer", 0)
	unlock, err := r.lock(j.ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if plan.locked != nil {
		plan.locked()
	}
	if !plan.rebuild && plan.donor == nil {
		r.startFromRelative(j)
	}
	return r.writeLocked(j, func(w *store.Writer) error { return r.syncWith(j, w, plan) })
}

// tidy saves the next process some work, if nobody is writing: it stores the stamps of files that
// were read and found unchanged and a commit that changed no file, and replaces derived files that
// are lost. No answer depends on it, so only a process that is about to exit waits.
func (r *Repo) tidy(ctx context.Context) {
	j := r.start("tidy", func(j *job) error {
		unlock, err := r.tryLock(j.ctx)
		if err != nil {
			return nil
		}
		defer unlock()
		return r.writeLocked(j, func(w *store.Writer) error { return r.syncWith(j, w, syncPlan{restamp: true}) })
	})
	if !r.engine.options.Serve {
		_ = j.wait(ctx, forever, nil)
	}
}

func (r *Repo) syncWith(j *job, w *store.Writer, plan syncPlan) error {
	j.begin("scanning", 0)
	// HEAD first: a checkout moves it last, so the files are at least as new as the commit.
	commit := git.Head(r.place.Path)
	l, err := r.list(j.ctx)
	if err != nil {
		return err
	}
	before := w.Snapshot()
	b := r.newBuild(j, w, before)
	b.anew, b.retry, b.searchable = plan.rebuild || checkFormats(before) != nil, plan.force, true
	state := nextState(before.State, plan, b.anew)
	state.Commit = commit

	var paths []string
	switch {
	case b.anew || plan.force:
		paths = l.allPaths(before)
	case plan.restamp:
		paths = l.unproven(before, l.allPaths(before))
	default:
		paths = r.disk.suspects(l, before)
	}
	if b.anew {
		r.units.Clear()
	} else if b.keys, err = r.keys.Get(w.Reader); err != nil {
		return err
	}
	if len(paths) >= largeBuild {
		b.resumable = w
		defer heap.Pace()()
	}
	if plan.donor != nil {
		b.donors = newDonors(plan.donor, plan.donor.Snapshot().Files())
	} else if !b.anew {
		b.donors = newDonors(w.Reader, departed(l, before, paths))
	}
	state.Described = b.takeDescriptions(state.Described)
	if len(paths)+len(b.relink) > 0 {
		b.model = r.engine.inlineModel(&state)
	}
	if err := b.run(paths, l.read); err != nil {
		return err
	}
	j.report.Reparsed += b.reparsed
	after := before
	if len(b.changes) > 0 || state != before.State || r.keys.Lost(before) || r.search.Lost(before) {
		j.begin("saving", 0)
		if len(b.changes) >= largeBuild {
			r.units.Clear()
		}
		if after, err = r.publish(w, b.changes, state); err != nil {
			return err
		}
	}
	r.disk.agree(l, after)
	j.builtAnew = j.builtAnew || b.anew
	if len(b.changes) >= largeBuild && r.engine.options.Serve {
		go debug.FreeOSMemory()
	}
	return nil
}

func nextState(state store.State, plan syncPlan, anew bool) store.State {
	if anew {
		state.Formats, state.IndexedAt, state.Embedding = currentFormats, time.Now().UTC(), store.Embedding{}
	}
	state.Requested = state.Requested || plan.requested
	if plan.skipVectors != nil {
		// Vectors that exist are kept up: skipping is about this run's wait, not about losing them.
		state.SkipVectors = *plan.skipVectors && state.Embedding.Identity == ""
	}
	return state
}

// departed gives the rows among paths whose files have gone: they may only have moved.
func departed(l *listing, before *store.Snapshot, paths []string) (rows []*store.File) {
	for _, path := range paths {
		if _, present := l.find(path); !present && before.File(path) != nil {
			rows = append(rows, before.File(path))
		}
	}
	return rows
}
