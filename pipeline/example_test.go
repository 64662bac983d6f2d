package pipeline_test

import (
	"context"
	"fmt"
	"log"

	"cgb.invalid/cgb/pipeline"
	"cgb.invalid/cgb/workspace"
)

func ExampleRepo_Query() {
	ws, err := workspace.Open("")
	if err != nil {
		log.Fatal(err)
	}
	place, err := ws.At(".")
	if err != nil {
		log.Fatal(err)
	}
	engine, err := pipeline.Open(pipeline.Options{Workspace: ws})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	ctx := context.Background()
	err = engine.Repo(place).Query(ctx, func(view *pipeline.View) error {
		hits, _, err := view.Find(ctx, pipeline.Query{Text: "wait for a background job", Limit: 3})
		for _, hit := range hits {
			if symbol, ok := view.Graph().Symbol(hit.Symbol); ok {
				fmt.Printf("%s:%d has %d callers\n", hit.Path, hit.StartLine, len(view.Graph().Callers(symbol)))
			}
		}
		return err
	})
	if err != nil {
		log.Print(err)
	}
}
