// Package shopfile reads and writes the YAML file that describes one shop. It
// checks the file's shape; whether the shop makes sense is for the use cases to say.
package shopfile

import (
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"notify/domain"
)

// MaxSize is the largest file that Parse takes, in bytes.
const MaxSize = 1 << 20

// File is a shop file of the right shape.
type File struct {
	// Shop has no state and no defaults. A secret that the file omits is empty.
	Shop domain.Shop

	lines map[string]int
}

// Parse reads a shop file. lookup gives the value of each ${NAME} in a secret;
// if it is nil, nothing is expanded. The error is Mistakes.
func Parse(data []byte, types domain.Types, lookup func(name string) (string, bool)) (*File, error) {
	text, mistakes := decodeText(data)
	if len(mistakes) > 0 {
		return nil, mistakes
	}
	root, mistakes := readYAML(text)
	if root == nil {
		return nil, mistakes.sorted()
	}

	var spec document
	reader := reader{types: types, lookup: lookup, lines: map[string]int{"": root.line}, mistakes: mistakes}
	reader.read(reflect.ValueOf(&spec).Elem(), root, "")
	shop, problems := spec.toDomain(types)
	file := &File{Shop: shop, lines: reader.lines}
	if mistakes := slices.Concat(reader.mistakes, file.locate(problems)); len(mistakes) > 0 {
		return nil, mistakes.sorted()
	}
	return file, nil
}

// Locate finds the lines of problems in the file's shop. The error is Mistakes, or nil if there are none.
func (f *File) Locate(problems domain.Problems) error {
	if len(problems) == 0 {
		return nil
	}
	return f.locate(problems).sorted()
}

func (f *File) locate(problems domain.Problems) Mistakes {
	mistakes := make(Mistakes, len(problems))
	for i, problem := range problems {
		path := problem.Path
		for path != "" && f.lines[path] == 0 {
			path = path[:max(0, strings.LastIndexAny(path, ".["))]
		}
		mistakes[i] = Mistake{f.lines[path], problem.Path, problem.Reason}
	}
	return mistakes
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func decodeText(data []byte) (string, Mistakes) {
	if len(data) > MaxSize {
		return "", only(0, domain.Because("yaml.max_size", MaxSize>>20))
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", only(0, notUTF8)
	}
	text := lineEnds.Replace(string(decoded))
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", only(i+1, notUTF8)
		}
	}
	return text, nil
}

var notUTF8 = domain.Because("yaml.encoding")
