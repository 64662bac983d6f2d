package search

import (
	"math"

	"cgb.invalid/cgb/internal/facts"
	"cgb.invalid/cgb/internal/linked"
	"cgb.invalid/cgb/internal/words"
)

// keywordScore is the part of a score that is cheap enough to take for every match.
func (r *ranking) keywordScore(p place) float32 {
	return r.passages[p.number()].total/r.bestPassage + r.files[p.fileNumber()].score - r.penalty(p.extent())
}

// scoreFiles sets the evidence that all the passages of each file share.
func (r *ranking) scoreFiles() {
	best := float32(1e-6)
	for i := range r.files {
		if r.filter.files[i] {
			best = max(best, r.files[i].words.total)
		}
	}
	for i := range r.files {
		found := &r.files[i]
		found.score = r.File * found.words.total / best
		if found.subject.total > 0 {
			// Half of a file's name says far less than the whole.
			cover := min(found.subject.total/float32(max(r.index.file(uint32(i)).NameWords, 1)), 1)
			weight := r.PathCover
			if found.leads {
				weight *= 1 + r.PathFirst
			}
			found.score += weight * cover * cover
		}
	}
}

// penalty is what a passage loses for the kind of code it is.
func (r *ranking) penalty(e *extent) (loss float32) {
	lose := func(applies bool, amount float32) {
		if applies {
			loss += amount
		}
	}
	lose(e.Traits&isTest != 0 && !r.wantsTests, r.Test)
	lose(e.Traits&isExample != 0 && !r.wantsExamples, r.Example)
	lose(e.Traits&isGenerated != 0, r.Generated)
	lose(e.Traits&isBodiless != 0, r.Bodiless)
	lose(e.Traits&isExported == 0, r.Internal)
	lose(e.Kind == facts.Module, r.Range)
	lose(e.Kind.IsType() && r.identifier.name == "", r.Class)
	lose(isValue(e.Kind), r.Value)
	lose(float32(e.Lengths.Body) < r.TinySize, r.Tiny*(1-float32(e.Lengths.Body)/r.TinySize))
	return loss
}

func isValue(kind facts.Kind) bool { return kind >= facts.Constant && kind <= facts.Macro }

// weigh gives every candidate its full score.
func (r *ranking) weigh() {
	crowd := map[uint32]float32{}
	for i := range r.candidates {
		c := &r.candidates[i]
		c.score = r.keywordScore(c.place) + r.Meaning*c.meaning
		x := max(c.score-r.files[c.fileNumber()].score, 0)
		crowd[c.fileNumber()] += x * x * x
	}
	support := r.support()
	for i := range r.candidates {
		c := &r.candidates[i]
		c.score += support[i] + c.named + r.Crowd*float32(math.Log1p(float64(crowd[c.fileNumber()])))
	}
}

// support is what each candidate gains from its users, its uses and its type.
func (r *ranking) support() []float32 {
	const mostUsersRead = 64
	flow, support := make([]float32, len(r.candidates)), make([]float32, len(r.candidates))
	members := map[linked.ID]float32{}
	for i, c := range r.candidates {
		members[c.record().Parent] = max(members[c.record().Parent], c.score)
		if c.extent().Kind == facts.Module {
			continue
		}
		var users []uint32
		for j := range r.index.layers {
			l := &r.index.layers[j]
			for _, use := range l.usersOf(c.record().ID) {
				if len(users) <= mostUsersRead && l.isLive(uint32(use)) {
					users = append(users, l.firstPassage+uint32(use))
				}
			}
		}
		support[i] = r.Uses * float32(math.Log1p(float64(len(users))))
		for _, user := range users {
			if j, ok := r.chosen[user]; ok && len(users) <= mostUsersRead {
				flow[i], flow[j] = max(flow[i], r.candidates[j].score), max(flow[j], c.score)
			}
		}
	}
	for i, c := range r.candidates {
		support[i] += r.Flow*flow[i] + r.Type*members[c.record().ID]
	}
	return support
}

// chooseByName puts forward what the query names: exactly, in another style, or nearly.
func (r *ranking) chooseByName() {
	for _, name := range r.mentions {
		r.chooseNamed(name, r.Mention)
	}
	if r.identifier.name == "" || r.chooseNamed(r.identifier, r.Exact) {
		return
	}
	for i := range r.candidates {
		if c := &r.candidates[i]; isNearMiss(r.identifier.name, c.name()) {
			c.named = r.Exact / 2
		}
	}
}

func (r *ranking) chooseNamed(name qualifiedName, weight float32) (found bool) {
	best := top{size: shortlist}
	for p := range r.index.named(name.folded) {
		if !r.filter.keeps(p) || !name.isOwnerOf(p) {
			continue
		}
		share := float32(0.6)
		if p.name() == name.name {
			share = 1
		}
		if kind := p.extent().Kind; kind == facts.Constructor || isValue(kind) {
			share *= 0.8
		}
		if words.Fold(subjectOf(p.path())) == name.folded {
			share *= 1.2
		}
		best.offer(p, share/(1+r.penalty(p.extent())))
	}
	for _, s := range best.best() {
		c := r.choose(s.place)
		c.named = max(c.named, weight*s.score)
	}
	return len(best.list) > 0
}
