package domain

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Problem is one mistake in a shop's configuration.
type Problem struct {
	// Path names the field as the shop file spells it: "rules[2].message.title".
	Path string
	// Reason says what is wrong and the likely fix. It never quotes a secret.
	Reason Reason
}

// Problems lists every mistake found, so that all can be fixed in one go.
type Problems []Problem

func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = strings.TrimPrefix(problem.Path+": "+problem.Reason.String(), ": ")
	}
	return strings.Join(lines, "\n")
}

// Add records a mistake in the field at path, by a reason's code and arguments.
func (p *Problems) Add(path, code string, args ...any) {
	p.AddError(path, Because(code, args...))
}

// AddError records err, unless it is nil, as a mistake in the field at path.
func (p *Problems) AddError(path string, err error) {
	if err != nil {
		*p = append(*p, Problem{Path: path, Reason: ReasonOf(err)})
	}
}

// Nest records problems whose paths are relative to the field at path.
func (p *Problems) Nest(path string, inner Problems) {
	for _, problem := range inner {
		problem.Path = strings.TrimSuffix(path+"."+problem.Path, ".")
		*p = append(*p, problem)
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
func DidYouMean[S ~string](typed S, known []S) Reason {
	const longestName = 100 // bounds the quadratic comparison
	if len(typed) > longestName {
		return Reason{}
	}
	var nearest S
	best := max(2, len(typed)/3) + 1
	for _, name := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(string(typed)), strings.ToLower(string(name))); distance < best {
			nearest, best = name, distance
		}
	}
	if nearest == "" {
		return Reason{}
	}
	return Because("did_you_mean", nearest)
}

// Choices returns DidYouMean's hint or, failing that, the list of known names.
func Choices[S ~string](typed S, known []S) Reason {
	if hint := DidYouMean(typed, known); !hint.IsZero() || len(known) == 0 {
		return hint
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	return Because("choose_from", strings.Join(names, ", "))
}
