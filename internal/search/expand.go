package search

import (
	"slices"
	"strings"

	"cgb.invalid/cgb/internal/words"
)

const (
	shortestPart = 3 // letters of a word that are taken for its abbreviation, or for half a compound
	mostVariants = 64
)

// expand adds the terms that may stand for each word. Terms of replaced files may be among
// them, and match nothing.
func (r *ranking) expand() {
	for i := range r.concepts {
		c := &r.concepts[i]
		stem := c.variants[0].term
		for _, v := range c.variants {
			for _, term := range words.Spellings(v.term) {
				c.add(term, r.Spelling)
			}
		}
		if r.identifier.name == "" {
			for _, term := range words.Synonyms(stem) {
				c.add(term, r.Synonym)
				for _, short := range words.Spellings(term) {
					c.add(short, r.Synonym*r.Chain)
				}
			}
		}
		if !isLatin(c.word) {
			continue
		}
		for n := shortestPart; n < len(stem)-1; n++ {
			if !words.IsFiller(stem[:n]) {
				c.add(stem[:n], r.Prefix)
			}
		}
		r.addCompounds(c)
		if !r.has(stem) {
			r.addCorrections(c)
		}
	}
}

func isLatin(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// has reports whether a live passage has the term.
func (r *ranking) has(term string) bool {
	for i := range r.index.layers {
		l := &r.index.layers[i]
		if first, end := l.terms.equal(term); first == end {
			continue
		} else if l.replaced == nil {
			return true
		}
		r.postings = l.appendPostings(r.postings[:0], term)
		if slices.ContainsFunc(r.postings, func(p posting) bool { return l.isLive(p.passage) }) {
			return true
		}
	}
	return false
}

// addCompounds adds terms such as "sendfile" for "file": the word joined to another term.
func (r *ranking) addCompounds(c *concept) {
	stem := c.variants[0].term
	if len(stem) < shortestPart || r.Compound == 0 {
		return
	}
	var found []string
	for i := range r.index.layers {
		terms := &r.index.layers[i].terms
		for at := range terms.containing(stem) {
			term := terms.key(at)
			rest, ok := strings.CutSuffix(term, stem)
			if !ok {
				if rest, ok = strings.CutPrefix(term, c.word); !ok {
					rest, ok = strings.CutPrefix(term, stem)
				}
			}
			if ok && len(rest) >= shortestPart && (r.has(rest) || r.has(words.Stem(rest))) {
				found = append(found, term)
			}
		}
	}
	r.addLive(c, found, r.Compound)
}

// addCorrections adds what an unknown word may be a misspelling of, or the halves it is made of.
func (r *ranking) addCorrections(c *concept) {
	stem, limit := c.variants[0].term, words.TypoLimit(len(c.word))
	var found []string
	for i := range r.index.layers {
		terms := &r.index.layers[i].terms
		for at := terms.seek(stem[:1]); limit > 0 && at < terms.len() && terms.key(at)[0] == stem[0]; at++ {
			term := terms.key(at)
			if words.Typos(term, stem, limit) <= limit || words.Typos(term, c.word, limit) <= limit {
				found = append(found, term)
			}
		}
	}
	r.addLive(c, found, r.Typo)
	for n := shortestPart; n <= len(c.word)-shortestPart; n++ {
		if head, tail := words.Stem(c.word[:n]), words.Stem(c.word[n:]); r.has(head) && r.has(tail) {
			c.add(head, r.Compound)
			c.add(tail, r.Compound)
		}
	}
}

// addLive adds terms up to the limit, in an order that does not depend on the layers.
func (r *ranking) addLive(c *concept, terms []string, weight float32) {
	slices.Sort(terms)
	for _, term := range slices.Compact(terms) {
		if len(c.variants) < mostVariants && r.has(term) {
			c.add(term, weight)
		}
	}
}
