package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"notify/app/rules"
	"notify/domain"
)

// conditionForm is the part of the editor that holds one condition, as rows or as an expression.
type conditionForm struct {
	*request
	builder
	// key is the rule's key, and the name of the expression's field. The rows' fields begin with row.
	key, row string
	// prefix sets this condition's other fields and buttons apart.
	prefix string
	// template is what the ready rule tests of itself. The rows add to it.
	template string
}

func (r *request) whenForm(ready readyRule) conditionForm {
	return conditionForm{request: r, builder: newBuilder(r.conditionVariables(ready), ""), key: "when", row: "clause", template: ready.bare.When}
}

func (r *request) itemsForm(ready readyRule) conditionForm {
	b := newBuilder(r.conditionVariables(ready), itemsList)
	return conditionForm{request: r, builder: b, key: "items", row: "item", prefix: "items-", template: ready.bare.Items}
}

func (r *request) conditionVariables(ready readyRule) []rules.Variable {
	return r.use.Rulebook.Variables(domain.Judged(r.heardEvents(ready)))
}

func (c conditionForm) isExpression() bool { return c.form.Get(c.prefix+"mode") == "expression" }

func (c conditionForm) anyOf() bool { return c.form.Get(c.prefix+"any") == "true" }

func (c conditionForm) slot(i int) string { return c.row + "-" + strconv.Itoa(i) }

// rows leaves out those without a variable.
func (c conditionForm) rows() (rows []clause) {
	f := &c.form
	for i, field := range f.Values[c.row+"_field"] {
		if field != "" && len(rows) < maxClauses {
			rows = append(rows, clause{Field: field, Operator: f.nth(c.row+"_operator", i), Value: f.nth(c.row+"_value", i), Which: f.nth(c.row+"_which", i)})
		}
	}
	if c.within != "" {
		for i := range rows {
			rows[i].Which = ""
		}
		return rows
	}
	return withWhich(rows, c.anyOf())
}

func (c conditionForm) setRows(rows []clause) {
	values := c.form.Values
	values[c.row+"_field"] = mapped(rows, func(row clause) string { return row.Field })
	values[c.row+"_operator"] = mapped(rows, func(row clause) string { return row.Operator })
	values[c.row+"_value"] = mapped(rows, func(row clause) string { return row.Value })
	values[c.row+"_which"] = mapped(rows, func(row clause) string { return row.Which })
}

func (c conditionForm) storedRows(condition string) (rows []clause, anyOf, ok bool) {
	own, ok := ownPart(c.template, condition)
	if !ok {
		return nil, false, false
	}
	return c.rowsOf(own)
}

// fillRows reports whether rows can show the condition.
func (c conditionForm) fillRows(condition string) bool {
	rows, anyOf, ok := c.storedRows(condition)
	if !ok {
		return false
	}
	for i, row := range rows {
		if operatorNamed(row.Operator).suits("number") {
			rows[i].Value = c.numberField(row.Value)
		}
	}
	c.setRows(rows)
	c.form.Set(c.prefix+"any", strconv.FormatBool(anyOf))
	c.form.Del(c.prefix + "mode")
	return true
}

func (c conditionForm) fillExpression(condition string) {
	c.form.Set(c.prefix+"mode", "expression")
	c.form.Set(c.key, condition)
}

func (c conditionForm) fill(condition string) {
	if !c.fillRows(condition) {
		c.fillExpression(condition)
	}
}

// read records each row's mistake beside it. While the rows are those of the stored condition, it stays as it was spelt.
func (c conditionForm) read(stored string) string {
	if c.isExpression() {
		return c.form.text(c.key)
	}
	rows := c.rows()
	for i, row := range rows {
		_, err := c.spellTest(row)
		aboutToBeTyped := err != nil && domain.ReasonOf(err).Equal(errNeedsValue) && !c.strict()
		if err != nil && !aboutToBeTyped {
			c.form.wrong(c.slot(i), c.reason(domain.ReasonOf(err)))
		}
	}
	own := c.write(rows, c.anyOf())
	if was, anyOf, ok := c.storedRows(stored); ok && c.write(was, anyOf) == own {
		return stored
	}
	return compose(c.template, own)
}

// tidy removes the row whose button was pressed, and gives one whose variable was just changed an operator that suits it.
func (c conditionForm) tidy(do string) {
	chosen := c.form.Values[c.row+"_operator"]
	for i, field := range c.form.Values[c.row+"_field"] {
		if variableType := c.typeOf(field); variableType != "" && i < len(chosen) && !operatorNamed(chosen[i]).suits(variableType) {
			chosen[i] = usualOperator(field, variableType)
		}
	}
	rows := c.rows()
	for i, removed := range rows {
		if do != c.prefix+"remove-"+strconv.Itoa(i) {
			continue
		}
		// The next row about the same element takes over saying which that is.
		next := i + 1 + slices.IndexFunc(rows[i+1:], func(row clause) bool { return row.list() == removed.list() })
		if next > i && rows[next].Which == whichSame {
			rows[next].Which = removed.Which
		}
		c.setRows(slices.Delete(rows, i, i+1))
		return
	}
}

// usualOperator is "is" for what names one thing, since the code A1 is also contained in A10.
func usualOperator(field, variableType string) string {
	switch field[strings.LastIndex(field, ".")+1:] {
	case "sku", "status", "previous_status", "country", "supplier", "brand":
		return "is"
	}
	return firstOperator(variableType)
}

// switchMode answers the buttons that turn rows into an expression and back.
func (c conditionForm) switchMode(do, condition string) {
	switch {
	case do == c.prefix+"expression" && len(c.form.Mistakes) == 0:
		c.fillExpression(cmp.Or(condition, c.template))
	case do == c.prefix+"builder" && !c.fillRows(condition):
		c.form.wrong(c.key, c.t("condition.too_rich"))
	}
}
