package cfamily

import (
	"slices"
	"strings"

	"cgb.invalid/cgb/internal/facts"
	"cgb.invalid/cgb/internal/linked"
	"cgb.invalid/cgb/internal/resolve"
)

// template is a name in a macro's body: pieces of text and parameters, pasted together.
type template []piece

type piece struct {
	text      string
	parameter bool
}

func templateOf(macro resolve.Ref, name string) (t template) {
	for part := range strings.SplitSeq(name, paste) {
		t = append(t, piece{part, parameterIndex(macro, part) >= 0})
	}
	return t
}

// filled puts arguments for the macro's parameters. It is nil if one of them is no name.
func (t template) filled(macro resolve.Ref, argument func(int) template) (result template) {
	const longest = 16
	for _, p := range t {
		if !p.parameter {
			result = append(result, p)
			continue
		}
		given := argument(parameterIndex(macro, p.text))
		if result = append(result, given...); given == nil || len(result) > longest {
			return nil
		}
	}
	return result
}

// text gives the name, if it has no parameters left.
func (t template) text() (name string, ok bool) {
	for _, p := range t {
		if p.parameter {
			return "", false
		}
		name += p.text
	}
	return name, t != nil
}

// openCall is a callee that depends on a macro's arguments: root.members[0].members[1].
type openCall struct {
	root    template
	members []string
}

// expansion is what using a macro calls, through the macros that it uses too.
type expansion struct {
	callees []resolve.Value
	open    []openCall
}

const maxMacroCalls = 48

// accessPath takes name->a.b apart. The name is empty if the expression has another shape.
func accessPath(u *resolve.Unit, id facts.ExprID) (name string, members []string) {
	for {
		switch e := u.Exprs[id]; {
		case e.Op == facts.OpName:
			slices.Reverse(members)
			return u.Names[e.Name()], members
		case e.Op == facts.OpMember:
			members, id = append(members, u.Names[e.Name()]), e.X()
		case e.Op == facts.OpOperator && len(u.List(e)) == 1:
			id = u.List(e)[0]
		default:
			return "", nil
		}
	}
}

// macroOf gives the macro that a value is or was read from, or the zero Ref.
func macroOf(v resolve.Value) resolve.Ref {
	switch {
	case v.Holder.Kind() == facts.Macro:
		return v.Holder
	case v.Kind == resolve.Function && v.Def.Kind() == facts.Macro:
		return v.Def
	}
	return resolve.Ref{}
}

func expansionOf(s *resolve.Session, macro resolve.Ref) expansion {
	if macro.Def().Bases == 0 {
		return expansion{}
	}
	return resolve.Remember(s, macro.Key().With("expansion"), func() (x expansion) {
		if !s.Enter() {
			return x
		}
		defer s.Leave()
		u := macro.Unit
		for _, id := range u.List(u.Exprs[macro.Def().Bases]) {
			call := u.Call(id)
			name, members := accessPath(u, call.Callee)
			if root := templateOf(macro, name); len(root) > 1 || root[0].parameter {
				x.addOpen(s, macro, call, openCall{root, members})
			} else {
				x.add(s, macro, call, s.Callees(call))
			}
		}
		return x
	})
}

// add takes in a call that stands in the body of a macro, or at a site if that is the zero Ref.
func (x *expansion) add(s *resolve.Session, around resolve.Ref, call resolve.Call, callees []resolve.Value) {
	for _, callee := range callees {
		if alias := callee.Holder; alias.Kind() == facts.Macro {
			x.addMacro(s, around, resolve.Call{}, alias)
			callee.Holder = resolve.Ref{}
		}
		if macro := macroOf(callee); macro.Valid() {
			x.addMacro(s, around, call, macro)
		} else if callee.Found() {
			x.addCallee(callee)
		}
	}
}

func (x *expansion) addCallee(callee resolve.Value) {
	isSame := func(v resolve.Value) bool {
		return v.Def == callee.Def && v.Holder == callee.Holder && v.Name == callee.Name
	}
	if len(x.callees) < maxMacroCalls && !strings.HasPrefix(callee.Name, "__") && !slices.ContainsFunc(x.callees, isSame) {
		x.callees = append(x.callees, callee)
	}
}

func (x *expansion) addMacro(s *resolve.Session, around resolve.Ref, call resolve.Call, macro resolve.Ref) {
	inner := expansionOf(s, macro)
	for _, callee := range inner.callees {
		x.addCallee(callee)
	}
	for _, open := range inner.open {
		var members []string
		root := open.root.filled(macro, func(i int) template {
			if i >= len(call.Args) {
				return nil
			}
			var name string
			if name, members = accessPath(call.Unit, call.Args[i]); name == "" || members != nil && len(open.root) > 1 {
				return nil
			}
			return templateOf(around, name)
		})
		if root != nil && s.Enter() {
			x.addOpen(s, around, call, openCall{root, slices.Concat(members, open.members)})
			s.Leave()
		}
	}
}

// addOpen resolves a callee once it depends on no parameter, where the call stands.
func (x *expansion) addOpen(s *resolve.Session, around resolve.Ref, call resolve.Call, open openCall) {
	name, closed := open.root.text()
	if !closed {
		if len(x.open) < maxMacroCalls {
			x.open = append(x.open, open)
		}
		return
	}
	want := resolve.WantCallee
	if len(open.members) > 0 {
		want = resolve.WantOwner
	}
	var at facts.Expr
	if e := call.Unit.Exprs[call.Callee]; e.Op == facts.OpName {
		at = e
	}
	callee := s.Lookup(call.Unit, at.Scope(), name, at.Offset(), want)
	for _, member := range open.members {
		callee = s.Member(pointee(s, callee), member, resolve.WantCallee)
	}
	if callee.Kind != resolve.External || callee.Holder.Valid() {
		x.add(s, around, resolve.Call{Unit: call.Unit, Callee: call.Callee}, callee.Choices())
	}
}

// recordExpansion records a mention of each macro, and the calls that using it makes.
func recordExpansion(s *resolve.Session, site facts.Site, call resolve.Call, macros []resolve.Value) {
	for _, v := range macros {
		s.Record(site, linked.Use{Kind: linked.Reference, Target: macroOf(v).SymbolID(), Reason: linked.ByMacro})
	}
	var x expansion
	x.add(s, resolve.Ref{}, call, macros)
	for _, callee := range x.callees {
		switch {
		case callee.Kind == resolve.External && !callee.Holder.Valid():
			if callee.Name != "" {
				s.Record(site, linked.Use{Resolution: linked.External, Reason: linked.InLibrary, Name: callee.Name})
			}
		case callee.Kind == resolve.Function && callee.Def.IsSymbol():
			for _, body := range s.Rules.Definitions(s, callee.Def) {
				s.Record(site, linked.Use{Target: body.SymbolID(), Reason: linked.ByMacro, Slot: s.Rules.Slot(s, callee), Name: body.Name()})
			}
		case callee.Kind != resolve.Type && resolve.HolderSlot(callee.Holder) != 0:
			s.Record(site, linked.Use{Resolution: linked.Indirect, Reason: linked.ByMacro, Slot: resolve.HolderSlot(callee.Holder), Name: callee.Holder.Name()})
		}
	}
}
