package store

import (
	"strings"

	"cgb.invalid/cgb/internal/facts"
	"cgb.invalid/cgb/internal/linked"
)

// EncodeLinked gives a resolved file as a blob.
func EncodeLinked(f *linked.File) []byte {
	e := newEncoder()
	e.string(f.Path)
	e.string(f.Language)
	e.string(f.Module)
	e.bits(f.Test, f.Generated)
	e.symbols(f.Symbols)
	e.uses(f.Uses)
	e.count(len(f.Bindings))
	for _, b := range f.Bindings {
		e.bits(b.Forward, b.Overrides != 0)
		e.hash(uint64(b.Slot))
		e.hash(uint64(b.Target))
		e.optionalID(b.Overrides)
	}
	e.count(len(f.Imports))
	for _, imp := range f.Imports {
		e.string(imp.Specifier)
		e.string(imp.Kind)
		e.strings(imp.Names)
		e.small(imp.Line)
		e.small(imp.Column)
		e.strings(imp.Files)
	}
	return e.bytes()
}

// optionalID writes an ID whose presence an earlier bit has told.
func (e *encoder) optionalID(id linked.ID) {
	if id != 0 {
		e.hash(uint64(id))
	}
}

func (d *decoder) optionalID(present uint64) linked.ID {
	if present == 0 {
		return 0
	}
	return linked.ID(d.hash())
}

func (e *encoder) symbols(symbols []linked.Symbol) {
	var offset, line uint32
	var parent linked.ID
	e.count(len(symbols))
	for i := range symbols {
		s := &symbols[i]
		nameIsSuffix := strings.HasSuffix(s.Qualified, s.Name)
		e.bits(s.Parent != parent, nameIsSuffix)
		e.hash(uint64(s.ID))
		e.hash(s.TextHash)
		if s.Parent != parent {
			parent = s.Parent
			e.hash(uint64(parent))
		}
		e.small(uint32(s.Kind))
		e.small(uint32(s.Flags))
		e.string(s.Qualified)
		if nameIsSuffix {
			e.count(len(s.Name))
		} else {
			e.string(s.Name)
		}
		for _, text := range [...]string{s.ParamTypes, s.Signature, s.Doc, s.Returns} {
			e.string(text)
		}
		e.step(s.Start, &offset)
		e.step(s.End, &offset)
		e.step(s.StartLine, &line)
		e.step(s.NameLine, &line)
		e.step(s.EndLine, &line)
		e.small(s.Column)
		e.count(len(s.Params))
		for _, param := range s.Params {
			e.string(param.Name)
			e.string(param.Type)
		}
	}
}

func (d *decoder) symbols() []linked.Symbol {
	var offset, line uint32
	var parent linked.ID
	symbols := table[linked.Symbol](d)
	for i := range symbols {
		s, bits := &symbols[i], d.number()
		s.ID, s.TextHash = linked.ID(d.hash()), d.hash()
		if bits&1 != 0 {
			parent = linked.ID(d.hash())
		}
		s.Parent, s.Kind, s.Flags, s.Qualified = parent, facts.Kind(d.small()), facts.Flags(d.small()), d.string()
		if bits&2 != 0 {
			s.Name = s.Qualified[len(s.Qualified)-d.below(len(s.Qualified)+1):]
		} else {
			s.Name = d.string()
		}
		s.ParamTypes, s.Signature, s.Doc, s.Returns = d.string(), d.string(), d.string(), d.string()
		s.Start, s.End = d.step(&offset), d.step(&offset)
		s.StartLine, s.NameLine, s.EndLine, s.Column = d.step(&line), d.step(&line), d.step(&line), d.small()
		s.Params = table[linked.Param](d)
		for p := range s.Params {
			s.Params[p] = linked.Param{Name: d.string(), Type: d.string()}
		}
	}
	return symbols
}

// uses writes what is used in full the first time, and then as the distance back to its last use.
func (e *encoder) uses(uses []linked.Use) {
	type used struct {
		target, slot linked.ID
		name         string
	}
	var from, line uint32
	last := make(map[used]int, len(uses)/3)
	e.count(len(uses))
	for i := range uses {
		u := &uses[i]
		key := used{u.Target, u.Slot, u.Name}
		at, seen := last[key]
		last[key] = i
		if before := &uses[at]; seen && before.Kind == u.Kind && before.Resolution == u.Resolution && before.Reason == u.Reason {
			e.count(i - at)
		} else {
			e.count(0)
			e.bits(u.Target != 0, u.Slot != 0)
			e.optionalID(u.Target)
			e.optionalID(u.Slot)
			e.small(uint32(u.Kind))
			e.small(uint32(u.Resolution))
			e.small(uint32(u.Reason))
			e.string(u.Name)
		}
		e.step(u.From, &from)
		e.step(u.Line, &line)
	}
}

func (d *decoder) uses(symbols int) []linked.Use {
	var from, line uint32
	uses := table[linked.Use](d)
	for i := range uses {
		u := &uses[i]
		if back := d.below(i + 1); back != 0 {
			*u = uses[i-back]
		} else {
			bits := d.number()
			u.Target, u.Slot = d.optionalID(bits&1), d.optionalID(bits&2)
			u.Kind, u.Resolution = linked.UseKind(d.small()), linked.Resolution(d.small())
			u.Reason, u.Name = linked.Reason(d.small()), d.string()
		}
		u.From, u.Line = d.step(&from), d.step(&line)
		d.failed = d.failed || uint64(u.From) >= uint64(symbols)
	}
	return uses
}

// DecodeLinked reads what EncodeLinked wrote, and keeps the blob. The blob may come from
// anywhere: every index in the result is in range.
func DecodeLinked(blob []byte) (*linked.File, error) {
	d := newDecoder(blob)
	f := &linked.File{Path: d.string(), Language: d.string(), Module: d.string()}
	bits := d.number()
	f.Test, f.Generated = bits&1 != 0, bits&2 != 0
	f.Symbols = d.symbols()
	f.Uses = d.uses(len(f.Symbols))
	f.Bindings = table[linked.Binding](&d)
	for i := range f.Bindings {
		bits := d.number()
		f.Bindings[i] = linked.Binding{
			Forward: bits&1 != 0, Slot: linked.ID(d.hash()), Target: linked.ID(d.hash()), Overrides: d.optionalID(bits & 2),
		}
	}
	f.Imports = table[linked.Import](&d)
	for i := range f.Imports {
		f.Imports[i] = linked.Import{
			Specifier: d.string(), Kind: d.string(), Names: d.strings(), Line: d.small(), Column: d.small(), Files: d.strings(),
		}
	}
	if d.failed || len(f.Symbols) == 0 {
		return nil, damaged("a resolved file cannot be decoded")
	}
	return f, nil
}
