package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/language"
)

// sourceFiles reads the project's files whose names end in suffix, other than tests and their data.
func sourceFiles(t *testing.T, suffix string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, suffix) || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		found[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

var addAdapters sync.Once

// allEntries returns the numbers of each entry's arguments, and reports what is wrong with an entry.
func allEntries(t *testing.T) map[string][]string {
	t.Helper()
	adapters := slices.Collect(maps.Values(sourceFiles(t, "/words.yaml")))
	addAdapters.Do(func() {
		for _, file := range adapters {
			Add(file)
		}
	})
	entries := map[string][]string{}
	for _, file := range append(ownFiles(), adapters...) {
		split(file, func(id, entry string) {
			if _, seen := entries[id]; seen {
				t.Errorf("%s is in the catalogue twice", id)
			}
			messages, err := parse(id, entry)
			if err != nil {
				t.Fatal(err)
			}
			entries[id] = argumentsOf(messages[language.English].Other)
			for tag, message := range messages {
				for _, form := range []string{message.One, message.Few, message.Many, message.Other} {
					if form != "" && !slices.Equal(argumentsOf(form), entries[id]) {
						t.Errorf("%s has other arguments in %s than in English: %s", id, tag, form)
					}
				}
				if (message.One != "") != (message.Few != "") && tag != language.English {
					t.Errorf("%s lacks a plural form in %s", id, tag)
				}
			}
		})
	}
	return entries
}

func argumentsOf(text string) (numbers []string) {
	for _, place := range placeholder.FindAllStringSubmatch(text, -1) {
		numbers = append(numbers, place[1])
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// needed is how many arguments a text with those numbers takes.
func needed(numbers []string) int {
	if len(numbers) == 0 {
		return 0
	}
	return int(numbers[len(numbers)-1][0]-'0') + 1
}

// codeAt says which argument is the code, for each function that takes a code and its arguments.
var codeAt = map[string]int{"Because": 0, "Fail": 1, "Add": 1, "Text": 0}

// findWrappers adds the functions whose last two parameters are `code string, args ...any`.
func findWrappers(file *ast.File, into map[string]int) {
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok {
			continue
		}
		var names []string
		for _, field := range function.Type.Params.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
		if at := len(names) - 2; at >= 0 && names[at] == "code" && names[at+1] == "args" {
			into[function.Name.Name] = at
		}
	}
}

// codeOf returns the literal code that a call names, and how many arguments follow it.
func codeOf(call *ast.CallExpr, takers map[string]int) (code string, args int, found bool) {
	name, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
		if name.Name == "Add" && mentions(selector.X, "header", "query") {
			return "", 0, false
		}
	}
	if name == nil {
		return "", 0, false
	}
	at, takes := takers[name.Name]
	if !takes || len(call.Args) <= at {
		return "", 0, false
	}
	literal, ok := call.Args[at].(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", 0, false
	}
	code, _ = strconv.Unquote(literal.Value)
	if name.Name == "Text" && !strings.Contains(code, ".") { // the name of a setting, or of a hash
		return "", 0, false
	}
	return code, len(call.Args) - at - 1, code != ""
}

// mentions recognises the receivers of other types' methods of the same name.
func mentions(receiver ast.Expr, names ...string) (is bool) {
	ast.Inspect(receiver, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && slices.Contains(names, strings.ToLower(name.Name)) {
			is = true
		}
		return true
	})
	return is
}

func TestEveryCodeInTheSourceHasItsEntryInEveryLanguage(t *testing.T) {
	entries, positions := allEntries(t), token.NewFileSet()
	packages, hasProblems := map[string][]*ast.File{}, map[string]bool{}
	for path, content := range sourceFiles(t, ".go") {
		file, err := parser.ParseFile(positions, path, content, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		folder := filepath.Dir(path)
		packages[folder] = append(packages[folder], file)
		hasProblems[folder] = hasProblems[folder] || strings.Contains(content, "domain.Problems") || file.Name.Name == "domain"
	}
	for folder, files := range packages {
		takers := maps.Clone(codeAt)
		if !hasProblems[folder] { // its Add is another type's
			delete(takers, "Add")
		}
		for _, file := range files {
			findWrappers(file, takers)
		}
		check := func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				return true
			}
			if code, given, found := codeOf(call, takers); found {
				if wanted, known := entries[code]; !known {
					t.Errorf("%s: the catalogue has no %q", positions.Position(call.Pos()), code)
				} else if given != needed(wanted) && !call.Ellipsis.IsValid() {
					t.Errorf("%s: %s takes %d arguments, not %d", positions.Position(call.Pos()), code, needed(wanted), given)
				}
			}
			return true
		}
		for _, file := range files {
			ast.Inspect(file, check)
		}
	}
}

func TestEveryFaultAndEveryCodeInAPageHasItsEntry(t *testing.T) {
	entries := allEntries(t)
	for _, search := range []struct{ suffix, pattern, prefix string }{
		{".go", `Fault = "(\w+)"`, "fault."},
		{".go", `Clause\w+ += "([\w.]+)"`, ""},
		{".html", `[{(]t "([\w.]+)"`, ""},
		{".yaml", `<<(\w+)>>`, "phrase."},
	} {
		pattern, found := regexp.MustCompile(search.pattern), 0
		for path, content := range sourceFiles(t, search.suffix) {
			for _, match := range pattern.FindAllStringSubmatch(content, -1) {
				found++
				if _, known := entries[search.prefix+match[1]]; !known && match[0] != "<<kind>>" && match[0] != "<<NAME>>" {
					t.Errorf("%s: the catalogue has no %s", path, search.prefix+match[1])
				}
			}
		}
		if found == 0 {
			t.Errorf("%s finds nothing", pattern)
		}
	}
}

// The console also keeps codes in variables. There, whatever begins like one of its codes must be one.
func TestEveryCodeThatTheConsolePassesAroundHasItsEntry(t *testing.T) {
	entries, groups := allEntries(t), map[string]bool{}
	for id := range entries {
		group, _, _ := strings.Cut(id, ".")
		groups[group] = true
	}
	literal := regexp.MustCompile(`(numbered\(|\+ ?)?"(([a-z_]+)\.[a-z_.]*[a-z])"( ?\+)?`)
	for path, content := range sourceFiles(t, ".go") {
		for _, match := range literal.FindAllStringSubmatch(content, -1) {
			_, known := entries[match[2]]
			if whole := match[1]+match[4] == "" && filepath.Ext(match[2]) != ".css"; strings.Contains(path, "ports/console") && whole && groups[match[3]] && !known {
				t.Errorf("%s: the catalogue has no %s", path, match[2])
			}
		}
	}
}
