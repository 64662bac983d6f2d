package search

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func randomEntries(b *testing.B, files int) []Entry {
	random := rand.New(rand.NewPCG(1, 2))
	entries := make([]Entry, files)
	for i := range entries {
		entries[i] = entryOf(b, sourceOf(fmt.Sprintf("send/f%d.py", i), randomFile(random)), thesaurus{})
	}
	return entries
}

// With so small a vocabulary most passages match, which is the worst case.
func BenchmarkFind(b *testing.B) {
	ix := mapped(b, randomEntries(b, 5000))
	for b.Loop() {
		ix.Find(Query{Text: "parse the header of a file", Model: thesaurus{}})
	}
}

func BenchmarkEdit(b *testing.B) {
	entries := randomEntries(b, 5000)
	ix := mapped(b, entries)
	for b.Loop() {
		ix = must(ix.With(entries[:1], nil))(b)
	}
}
