package lang

import (
	"slices"

	"cgb.invalid/cgb/internal/lang/golang"
	"cgb.invalid/cgb/internal/lang/python"
)

var languages = slices.Concat(
	golang.Languages,
	python.Languages,
)
