package console

import (
	"slices"
	"strings"

	"notify/app/rules"
)

// itemsWords words a rule's `items`. Rows cannot express any yet.
func (r *request) itemsWords(string) (string, bool) { return "", false }

// conditionWords words a condition as the editor's rows show it. It is false if rows cannot express it.
func (r *request) conditionWords(condition string) (string, bool) {
	mentioned := slices.DeleteFunc(r.use.Rulebook.Variables(allEvents()), func(variable rules.Variable) bool {
		whole, _, _ := strings.Cut(variable.Name, "[]")
		return !strings.Contains(condition, whole)
	})
	rows, anyOf, ok := newBuilder(mentioned).decompose("", condition)
	joiner := r.t("and")
	if anyOf {
		joiner = r.t("or")
	}
	return strings.Join(mapped(rows, func(row clause) string {
		name, o := r.variableName(row.Field), operatorNamed(row.Operator)
		switch {
		case o.of == "boolean":
			return name + ": " + r.t("op."+o.name)
		case !o.takesValue():
			return name + " " + r.t("op."+o.name)
		case o.of == "text":
			return name + " " + r.t("op."+o.name) + " " + r.t("quoted", row.Value)
		}
		return name + " " + r.t("op."+o.name) + " " + r.catalogue.Decimal(row.Value)
	}), " "+joiner+" "), ok
}
