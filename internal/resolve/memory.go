package resolve

import "slices"

// Units is a Source that is held in memory.
type Units struct {
	byPath    map[string]*Unit
	providers map[Key][]string
}

// NewUnits indexes the units.
func NewUnits(units []*Unit) *Units {
	source := &Units{byPath: map[string]*Unit{}, providers: map[Key][]string{}}
	for _, u := range units {
		source.byPath[u.Path] = u
		for _, key := range u.Provides() {
			source.providers[key] = append(source.providers[key], u.Path)
		}
	}
	for _, paths := range source.providers {
		slices.Sort(paths)
	}
	return source
}

// Unit gives the file at a path, or nil.
func (m *Units) Unit(path string) *Unit { return m.byPath[path] }

// Providers gives the paths of the units that provide key.
func (m *Units) Providers(key Key) []string { return m.providers[key] }
