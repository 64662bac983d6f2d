package store

import "sync"

// Reader reads one generation. It is safe for concurrent use. While it is open the write-ahead
// log cannot be emptied, so it should not be held across a network call.
type Reader struct {
	store    *Store
	snapshot *Snapshot

	mu   sync.Mutex
	conn *conn // nil once closed
}

// Read opens the newest generation.
func (s *Store) Read() (*Reader, error) { return s.begin(`BEGIN`) }

func (s *Store) begin(statement string) (*Reader, error) {
	c, err := s.take()
	if err != nil {
		return nil, err
	}
	r := &Reader{store: s, conn: c}
	if err = c.exec(statement); err == nil {
		r.snapshot, err = s.snapshot(c)
	}
	if err != nil {
		s.give(c, false)
		return nil, err
	}
	return r, nil
}

// Snapshot gives the rows and the state.
func (r *Reader) Snapshot() *Snapshot { return r.snapshot }

// Store gives the store that r reads.
func (r *Reader) Store() *Store { return r.store }

// Blob gives a part of a file, or nil if it has none. The bytes are the caller's.
func (r *Reader) Blob(file *File, part Part) ([]byte, error) {
	if !file.Has(part) {
		return nil, nil
	}
	stored, err := r.packed(file.Blobs[part])
	if err != nil {
		return nil, err
	}
	return stored.unpack(part)
}

func (r *Reader) packed(id BlobID) (stored packed, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.conn == nil {
		return stored, ErrClosed
	}
	err = r.conn.one(`SELECT checksum, data FROM blobs WHERE id = ?`, []any{int64(id)}, &stored.checksum, &stored.data)
	return stored, err
}

// Close ends the transaction. It may be called twice.
func (r *Reader) Close() { r.end(`ROLLBACK`) }

func (r *Reader) end(statement string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.conn != nil {
		// Closing the connection ends a transaction that will not end otherwise.
		r.store.give(r.conn, statement == "" || r.conn.exec(statement) == nil)
		r.conn = nil
	}
}
