package docs

import (
	"cmp"
	"slices"

	"cgb.invalid/cgb/graph"
)

// branch is a node of the tree that the paths make when their common starts are merged.
type branch struct {
	graph.Symbol
	call       string // the place of the call that joins it to the branch above
	line       uint32 // of that call, if the branch above makes it
	resolution graph.Resolution
	end        graph.End
	below      []*branch
}

func (b *branch) grow(next branch) *branch {
	i := slices.IndexFunc(b.below, func(other *branch) bool { return other.ID == next.ID })
	if i < 0 {
		i, b.below = len(b.below), append(b.below, &next)
	}
	return b.below[i]
}

// pathTree grows from the start, or from the target if there is only that.
func (s *Site) pathTree(trace graph.Trace) []string {
	var root branch
	verb := "calls"
	for _, path := range trace.Paths {
		at, steps := &root, path.Steps
		for i := range steps {
			next := branch{Symbol: steps[i].Symbol, resolution: steps[i].Resolution}
			if len(trace.Query.From) == 0 {
				j := len(steps) - 1 - i
				next, verb = branch{Symbol: steps[j].Symbol}, "is called by"
				if i > 0 {
					next.call, next.resolution = place(steps[j].File.Path, steps[j].Line), steps[j+1].Resolution
				}
			} else if i > 0 {
				next.call, next.line = place(steps[i-1].File.Path, steps[i-1].Line), steps[i-1].Line
			}
			at = at.grow(next)
		}
		at.end = path.End
	}
	lines := []string{"Each function " + verb + " those beneath it, at the place shown.", ""}
	var write func(b *branch, indent string)
	write = func(b *branch, indent string) {
		item := indent + "- " + s.name(b.Symbol)
		if b.call != "" {
			item += " (" + b.call + ")"
		}
		lines = append(lines, item+resolutionMark(b.resolution)+map[graph.End]string{graph.Recursive: " *(cycle)*", graph.CutOff: " *(cut off)*"}[b.end])
		if len(trace.Query.To) == 0 { // else the shortest path stays on top
			slices.SortStableFunc(b.below, func(x, y *branch) int { return cmp.Compare(x.line, y.line) })
		}
		for _, next := range b.below {
			write(next, indent+"  ")
		}
	}
	for _, top := range root.below {
		write(top, "")
	}
	return lines
}
