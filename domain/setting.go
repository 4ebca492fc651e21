package domain

import (
	"maps"
	"slices"
)

// Setting is one key that a type of source or destination takes.
type Setting struct {
	Key      string
	Required bool
}

// UnknownType is the problem of a source or destination whose type this build lacks.
func UnknownType(typed string, known []string) Problems {
	var problems Problems
	if typed == "" {
		problems.Add("type", "a type is required%s", Choices("", known))
	} else {
		problems.Add("type", "unknown type %.40q%s", typed, Choices(typed, known))
	}
	return problems
}

// WithForeignKeys adds a problem for each key that is set and belongs to another type.
func WithForeignKeys(problems Problems, typeName string, settings []Setting, set map[string]bool) Problems {
	for _, key := range slices.Sorted(maps.Keys(set)) {
		taken := slices.ContainsFunc(settings, func(setting Setting) bool { return setting.Key == key })
		reported := slices.ContainsFunc(problems, func(problem Problem) bool { return problem.Path == key })
		if set[key] && !taken && !reported {
			problems.Add(key, "the type %s takes no `%s`; remove it", typeName, key)
		}
	}
	return problems
}
