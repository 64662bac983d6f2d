package rust

import (
	"bytes"
	"slices"

	"cgb.invalid/cgb/internal/facts"
	"cgb.invalid/cgb/internal/syntax"
)

// A template is one rule of a macro_rules!. It is read once, where it is written. A metavariable
// that names a type stands for all the types that the same file passes for it.
type template struct {
	variables []*metavariable
	items     []facts.DefID
	home      facts.ScopeID // where the macro is defined
	arity     int
	repeats   bool // it takes any number of arguments
}

type metavariable struct {
	name     string
	def      facts.DefID
	position int
	repeats  bool
	makes    facts.Kind // of the type that the template declares by this name, if any
	given    []facts.ExprID
}

// declares notes that the template declares a type, and reports whether its caller names it.
func (t *template) declares(name string, kind facts.Kind) bool {
	if t == nil {
		return false
	}
	for _, variable := range t.variables {
		if variable.name == name {
			variable.makes = kind
			return true
		}
	}
	return false
}

func (x *extractor) macroDefinition(n syntax.Node) {
	id, detail := x.declare(n, facts.Macro, n.Field("name").Next())
	x.describe(id, detail)
	name := x.nameOf(id)
	delete(x.templates, name)
	defer x.enter(id)()
	// What a template defines is used where the macro is, which may be out of sight.
	x.inherited |= facts.Decorated
	var templates []*template
	for rule := range n.NamedChildren() {
		if rule.Kind() != "macro_rule" {
			continue
		}
		scope := x.Open(0)
		t := x.readPattern(rule.Field("left"))
		t.home = x.def(id).Scope
		x.template, templates = t, append(templates, t)
		first := len(x.File().Defs)
		body := rule.Field("right")
		x.mask(body)
		start, end := inside(body)
		x.reparse(asStatements, start, end, false, func(block syntax.Node) { x.statements(block) })
		for i, def := range x.File().Defs[first:] {
			if def.Scope == scope && def.Symbol != 0 {
				t.items = append(t.items, facts.DefID(first+i))
			}
		}
		x.Close()
	}
	x.templates[name] = templates[:min(len(templates), maxGiven)]
}

// readPattern defines the metavariables that are a whole argument, and could be a type.
func (x *extractor) readPattern(pattern syntax.Node) *template {
	t := &template{}
	for position, run := range split(pattern, ",") {
		if len(run) == 0 || position >= maxGiven {
			continue
		}
		t.arity++
		if last := run[len(run)-1]; last.Kind() == "token_repetition_pattern" {
			t.repeats = true
			if len(run) > 1 { // as in "$name:ident $(, $more:ty)*"
				run = run[:len(run)-1]
			}
		}
		binding, repeats := run[len(run)-1], false
		if binding.Kind() == "token_repetition_pattern" && binding.NamedCount() == 1 {
			binding, repeats = binding.FirstNamed(), true
		}
		if specifier := binding.Field("type").Text(); specifier == "ident" || specifier == "ty" || specifier == "path" {
			name := x.source(binding.Field("name"))
			t.variables = append(t.variables, &metavariable{
				name: name, def: x.Define(name, facts.Alias, 0), position: position, repeats: repeats,
			})
		}
	}
	return t
}

// mask makes a template read as Rust: a metavariable becomes an identifier, and the "$(" and ")*"
// of a repetition become blanks, which leaves one round of it.
func (x *extractor) mask(body syntax.Node) {
	if x.masked == nil {
		x.masked = bytes.Clone(x.text)
	}
	for n := range body.Descendants() {
		switch n.Kind() {
		case "metavariable":
			if n.End() > n.Start() {
				x.masked[n.Start()] = '_'
			}
		case "token_repetition":
			for token := range n.Children() {
				if token.IsToken("(") {
					blank(x.masked[n.Start():token.End()])
				} else if token.IsToken(")") {
					blank(x.masked[token.Start():n.End()])
				}
			}
		}
	}
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

// maxGiven bounds the types that a metavariable stands for, and the rules and arguments that are followed.
const maxGiven = 16

// instantiate applies a use of one of the file's macros to the rules that take so many arguments.
func (x *extractor) instantiate(macro string, call, tokens syntax.Node) {
	templates := x.templates[macro]
	if len(templates) == 0 || x.template != nil {
		return
	}
	arguments := slices.DeleteFunc(split(tokens, ","), func(run []syntax.Node) bool { return len(run) == 0 })
	for _, t := range templates {
		if !t.repeats && t.arity != len(arguments) {
			continue
		}
		for _, variable := range t.variables {
			for position, run := range arguments {
				if position == variable.position || variable.repeats && position > variable.position {
					x.pass(variable, run[len(run)-1], call)
				}
			}
		}
		// The items that a template names itself belong where it is first used.
		for _, id := range t.items {
			if x.Scope() == t.home {
				x.def(id).Scope = t.home
			} else if kind := x.ownerKind(); kind != facts.Extension && kind != facts.Trait {
				x.SetValue(x.Define(x.nameOf(id), facts.Alias, 0), x.Ref(id))
			}
		}
		t.items = nil
	}
}

func (x *extractor) pass(variable *metavariable, name, call syntax.Node) {
	if name.Kind() != "primitive_type" && (name.Kind() != "identifier" || !isCapitalized(name.Text())) {
		return
	}
	if variable.makes.IsType() {
		h := readHeader(call)
		x.Describe(x.Define(name.Text(), variable.makes, x.inherited|facts.Decorated), facts.Detail{
			Start: call.Start(), End: call.End(), NameAt: name.Start(), Signature: call.Text(), Doc: h.doc,
		})
	}
	if len(variable.given) < maxGiven {
		variable.given = append(variable.given, x.bareType(name))
		x.SetValue(variable.def, x.Union(variable.given...))
	}
}
