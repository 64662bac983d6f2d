package embed

import (
	"math"
	"slices"

	"cgb.invalid/cgb/internal/simd"
)

// quantizedIndex scans one bit per dimension of every row, then scores the
// codes of the closest. Those are all the rows up to some distance, never "the
// first n", which is why their order and their blocks cannot matter.
type quantizedIndex struct{ rowSet }

// Scoring this many candidates gives the recall that docs/manual/embeddings.md reports.
const (
	fewestCandidates   = 2000
	candidatesPerMatch = 10
)

func (ix quantizedIndex) Nearest(query []float32, k int, keep func(block, row int) bool) ([]Match, error) {
	probe, err := ix.probe(query)
	if probe.scale == 0 || k < 1 {
		return nil, err
	}
	matches := ix.candidates(ix.scan(probe), max(fewestCandidates, candidatesPerMatch*min(k, math.MaxInt/candidatesPerMatch)), keep)
	for i, m := range matches {
		matches[i].Score = probe.Score(ix.code(m))
	}
	matches = slices.DeleteFunc(matches, func(m Match) bool { return codeScale(ix.code(m)) == 0 })
	return best(matches, k), nil
}

// scan returns the distance to each row of each block. The dimensions in which
// the query is large count triple: a second bit of precision that costs no storage.
func (ix quantizedIndex) scan(probe Probe) [][]uint16 {
	signs, heavy := make([]byte, SignsSize(ix.dimension)), make([]byte, SignsSize(ix.dimension))
	typical := 1 / (float64(probe.scale) * math.Sqrt(float64(ix.dimension)))
	for i, value := range probe.values {
		if value < 0 {
			signs[i/8] |= 1 << (i % 8)
		}
		if math.Abs(float64(value)) > typical {
			heavy[i/8] |= 1 << (i % 8)
		}
	}
	distances := make([][]uint16, len(ix.blocks))
	for b, block := range ix.blocks {
		distances[b] = make([]uint16, ix.rowsIn(b))
		simd.SignDistances(distances[b], block.Signs, signs, heavy)
	}
	return distances
}

// candidates returns the admitted rows within the least distance that holds
// `wanted` of them. Filters are slow, so only near rows are put to them, in
// bands that widen until enough have passed.
func (ix quantizedIndex) candidates(distances [][]uint16, wanted int, keep func(block, row int) bool) []Match {
	farthest := 3 * 8 * SignsSize(ix.dimension)
	all, admitted := make(histogram, farthest+1), make(histogram, farthest+1)
	for _, block := range distances {
		for _, distance := range block {
			all[distance]++
		}
	}

	found := make([]Match, 0, 2*fewestCandidates)
	for reach, from := wanted, 0; len(found) < wanted && from <= farthest; reach *= 3 {
		to := all.distanceHolding(reach)
		for b, block := range distances {
			for row, distance := range block {
				if int(distance) <= to && int(distance) >= from && ix.admits(b, row, keep) {
					found = append(found, Match{Block: b, Row: row})
					admitted[distance]++
				}
			}
		}
		from = to + 1
	}
	cut := admitted.distanceHolding(wanted)
	return slices.DeleteFunc(found, func(m Match) bool { return int(distances[m.Block][m.Row]) > cut })
}

// histogram counts rows by distance.
type histogram []int

// distanceHolding returns the least distance within which that many rows lie, or the greatest.
func (h histogram) distanceHolding(rows int) int {
	for distance, count := range h {
		if rows -= count; rows <= 0 {
			return distance
		}
	}
	return len(h) - 1
}
