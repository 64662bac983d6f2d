package picture

import (
	"cmp"
	"slices"
	"strings"
)

// cluster is the modules whose dotted names start with the same parts.
type cluster struct {
	start   string
	modules []string
}

// clusters groups modules, opening the largest groups for as long as a map stays roomy.
func clusters(under string, modules []string) []cluster {
	open := []cluster{{under, modules}}
	var closed []cluster
	for len(open) > 0 {
		slices.SortStableFunc(open, func(a, b cluster) int { return cmp.Compare(len(b.modules), len(a.modules)) })
		largest, others := open[0], len(open)+len(closed)-1
		open = open[1:]
		if len(largest.modules) == 1 {
			closed = append(closed, largest)
		} else if parts := largest.split(); others == 0 || others+len(parts) <= roomyMap {
			open = append(open, parts...)
		} else {
			closed = append(closed, largest)
		}
	}
	slices.SortFunc(closed, func(a, b cluster) int { return cmp.Compare(a.start, b.start) })
	return closed
}

// split groups the modules by one more part of their names.
func (c cluster) split() []cluster {
	var parts []cluster
	places := map[string]int{}
	for _, module := range c.modules {
		start := module
		if from := len(c.start) + 1; from < len(module) {
			if dot := strings.IndexByte(module[from:], '.'); dot >= 0 {
				start = module[:from+dot]
			}
		}
		if _, known := places[start]; !known {
			places[start], parts = len(parts), append(parts, cluster{start: start})
		}
		parts[places[start]].modules = append(parts[places[start]].modules, module)
	}
	return parts
}

// box takes the number of files in each module.
func (c cluster) box(under string, files map[string]int) Box {
	label := func(name string) string { return strings.TrimPrefix(name, under+".") }
	if len(c.modules) > 1 {
		return Box{Role: Group, Name: c.start, Label: label(c.start) + ".*", Detail: count(len(c.modules), "module")}
	}
	name := cmp.Or(c.modules[0], "(root)")
	return Box{Role: Module, Name: name, Label: label(name), Detail: count(files[c.modules[0]], "file")}
}
