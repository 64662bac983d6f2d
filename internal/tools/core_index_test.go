package tools

import (
	"strings"
	"testing"
)

func TestAnIndexWithoutFilesSaysWhy(t *testing.T) {
	ask := serving(t, map[string]string{".gitignore": "/*\n", "src/a.go": "package a\n"})
	if answer := ask("initialize_repository", `{}`); !strings.Contains(answer, ".cgbignore") {
		t.Errorf("got %s", answer)
	}
}
