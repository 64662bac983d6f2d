// Package ident holds what several languages ask of identifiers.
package ident

import "strings"

// Set gives the identifiers in a text, which white space separates.
func Set(text string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(text) {
		set[name] = true
	}
	return set
}

// IsCapitalized reports whether a name starts with an ASCII capital, as the names of types do.
func IsCapitalized(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }

// IsPart reports whether a byte may be part of an identifier.
func IsPart(c byte) bool {
	return c == '_' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}
