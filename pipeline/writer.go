package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"cgb.invalid/cgb/internal/store"
)

// write runs work as the one writer of the index. If the index proves damaged it is discarded, and
// work runs again on an empty one.
func (r *Repo) write(j *job, work func(*store.Writer) error) error {
	j.begin("waiting for another writer", 0)
	unlock, err := r.lock(j.ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return r.writeLocked(j, work)
}

func (r *Repo) writeLocked(j *job, work func(*store.Writer) error) error {
	if err := r.place.Create(); err != nil {
		return err
	}
	attempt := func() error {
		w, err := r.openWriter()
		if err != nil {
			return err
		}
		defer w.Close()
		return work(w)
	}
	if err := attempt(); !errors.Is(err, store.ErrDamaged) {
		return err
	}
	j.warn("the index was damaged, and has been built again")
	r.mu.Lock()
	r.closeStore()
	err := store.Discard(r.db)
	r.mu.Unlock()
	if err != nil {
		return fmt.Errorf("cannot delete the damaged index (%w): stop the other servers that use it", err)
	}
	return attempt()
}

func (r *Repo) lock(ctx context.Context) (unlock func(), err error) {
	if err := r.writing.take(ctx); err != nil {
		return nil, err
	}
	release, err := r.place.Lock(ctx)
	if err != nil {
		r.writing.give()
		return nil, err
	}
	return func() { release(); r.writing.give() }, nil
}

// tryLock is lock for work that is not worth a wait.
func (r *Repo) tryLock(ctx context.Context) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	return r.lock(ctx)
}

func (r *Repo) openWriter() (*store.Writer, error) {
	r.mu.Lock()
	if r.store == nil || r.store.Private() || r.store.Replaced() {
		opened, err := store.Create(r.db)
		if err != nil {
			r.mu.Unlock()
			return nil, err
		}
		r.closeStore()
		r.store = opened
	}
	opened, broken := r.store, r.broken
	r.mu.Unlock()
	if opened == broken {
		return nil, store.ErrDamaged
	}
	w, err := opened.Write()
	if err == nil && errors.Is(checkFormats(w.Snapshot()), store.ErrNewer) {
		w.Close()
		return nil, store.ErrNewer
	}
	return w, err
}

// publish makes a generation visible, and keeps meta.json in step.
func (r *Repo) publish(w *store.Writer, changes store.Changes, state store.State) (*store.Snapshot, error) {
	before := w.Snapshot().State
	state.Root, state.SyncedAt = r.place.Path, time.Now().UTC()
	state.IndexedAt = cmp.Or(state.IndexedAt, state.SyncedAt)
	next, err := w.Publish(changes, state, r.keys, r.search)
	if err != nil || before.Commit == state.Commit && before.IndexedAt.Equal(state.IndexedAt) {
		return next, err
	}
	meta := r.place
	meta.IndexedAt, meta.Commit = state.IndexedAt, state.Commit
	return next, meta.WriteMeta()
}
