package search

import (
	"slices"

	"cgb.invalid/cgb/embed"
	"cgb.invalid/cgb/internal/simd"
)

// nearestCount is how many passages vectors put forward.
const nearestCount = 30

// vectorIndex has a block for each layer. That of a layer of another dimension is empty.
type vectorIndex struct {
	embed.Index
	dimension int
}

func (ix *Index) vectorIndex(dimension int) *vectorIndex {
	if made := ix.vectors.Load(); made != nil && made.dimension == dimension {
		return made
	}
	blocks := make([]embed.Block, len(ix.layers))
	for i := range ix.layers {
		if l := &ix.layers[i]; l.dimension == dimension {
			blocks[i] = embed.Block{Codes: l.vectors, Signs: l.signs, Live: func(row int) bool { return l.isLive(l.embedded[row]) }}
		}
	}
	made := &vectorIndex{embed.NewIndex(dimension, blocks), dimension}
	ix.vectors.Store(made)
	return made
}

// queryVector weighs each word by how rare it is in this repository.
func (r *ranking) queryVector(model Model) []float32 {
	sum := make([]float32, model.Dimension())
	for _, c := range r.concepts {
		if vector := model.WordVector(c.word); vector != nil {
			simd.AddScaled(sum, vector, 1)
		}
	}
	return sum
}

// chooseByMeaning puts forward the passages nearest to the query, and gives every candidate its cosine.
func (r *ranking) chooseByMeaning(q *Query) {
	query := q.Vector
	if query == nil && q.Model != nil {
		query = r.queryVector(q.Model)
	}
	if len(query) == 0 || r.Meaning == 0 {
		return
	}
	placeOf := func(block, row int) place {
		l := &r.index.layers[block]
		return place{l, l.embedded[row]}
	}
	var nearest []embed.Match
	if r.X == 0 || len(r.candidates) < shortlist {
		// The index is made for the query's dimension, which rules out the only error.
		nearest, _ = r.index.vectorIndex(len(query)).Nearest(query, max(nearestCount, q.Limit), func(block, row int) bool {
			return r.filter.keeps(placeOf(block, row))
		})
	}
	best := top{size: max(nearestCount, q.Limit)}
	for _, match := range nearest {
		best.offer(placeOf(match.Block, match.Row), match.Score)
	}
	for _, s := range best.best() {
		r.choose(s.place)
	}
	probe := embed.NewProbe(query)
	for i := range r.candidates {
		c := &r.candidates[i]
		if row, ok := slices.BinarySearch(c.layer.embedded, c.local); ok && c.layer.dimension == len(query) {
			c.meaning = max(probe.Score(c.layer.vectors[row*embed.CodeSize(len(query)):]), 0)
		}
	}
}
