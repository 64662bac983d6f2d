package cfamily

import "strings"

// cursor is a place in a range of tokens. The range never cuts a pair of brackets.
type cursor struct {
	tokens   []token
	pos, end int
}

var noToken token

func (c *cursor) at(i int) *token {
	if i < 0 || i >= c.end {
		return &noToken
	}
	return &c.tokens[i]
}

func (c *cursor) peek() *token        { return c.at(c.pos) }
func (c *cursor) done() bool          { return c.pos >= c.end }
func (c *cursor) is(text string) bool { return c.at(c.pos).text == text }

// after gives the index past a token, or past the group that it opens.
func (c *cursor) after(i int) int { return min(i+int(c.at(i).span)+1, c.end) }

func (c *cursor) skip() { c.pos = c.after(c.pos) }

func (c *cursor) accept(text string) bool {
	found := c.is(text)
	if found {
		c.skip()
	}
	return found
}

// skipStatement moves past the next semicolon.
func (c *cursor) skipStatement() {
	for !c.done() && !c.accept(";") {
		c.skip()
	}
}

// between runs read on a range of tokens, and comes back.
func (c *cursor) between(from, to int, read func()) {
	pos, end := c.pos, c.end
	c.pos, c.end = from, to
	read()
	c.pos, c.end = pos, end
}

// inside runs read on the contents of the group here, and moves past it.
func (c *cursor) inside(read func()) {
	c.between(c.pos+1, c.pos+int(c.peek().span), read)
	c.skip()
}

// repeat runs read to the end of the range, stepping over whatever it will not take.
func (c *cursor) repeat(read func()) {
	for !c.done() {
		before := c.pos
		if read(); c.pos == before {
			c.skip()
		}
	}
}

// spell gives a range of tokens as one line, without comments and directives.
func (c *cursor) spell(from, to int) string {
	const enough = 1000
	if to-from == 1 {
		return c.tokens[from].text
	}
	var line strings.Builder
	for i := from; i < to && line.Len() < enough; i++ {
		t := &c.tokens[i]
		if i > from && (t.spaced && t.text != ")" && c.tokens[i-1].text != "(" || t.isWord() && c.tokens[i-1].isWord()) {
			line.WriteByte(' ')
		}
		line.WriteString(t.text)
	}
	return line.String()
}

// angleEnd gives the index past the template arguments that open at i, or zero if there are none.
// In an expression, a logical operator shows that < compares.
func (c *cursor) angleEnd(i int, inExpression bool) int {
	const longest = 400
	depth := 1
	for steps, j := 0, i+1; steps < longest && j < c.end; steps, j = steps+1, c.after(j) {
		switch t := c.at(j); t.text {
		case "<":
			if before := c.at(j - 1); before.class == identifier && !t.spaced || before.class == otherWord || c.at(j+1).breaks > 0 {
				depth++
			}
		case ">":
			if depth--; depth == 0 {
				return j + 1
			}
		case ";":
			return 0
		case "&&", "||", "?", "<<", "=":
			if next := c.at(j + 1).text; inExpression && depth == 1 && next != ">" && next != "," && next != "..." {
				return 0
			}
		}
	}
	return 0
}

// looksLikeParameters tells a parameter list from arguments, by its first item.
func (c *cursor) looksLikeParameters(open int) bool {
	first, second := c.at(open+1), c.at(open+2)
	switch {
	case first.text == ")", first.text == "...", first.startsType():
		return true
	case first.class != identifier:
		return false
	}
	return second.isWord() || second.text == "*" || second.text == "&" || second.text == "&&" || second.text == "::" || second.text == "<"
}
