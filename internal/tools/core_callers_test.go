package tools

import (
	"strings"
	"testing"
)

func TestNoCallersIsNotTakenForUnused(t *testing.T) {
	ask := serving(t, map[string]string{"sink.go": `package shop

import "io"

type Sink struct{}

func (Sink) Write(p []byte) (int, error) { return 0, nil }

func emit(w io.Writer) { w.Write(nil) }

var onExit = emit
`})
	passed := decoded[callersResult](t, ask("find_callers", `{"qualified_name":"emit"}`))
	if passed.CallerCount != 0 || passed.ReferenceCount != 1 || passed.References[0].Text != "var onExit = emit" {
		t.Errorf("a function passed as a value gives %+v", passed)
	}
	if answer := ask("find_callers", `{"qualified_name":"Sink.Write"}`); !strings.Contains(answer, "io.Writer.Write at sink.go:9") {
		t.Errorf("a method behind a library's interface gives %s", answer)
	}
}
