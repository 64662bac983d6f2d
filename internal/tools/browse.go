package tools

import (
	"context"
	"slices"
	"strings"

	"cgb.invalid/cgb/graph"
	"cgb.invalid/cgb/internal/search"
	"cgb.invalid/cgb/pipeline"
)

// Browse lends a page an up-to-date view of the session's repository, and gives its notices.
// If the index proves damaged, show is called a second time. While a first build goes on, the
// error is a *pipeline.RunningError.
func (s *Session) Browse(ctx context.Context, progress func(Progress), show func(repository string, view *pipeline.View) error) (notices []string, err error) {
	answer, err := s.runOrRebuild(ctx, &Tool{Name: "ui"}, Request{Progress: progress}, func(c *call) (result, error) {
		view, err := c.view()
		if err != nil {
			return nil, err
		}
		return markdown(""), show(c.name, view)
	})
	if err != nil {
		return nil, err
	}
	if running, ok := answer.result.(stillRunning); ok {
		return nil, &pipeline.RunningError{Job: running.Job}
	}
	return answer.Notices, nil
}

// Suggestion is what a person who is still typing may mean.
type Suggestion struct {
	graph.Symbol
	// Line, if set, starts a match outside any definition. The symbol is then the file.
	Line uint32
}

// Suggest ranks code against a question. A single word may be the start of a name, or a
// file:line, so for one the matches by name come first.
func Suggest(ctx context.Context, view *pipeline.View, typed string, limit int) ([]Suggestion, error) {
	var hits []search.Hit
	if len(strings.Fields(typed)) == 1 {
		if strings.Contains(typed, ":") {
			for _, symbol := range first(view.Graph().Lookup(typed), limit) {
				hits = append(hits, search.Hit{Symbol: symbol.ID})
			}
		}
		named, err := view.Names(search.Query{Text: typed, Limit: limit * 2 / 3})
		if err != nil {
			return nil, err
		}
		hits = append(hits, named...)
	}
	found, _, err := view.Find(ctx, search.Query{Text: typed, Limit: limit})
	if err != nil {
		return nil, err
	}
	var suggestions []Suggestion
	for _, m := range first(matchesOf(view.Graph(), slices.Concat(hits, found)), limit) {
		suggestion := Suggestion{Symbol: m.Symbol}
		if m.isRange {
			suggestion.Line = uint32(m.from)
		}
		suggestions = append(suggestions, suggestion)
	}
	return suggestions, nil
}
