package rust

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"cgb.invalid/cgb/internal/facts"
	"cgb.invalid/cgb/internal/linked"
	"cgb.invalid/cgb/internal/resolve"
)

// Marks of an External value.
const (
	isPath    = 1 // written as a path, so not the result of anything
	givesOurs = 2 // a function that may hand back one of the repository's types
)

var plain = resolve.Value{Kind: resolve.External}

// query is a search for an associated item.
type query struct {
	name   string
	want   resolve.Want
	method bool   // written after a dot, so it must take self
	trait  string // the only trait to look in, if <T as Trait> names one
}

// Member gives fields and methods of values, and the associated items of types.
func (r rules) Member(s *resolve.Session, receiver resolve.Value, name string, want resolve.Want) resolve.Value {
	receiver.Holder = resolve.Ref{}
	switch {
	case receiver.Kind == resolve.Module:
		return r.Defaults.Member(s, receiver, name, want)
	case !receiver.Known():
		return resolve.Value{}
	case receiver.Kind == resolve.External && receiver.Marks == isPath:
		return externalMember(s, receiver, name, want)
	case receiver.Kind == resolve.Type, want == resolve.WantType:
		return associatedItem(s, receiver, name, want)
	case want == resolve.WantCallee:
		return method(s, receiver, name)
	}
	return field(s, receiver, name)
}

// externalMember follows a path into a library, where it may meet a stub or one of our impls.
func externalMember(s *resolve.Session, parent resolve.Value, name string, want resolve.Want) resolve.Value {
	crate, _, _ := strings.Cut(parent.Name, ".")
	parent.Marks = 0
	if isCapitalized(typeName(parent)) {
		if v := itemOn(s, parent, query{name: name, want: want}); v.Found() {
			return v
		}
	} else {
		if v := s.Builtin(crate+stubSeparator+name, want); v.Found() {
			return v
		}
		if v := s.Builtin(typeName(parent)+stubSeparator+name, want); v.Found() && crate == standardCrate {
			return v
		}
		// A library's Result is an alias of the standard one.
		if v := s.Builtin(name, want); v.Found() && (crate == standardCrate && isCapitalized(name) || name == "Result") {
			return v
		}
	}
	return resolve.Value{Kind: resolve.External, Name: parent.Name + "." + name}
}

func associatedItem(s *resolve.Session, receiver resolve.Value, name string, want resolve.Want) resolve.Value {
	q, typ := query{name: name, want: want}, resolve.Instantiate(receiver)
	if typ.Def.Valid() {
		q.trait, typ.Name = typ.Name, ""
	}
	if typ.Def.Kind() == facts.Enum && len(s.Named(typ.Def, name)) > 0 {
		if v := s.ValueOfAll(s.AppendMembers(nil, typ.Def, name, want), want); v.Found() {
			return v
		}
	}
	if want == resolve.WantType {
		if isAbstract(typ) {
			return resolve.TypeOf(projection(typ, name))
		}
		return itemOn(s, typ, q)
	}
	typ = normalize(s, typ)
	if v := itemOn(s, typ, q); v.Found() {
		return v
	}
	return fallback(s, typ, typ, q)
}

const maxDerefs = 8

// derefSteps gives a value, and what it dereferences to in turn.
func derefSteps(s *resolve.Session, v resolve.Value) iter.Seq[resolve.Value] {
	return func(yield func(resolve.Value) bool) {
		for range maxDerefs {
			if v = withDefaults(s, v.Choices()[0]); !yield(v) || v.Kind != resolve.Instance {
				return
			}
			target, ok := deref(s, v)
			if !ok {
				return
			}
			v = target
		}
	}
}

// deref reports whether a type implements Deref, even if its target is not known.
func deref(s *resolve.Session, v resolve.Value) (resolve.Value, bool) {
	if isAbstract(v) {
		return boundAssociated(s, v, "Target")
	}
	target := declaredOn(s, v, typeName(v), query{name: "Target", want: resolve.WantType})
	return normalize(s, resolve.Instantiate(target)), target.Found()
}

func field(s *resolve.Session, receiver resolve.Value, name string) resolve.Value {
	for step := range derefSteps(s, receiver) {
		switch step.Kind {
		case resolve.Tuple:
			if index, err := strconv.Atoi(name); err == nil {
				return step.Arg(index)
			}
		case resolve.External:
			return externalField(step, name)
		case resolve.Instance:
			if v := fieldOf(s, step.Def, step, name); v.Found() {
				return v
			}
		}
	}
	if receiver.Def.InLibrary() && !holdsOurs(receiver) {
		return plain
	}
	return resolve.Value{}
}

// externalField takes the one field of a library's Wrapper<T> for a T.
func externalField(whole resolve.Value, name string) resolve.Value {
	switch {
	case name == "0" && len(whole.Args) == 1:
		return whole.Args[0]
	case holdsOurs(whole):
		return resolve.Value{}
	}
	return plain
}

// fieldOf reads a field of a struct or variant from a value of its type.
func fieldOf(s *resolve.Session, shape resolve.Ref, whole resolve.Value, name string) resolve.Value {
	for _, id := range s.Named(shape, name) {
		if def := shape.Unit.Ref(id); def.Kind() == facts.Field {
			v := s.Substitute(s.ValueOf(def, resolve.WantValue), s.EnvOf(whole).WithReceiver(whole))
			v = normalize(s, v)
			v.Holder = def
			return v
		}
	}
	return resolve.Value{}
}

// method probes as the compiler does: the receiver's type first, then each that it dereferences to.
func method(s *resolve.Session, receiver resolve.Value, name string) resolve.Value {
	q, last := query{name: name, want: resolve.WantCallee, method: true}, receiver
	for last = range derefSteps(s, receiver) {
		if v := itemOn(s, last, q); v.Found() {
			return v
		}
	}
	return fallback(s, receiver, last, q)
}

// itemOn finds an associated item of exactly one type: through its bounds, in its impls, in its
// traits' defaults, and last through the repository's blanket impls.
func itemOn(s *resolve.Session, typ resolve.Value, q query) resolve.Value {
	if !typ.Known() {
		return resolve.Value{}
	}
	if isAbstract(typ) {
		for _, bound := range boundsOf(s, typ) {
			if v := traitItem(s, bound, typ, q); v.Found() {
				return v
			}
		}
	}
	for _, key := range [...]string{typeName(typ), anyType} {
		if key == "" {
			continue
		}
		if v := declaredOn(s, typ, key, q); v.Found() {
			return v
		}
		if v := provided(s, typ, key, q); v.Found() {
			return v
		}
	}
	return resolve.Value{}
}

func (q query) admits(item resolve.Ref) bool {
	if !q.method {
		return (item.Kind() == facts.TypeAlias) == (q.want == resolve.WantType)
	}
	for _, param := range item.Children(facts.Parameter) {
		return param.Has(facts.Receiver)
	}
	return false
}

// declaredOn finds what impls spell out. Inherent items hide those of traits, and traits that are
// in scope hide those that are not.
func declaredOn(s *resolve.Session, typ resolve.Value, key string, q query) resolve.Value {
	const unimported, forReferences, imported, inherent = 1, 2, 3, 4
	var best []resolve.Value
	bestRank := 0
	for _, item := range find(s, memberKey(key, q.name)) {
		impl, rank := item.Owner(), inherent
		if !q.admits(item) || q.trait != "" && typeName(traitOf(s, impl)) != q.trait {
			continue
		}
		env, ok := matchImpl(s, impl, typ)
		if !ok {
			continue
		}
		if impl.Def().Bases != 0 {
			switch {
			case q.trait == "" && q.want != resolve.WantType && !isImported(s, traitOf(s, impl).Def):
				rank = unimported
			case impl.Has(forReference):
				rank = forReferences
			default:
				rank = imported
			}
		}
		if rank == unimported && (key == anyType || !typ.Def.IsSymbol()) || rank < bestRank {
			continue
		}
		if rank > bestRank {
			best, bestRank = nil, rank
		}
		best = append(best, bindItem(s, item, env, typ, q).Because(linked.ByReceiver))
	}
	if len(best) > 0 && best[0].Kind != resolve.Function {
		return best[0]
	}
	return resolve.OverloadsOf(best...)
}

// provided finds the default that a trait of the type gives.
func provided(s *resolve.Session, typ resolve.Value, key string, q query) resolve.Value {
	var unimported resolve.Value
	for _, item := range find(s, traitMemberKey(q.name)) {
		trait := item.Owner()
		if key == anyType && trait.InLibrary() || !q.admits(item) {
			continue
		}
		implemented, ok := implOf(s, typ, key, trait)
		if !ok {
			continue
		}
		v := traitItem(s, implemented, typ, q)
		// A body that the impl does not spell out is made by a macro, and may be any.
		v.Direct = !item.Has(facts.Bodiless)
		if v.Found() && isImported(s, trait) {
			return v
		} else if key != anyType && typ.Def.IsSymbol() {
			unimported = v
		}
	}
	return unimported
}

// traitItem reads an item of a trait for a type that implements it.
func traitItem(s *resolve.Session, trait, self resolve.Value, q query) resolve.Value {
	if trait.Def.Kind() != facts.Trait || q.trait != "" && trait.Def.Name() != q.trait {
		return resolve.Value{}
	}
	for _, item := range s.AppendMembers(nil, trait.Def, q.name, q.want) {
		if q.admits(item) {
			return bindItem(s, item, s.EnvOf(trait), self, q).Because(linked.ByInheritance)
		}
	}
	return resolve.Value{}
}

func bindItem(s *resolve.Session, item resolve.Ref, env *resolve.Env, self resolve.Value, q query) resolve.Value {
	v, env := s.ValueOf(item, q.want), env.WithReceiver(self)
	if item.Kind() != facts.Method {
		return s.Substitute(v, env)
	}
	v.Env, v.Bound = env, q.method
	return v
}

// fallback serves what was found nowhere: the methods that nearly every type has, and those of
// libraries. The value last is what the receiver dereferences to in the end.
func fallback(s *resolve.Session, receiver, last resolve.Value, q query) resolve.Value {
	for _, item := range libraryImpls()[traitMemberKey(q.name)] {
		if trait := item.Owner(); len(libraryImpls()[implKey(anyType, trait.Name())]) > 0 && q.admits(item) {
			return bindItem(s, item, nil, receiver, q)
		}
	}
	if !last.Known() || !hasForeignMethods(s, last) {
		return resolve.Value{}
	}
	v := plain
	if last.Kind == resolve.External && last.Name != "" {
		v.Name = last.Name + "." + q.name
	} else if last.Def.InLibrary() {
		v.Name = s.LibraryName(last.Def) + "." + q.name
	}
	if holdsOurs(last) {
		v.Marks = givesOurs
	}
	return v
}

func hasForeignMethods(s *resolve.Session, typ resolve.Value) bool {
	// Formatting traits have only fmt, so they explain no other name.
	isForeign := func(trait resolve.Value) bool {
		return trait.Kind == resolve.External && !strings.HasPrefix(trait.Name, "std.fmt.") || trait.IsBuiltin("Iterator")
	}
	switch {
	case isAbstract(typ):
		return slices.ContainsFunc(boundsOf(s, typ), func(bound resolve.Value) bool { return isForeign(bound) || bound.Def.InLibrary() })
	case typ.Kind != resolve.Instance || typ.Def.InLibrary() || typ.Def.Has(derivesUnknown):
		return true
	}
	return slices.ContainsFunc(s.Find(traitImplsKey(typeName(typ))), func(impl resolve.Ref) bool {
		_, ok := matchImpl(s, impl, typ)
		return ok && isForeign(traitOf(s, impl))
	})
}

// holdsOurs reports whether a type is, or has among its arguments, one of the repository's.
func holdsOurs(v resolve.Value) bool {
	return v.Def.Valid() && !v.Def.InLibrary() || slices.ContainsFunc(v.Args, holdsOurs)
}
