package tools

import (
	"context"
	"strings"

	"cgb.invalid/cgb/internal/search"
)

const mostCompletions = 50

// Complete lists names of symbols that start with what a person has typed. Any failure lists none.
func (s *Session) Complete(ctx context.Context, typed string) (names []string) {
	_, _ = s.run(ctx, &Tool{Name: "completion"}, Request{}, func(c *call) (result, error) {
		view, err := c.view()
		if err != nil {
			return nil, err
		}
		hits, err := view.Names(search.Query{Text: typed, Limit: mostCompletions})
		for _, m := range matchesOf(view.Graph(), hits) {
			for suffix, more := view.Graph().Name(m.Symbol), true; more; _, suffix, more = strings.Cut(suffix, ".") {
				if strings.HasPrefix(suffix, typed) {
					names = appendNew(names, suffix)
					break
				}
			}
		}
		return nil, err
	})
	return names
}
