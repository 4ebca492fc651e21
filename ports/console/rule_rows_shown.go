package console

import (
	"slices"

	"notify/app/rules"
)

// conditionPart is a conditionForm, ready for the template "condition".
type conditionPart struct {
	Row, Prefix, Title, Add string
	// Expression is nil while there are rows.
	Expression *control
	Rows       []clauseRow
	AnyOf      bool
	Slot       control
}

type clauseRow struct {
	Fields           []optionGroup
	Operators, Which []option
	Value            string
	// Offers are the shop's own values of the variable.
	Offers []option
	// Note names the sources that cannot supply it.
	Note string
	// Blank is the last row, in which the next is added.
	Blank, Valueless bool
	Slot             control
}

func (c conditionForm) part(own *shopValues) *conditionPart {
	part := &conditionPart{
		Row: c.row, Prefix: c.prefix, Title: c.t("condition.title." + c.key), Add: c.t("condition.add." + c.key),
		AnyOf: c.anyOf(), Slot: c.form.Slot(c.key),
	}
	if c.isExpression() {
		part.Expression = new(c.form.Field("code", c.key, "field.expression."+c.key))
		return part
	}
	rows := c.rows()
	if len(rows) < maxClauses && len(c.fields) > 0 {
		rows = append(rows, clause{})
	}
	for i, row := range rows {
		part.Rows = append(part.Rows, clauseRow{
			Fields: c.fieldGroups(row.Field, own), Operators: c.operatorOptions(row), Which: c.whichOptions(rows[:i], row),
			Value: row.Value, Offers: own.offers(row.Field), Note: own.note(row.Field), Slot: c.form.Slot(c.slot(i)),
			Blank: row.Field == "", Valueless: row.Field != "" && !operatorNamed(row.Operator).takesValue(),
		})
	}
	return part
}

// fieldGroups keeps a chosen variable that the events lack, so that its mistake can be shown beside it.
func (c conditionForm) fieldGroups(chosen string, own *shopValues) (groups []optionGroup) {
	fields := c.fields
	if chosen != "" && c.typeOf(chosen) == "" {
		fields = append(slices.Clip(fields), rules.Variable{Name: chosen})
	}
	for _, field := range fields {
		label := c.variableName(field.Name)
		if own.suppliedByNone(field.Name) {
			label = c.t("condition.unsupplied", label)
		}
		groups = grouped(groups, c.variableGroup(field.Name), option{Value: field.Name, Label: label, Selected: field.Name == chosen})
	}
	return groups
}

func (c conditionForm) operatorOptions(row clause) (options []option) {
	variableType := c.typeOf(row.Field)
	for _, o := range operators {
		if chosen := o.name == row.Operator; chosen || !o.keptOnly && (variableType == "" || o.suits(variableType)) {
			options = append(options, option{Value: o.name, Label: c.t("op." + o.name), Selected: chosen})
		}
	}
	return options
}

// whichOptions gives the usual choice no value, so that it follows the row until the owner picks another.
func (c conditionForm) whichOptions(before []clause, row clause) []option {
	if c.within != "" {
		return nil
	}
	return mapped(possibleWhich(before, row), func(which string) option {
		choice := option{Value: which, Label: c.whichName(which, row.list()) + ":", Selected: which == row.Which}
		if which == usualWhich(before, row, c.anyOf()) {
			choice.Value = ""
		}
		return choice
	})
}
