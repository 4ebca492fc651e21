package shopfile

import (
	"fmt"
	"strings"

	"notify/domain/lazyregexp"
)

var (
	// variable also matches a lone "${", so that a misspelt reference is not taken for the secret itself.
	variable     = lazyregexp.New(`\$\{(?:([A-Za-z_]\w*)\})?`)
	bareVariable = lazyregexp.New(`^(\$[A-Z_][A-Z0-9_]*|\$\([A-Z_][A-Z0-9_]*\)|%[A-Z_][A-Z0-9_]*%)$`)
)

const misspeltVariable = "write a variable as ${NAME}, with only letters, digits and _ between the braces"

// expand replaces each ${NAME}. What a variable holds is not expanded again.
func expand(text string, lookup func(name string) (string, bool)) (expanded string, failures []string) {
	if bareVariable.MatchString(text) {
		return "", []string{misspeltVariable}
	}
	expanded = variable.ReplaceAllStringFunc(text, func(reference string) string {
		name := strings.Trim(reference, "${}")
		if name == "" {
			failures = append(failures, misspeltVariable)
			return ""
		}
		value, set := lookup(name)
		value = strings.TrimSpace(value)
		switch {
		case !set:
			failures = append(failures, fmt.Sprintf("the environment variable %s is not set; export it, or leave the key out to keep the stored value", name))
		case value == "":
			failures = append(failures, fmt.Sprintf("the environment variable %s is empty; give it a value", name))
		}
		return value
	})
	return expanded, failures
}
