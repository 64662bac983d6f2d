package store

import (
	"fmt"
	"slices"
)

// blobRange is the first and the last of a run of blobs.
type blobRange [2]BlobID

// sweepBatch is how many blobs or pages one transaction frees, which bounds the write-ahead log.
const sweepBatch = 1000

func rangesOf(ids []BlobID) (ranges []blobRange) {
	slices.Sort(ids)
	for _, id := range ids {
		if last := len(ranges) - 1; last >= 0 && ranges[last][1] == id-1 && id-ranges[last][0] < sweepBatch {
			ranges[last][1] = id
		} else {
			ranges = append(ranges, blobRange{id, id})
		}
	}
	return ranges
}

func (w *Writer) deleteBlobs(ranges []blobRange) error {
	for _, r := range ranges {
		if err := w.conn.exec(`DELETE FROM blobs WHERE id BETWEEN ? AND ?`, int64(r[0]), int64(r[1])); err != nil {
			return err
		}
	}
	return nil
}

// sweep deletes what a large change has replaced, and gives the pages back to the file system.
// If it fails or is killed, the next writer deletes the rest and reuses the pages.
func (w *Writer) sweep(garbage []blobRange) {
	for len(garbage) > 0 {
		count := 0
		for blobs := BlobID(0); count < len(garbage) && blobs < sweepBatch; count++ {
			blobs += garbage[count][1] - garbage[count][0] + 1
		}
		if w.conn.exec(`BEGIN IMMEDIATE`) != nil {
			return
		}
		if w.deleteBlobs(garbage[:count]) != nil || w.conn.exec(`COMMIT`) != nil {
			w.end(`ROLLBACK`)
			return
		}
		garbage = garbage[count:]
	}
	vacuum := fmt.Sprintf(`PRAGMA incremental_vacuum(%d)`, sweepBatch)
	for free := 1; free > 0; {
		if w.conn.each(vacuum, nil, nil, func() error { return nil }) != nil || w.conn.one(`PRAGMA freelist_count`, nil, &free) != nil {
			return
		}
	}
}
