package rust

import (
	"slices"

	"cgb.invalid/cgb/internal/facts"
	"cgb.invalid/cgb/internal/resolve"
)

// Some types have no definition:
//   - T::Name, while T is open, is an instance of that Name with T as its argument.
//   - A + B is an instance named "+".
//   - Name = T among a trait's arguments, and the bounds in "where T::Name: A", are tuples of that Name.
//
// An unknown argument is a hole, which another source may fill.

func projection(base resolve.Value, name string) resolve.Value {
	return resolve.Value{Kind: resolve.Instance, Name: name, Args: []resolve.Value{base}}
}

func isProjection(v resolve.Value) bool {
	return (v.Kind == resolve.Instance || v.Kind == resolve.Type) && !v.Def.Valid() && v.Name != opAllOf
}

// isAbstract reports whether only its bounds are known of an instance's type.
func isAbstract(v resolve.Value) bool {
	return v.Kind == resolve.Instance && (!v.Def.Valid() || v.IsTypeParameter() || v.Def.Kind() == facts.Trait)
}

// boundsOf gives the traits of an abstract type, with their supertraits.
func boundsOf(s *resolve.Session, v resolve.Value) []resolve.Value {
	if !s.Enter() {
		return nil
	}
	defer s.Leave()
	if v.Def.Valid() {
		return withSupertraits(s, nil, v, v)
	}
	direct := v.Args
	if isProjection(v) {
		direct = declaredBounds(s, v.Arg(0), v.Name)
	}
	var bounds []resolve.Value
	for _, bound := range direct {
		bounds = withSupertraits(s, bounds, bound, v)
	}
	return bounds
}

func withSupertraits(s *resolve.Session, bounds []resolve.Value, bound, self resolve.Value) []resolve.Value {
	if !bound.IsTypeParameter() {
		bound.Self = false
		bounds = append(bounds, bound)
	}
	if bound.Kind != resolve.Instance || bound.Def.Def().Bases == 0 {
		return bounds
	}
	env := s.EnvOf(bound).WithReceiver(self)
	for _, ancestor := range s.Ancestry(bound.Def) {
		bounds = append(bounds, s.Substitute(ancestor, env))
	}
	return bounds
}

// declaredBounds gives those of base::name, from its trait and from where clauses.
func declaredBounds(s *resolve.Session, base resolve.Value, name string) []resolve.Value {
	var bounds []resolve.Value
	for _, bound := range boundsOf(s, base) {
		if bound.Kind == resolve.Tuple && bound.Name == opBound+name {
			bounds = append(bounds, bound.Arg(0).Args...)
		}
		for _, declared := range s.AppendMembers(nil, bound.Def, name, resolve.WantType) {
			for _, inner := range s.Rules.Supertypes(s, declared) {
				bounds = append(bounds, s.Substitute(inner, s.EnvOf(bound).WithReceiver(base)))
			}
		}
	}
	return bounds
}

// boundAssociated gives the type that a bound such as Iterator<Item = T> fixes.
func boundAssociated(s *resolve.Session, v resolve.Value, name string) (resolve.Value, bool) {
	bounds := []resolve.Value{v}
	if v.Kind != resolve.External {
		bounds = boundsOf(s, v)
	}
	for _, bound := range bounds {
		for _, arg := range bound.Args {
			if arg.Kind == resolve.Tuple && arg.Name == name {
				return normalize(s, arg.Arg(0)), true
			}
		}
	}
	return resolve.Value{}, false
}

// project gives a value of an associated type of v's type.
func project(s *resolve.Session, v resolve.Value, name string) resolve.Value {
	if !v.Known() || !s.Enter() {
		return resolve.Value{}
	}
	defer s.Leave()
	v = v.Choices()[0]
	v.Holder = resolve.Ref{}
	if isAbstract(v) || v.Kind == resolve.External {
		if fixed, ok := boundAssociated(s, v, name); ok {
			return fixed
		}
	}
	switch {
	case isAbstract(v):
		return projection(v, name)
	case v.Kind == resolve.External && !holdsOurs(v):
		return plain
	}
	for step := range derefSteps(s, v) {
		if isAbstract(step) {
			return project(s, step, name)
		}
		if found := declaredOn(s, step, typeName(step), query{name: name, want: resolve.WantType}); found.Found() {
			return normalize(s, resolve.Instantiate(found))
		}
	}
	return resolve.Value{}
}

// maxTypeDepth cuts types that a chain of generic calls would make grow without end.
const maxTypeDepth = 8

// normalize works out the projections in a type, and makes holes of the stubs' parameters that nothing bound.
func normalize(s *resolve.Session, v resolve.Value) resolve.Value {
	return normalizeTo(s, v, maxTypeDepth)
}

func normalizeTo(s *resolve.Session, v resolve.Value, depth int) resolve.Value {
	if !needsNormalizing(v, depth) {
		return v
	}
	if depth == 0 || v.IsTypeParameter() || !s.Enter() {
		return resolve.Value{Holder: v.Holder}
	}
	defer s.Leave()
	v = v.Map(func(arg resolve.Value) resolve.Value { return normalizeTo(s, arg, depth-1) })
	if v.Kind == resolve.Instance && isProjection(v) {
		holder := v.Holder
		v = project(s, v.Arg(0), v.Name)
		v.Holder = holder
	}
	return v
}

func needsNormalizing(v resolve.Value, depth int) bool {
	return depth == 0 || isProjection(v) || v.IsTypeParameter() && v.Def.InLibrary() ||
		slices.ContainsFunc(v.Args, func(arg resolve.Value) bool { return needsNormalizing(arg, depth-1) })
}

// withDefaults adds the type arguments that were left out.
func withDefaults(s *resolve.Session, v resolve.Value) resolve.Value {
	if v.Kind != resolve.Instance {
		return v
	}
	for i, param := range v.Def.Children(facts.TypeParameter) {
		if i >= len(v.Args) {
			v.Args = append(slices.Clip(v.Args), s.Substitute(s.Type(param.Unit, param.Def().Type), s.EnvOf(v)))
		}
	}
	return v
}

// instanceFrom gives an instance of a type, with holes for the arguments that env leaves open.
func instanceFrom(typ resolve.Ref, env *resolve.Env) resolve.Value {
	v := resolve.Value{Kind: resolve.Instance, Def: typ}
	for _, param := range typ.Children(facts.TypeParameter) {
		arg, _ := env.Get(param)
		v.Args = append(v.Args, arg)
	}
	return v
}

func isPlain(v resolve.Value) bool { return v.Kind == resolve.External && v.Name == "" }

func hasHoles(v resolve.Value) bool {
	return !v.Known() || isPlain(v) || slices.ContainsFunc(v.Args, hasHoles)
}

// collection is the stub for what collect makes when nothing says what that is.
const collection = "Collection"

// fill closes the holes of a type with what another view of it knows.
func fill(v, other resolve.Value) resolve.Value {
	switch {
	case !other.Known():
		return v
	case !v.Known() || isPlain(v):
		return other
	case other.IsBuiltin(collection) && v.Def != other.Def:
		return fillCollected(v, other.Arg(0))
	case v.Kind != other.Kind || v.Def != other.Def:
		return v
	}
	v.Args = slices.Clone(v.Args)
	for i := range v.Args {
		v.Args[i] = fill(v.Args[i], other.Arg(i))
	}
	return v
}

// fillCollected closes the holes of a container that is collected from items.
func fillCollected(container, item resolve.Value) resolve.Value {
	if len(container.Args) == 0 {
		return container
	}
	container.Args = slices.Clone(container.Args)
	switch {
	case container.IsBuiltin("Result") || container.IsBuiltin("Option"):
		container.Args[0] = fillCollected(container.Args[0], item.Arg(0))
	case len(container.Args) > 1 && item.Kind == resolve.Tuple:
		container.Args[0], container.Args[1] = fill(container.Args[0], item.Arg(0)), fill(container.Args[1], item.Arg(1))
	default:
		container.Args[0] = fill(container.Args[0], item)
	}
	return container
}

// compatible reports whether nothing that is known tells two types apart.
func compatible(pattern, actual resolve.Value) bool {
	isOpen := func(v resolve.Value) bool { return !v.Known() || v.IsTypeParameter() || isProjection(v) }
	switch {
	case isOpen(pattern) || isOpen(actual):
		return true
	case pattern.Kind == resolve.Union:
		return slices.ContainsFunc(pattern.Args, func(choice resolve.Value) bool { return compatible(choice, actual) })
	case actual.Kind == resolve.Union:
		return slices.ContainsFunc(actual.Args, func(choice resolve.Value) bool { return compatible(pattern, choice) })
	case isPlain(pattern) || isPlain(actual):
		return !pattern.Def.IsSymbol() && !actual.Def.IsSymbol()
	case pattern.Kind == resolve.Function && actual.Kind == resolve.Function:
		return true
	case pattern.Kind != actual.Kind || pattern.Def != actual.Def || typeName(pattern) != typeName(actual),
		pattern.Kind == resolve.Tuple && len(pattern.Args) != len(actual.Args):
		return false
	}
	for i, arg := range pattern.Args {
		if !compatible(arg, actual.Arg(i)) {
			return false
		}
	}
	return true
}

// Unify also learns from the associated types that a bound fixes, and sees through pointers.
func (r rules) Unify(s *resolve.Session, env *resolve.Env, pattern, actual resolve.Value) *resolve.Env {
	switch {
	case isProjection(pattern):
		return env
	case pattern.Kind == resolve.Function && actual.Def.Kind() == facts.Variant:
		return s.Unify(env, s.Returns(pattern), madeBy(s, actual.Def, s.Substitute(pattern, env)))
	case pattern.Kind == resolve.Function && actual.Kind != resolve.Function:
		return s.Unify(env, s.Returns(pattern), returnedBy(s, actual))
	case pattern.IsTypeParameter() || pattern.Def == actual.Def && pattern.Def.Valid():
	case isAbstract(pattern):
		return unifyBound(s, env, pattern, actual)
	case pattern.Kind == resolve.Instance:
		for step := range derefSteps(s, actual) {
			if step.Def == pattern.Def {
				actual = step
				break
			}
		}
	}
	return r.Defaults.Unify(s, env, pattern, actual)
}

// madeBy gives what a variant makes when it is passed as a function of some signature.
func madeBy(s *resolve.Session, variant resolve.Ref, signature resolve.Value) resolve.Value {
	var env *resolve.Env
	params := signature.Parameters()
	for i, field := range variant.Children(facts.Field) {
		if i < len(params) {
			env = s.Unify(env, s.ValueOf(field, resolve.WantValue), s.ParameterType(signature, params[i]))
		}
	}
	return instanceFrom(variant.Owner(), env)
}

// returnedBy gives the result of a value that is passed as a function.
func returnedBy(s *resolve.Session, function resolve.Value) resolve.Value {
	if function.Kind == resolve.Type {
		return resolve.Instantiate(function)
	}
	if function.Kind == resolve.Overloads {
		function = function.Arg(0)
	}
	return s.Returns(s.Signature(function))
}

func unifyBound(s *resolve.Session, env *resolve.Env, bound, actual resolve.Value) *resolve.Env {
	for _, arg := range bound.Args {
		switch {
		case bound.Name == opAllOf:
			env = s.Unify(env, arg, actual)
		case arg.Kind == resolve.Tuple && arg.Name != "":
			env = s.Unify(env, arg.Arg(0), project(s, actual, arg.Name))
		}
	}
	return env
}
