package docs

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/zeebo/xxh3"

	"cgb.invalid/cgb/graph"
	"cgb.invalid/cgb/internal/markdown"
)

// The folders of the page tree. Links go through the top, which is upward from either.
const (
	modulesFolder = "modules"
	symbolsFolder = "funcs"
	upward        = "../"
)

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// fileName gives each name its own file on any system, also where case does not count: a name
// that is not plain lower case gains a hash.
func fileName(name string) string {
	const longest = 120
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name)
	safe = strings.TrimLeft(safe[max(0, len(safe)-longest):], ".-")
	if safe == "" || windowsDevice.MatchString(safe) {
		safe = "_" + safe
	}
	if strings.ToLower(safe) == name {
		return safe + ".md"
	}
	return fmt.Sprintf("%s~%010x.md", safe, xxh3.HashString(name)>>24)
}

// linkSymbol turns a label into a link to a symbol's page, from a page whose way to the top is top.
func (s *Site) linkSymbol(label string, symbol graph.Symbol, top string) string {
	if s.hasFile == nil || !hasPage(symbol) {
		return label
	}
	if file := fileName(s.g.Name(symbol)); s.hasFile(file) {
		return "[" + label + "](" + top + symbolsFolder + "/" + file + ")"
	}
	return label
}

func (s *Site) linkModule(name, top string) string {
	label := markdown.Cell(moduleTitle(name))
	if !s.onDisk {
		return label
	}
	return "[" + label + "](" + top + modulesFolder + "/" + fileName(name) + ")"
}

// mention names a symbol and its place.
func (s *Site) mention(symbol graph.Symbol, line uint32) string {
	return s.linkSymbol(markdown.Code(markdown.Clip(s.g.Name(symbol), longestSummary)), symbol, upward) + " (" + place(symbol.File.Path, line) + ")"
}
