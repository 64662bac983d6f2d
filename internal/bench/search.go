package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"cgb.invalid/cgb/internal/search"
	"cgb.invalid/cgb/pipeline"
	"cgb.invalid/cgb/workspace"
)

const resultsJudged = 10

func searchCommand() *cobra.Command {
	return &cobra.Command{
		Use: "search FOLDER QUERIES [FOLDER QUERIES]...", Short: "NDCG@10 for files, or MRR@10 for functions",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || len(args)%2 != 0 {
				return errors.New("give pairs of a folder and its file of queries")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			var total float64
			for i := 0; i < len(args); i += 2 {
				score, err := scoreFolder(cmd.Context(), args[i], args[i+1])
				if err != nil {
					return err
				}
				total += score
				fmt.Fprintf(cmd.OutOrStdout(), "%.3f  %s\n", score, args[i])
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%.3f  mean\n", total/float64(len(args)/2))
			return nil
		},
	}
}

func scoreFolder(ctx context.Context, folder, queries string) (score float64, err error) {
	tasks, err := readTasks(queries)
	if err != nil {
		return 0, err
	}
	err = withIndex(ctx, folder, func(view *pipeline.View) error {
		for _, t := range tasks {
			results, err := find(ctx, view, search.Query{Text: t.Query, Limit: resultsJudged})
			if err != nil {
				return err
			}
			score += t.score(results) / float64(len(tasks))
		}
		return nil
	})
	return score, err
}

// withIndex lends a view of a folder, indexed with the default settings in a workspace of its own.
func withIndex(ctx context.Context, folder string, use func(*pipeline.View) error) error {
	scratch, err := os.MkdirTemp("", "cgb-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	space, err := workspace.Open(scratch)
	if err != nil {
		return err
	}
	place, err := space.AtExplicit(folder)
	if err != nil {
		return err
	}
	engine, err := pipeline.Open(pipeline.Options{Workspace: space})
	if err != nil {
		return err
	}
	defer engine.Close()
	repo := engine.Repo(place)
	if _, err := repo.Index(ctx, pipeline.IndexOptions{}); err != nil {
		return err
	}
	return repo.Query(ctx, use)
}

func find(ctx context.Context, view *pipeline.View, query search.Query) ([]result, error) {
	hits, hybrid, err := view.Find(ctx, query)
	if err != nil {
		return nil, err
	}
	if !hybrid {
		return nil, fmt.Errorf("search is measured with vectors: %s", strings.Join(view.Notices(), " "))
	}
	results := make([]result, len(hits))
	for i, hit := range hits {
		results[i] = result{path: hit.Path, start: int(hit.StartLine), end: int(hit.EndLine)}
		if symbol, ok := view.Graph().Symbol(hit.Symbol); ok && !hit.Range {
			results[i].name = symbol.Name
		}
	}
	return results, nil
}
