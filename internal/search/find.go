package search

import (
	"cmp"
	"slices"
	"sync"
)

const (
	defaultLimit = 10
	// shortlist is how many passages keywords put forward to be weighed in full.
	shortlist = 100
)

// A ranking is the state of one query.
type ranking struct {
	weights
	*question
	*scratch
	index  *Index
	filter filter

	perDocWord, perBodyWord, perFileWord float32 // the inverses of the mean lengths
	fullCover                            float32 // the rarity of all the question's words
	bestPassage, bestFile                float32 // keyword scores

	candidates []candidate
	chosen     map[uint32]int // by passage, its position in candidates
}

// scratch is the memory that queries reuse.
type scratch struct {
	passages, files tally
	postings        []posting
	layerEnds       []int // in postings
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

type candidate struct {
	scored
	named   float32 // how well the query names it, from 0 to 1
	meaning float32
}

// Find returns the passages that best answer a query, best first.
func (ix *Index) Find(q Query) []Hit { return ix.find(q, standardWeights) }

func (ix *Index) find(q Query, w weights) []Hit {
	r := &ranking{
		weights: w, question: parseQuestion(q.Text), scratch: scratchPool.Get().(*scratch),
		index: ix, filter: ix.filter(&q), chosen: make(map[uint32]int, 2*shortlist),
	}
	defer scratchPool.Put(r.scratch)
	r.passages.reset(ix.passageCount)
	r.files.reset(ix.fileCount)
	limit := cmp.Or(max(q.Limit, 0), defaultLimit)

	r.expand()
	r.matchKeywords()
	r.chooseByKeywords(max(limit, shortlist))
	r.chooseByName()
	r.chooseByMeaning(&q)
	r.weigh()
	ranked := r.spread()
	return hitsOf(ranked[:min(len(ranked), limit)])
}

func (r *ranking) choose(p place) *candidate {
	at, known := r.chosen[p.number()]
	if !known {
		at = len(r.candidates)
		r.chosen[p.number()] = at
		r.candidates = append(r.candidates, candidate{scored: scored{place: p}})
	}
	return &r.candidates[at]
}

func (r *ranking) chooseByKeywords(count int) {
	r.bestPassage, r.bestFile = 1e-6, 1e-6
	for _, file := range r.files.touched {
		if r.filter.files[file] {
			r.bestFile = max(r.bestFile, r.files.total(file).score)
		}
	}
	for _, passage := range r.passages.touched {
		if score := r.passages.total(passage).score; score > r.bestPassage {
			if p := r.index.place(passage); r.filter.keeps(p) {
				r.bestPassage = max(r.bestPassage, score*r.standing(p.extent()))
			}
		}
	}
	best := top{size: count}
	for _, passage := range r.passages.touched {
		p := r.index.place(passage)
		if score := r.keywordScore(p); score >= best.floor && r.filter.keeps(p) {
			best.offer(p, score*r.standing(p.extent()))
		}
	}
	for _, s := range best.best() {
		r.choose(s.place)
	}
}

// spread sorts the candidates, holding back those of a file that has better ones.
func (r *ranking) spread() []scored {
	ranked := make([]scored, len(r.candidates))
	for i, c := range r.candidates {
		ranked[i] = c.scored
	}
	slices.SortFunc(ranked, bestFirst)
	better := map[uint32]float32{}
	for i := range ranked {
		file := ranked[i].fileNumber()
		ranked[i].score /= 1 + r.Repeat*better[file]
		better[file]++
	}
	slices.SortFunc(ranked, bestFirst)
	return ranked
}
