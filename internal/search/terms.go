package search

import (
	"bytes"
	"math"
	"path"
	"slices"
	"strings"

	"cgb.invalid/cgb/internal/facts"
	"cgb.invalid/cgb/internal/linked"
	"cgb.invalid/cgb/internal/words"
)

// Terms returns the blob of a file's passages and their words.
func Terms(src Source) []byte {
	c := wordCounter{ids: make(map[string]uint32, min(len(src.Text)/64, 4096))}
	c.emit = c.count
	passages := passagesOf(src)
	used := targetsByUser(src.File)
	out := passageWriter{buffer: make([]byte, 0, len(src.Text)/4)}
	fileTraits := traitsOfFile(src.File)
	for i := range passages {
		p := &passages[i]
		stored := storedPassage{
			id: p.symbol.ID, parent: p.symbol.Parent, kind: p.symbol.Kind, traits: fileTraits | traitsOf(p),
			startLine: p.startLine, endLine: p.endLine, qualified: []byte(p.symbol.Qualified),
		}
		if i == 0 {
			c.addString(inFolder, path.Dir(src.File.Path))
			c.addString(inFileName, subjectOf(src.File.Path))
		}
		if p.isRange() {
			stored.kind = facts.Module
			if i == 0 {
				stored.lengths.Doc = c.addDoc(p.symbol.Doc)
			}
		} else {
			stored.name, stored.targets = []byte(p.symbol.Name), used[p.index]
			stored.lengths.Name = c.addString(inName, p.symbol.Name)
			stored.lengths.Doc = c.addDoc(p.symbol.Doc) + c.addDoc(src.Descriptions[p.symbol.TextHash])
			c.addString(inOwner, ownerName(src.File, p.symbol))
			c.addString(inSignature, p.symbol.Signature)
		}
		stored.lengths.Body = c.addBody(p)
		stored.words = c.take()
		out.add(&stored)
	}
	return out.finish(src.File.Language, c.words)
}

// subjectOf returns a file's name without its extension, or its folder's if the file stands for that.
func subjectOf(file string) string {
	folder, name := path.Split(file)
	name = strings.TrimSuffix(name, path.Ext(name))
	if folder != "" && slices.Contains([]string{"__init__", "init", "index", "mod"}, name) {
		return path.Base(folder)
	}
	return name
}

// ownerName returns the name of the type or function that a symbol is in, if any.
func ownerName(file *linked.File, s *linked.Symbol) string {
	owner := strings.TrimSuffix(strings.TrimSuffix(s.Qualified, s.Name), ".")
	if owner == file.Module && s.Kind != facts.Method && s.Kind != facts.Constructor {
		return ""
	}
	return owner[strings.LastIndexByte(owner, '.')+1:]
}

// targetsByUser lists, for each symbol, the other symbols that it provably uses.
func targetsByUser(file *linked.File) [][]uint32 {
	used := make([][]uint32, len(file.Symbols))
	for _, use := range file.Uses {
		if int(use.From) < len(used) && use.Resolution == linked.Exact && use.Target != 0 && use.Target != file.Symbols[use.From].ID {
			used[use.From] = append(used[use.From], uint32(use.Target))
		}
	}
	for i := range used {
		slices.Sort(used[i])
		used[i] = slices.Compact(used[i])
	}
	return used
}

func traitsOfFile(file *linked.File) (t traits) {
	if file.Test {
		t |= isTest
	}
	if file.Generated {
		t |= isGenerated
	}
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file.Path)), "/") {
		switch strings.TrimSuffix(strings.Trim(folder, "_"), "s") {
		case "example", "sample", "demo", "doc", "bench", "benche", "benchmark":
			t |= isExample
		case "test", "testdata", "fixture", "mock":
			t |= isTest
		}
	}
	return t
}

func traitsOf(p *passage) (t traits) {
	s := p.symbol
	if s.Flags.Has(facts.Test) {
		t |= isTest
	}
	if s.Flags.Has(facts.Bodiless) {
		t |= isBodiless
	}
	if s.Flags.Has(facts.Exported) {
		t |= isExported
	}
	if deservesVector(p) {
		t |= isEmbedded
	}
	return t
}

// wordCounter numbers a file's words, and counts them for one passage at a time.
type wordCounter struct {
	splitter words.Splitter
	emit     func([]byte) // count, bound once
	ids      map[string]uint32
	words    []string
	counts   []counts // by word
	touched  []uint32
	taken    []wordCount
	scratch  []byte
	field    counts
	total    int
}

func (c *wordCounter) count(word []byte) {
	id, known := c.ids[string(word)]
	if !known {
		id = uint32(len(c.words))
		c.words, c.counts = append(c.words, string(word)), append(c.counts, 0)
		c.ids[c.words[id]] = id
	}
	if c.counts[id] == 0 {
		c.touched = append(c.touched, id)
	}
	c.counts[id] = c.counts[id].increment(c.field)
	c.total++
}

func (c *wordCounter) add(field counts, text []byte) {
	c.field = field
	c.splitter.Each(text, c.emit)
}

func (c *wordCounter) wordsSince(total int) uint16 {
	return uint16(min(c.total-total, math.MaxInt16))
}

func (c *wordCounter) addString(field counts, text string) uint16 {
	before := c.total
	c.scratch = append(c.scratch[:0], text...)
	c.add(field, c.scratch)
	return c.wordsSince(before)
}

func (c *wordCounter) addDoc(doc string) uint16 {
	summary := doc
	for _, end := range [...]string{". ", ".\n", "\n\n", "。"} {
		summary, _, _ = strings.Cut(summary, end)
	}
	c.addString(inSummary, summary)
	return c.addString(inDoc, doc)
}

func (c *wordCounter) addBody(p *passage) uint16 {
	before := c.total
	for _, text := range p.text {
		for len(text) > 0 {
			start, end := nextProse(text)
			c.add(inBody, text[:start])
			c.add(inProse, text[start:end])
			text = text[end:]
		}
	}
	for _, name := range p.members {
		c.addString(inBody, name)
	}
	return c.wordsSince(before)
}

// take returns the counts of the passage, valid until the next one, and starts afresh.
func (c *wordCounter) take() []wordCount {
	c.taken = c.taken[:0]
	for _, id := range c.touched {
		c.taken = append(c.taken, wordCount{id, c.counts[id]})
		c.counts[id] = 0
	}
	c.touched = c.touched[:0]
	return c.taken
}

// nextProse finds the first comment or string by the marks that most languages share. A mistake
// only moves words between two fields.
func nextProse(text []byte) (start, end int) {
	until := func(from int, closer string) int {
		if n := bytes.Index(text[from:], []byte(closer)); n >= 0 {
			return from + n + len(closer)
		}
		return len(text)
	}
	for i := 0; i+1 < len(text); i++ {
		switch c, next := text[i], text[i+1]; {
		case c > '/':
		case c == '/' && next == '*':
			return i, until(i+2, "*/")
		case c == '/' && next == '/', c == '#' && next == ' ', c == '-' && bytes.HasPrefix(text[i:], []byte("-- ")):
			return i, until(i, "\n")
		case c == '"' && bytes.HasPrefix(text[i:], []byte(`"""`)):
			return i, until(i+3, `"""`)
		case c == '"' || c == '\'':
			for j := i + 1; j < len(text) && text[j] != '\n'; j++ {
				if text[j] == c && text[j-1] != '\\' {
					return i, j + 1
				}
			}
		}
	}
	return len(text), len(text)
}
