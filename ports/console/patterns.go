package console

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"notify/domain"
)

func wordLines() (lines [][]string) {
	names, _ := fs.Glob(files, "words/*.txt") // they are compiled in
	for _, name := range names {
		content, _ := files.ReadFile(name)
		for line := range strings.Lines(string(content)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				lines = append(lines, strings.Split(line, " | "))
			}
		}
	}
	return lines
}

var placeholder = regexp.MustCompile(`\{\d\}`)

func fill(text string, args []any) string {
	if len(args) == 0 {
		return text
	}
	return placeholder.ReplaceAllStringFunc(text, func(place string) string {
		if i := int(place[1] - '0'); i < len(args) {
			return fmt.Sprint(args[i])
		}
		return place
	})
}

type reportPattern struct {
	texts   []string
	english *regexp.Regexp
	// places has the number of each placeholder, in the English order.
	places []string
}

// reportPatterns recognise what use cases and adapters say in English: the English of each report.* key is its pattern.
var reportPatterns = sync.OnceValue(func() (patterns []reportPattern) {
	for _, line := range wordLines() {
		if english := line[len(line)-1]; strings.HasPrefix(line[0], "report.") {
			literals := placeholder.Split(english, -1)
			for i := range literals {
				literals[i] = regexp.QuoteMeta(literals[i])
			}
			patterns = append(patterns, reportPattern{
				texts: line[1:], english: regexp.MustCompile(`(?s)^` + strings.Join(literals, "(.*?)") + `$`), places: placeholder.FindAllString(english, -1),
			})
		}
	}
	return patterns
})

// translated puts an English report into the language, if it is one that the console knows.
func (w *translator) translated(english string) (string, bool) {
	const longest = 2000
	if w.Language == domain.English || len(english) > longest {
		return english, w.Language == domain.English
	}
	for _, pattern := range reportPatterns() {
		if match := pattern.english.FindStringSubmatch(english); match != nil {
			args := make([]any, 10)
			for i, place := range pattern.places {
				args[place[1]-'0'], _ = w.translated(match[i+1])
			}
			return fill(pattern.texts[slices.Index(domain.Languages(), w.Language)], args), true
		}
	}
	return english, false
}
