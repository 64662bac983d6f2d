package search

import (
	"math"
	"path"
	"strings"

	"cgb.invalid/cgb/internal/facts"
	"cgb.invalid/cgb/internal/linked"
	"cgb.invalid/cgb/internal/words"
)

// keywordScore is the part of a score that is cheap enough to take for every match.
func (r *ranking) keywordScore(p place) float32 {
	own, file := r.passages.total(p.number()), r.files.total(p.fileNumber())
	return own.score/r.bestPassage + r.File*file.score/r.bestFile + (r.Cover*own.cover+r.Path*file.path)/max(r.fullCover, 1e-6)
}

// standing is the share of its score that a passage keeps for the kind of code it is.
func (r *ranking) standing(e *extent) float32 {
	share := float32(1)
	lose := func(applies bool, loss float32) {
		if applies {
			share *= 1 - loss
		}
	}
	lose(e.Traits&isTest != 0 && !r.wantsTests, r.Test)
	lose(e.Traits&isExample != 0 && !r.wantsExamples, r.Example)
	lose(e.Traits&isGenerated != 0, r.Generated)
	lose(e.Traits&isBodiless != 0, r.Bodiless)
	lose(e.Traits&isExported == 0, r.Internal)
	lose(e.Kind == facts.Module, r.Range)
	lose(e.Kind.IsType(), r.Class)
	lose(isValue(e.Kind), r.Value)
	return share
}

func isValue(kind facts.Kind) bool { return kind >= facts.Constant && kind <= facts.Macro }

// weigh gives every candidate its full score.
func (r *ranking) weigh() {
	for i := range r.candidates {
		c := &r.candidates[i]
		c.score = r.keywordScore(c.place) + r.NameCover*r.nameCover(c.place) + r.Meaning*c.meaning
	}
	support := r.support()
	for i := range r.candidates {
		c := &r.candidates[i]
		c.score = (c.score + support[i] + c.named) * r.standing(c.extent())
	}
}

// nameCover is the share of a passage's name that the query asks for.
func (r *ranking) nameCover(p place) float32 {
	return min(r.passages.total(p.number()).name/float32(max(p.extent().Lengths.Name, 1)), 1)
}

// fileName returns the name of a passage's file without its extension.
func fileName(p place) string {
	name, _, _ := strings.Cut(path.Base(p.path()), ".")
	return name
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
		if words.Fold(fileName(p)) == name.folded {
			share *= 1.2
		}
		best.offer(p, share*r.standing(p.extent()))
	}
	for _, s := range best.best() {
		c := r.choose(s.place)
		c.named = max(c.named, weight*s.score)
	}
	return len(best.list) > 0
}
