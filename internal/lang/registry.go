package lang

import (
	"slices"

	"cgb.invalid/cgb/internal/lang/golang"
)

var languages = slices.Concat(
	golang.Languages,
)
