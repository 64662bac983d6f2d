package golang

import (
	"go/build/constraint"
	"math/bits"
	"path"
	"slices"
	"strings"
)

// portSet has a bit for each of ports that a file may be built for.
type portSet uint64

type port struct{ system, arch string }

// ports are the pairs that Go builds for, the likeliest first.
var ports = func() []port {
	var all []port
	for line := range strings.Lines(`linux amd64 arm64 386 arm loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x
darwin arm64 amd64
windows amd64 arm64 386
freebsd amd64 arm64 386 arm riscv64
openbsd amd64 arm64 386 arm ppc64 riscv64
netbsd amd64 arm64 386 arm
plan9 amd64 386 arm
android arm64
ios arm64
aix ppc64
dragonfly amd64
illumos amd64
solaris amd64
js wasm
wasip1 wasm
zos s390x`) {
		names := strings.Fields(line)
		for _, arch := range names[1:] {
			all = append(all, port{names[0], arch})
		}
	}
	return all
}()

const allPorts = ^portSet(0)

// rank is lower for a set with a likelier port.
func (p portSet) rank() int { return bits.TrailingZeros64(uint64(p)) }

var impliedSystem = map[string]string{"android": "linux", "ios": "darwin", "illumos": "solaris"}

// portsWith gives the ports that a build tag names, or none if it is not about platforms.
func portsWith(tag string) portSet {
	var set portSet
	for i, p := range ports {
		isUnix := tag == "unix" && !slices.Contains([]string{"windows", "plan9", "js", "wasip1", "zos"}, p.system)
		if isUnix || tag == p.system || tag == p.arch || tag != "" && tag == impliedSystem[p.system] {
			set |= 1 << i
		}
	}
	return set
}

func portsOf(file, buildLine string) portSet {
	set := allPorts
	words := strings.Split(strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".go"), "_test"), "_")[1:]
	for _, word := range slices.Backward(words[max(0, len(words)-2):]) {
		named := portsWith(word)
		if named == 0 || word == "unix" {
			break
		}
		set &= named
	}
	if expr, err := constraint.Parse(buildLine); err == nil {
		mayHold, _ := satisfy(expr)
		set &= mayHold
	}
	if set == 0 {
		return allPorts
	}
	return set
}

// satisfy gives the ports on which a constraint may hold, and those on which it may fail. A tag of
// the user's own may do either.
func satisfy(expr constraint.Expr) (mayHold, mayFail portSet) {
	switch e := expr.(type) {
	case *constraint.TagExpr:
		if set := portsWith(e.Tag); set != 0 {
			return set, ^set
		}
	case *constraint.NotExpr:
		mayFail, mayHold = satisfy(e.X)
		return mayHold, mayFail
	case *constraint.AndExpr:
		xHolds, xFails := satisfy(e.X)
		yHolds, yFails := satisfy(e.Y)
		return xHolds & yHolds, xFails | yFails
	case *constraint.OrExpr:
		xHolds, xFails := satisfy(e.X)
		yHolds, yFails := satisfy(e.Y)
		return xHolds | yHolds, xFails & yFails
	}
	return allPorts, allPorts
}
