package embed

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Block is a run of stored vectors, which may lie in a mapped file.
type Block struct {
	// Codes and Signs hold the same rows, from [AppendCode] and [AppendSigns].
	Codes, Signs []byte
	// Live reports whether a row still exists. Nil means that all do.
	Live func(row int) bool
}

// Match is a row that is near a query.
type Match struct {
	Block, Row int
	// Score is the cosine between the two.
	Score float32
}

// Index finds the nearest vectors. It is safe for concurrent use.
type Index interface {
	// Nearest returns the k live rows nearest to query, best first, and any that
	// tie with the last of them. It considers the rows that keep accepts, or all
	// if keep is nil. Which vectors it returns, and their scores, depend neither
	// on the order of the rows, nor on their division into blocks, nor on dead rows.
	Nearest(query []float32, k int, keep func(block, row int) bool) ([]Match, error)
}

// exactLimit is the most rows that get an exact index, which is loaded anew after
// each change and spends over a microsecond on each row in a query.
const exactLimit = 2000

// NewIndex returns an index that reads blocks in place; they must not change
// while it is in use. A small set is searched exactly, a large one approximately.
func NewIndex(dimension int, blocks []Block) Index {
	set := rowSet{dimension, blocks}
	if rows, few := set.liveRows(exactLimit); few {
		return newExactIndex(set, rows)
	}
	return quantizedIndex{set}
}

// rowSet is what both kinds of index search.
type rowSet struct {
	dimension int
	blocks    []Block
}

func (s rowSet) rowsIn(block int) int { return len(s.blocks[block].Codes) / CodeSize(s.dimension) }

func (s rowSet) code(m Match) []byte { return s.blocks[m.Block].Codes[m.Row*CodeSize(s.dimension):] }

func (s rowSet) admits(block, row int, keep func(block, row int) bool) bool {
	live := s.blocks[block].Live
	return (live == nil || live(row)) && (keep == nil || keep(block, row))
}

// liveRows lists the live rows, unless there are more than limit.
func (s rowSet) liveRows(limit int) (rows []Match, complete bool) {
	for block := range s.blocks {
		for row := range s.rowsIn(block) {
			if !s.admits(block, row, nil) {
				continue
			}
			if len(rows) == limit {
				return nil, false
			}
			rows = append(rows, Match{Block: block, Row: row})
		}
	}
	return rows, true
}

// probe returns a probe whose scale is 0 if the query has no direction.
func (s rowSet) probe(query []float32) (Probe, error) {
	if len(query) != s.dimension {
		return Probe{}, fmt.Errorf("the query has %d dimensions and the index %d: they come from different models", len(query), s.dimension)
	}
	return NewProbe(query), nil
}

// best keeps the k highest matches and those that tie with the last, in order.
func best(matches []Match, k int) []Match {
	if len(matches) > k {
		highest := slices.Repeat([]float32{-math.MaxFloat32}, k) // ascending
		for _, m := range matches {
			if m.Score > highest[0] {
				place, _ := slices.BinarySearch(highest, m.Score)
				copy(highest, highest[1:place])
				highest[place-1] = m.Score
			}
		}
		matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Score < highest[0] })
	}
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), a.Block-b.Block, a.Row-b.Row)
	})
	return matches
}
