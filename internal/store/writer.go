package store

import (
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// A batch is committed when it reaches either limit, which bounds the write-ahead log and the
// work that a kill can lose.
const (
	batchBytes = 8 << 20
	batchTime  = 2 * time.Second
)

// Writer makes the next generation. It reads the one before, and its own blobs too.
// Put, Copy and Stage are safe for concurrent use.
type Writer struct {
	*Reader
	staged     map[string]*File
	unattached map[BlobID]bool // not yet known to belong to a published row
	lastBlob   BlobID
	batchSize  int
	batchStart time.Time
	failure    error // once set, nothing more is written
}

// Write starts a generation. The caller holds the write lock until Close.
func (s *Store) Write() (*Writer, error) {
	r, err := s.begin(`BEGIN IMMEDIATE`)
	if err != nil {
		return nil, err
	}
	w := &Writer{
		Reader: r, staged: map[string]*File{}, unattached: map[BlobID]bool{},
		lastBlob: r.snapshot.LastBlob, batchStart: time.Now(),
	}
	if err := w.resume(); err != nil {
		r.Close()
		return nil, err
	}
	return w, nil
}

// resume keeps what an unfinished writer staged, and deletes the rest of its blobs.
func (w *Writer) resume() error {
	err := readFiles(w.conn, func(f *File) {
		w.staged[f.Path] = f
		for _, id := range f.Blobs {
			if id > w.snapshot.LastBlob {
				w.unattached[id] = true
			}
		}
	}, `SELECT path, record FROM staged`)
	if err != nil {
		return err
	}
	var id BlobID
	var orphans []BlobID
	err = w.conn.each(`SELECT id FROM blobs WHERE id > ?`, []any{int64(w.lastBlob)}, []any{&id}, func() error {
		w.lastBlob = max(w.lastBlob, id)
		if !w.unattached[id] {
			orphans = append(orphans, id)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return w.deleteBlobs(append(rangesOf(orphans), w.snapshot.Garbage...))
}

// Staged gives the row that an unfinished build left for path, or nil.
func (w *Writer) Staged(path string) *File { return w.staged[path] }

// Put stores a part of a row that is not yet published. Nil data removes the part.
func (w *Writer) Put(file *File, part Part, data []byte) error {
	if data == nil {
		file.Blobs[part] = 0
		return nil
	}
	return pack(part, data, func(stored packed) error { return w.put(file, part, stored) })
}

// Copy gives a row like one of another index, with copies of its blobs.
func (w *Writer) Copy(from *Reader, row *File) (*File, error) {
	copied := *row
	for part := range partCount {
		if !row.Has(part) {
			continue
		}
		stored, err := from.packed(row.Blobs[part])
		if err == nil {
			err = w.put(&copied, part, stored)
		}
		if err != nil {
			return nil, err
		}
	}
	return &copied, nil
}

func (w *Writer) put(file *File, part Part, stored packed) error {
	return w.write(func() error {
		w.lastBlob++
		w.unattached[w.lastBlob] = true
		w.batchSize += len(stored.data)
		file.Blobs[part] = w.lastBlob
		return w.conn.exec(`INSERT INTO blobs VALUES (?, ?, coalesce(?, x''))`, int64(w.lastBlob), stored.checksum, []byte(stored.data))
	})
}

// Stage records a row, so that a build that is killed need not make its blobs again.
func (w *Writer) Stage(file *File) error {
	return w.write(func() error {
		return w.conn.exec(`INSERT OR REPLACE INTO staged VALUES (?, ?)`, file.Path, file.encode())
	})
}

func (w *Writer) write(statement func() error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.failure == nil {
		w.failure = statement()
	}
	if w.failure == nil && (w.batchSize > batchBytes || time.Since(w.batchStart) > batchTime) {
		w.batchSize, w.batchStart = 0, time.Now()
		if w.failure = w.conn.exec(`COMMIT`); w.failure == nil {
			w.failure = w.conn.exec(`BEGIN IMMEDIATE`)
		}
	}
	return w.failure
}

// Publish makes the changes visible, all at once, and closes the writer.
func (w *Writer) Publish(changes Changes, state State, derived ...Refresher) (*Snapshot, error) {
	defer w.Close()
	if w.failure != nil {
		return nil, w.failure
	}
	next := w.snapshot.With(changes)
	next.generation++
	next.stored = stored{State: state, Digest: w.snapshot.Digest, LastBlob: w.lastBlob, Bases: map[string]base{}}
	if w.failure = w.refreshBases(next, derived); w.failure == nil {
		w.failure = w.commit(next, changes)
	}
	if w.failure != nil {
		w.store.removeBasesExcept(w.snapshot)
		return nil, w.failure
	}
	w.store.loading.Lock()
	w.store.latest = next
	w.store.loading.Unlock()
	if !maps.EqualFunc(next.Bases, w.snapshot.Bases, func(a, b base) bool { return a.Name == b.Name }) {
		w.store.removeBasesExcept(next)
	}
	if next.Garbage != nil {
		w.sweep(next.Garbage)
	}
	// People keep a copy of index.db alone as a snapshot, also while a server has it open.
	_ = w.conn.exec(`PRAGMA wal_checkpoint(PASSIVE)`) // if this fails, the log still has it all
	w.end("")
	return next, nil
}

func (w *Writer) commit(next *Snapshot, changes Changes) (err error) {
	var unused []BlobID
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		was, is := w.snapshot.File(path), changes[path]
		for part := range partCount {
			if was.Has(part) && (is == nil || is.Blobs[part] != was.Blobs[part]) {
				unused = append(unused, was.Blobs[part])
			}
			if is.Has(part) {
				delete(w.unattached, is.Blobs[part])
			}
		}
		if was != nil {
			next.Digest ^= was.digest
		}
		if is == nil {
			err = w.conn.exec(`DELETE FROM files WHERE path = ?`, path)
		} else {
			record := is.encode()
			is.digest = digestOf(path, record)
			next.Digest ^= is.digest
			err = w.conn.exec(`INSERT OR REPLACE INTO files VALUES (?, ?, ?)`, path, next.generation, record)
		}
		if err != nil {
			return err
		}
	}
	unused = slices.AppendSeq(unused, maps.Keys(w.unattached))
	if len(unused) > sweepBatch {
		next.Garbage = rangesOf(unused)
	} else if err := w.deleteBlobs(rangesOf(unused)); err != nil {
		return err
	}
	data, err := json.Marshal(next.stored)
	if err == nil {
		err = w.conn.exec(`DELETE FROM staged`)
	}
	if err == nil {
		err = w.conn.exec(`UPDATE state SET generation = ?, data = ?`, next.generation, data)
	}
	if err == nil {
		err = w.conn.exec(`COMMIT`)
	}
	return err
}

// Close gives up the generation unless it was published. What was staged is kept.
func (w *Writer) Close() {
	if w.failure == nil {
		w.end(`COMMIT`)
	} else {
		w.end(`ROLLBACK`)
	}
}
