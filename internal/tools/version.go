package tools

import (
	"runtime/debug"
	"strings"
)

// version is set for a release with -ldflags "-X cgb.invalid/cgb/internal/tools.version=1.2.3".
var version string

// Version gives the release, or else what the Go toolchain knows of the build.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
