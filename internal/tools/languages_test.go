package tools

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAnswersAcrossLanguages(t *testing.T) {
	ask := serving(t, map[string]string{
		"README.md":                      "# Shop\n",
		"c/log.h":                        "void emit(int x);\n#define LOG(x) emit(x)\nstatic inline void twice(void) { emit(1); emit(2); }\n",
		"c/log.c":                        "#include \"log.h\"\nvoid emit(int x) {}\nint main(void) { LOG(1); }\n",
		"pk/__init__.py":                 "from .cli import go\n",
		"pk/cli.py":                      "from . import rates\n\ndef go(): pass\ndef serve(): pass\n",
		"pk/usage.py":                    "print(\"\"\"\n# TODO: only text\n\"\"\")\n",
		"pyproject.toml":                 "[project.scripts]\nshop = \"pk.cli:serve\"\n",
		"pk/rates.py":                    "VAT = 20\n",
		"r/Cargo.toml":                   "[package]\nname = \"r\"\n",
		"r/src/lib.rs":                   "pub fn area() {}\n#[cfg(test)]\nmod tests {\n fn helper() { super::area() }\n #[test]\n fn squares() { helper() }\n}\n",
		"web/index.ts":                   "import { Button } from './ui';\nfunction inner() {}\nexport { Button, inner as outer };\n",
		"web/ui.ts":                      "export function Button() {}\n",
		"j/pom.xml":                      "<project/>",
		"j/src/main/java/x/Sum.java":     "package x;\npublic class Sum { public static void add() {} }\n",
		"j/src/test/java/x/SumTest.java": "package x;\nclass SumTest { @Test void adds() { Sum.add(); } }\n",
	})
	root := decoded[infoResult](t, ask("get_repository_info", "")).RepoPath
	for _, c := range []struct{ tool, arguments, want string }{
		{"cycles", "", `"groups":[]`},
		{"find_imports", `{"filePath":"pk/cli.py"}`, `"resolvedPath":"pk/rates.py"`},
		{"find_exports", `{"filePath":"web/index.ts"}`, `"name":"Button"`},
		{"find_exports", `{"filePath":"web/index.ts"}`, `"name":"outer","kind":"re-export","line":3`},
		{"find_entry_points", "", `[{"path":"c/log.c","reason":"defines main"},{"path":"pk/cli.py","reason":"named by pyproject.toml"}]`},
		{"find_todos", "", `[]`},
		{"find_unused_files", `{"rootDir":"r"}`, `[]`},
		{"affected", `{"files":["r"]}`, `"commands":["(cd ./r && cargo test -- squares)"]`},
		{"affected", `{"files":["j/src/main"]}`, `"qualified_name":"x.SumTest.adds"`},
		{"affected", `{"files":["README.md"]}`, `nothing was followed`},
		{"find_api", `{"query":"button","language":"ts"}`, `2 typescript`},
		{"find_callers", `{"qualified_name":"crate::area"}`, `"matches":["r.area"]`},
		{"find_callers", `{"function_name":"go","qualified_name":"cli.go"}`, `"matches":["pk.cli.go"]`},
		{"get_api_doc", `{"qualified_name":` + string(encode(filepath.Join(root, "pk", "cli.py:3"))) + `}`, `"qualified_name":"pk.cli.go"`},
		{"list_api_docs", `{"module":"."}`, `"level":"index"`},
		{"count_file_types", `{"maxResults":1}`, `"next_offset":1`},
		{"get_project_tree", `{"maxResults":2}`, `"next_offset":2`},
	} {
		if got := ask(c.tool, "%s", c.arguments); !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want %s in it", c.tool, c.arguments, got, c.want)
		}
	}
	if dead := ask("dead_code", ""); strings.Contains(dead, "pk.cli.serve") {
		t.Errorf("a command of pyproject.toml is taken for dead: %s", dead)
	}
	if active := decoded[reposResult](t, ask("repos", "")).Default; active.Metadata.IndexedAt.IsZero() {
		t.Errorf("the active repository lacks its metadata: %+v", active)
	}
}
