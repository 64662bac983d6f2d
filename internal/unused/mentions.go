package unused

import (
	"path"
	"strings"

	"cgb.invalid/cgb/graph"
)

// mentions searches the text of a function's folder for its name. That catches what the graph
// cannot: reflection, assembly, linker directives, and values of unknown type.
type mentions struct {
	source  func(path string) (string, error)
	folders map[string][]string
	folder  string            // the one being searched
	texts   map[string]string // of its files
}

func newMentions(g *graph.Graph, source func(string) (string, error)) *mentions {
	m := &mentions{source: source, folders: map[string][]string{}}
	for _, file := range g.Paths() {
		m.folders[path.Dir(file)] = append(m.folders[path.Dir(file)], file)
	}
	return m
}

// find gives a file that names s outside its own definition and doc comment, or "".
func (m *mentions) find(s graph.Symbol) (string, error) {
	if folder := path.Dir(s.File.Path); folder != m.folder {
		m.folder, m.texts = folder, map[string]string{}
	}
	for _, file := range m.folders[m.folder] {
		text, read := m.texts[file]
		if !read {
			var err error
			if text, err = m.source(file); err != nil {
				return "", err
			}
			m.texts[file] = text
		}
		count := countWord(text, s.Name)
		if file == s.File.Path && int(s.End) <= len(text) {
			own := text[s.Start:s.End]
			count -= countWord(own, s.Name)
			if firstLine, _, _ := strings.Cut(s.Doc, "\n"); !strings.Contains(own, firstLine) {
				count -= countWord(s.Doc, s.Name)
			}
		}
		if count > 0 {
			return file, nil
		}
	}
	return "", nil
}

func countWord(text, word string) int {
	count := 0
	for start := 0; word != ""; {
		found := strings.Index(text[start:], word)
		if found < 0 {
			break
		}
		before := start + found - 1
		start += found + len(word)
		if (before < 0 || !isWordByte(text[before])) && (start == len(text) || !isWordByte(text[start])) {
			count++
		}
	}
	return count
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}
