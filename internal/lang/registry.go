package lang

import (
	"slices"

	"cgb.invalid/cgb/internal/lang/csharp"
	"cgb.invalid/cgb/internal/lang/golang"
	"cgb.invalid/cgb/internal/lang/java"
	"cgb.invalid/cgb/internal/lang/python"
	"cgb.invalid/cgb/internal/lang/rust"
	"cgb.invalid/cgb/internal/lang/typescript"
)

var languages = slices.Concat(
	csharp.Languages,
	golang.Languages,
	rust.Languages,
	java.Languages,
	python.Languages,
	typescript.Languages,
)
