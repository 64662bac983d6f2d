package rust

import (
	"testing"

	"cgb.invalid/cgb/internal/lang/langtest"
)

func TestCases(t *testing.T) { langtest.Run(t, Languages) }

func TestStubsParse(t *testing.T) {
	tree, err := grammar.Parse(stubs)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Release()
	for item := range tree.Root().NamedChildren() {
		if item.HasError() {
			t.Errorf("a stub has a syntax error: %s", item.Text())
		}
	}
}

func FuzzExtract(f *testing.F) { langtest.Fuzz(f, Languages) }
