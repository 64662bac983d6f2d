// Package seeded, once imported, makes a package's property tests draw the same cases on every run,
// unless -rapid.seed says otherwise.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // defines the flag
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
