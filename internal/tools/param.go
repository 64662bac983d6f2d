package tools

import (
	"encoding/json"
	"reflect"
	"strings"
)

// Param is one argument of a tool. It is read from the tags of a field of the tool's argument struct:
//
//	arg      the name, then any other spellings, separated by commas
//	help     what it means
//	need     "yes" if it must be given
//	default  its value when absent
//	enum     its only values, separated by commas
//	min      its least value; 0 unless given
type Param struct {
	Name      string
	Spellings []string // others that mean the same
	Type      string   // as in JSON Schema
	Help      string
	Required  bool
	Default   string
	Enum      []string

	least  string
	field  []int
	goType reflect.Type
}

func paramsOf(arguments reflect.Type) []Param {
	var params []Param
	for _, field := range reflect.VisibleFields(arguments) {
		names, ok := field.Tag.Lookup("arg")
		if !ok {
			continue
		}
		spellings := strings.Split(names, ",")
		param := Param{
			Name: spellings[0], Spellings: spellings[1:], Type: schemaType(field.Type),
			Help: field.Tag.Get("help"), Required: field.Tag.Get("need") == "yes", Default: field.Tag.Get("default"),
			least: field.Tag.Get("min"), field: field.Index, goType: field.Type,
		}
		if values := field.Tag.Get("enum"); values != "" {
			param.Enum = strings.Split(values, ",")
		}
		params = append(params, param)
	}
	return params
}

func schemaType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.Int:
		return "integer"
	case reflect.Slice:
		return "array"
	case reflect.Struct:
		return "object"
	default:
		return "string"
	}
}

// schema is the flat subset of JSON Schema that every client takes.
type schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`
}

func objectSchema(params []Param) *schema {
	object := &schema{Type: "object", Properties: map[string]*schema{}}
	for _, param := range params {
		object.Properties[param.Name] = param.schema()
		for _, spelling := range param.Spellings {
			object.Properties[spelling] = &schema{Type: param.Type, Description: "Same as " + param.Name}
		}
		if param.Required && len(param.Spellings) == 0 {
			object.Required = append(object.Required, param.Name)
		}
	}
	return object
}

func (p Param) schema() *schema {
	s := &schema{Type: p.Type, Description: p.Help, Enum: p.Enum, Default: json.RawMessage(p.Default)}
	switch {
	case p.Type == "string" && p.Default != "":
		s.Default = encode(p.Default)
	case p.Type == "array" && p.goType.Elem().Kind() == reflect.Struct:
		s.Items = objectSchema(paramsOf(p.goType.Elem()))
	case p.Type == "array":
		s.Items = &schema{Type: "string"}
	}
	return s
}
