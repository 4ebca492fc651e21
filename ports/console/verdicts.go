package console

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"notify/domain"
)

// variableName labels a variable by its path or, for what all entities have, by the path within the entity.
func (tr *translator) variableName(path string) string {
	_, inner, _ := strings.Cut(path, ".")
	return tr.or("var."+path, tr.or("var."+inner, path))
}

var (
	// expressionPart matches a text first, so that nothing within one is reworded.
	expressionPart = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|!?[a-z_]+(?:\.[a-z_]+)+|[<>=!]=|&&|\|\||\bcontains\b`)
	caseFolding    = regexp.MustCompile(`\b(?:lower|trim)\(([^()]*)\)`)
	unsetParam     = regexp.MustCompile(`^params\.\w+ == ""$`)
)

// plainly rewords a condition for someone who does not program.
func (tr *translator) plainly(expression string) string {
	expression = caseFolding.ReplaceAllString(caseFolding.ReplaceAllString(expression, "$1"), "$1")
	signs := map[string]string{">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "&&": tr.t("and"), "||": tr.t("or"), "contains": tr.t("op.contains")}
	return expressionPart.ReplaceAllStringFunc(expression, func(part string) string {
		if path, negated := strings.CutPrefix(part, "!"); negated && signs[part] == "" {
			return tr.variableName(path) + " = " + tr.t("false")
		}
		if part[0] == '"' {
			// The log hides a text that personal data is compared with.
			return strings.Replace(part, `"…"`, tr.t("why.hidden"), 1)
		}
		return cmp.Or(signs[part], tr.variableName(part))
	})
}

// why words the reason for a rule's verdict. A condition's clauses are reworded for someone who does not program.
func (tr *translator) why(reason domain.Reason) string {
	clauses := reason.Parts()
	if len(clauses) == 0 || !slices.Contains([]string{domain.ClauseTrue, domain.ClauseFalse, domain.ClauseSeen}, clauses[0].Code) {
		return tr.reason(reason)
	}
	var texts []string
	for _, clause := range clauses {
		var seen []string
		if clause.Code == domain.ClauseSeen {
			for _, value := range clause.Args[1].Parts() {
				seen = append(seen, tr.seenValue(value.Args[0].Text, value.Args[1]))
			}
			clause = clause.Args[0]
		}
		expression := clause.Args[0].Text
		if unsetParam.MatchString(expression) { // that a ready rule's optional setting is empty explains nothing
			continue
		}
		text := tr.t("why.false", tr.plainly(expression))
		if clause.Code == domain.ClauseTrue {
			text = tr.t("why.true", tr.plainly(expression))
		}
		if len(seen) > 0 {
			text += " (" + strings.Join(seen, ", ") + ")"
		}
		texts = append(texts, text)
	}
	if len(texts) == 0 {
		return tr.reason(domain.Because("verdict.no_condition"))
	}
	return strings.Join(texts, ". ") + "."
}

func (tr *translator) seenValue(expression string, value domain.Reason) string {
	shown := value.Worded(tr.catalogue)
	if shown == "true" || shown == "false" { // a text is in quotes, so this is a boolean
		shown = tr.t(shown)
	}
	return tr.plainly(expression) + ": " + shown
}
