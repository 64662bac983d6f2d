package facts

import "encoding/binary"

// A blob is the length of its numbers, the numbers as varints, then all its strings end to end.
// Numbers are written as differences wherever that keeps them small.
type encoder struct{ numbers, text []byte }

func (e *encoder) number(n uint32) {
	if n < 0x80 {
		e.numbers = append(e.numbers, byte(n))
		return
	}
	e.numbers = binary.AppendUvarint(e.numbers, uint64(n))
}

func (e *encoder) count(n int) { e.number(uint32(n)) }

// step writes n as a signed difference from *last, and moves *last to it.
func (e *encoder) step(n uint32, last *uint32) {
	d := int32(n - *last)
	e.number(uint32(d<<1 ^ d>>31))
	*last = n
}

// optional is step for a number that is often zero.
func (e *encoder) optional(n uint32, last *uint32) {
	if n == 0 {
		e.number(0)
		return
	}
	d := int32(n - *last)
	e.number(uint32(d<<1^d>>31) + 1)
	*last = n
}

// operand writes an expression as its distance below parent.
func (e *encoder) operand(id ExprID, parent int) {
	if id != 0 {
		id = ExprID(parent) - id
	}
	e.number(uint32(id))
}

func (e *encoder) string(s string) {
	e.count(len(s))
	e.text = append(e.text, s...)
}

func (e *encoder) strings(list []string) {
	e.count(len(list))
	for _, s := range list {
		e.string(s)
	}
}

// Encode gives the facts as one compact blob.
func Encode(f *File) []byte {
	e := encoder{numbers: make([]byte, 4, 64+6*len(f.Exprs)+12*len(f.Defs)+32*len(f.Symbols))}
	e.string(f.Language)
	e.string(f.Package)
	if f.Generated {
		e.number(1)
	} else {
		e.number(0)
	}
	e.strings(f.Names)
	e.scopesAndDefs(f)
	e.exprs(f)
	e.symbols(f)
	e.statements(f)
	binary.LittleEndian.PutUint32(e.numbers, uint32(len(e.numbers)))
	return append(e.numbers, e.text...)
}

func (e *encoder) scopesAndDefs(f *File) {
	var owner, scope, inner, expr, from uint32
	e.count(len(f.Scopes))
	for i, s := range f.Scopes {
		e.number(uint32(i) - uint32(s.Parent))
		e.optional(uint32(s.Owner), &owner)
	}
	e.count(len(f.Defs))
	for i := range f.Defs {
		d := &f.Defs[i]
		e.number(uint32(d.Name))
		e.number(uint32(d.Kind))
		e.number(uint32(d.Flags))
		e.optional(uint32(d.Scope), &scope)
		e.optional(uint32(d.Inner), &inner)
		for _, id := range [...]ExprID{d.Type, d.Value, d.Bases, d.Receiver, d.Context} {
			e.optional(uint32(id), &expr)
		}
		e.optional(d.From, &from)
	}
}

func (e *encoder) exprs(f *File) {
	var scope, offset uint32
	e.count(len(f.Exprs) - 1)
	e.count(len(f.Lists))
	for id := 1; id < len(f.Exprs); id++ {
		x := f.Exprs[id]
		e.number(uint32(x.Op))
		if x.Op.hasX() {
			e.operand(x.X(), id)
		} else {
			e.number(x.a)
		}
		switch {
		case x.Op.hasList():
			e.number(x.c)
			for _, operand := range f.List(x) {
				e.operand(operand, id)
			}
		case x.Op <= OpSuper:
			e.step(x.b, &scope)
			e.optional(x.c, &offset)
		default:
			e.number(x.b)
		}
	}
}

func (e *encoder) symbols(f *File) {
	var def, offset, line uint32
	e.count(len(f.Symbols))
	for i := range f.Symbols {
		s := &f.Symbols[i]
		e.step(uint32(s.Def), &def)
		e.numbers = binary.LittleEndian.AppendUint64(e.numbers, s.Key)
		e.numbers = binary.LittleEndian.AppendUint64(e.numbers, s.TextHash)
		e.step(s.Start, &offset)
		e.step(s.End, &offset)
		e.step(s.StartLine, &line)
		e.step(s.NameLine, &line)
		e.step(s.EndLine, &line)
		e.number(s.Column)
		e.string(s.Signature)
		e.string(s.Doc)
		e.string(s.Returns)
		e.count(len(s.Params))
		for _, param := range s.Params {
			e.string(param.Name)
			e.string(param.Type)
		}
	}
}

func (e *encoder) statements(f *File) {
	var expr, line, owner, offset uint32
	e.count(len(f.Sites))
	for _, site := range f.Sites {
		e.number(uint32(site.Kind))
		e.step(uint32(site.Expr), &expr)
		e.step(site.Line, &line)
		e.step(site.Owner, &owner)
	}
	e.count(len(f.Stores))
	for _, store := range f.Stores {
		e.step(uint32(store.Target), &expr)
		e.step(uint32(store.Value), &expr)
	}
	e.count(len(f.Imports))
	for _, imp := range f.Imports {
		e.string(imp.Specifier)
		e.string(imp.Kind)
		e.strings(imp.Names)
		e.number(uint32(imp.Module))
		e.number(imp.Line)
		e.number(imp.Column)
	}
	e.count(len(f.Comments))
	for _, comment := range f.Comments {
		e.step(comment.Start, &offset)
		e.step(comment.End, &offset)
	}
	e.count(len(f.Settings))
	for _, setting := range f.Settings {
		e.string(setting.Key)
		e.string(setting.Value)
	}
}
