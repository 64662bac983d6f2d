package facts

import (
	"encoding/binary"
	"errors"
)

// ErrDamaged says that a blob is not one that Encode wrote.
var ErrDamaged = errors.New("the stored facts of a file are damaged")

// decoder mirrors encoder. Once it has failed it reads zeros.
type decoder struct {
	numbers []byte
	at      int
	text    string
	failed  bool
}

func (d *decoder) number() uint32 {
	if d.at < len(d.numbers) && d.numbers[d.at] < 0x80 {
		d.at++
		return uint32(d.numbers[d.at-1])
	}
	n, size := binary.Uvarint(d.numbers[d.at:])
	if size <= 0 {
		d.failed = true
		return 0
	}
	d.at += size
	return uint32(n)
}

// count reads a length, which cannot exceed the bytes that are left.
func (d *decoder) count() int {
	n := d.number()
	if uint64(n) > uint64(len(d.numbers)-d.at) {
		d.failed = true
		return 0
	}
	return int(n)
}

func (d *decoder) step(last *uint32) uint32 {
	n := d.number()
	*last += n>>1 ^ -(n & 1)
	return *last
}

func (d *decoder) optional(last *uint32) uint32 {
	n := d.number()
	if n == 0 {
		return 0
	}
	n--
	*last += n>>1 ^ -(n & 1)
	return *last
}

func (d *decoder) operand(parent int) ExprID {
	if distance := d.number(); distance != 0 {
		return ExprID(uint32(parent) - distance)
	}
	return 0
}

func (d *decoder) hash() uint64 {
	if d.at+8 > len(d.numbers) {
		d.failed = true
		return 0
	}
	d.at += 8
	return binary.LittleEndian.Uint64(d.numbers[d.at-8:])
}

func (d *decoder) string() string {
	n := d.number()
	if uint64(n) > uint64(len(d.text)) {
		d.failed = true
		return ""
	}
	s := d.text[:n]
	d.text = d.text[n:]
	return s
}

func (d *decoder) strings() []string {
	list := table[string](d)
	for i := range list {
		list[i] = d.string()
	}
	return list
}

func table[T any](d *decoder) []T {
	if n := d.count(); n > 0 {
		return make([]T, n)
	}
	return nil
}

// Decode reads a blob, which it does not keep. The blob may come from anywhere: every index in
// the result is in range, and no table has a cycle.
func Decode(blob []byte) (*File, error) {
	if len(blob) < 4 {
		return nil, ErrDamaged
	}
	split := uint64(binary.LittleEndian.Uint32(blob))
	if split < 4 || split > uint64(len(blob)) {
		return nil, ErrDamaged
	}
	d := &decoder{numbers: blob[4:split], text: string(blob[split:])}
	f := &File{Language: d.string(), Package: d.string(), Generated: d.number() != 0, Names: d.strings()}
	d.scopesAndDefs(f)
	d.exprs(f)
	d.symbols(f)
	d.statements(f)
	if d.failed || !f.valid() {
		return nil, ErrDamaged
	}
	for i := range f.Symbols {
		f.Defs[f.Symbols[i].Def].Symbol = uint32(i)
	}
	return f, nil
}

func (d *decoder) scopesAndDefs(f *File) {
	var owner, scope, inner, expr, from uint32
	f.Scopes = table[Scope](d)
	for i := range f.Scopes {
		f.Scopes[i] = Scope{Parent: ScopeID(uint32(i) - d.number()), Owner: DefID(d.optional(&owner))}
	}
	f.Defs = table[Def](d)
	for i := range f.Defs {
		f.Defs[i] = Def{
			Name: NameID(d.number()), Kind: Kind(d.number()), Flags: Flags(d.number()),
			Scope: ScopeID(d.optional(&scope)), Inner: ScopeID(d.optional(&inner)),
			Type: ExprID(d.optional(&expr)), Value: ExprID(d.optional(&expr)), Bases: ExprID(d.optional(&expr)),
			Receiver: ExprID(d.optional(&expr)), Context: ExprID(d.optional(&expr)), From: d.optional(&from),
		}
	}
}

func (d *decoder) exprs(f *File) {
	var scope, offset uint32
	f.Exprs = make([]Expr, 1+d.count())
	f.Lists = table[ExprID](d)[:0]
	for id := 1; id < len(f.Exprs); id++ {
		x := &f.Exprs[id]
		x.Op = Op(d.number())
		if x.Op.hasX() {
			x.a = uint32(d.operand(id))
		} else {
			x.a = d.number()
		}
		switch {
		case x.Op.hasList():
			x.b, x.c = uint32(len(f.Lists)), uint32(d.count())
			for range x.c {
				f.Lists = append(f.Lists, d.operand(id))
			}
		case x.Op <= OpSuper:
			x.b, x.c = d.step(&scope), d.optional(&offset)
		default:
			x.b = d.number()
		}
	}
}

func (d *decoder) symbols(f *File) {
	var def, offset, line uint32
	f.Symbols = table[Symbol](d)
	for i := range f.Symbols {
		s := &f.Symbols[i]
		*s = Symbol{
			Def: DefID(d.step(&def)), Key: d.hash(), TextHash: d.hash(), Start: d.step(&offset), End: d.step(&offset),
			StartLine: d.step(&line), NameLine: d.step(&line), EndLine: d.step(&line), Column: d.number(),
			Signature: d.string(), Doc: d.string(), Returns: d.string(), Params: table[Param](d),
		}
		for p := range s.Params {
			s.Params[p] = Param{d.string(), d.string()}
		}
	}
}

func (d *decoder) statements(f *File) {
	var expr, line, owner, offset uint32
	f.Sites = table[Site](d)
	for i := range f.Sites {
		f.Sites[i] = Site{SiteKind(d.number()), ExprID(d.step(&expr)), d.step(&line), d.step(&owner)}
	}
	f.Stores = table[Store](d)
	for i := range f.Stores {
		f.Stores[i] = Store{ExprID(d.step(&expr)), ExprID(d.step(&expr))}
	}
	f.Imports = table[Import](d)
	for i := range f.Imports {
		f.Imports[i] = Import{d.string(), d.string(), d.strings(), ExprID(d.number()), d.number(), d.number()}
	}
	f.Comments = table[Span](d)
	for i := range f.Comments {
		f.Comments[i] = Span{d.step(&offset), d.step(&offset)}
	}
	f.Settings = table[Setting](d)
	for i := range f.Settings {
		f.Settings[i] = Setting{d.string(), d.string()}
	}
}
