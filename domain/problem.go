package domain

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Problem is one mistake in a shop's configuration.
type Problem struct {
	// Path names the field as the shop file spells it: "rules[2].message.title".
	Path string `json:"path"`
	// Message says what is wrong and the likely fix. It never quotes a secret.
	Message string `json:"message"`
}

// Problems lists every mistake found, so that all can be fixed in one go.
type Problems []Problem

func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = strings.TrimPrefix(problem.Path+": "+problem.Message, ": ")
	}
	return strings.Join(lines, "\n")
}

// Add records a mistake in the field at path.
func (p *Problems) Add(path, format string, args ...any) {
	*p = append(*p, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
}

// Nest records problems whose paths are relative to the field at path.
func (p *Problems) Nest(path string, inner Problems) {
	for _, problem := range inner {
		*p = append(*p, Problem{Path: strings.TrimSuffix(path+"."+problem.Path, "."), Message: problem.Message})
	}
}

// Err returns the problems as an error, or nil if there are none.
func (p Problems) Err() error {
	if len(p) == 0 {
		return nil
	}
	return p
}

// DidYouMean returns "; did you mean `x`?" for the known name nearest to a
// misspelt one, or nothing if none is near.
func DidYouMean[S ~string](typed S, known []S) string {
	const longestName = 100 // bounds the quadratic comparison
	if len(typed) > longestName {
		return ""
	}
	var nearest S
	best := max(2, len(typed)/3) + 1
	for _, name := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(string(typed)), strings.ToLower(string(name))); distance < best {
			nearest, best = name, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean `%s`?", nearest)
}

// Choices returns DidYouMean's hint or, failing that, the list of known names.
func Choices[S ~string](typed S, known []S) string {
	if hint := DidYouMean(typed, known); hint != "" || len(known) == 0 {
		return hint
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	return "; choose from " + strings.Join(names, ", ")
}
