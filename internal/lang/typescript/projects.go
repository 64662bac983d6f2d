package typescript

import (
	"path"
	"slices"
	"strings"

	"cgb.invalid/cgb/internal/resolve"
)

// A project is what the manifests in and above a folder say about imports.
type project struct {
	configs  []pathConfig  // nearest first
	manifest *resolve.Unit // the nearest package.json
}

// A pathConfig is a tsconfig.json after "extends": the files that its baseUrl and paths come from.
type pathConfig struct{ baseURL, paths *resolve.Unit }

func projectOf(s *resolve.Session, folder string) project {
	return resolve.Shared(s, resolve.KeyOf("js project", folder), func(s *resolve.Session) project {
		var found project
		for dir := path.Clean(folder); ; dir = path.Dir(dir) {
			if found.manifest == nil {
				found.manifest = s.Unit(path.Join(dir, packageManifest))
			}
			for _, name := range [...]string{configManifest, "jsconfig.json"} {
				if config := s.Unit(path.Join(dir, name)); config != nil {
					found.addConfig(s, config)
				}
			}
			if dir == path.Dir(dir) {
				return found
			}
		}
	})
}

// addConfig adds a config and those beside it that it refers to, which often hold the real options.
func (p *project) addConfig(s *resolve.Session, config *resolve.Unit) {
	units := []*resolve.Unit{config}
	for _, reference := range matchSettings(config, referenceSetting, "") {
		if other := s.Unit(path.Join(config.Dir, reference)); other != nil && other.Dir == config.Dir {
			units = append(units, other)
		}
	}
	for _, unit := range units {
		var options pathConfig
		options.inherit(s, unit, map[*resolve.Unit]bool{})
		if options != (pathConfig{}) && !slices.Contains(p.configs, options) {
			p.configs = append(p.configs, options)
		}
	}
}

func (c *pathConfig) inherit(s *resolve.Session, config *resolve.Unit, seen map[*resolve.Unit]bool) {
	if config == nil || seen[config] {
		return
	}
	seen[config] = true
	for _, parent := range matchSettings(config, extendsSetting, "") {
		c.inherit(s, extendedConfig(s, config, parent), seen)
	}
	for _, setting := range config.Settings {
		if setting.Key == baseURLSetting {
			c.baseURL = config
		} else if strings.HasPrefix(setting.Key, pathsSetting) {
			c.paths = config
		}
	}
}

func extendedConfig(s *resolve.Session, config *resolve.Unit, specifier string) *resolve.Unit {
	target := path.Join(config.Dir, specifier)
	if !strings.HasPrefix(specifier, ".") {
		manifest, subpath := workspacePackage(s, config, specifier)
		if manifest == nil {
			return nil
		}
		target = path.Join(manifest.Dir, subpath)
	}
	for _, candidate := range [...]string{target, target + ".json", path.Join(target, configManifest)} {
		if parent := s.Unit(candidate); parent != nil {
			return parent
		}
	}
	return nil
}

func aliasedFile(s *resolve.Session, folder, specifier string) resolve.Ref {
	project := projectOf(s, folder)
	for _, config := range project.configs {
		var candidates []string
		if config.paths != nil {
			candidates = matchSettings(config.paths, pathsSetting, specifier)
		}
		var base string
		if config.baseURL != nil {
			base = path.Join(config.baseURL.Dir, config.baseURL.Setting(baseURLSetting))
			candidates = append(candidates, specifier)
		} else {
			base = config.paths.Dir
		}
		if file := firstFile(s, base, candidates...); file.Valid() {
			return file
		}
	}
	if project.manifest == nil {
		return resolve.Ref{}
	}
	if rest := rootAlias(specifier); rest != "" {
		return firstFile(s, project.manifest.Dir, "src/"+rest, rest)
	}
	return builtFile(s, project.manifest, matchSettings(project.manifest, importsSetting, specifier))
}

// rootAlias gives the path, from a package's sources, of the aliases that frameworks set up in
// configuration that is code or is generated. No package can have such a name.
func rootAlias(specifier string) string {
	switch alias, rest, _ := strings.Cut(specifier, "/"); alias {
	case "@", "~":
		return rest
	case "$lib":
		return path.Join("lib", rest)
	}
	return ""
}

func firstFile(s *resolve.Session, folder string, candidates ...string) resolve.Ref {
	for _, candidate := range candidates {
		if file := fileAt(s, path.Join(folder, candidate)); file.Valid() {
			return file
		}
	}
	return resolve.Ref{}
}

// workspacePackage finds the nearest package.json that has the name which a specifier starts with.
// A fixture of a test does not stand in for a real dependency.
func workspacePackage(s *resolve.Session, from *resolve.Unit, specifier string) (manifest *resolve.Unit, subpath string) {
	parts, nameParts := strings.Split(specifier, "/"), 1
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		nameParts = 2
	}
	best := -1
	for _, ref := range s.Find(packageKey(path.Join(parts[:nameParts]...))) {
		if shared := sharedLength(ref.Unit.Path, from.Path); shared > best && (!ref.Unit.Test || shared > 0 && from.Test) {
			manifest, best = ref.Unit, shared
		}
	}
	return manifest, strings.Join(append([]string{"."}, parts[nameParts:]...), "/")
}

// sharedLength gives the length of the folders that two paths have in common.
func sharedLength(a, b string) int {
	shared := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared = i + 1
		}
	}
	return shared
}

func packagedFile(s *resolve.Session, from *resolve.Unit, specifier string) resolve.Ref {
	if manifest, subpath := workspacePackage(s, from, specifier); manifest != nil && specifier != "" {
		return packageFile(s, manifest, subpath)
	}
	return resolve.Ref{}
}

func packageFile(s *resolve.Session, manifest *resolve.Unit, subpath string) resolve.Ref {
	if file := builtFile(s, manifest, matchSettings(manifest, exportsSetting, subpath)); file.Valid() {
		return file
	}
	if subpath == "." {
		subpath = "index"
	}
	return builtFile(s, manifest, []string{path.Clean(subpath)})
}

// builtFile finds the source of what a package.json points at. That is usually a build's output,
// which is not in the repository: dist/esm/a.js is then sought as src/esm/a, src/a, and a.
func builtFile(s *resolve.Session, manifest *resolve.Unit, targets []string) resolve.Ref {
	var declarations resolve.Ref
	for _, target := range targets {
		file := firstFile(s, manifest.Dir, target)
		if file.Valid() && !isDeclarationFile(file.Unit.Path) {
			return file
		}
		if !declarations.Valid() {
			declarations = file
		}
	}
	for _, root := range [...]string{"src", "."} {
		for _, target := range targets {
			for rest, more := path.Clean(target), true; more; _, rest, more = strings.Cut(rest, "/") {
				if file := firstFile(s, manifest.Dir, path.Join(root, stemOf(rest))); file.Valid() {
					return file
				}
			}
		}
	}
	return declarations
}
