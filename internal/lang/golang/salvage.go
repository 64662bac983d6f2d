package golang

import (
	"bytes"
	"go/token"
	"regexp"
)

// declarationStart finds top-level declarations, with their doc comments, as gofmt lays them out.
var declarationStart = regexp.MustCompile(`(?m)^(?://.*\n)*(?:func|type|var|const|import)[ (]`)

// salvage extracts a file that has a syntax error one declaration at a time. Given the whole, the
// parser would let an unclosed brace swallow the rest, and would stop after ten errors.
func (x *extractor) salvage() {
	const clause = "package p\n"
	starts := declarationStart.FindAllIndex(x.text, -1)
	for i, start := range starts {
		end := len(x.text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		piece, _ := parse(bytes.Join([][]byte{[]byte(clause), x.text[start[0]:end]}, nil))
		x.base = piece.FileStart + token.Pos(len(clause)-start[0])
		x.declarations(piece.Decls)
	}
}
