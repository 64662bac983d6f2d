package picture

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cgb.invalid/cgb/graph"
)

const (
	// roomyMap is the number of boxes up to which groups are opened; a map never has over fullMap.
	roomyMap = 36
	fullMap  = 60
	// mostArrows keeps the layout quick when all arrows are asked for.
	mostArrows = 250
	// The shape of the room that a map should fit.
	roomWidth, roomHeight = 1300, 800
)

// Map is a picture of which modules depend on which.
type Map struct {
	Picture
	// Apart are the boxes that are not drawn: those without an arrow, and those beyond the room.
	Apart []Box
	// Omitted counts the arrows left out.
	Omitted int
}

// Modules maps the production modules whose dotted names start with the parts of under. Where they
// are too many, those that start alike share a box. Unless allArrows is set, an arrow is left out
// if other arrows lead the same way.
func Modules(ctx context.Context, g *graph.Graph, under string, allArrows bool) (Map, error) {
	owners, files := map[string]string{}, map[string]int{} // modules by path; counts by module
	for file := range g.Files() {
		if err := ctx.Err(); err != nil {
			return Map{}, err
		}
		inside := under == "" || strings.HasPrefix(file.Module+".", under+".")
		if inside && !file.Test && len(file.Symbols)+len(file.Imports) > 1 {
			owners[file.Path] = file.Module
			files[file.Module]++
		}
	}
	var p Picture
	boxOf := map[string]int{}
	for _, c := range clusters(under, slices.Sorted(maps.Keys(files))) {
		index := p.add(c.box(under, files))
		for _, module := range c.modules {
			boxOf[module] = index
		}
	}
	weights := map[pair]int{}
	for path, module := range owners {
		reached := map[int]bool{boxOf[module]: true}
		for _, target := range g.Dependencies(g.File(path)) {
			if owner, mapped := owners[target]; mapped && !reached[boxOf[owner]] {
				reached[boxOf[owner]] = true
				weights[pair{boxOf[module], boxOf[owner]}]++
			}
		}
	}
	return drawMap(p.Boxes, weights, allArrows)
}

// pair is the ends of an arrow.
type pair struct{ from, to int }

// drawMap takes, for each arrow, the number of files that make it.
func drawMap(boxes []Box, weights map[pair]int, allArrows bool) (Map, error) {
	var m Map
	drawn := map[int]int{}
	central := mostJoined(weights)
	for i, box := range boxes {
		if slices.Contains(central, i) {
			drawn[i] = m.add(box)
		} else {
			m.Apart = append(m.Apart, box)
		}
	}
	arrows := slices.SortedFunc(maps.Keys(weights), func(a, b pair) int {
		return cmp.Or(cmp.Compare(weights[a], weights[b]), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	arrows = slices.DeleteFunc(arrows, func(a pair) bool { return !slices.Contains(central, a.from) || !slices.Contains(central, a.to) })
	if !allArrows {
		arrows = withoutImplied(arrows)
	}
	for _, a := range arrows[max(0, len(arrows)-mostArrows):] {
		title := fmt.Sprintf("%s depends on %s in %s", boxes[a.from].Label, boxes[a.to].Label, count(weights[a], "file"))
		m.Arrows = append(m.Arrows, Arrow{From: drawn[a.from], To: drawn[a.to], Kind: string(graph.Exact), Title: title})
	}
	m.Omitted = len(weights) - len(m.Arrows)

	down, err := m.laidOut(downward, 44, 16)
	if err != nil {
		return m, err
	}
	m.Picture, err = m.laidOut(rightward, 56, 12)
	if down.overflow() <= m.overflow() {
		m.Picture = down
	}
	return m, err
}

// overflow is how badly a picture fits the room. Scrolling down costs less than shrinking.
func (p Picture) overflow() float64 { return max(1, p.Width/roomWidth, p.Height/roomHeight/2) }

// mostJoined lists the boxes that have arrows, as many as a map holds.
func mostJoined(weights map[pair]int) []int {
	joined := map[int]int{}
	for arrow, weight := range weights {
		joined[arrow.from] += weight
		joined[arrow.to] += weight
	}
	boxes := slices.SortedFunc(maps.Keys(joined), func(a, b int) int { return cmp.Or(cmp.Compare(joined[b], joined[a]), cmp.Compare(a, b)) })
	return boxes[:min(len(boxes), fullMap)]
}

// withoutImplied drops, first to last, each arrow whose end can be reached without it.
func withoutImplied(arrows []pair) []pair {
	next := map[int][]int{}
	for _, a := range arrows {
		next[a.from] = append(next[a.from], a.to)
	}
	return slices.DeleteFunc(arrows, func(a pair) bool {
		next[a.from] = slices.DeleteFunc(next[a.from], func(to int) bool { return to == a.to })
		seen := map[int]bool{}
		var reaches func(from int) bool
		reaches = func(from int) bool {
			fresh := !seen[from]
			seen[from] = true
			return from == a.to || fresh && slices.ContainsFunc(next[from], reaches)
		}
		if reaches(a.from) {
			return true
		}
		next[a.from] = append(next[a.from], a.to)
		return false
	})
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
