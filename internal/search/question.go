package search

import (
	"slices"
	"strings"
	"unicode"

	"cgb.invalid/cgb/internal/words"
)

// Bounds on the work that a pasted page of text can cause.
const (
	longestQuery = 4096
	mostConcepts = 48
)

// A question is a query taken apart.
type question struct {
	concepts []concept
	// identifier is the whole query if that is one name, perhaps qualified.
	identifier qualifiedName
	// mentions are the names within a sentence that are written as code is.
	mentions []qualifiedName
	// wantsTests and wantsExamples lift the penalties of those.
	wantsTests, wantsExamples bool
	isAction                  bool
}

// A concept is one word of the query, with the terms that may stand for it. Its stem is the first.
type concept struct {
	word     string
	variants []variant
}

type variant struct {
	term   string
	weight float32
}

func (c *concept) add(term string, weight float32) {
	if i := slices.IndexFunc(c.variants, func(v variant) bool { return v.term == term }); i >= 0 {
		c.variants[i].weight = max(c.variants[i].weight, weight)
	} else if weight > 0 {
		c.variants = append(c.variants, variant{term, weight})
	}
}

// A qualifiedName is a name as written, such as Cart::total, taken apart.
type qualifiedName struct {
	name   string
	folded string
	owners string // folded
}

func parseName(text string) qualifiedName {
	text = strings.TrimRight(strings.Trim(text, "`'\",;:()*"), ".")
	cut := strings.LastIndexAny(text, `.:#/\`) + 1
	if cut == len(text) {
		cut = 0
	}
	name := qualifiedName{name: text[cut:], folded: words.Fold(text[cut:])}
	if strings.ContainsFunc(text[:cut], unicode.IsLetter) {
		name.owners = words.Fold(text[:cut])
	}
	return name
}

// isOwnerOf reports whether the qualifiers that were written, if any, are the passage's.
func (n qualifiedName) isOwnerOf(p place) bool {
	return n.owners == "" || strings.HasSuffix(words.Fold(strings.TrimSuffix(p.qualified(), p.name())), n.owners)
}

func looksLikeCode(token string, first bool) bool {
	token = strings.TrimRight(token, ".,;:?")
	if first && token != "" {
		token = token[1:] // a sentence may start with a capital
	}
	return strings.ContainsAny(token, "_.:(`") ||
		(strings.ContainsFunc(token, unicode.IsUpper) && strings.ContainsFunc(token, unicode.IsLower))
}

func parseQuestion(text string) *question {
	text = text[:min(len(text), longestQuery)]
	q := new(question)
	tokens := strings.Fields(text)
	if len(tokens) == 1 {
		q.identifier = parseName(tokens[0])
	} else {
		for i, token := range tokens {
			if token, _, _ := strings.Cut(strings.ReplaceAll(token, "(", "_("), "("); looksLikeCode(token, i == 0) && len(q.mentions) < mostConcepts {
				q.mentions = append(q.mentions, parseName(token))
			}
		}
	}
	all := words.Split(text)
	q.isAction = len(all) > 0 && all[0] != "how" && slices.ContainsFunc(tokens, func(t string) bool {
		return slices.Contains([]string{"a", "an", "the", "that", "its", "it", "is", "when", "if", "one"}, t)
	})
	keepFillers := len(tokens) == 1 || !slices.ContainsFunc(all, func(word string) bool { return !words.IsFiller(word) })
	for i, word := range all {
		if len(q.concepts) == mostConcepts || (words.IsFiller(word) && !keepFillers) {
			continue
		}
		stem := words.Stem(word)
		at := slices.IndexFunc(q.concepts, func(c concept) bool { return c.variants[0].term == stem })
		if at >= 0 {
			continue
		}
		c := concept{word: word, variants: []variant{{stem, 1}}}
		// Code often writes as one word what a sentence writes as two.
		if i > 0 {
			c.add(words.Stem(all[i-1]+word), 1)
		}
		if i+1 < len(all) {
			c.add(words.Stem(word+all[i+1]), 1)
		}
		q.concepts = append(q.concepts, c)
		q.wantsTests = q.wantsTests || stem == "test" || stem == "mock" || stem == "fixtur"
		q.wantsExamples = q.wantsExamples || stem == "exampl" || stem == "demo" || stem == "benchmark"
	}
	return q
}
