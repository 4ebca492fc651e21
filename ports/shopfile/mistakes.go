package shopfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"notify/domain"
)

// Mistake is one thing wrong with a shop file.
type Mistake struct {
	// Line counts from 1. It is 0 for a mistake of the whole file.
	Line int
	// Path names the field, such as "rules[0].events[0]". It is empty for a mistake of YAML syntax.
	Path string
	// Reason says what is wrong and the likely fix. It never quotes a secret.
	Reason domain.Reason
}

// Mistakes lists what is wrong with a shop file, in the order of its lines.
type Mistakes []Mistake

func (m Mistakes) Error() string { return m.In("shop file") }

// In writes one mistake a line, as editors expect: "shop.yaml:12: rules[0].events[0]: ...".
func (m Mistakes) In(filename string) string {
	lines := make([]string, len(m))
	for i, mistake := range m {
		place := filename
		if mistake.Line > 0 {
			place += fmt.Sprintf(":%d", mistake.Line)
		}
		if mistake.Path != "" {
			place += ": " + mistake.Path
		}
		lines[i] = place + ": " + mistake.Reason.String()
	}
	return strings.Join(lines, "\n")
}

// only is a single mistake that belongs to no field.
func only(line int, reason domain.Reason) Mistakes { return Mistakes{{Line: line, Reason: reason}} }

func (m *Mistakes) add(line int, path string, reason domain.Reason) {
	*m = append(*m, Mistake{line, path, reason})
}

func (m Mistakes) sorted() Mistakes {
	slices.SortStableFunc(m, func(a, b Mistake) int { return cmp.Compare(a.Line, b.Line) })
	return m
}
