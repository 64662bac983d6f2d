package pipeline

import (
	"context"
	"errors"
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
