package search

import (
	"bytes"
	"iter"
	"slices"
	"sort"
	"strings"
	"unsafe"
)

// A dictionary is a sorted list of keys in one text, which can be scanned at once for a substring.
type dictionary struct {
	text   []byte   // each key, then a line end
	starts []uint32 // of each key, and of the end
}

func (d *dictionary) add(key string) {
	if d.starts == nil {
		d.starts = []uint32{0}
	}
	d.text = append(append(d.text, key...), '\n')
	d.starts = append(d.starts, uint32(len(d.text)))
}

func (d *dictionary) len() int { return max(len(d.starts)-1, 0) }

func (d *dictionary) key(i int) string { return view(d.text[d.starts[i] : d.starts[i+1]-1]) }

// seek returns the position of the first key that is not less than key.
func (d *dictionary) seek(key string) int {
	return sort.Search(d.len(), func(i int) bool { return d.key(i) >= key })
}

// equal returns the positions of a key, from first up to end.
func (d *dictionary) equal(key string) (first, end int) {
	first = d.seek(key)
	for end = first; end < d.len() && d.key(end) == key; end++ {
	}
	return first, end
}

// startingWith yields the keys that have a prefix.
func (d *dictionary) startingWith(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := d.seek(prefix); i < d.len() && strings.HasPrefix(d.key(i), prefix) && yield(d.key(i)); i++ {
		}
	}
}

func reversed(key string) string {
	b := []byte(key)
	slices.Reverse(b)
	return view(b)
}

// containing yields the positions of the keys that have part in them.
func (d *dictionary) containing(part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		needle := []byte(part)
		for at := 0; at < len(d.text); {
			n := bytes.Index(d.text[at:], needle)
			if n < 0 {
				return
			}
			next, _ := slices.BinarySearch(d.starts, uint32(at+n+1))
			if !yield(next - 1) {
				return
			}
			at = int(d.starts[next])
		}
	}
}

// view reads immutable bytes as a string without copying. It must not outlive its segment.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
