package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"notify/app/rules"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// maxClauses bounds the builder. A longer condition is shown as an expression.
const maxClauses = 20

// clause is one row of the builder: a variable, an operator and a value.
type clause struct {
	Field, Operator, Value string
	// Which says, of a variable within a list, which of its elements the row is about.
	Which string
}

// The values of a clause's Which. All but whichSame are the names of functions in a condition.
const (
	whichSome  = "any"
	whichNone  = "none"
	whichEvery = "all"
	// whichSame adds a row to the latest one about the same list, so that one element has to meet both.
	whichSame = "same"
)

// list is the list that the row's variable lies in, or empty.
func (c clause) list() string {
	if list, _, within := strings.Cut(c.Field, "[]"); within {
		return list
	}
	return ""
}

// operator is a way to test variables. In its format, F is the variable and V the value.
type operator struct {
	name, format string
	types        []string
	// opposite is set for an operator that denies another.
	opposite string
	// keptOnly is not offered, but is kept where a stored condition has it.
	keptOnly bool
}

var (
	ofNumbers = []string{"number", "money"}
	ofTexts   = []string{"text"}
)

var operators = []operator{
	{name: "at_least", format: "F >= V", types: ofNumbers},
	{name: "more", format: "F > V", types: ofNumbers},
	{name: "at_most", format: "F <= V", types: ofNumbers},
	{name: "less", format: "F < V", types: ofNumbers},
	{name: "equals", format: "F == V", types: ofNumbers},
	{name: "differs", format: "F != V", types: ofNumbers, opposite: "equals"},
	{name: "in_currency", format: "currency(F) == V", types: []string{"money"}, keptOnly: true},
	{name: "contains", format: "fold(F) contains fold(V)", types: ofTexts},
	{name: "lacks", format: "!(fold(F) contains fold(V))", types: ofTexts, opposite: "contains"},
	{name: "is", format: "fold(F) == fold(V)", types: []string{"text", "currency"}},
	{name: "is_not", format: "fold(F) != fold(V)", types: []string{"text", "currency"}, opposite: "is"},
	{name: "starts", format: "fold(F) startsWith fold(V)", types: ofTexts},
	{name: "ends", format: "fold(F) endsWith fold(V)", types: ofTexts},
	{name: "filled", format: `F != ""`, types: []string{"text", "currency"}},
	{name: "empty", format: `F == ""`, types: []string{"text", "currency"}},
	{name: "exactly", format: "F == V", types: ofTexts, keptOnly: true},
	{name: "not_exactly", format: "F != V", types: ofTexts, opposite: "exactly", keptOnly: true},
	{name: "yes", format: "F", types: []string{"boolean"}},
	{name: "no", format: "!F", types: []string{"boolean"}},
	{name: "has_some", format: "len(F) > 0", types: []string{"list"}},
	{name: "has_none", format: "len(F) == 0", types: []string{"list"}},
}

func (o operator) takesValue() bool { return strings.Contains(o.format, "V") }

func (o operator) suits(variableType string) bool { return slices.Contains(o.types, variableType) }

func operatorNamed(name string) operator {
	if i := slices.IndexFunc(operators, func(o operator) bool { return o.name == name }); i >= 0 {
		return operators[i]
	}
	return operator{}
}

// usualWhich is what people mean by a row until they say otherwise. "Name does not contain X" is about every item,
// and "quantity is at least 5" after "code is X" is about the same item, while a second code is another item's.
func usualWhich(before []clause, row clause, anyOf bool) string {
	o := operatorNamed(row.Operator)
	switch {
	case row.list() == "":
		return ""
	case o.opposite != "":
		return whichEvery
	}
	group := latestGroup(before, row.list())
	repeats := !o.suits("number") && slices.ContainsFunc(group, func(other clause) bool { return other.Field == row.Field })
	if len(group) == 0 || anyOf || repeats || group[0].Which == whichEvery {
		return whichSome
	}
	return whichSame
}

// withWhich gives each row about a list a Which that is possible in its place.
func withWhich(rows []clause, anyOf bool) []clause {
	rows = slices.Clone(rows)
	for i, row := range rows {
		if !slices.Contains(possibleWhich(rows[:i], row), row.Which) {
			rows[i].Which = usualWhich(rows[:i], row, anyOf)
		}
	}
	return rows
}

func possibleWhich(before []clause, row clause) []string {
	switch {
	case row.list() == "":
		return nil
	case len(latestGroup(before, row.list())) == 0:
		return []string{whichSome, whichNone, whichEvery}
	}
	return []string{whichSame, whichSome, whichNone, whichEvery}
}

// groupRows puts together the rows that are about one element. Any other is a group by itself.
func groupRows(rows []clause) (groups [][]clause) {
	latest := map[string]int{}
	for _, row := range rows {
		if i, begun := latest[row.list()]; begun && row.Which == whichSame {
			groups[i] = append(groups[i], row)
			continue
		}
		latest[row.list()] = len(groups)
		groups = append(groups, []clause{row})
	}
	return groups
}

func latestGroup(rows []clause, list string) []clause {
	for _, group := range slices.Backward(groupRows(rows)) {
		if group[0].list() == list {
			return group
		}
	}
	return nil
}

// itemsList is the list that a rule's `items` narrows.
const itemsList = string(domain.KindOrder) + ".items"

// builder turns rows into a condition and back, for the variables of one rule.
type builder struct {
	fields []rules.Variable
	// within is set for a condition on one element of that list.
	within string
}

var technicalVariable = lazyregexp.New(`^(event|shop)\.|\[\].*\[\]|(url|\.id|\.order_id|\.invoice_id|\.more_items)$`)

// spacedVariable matches those that people write with spaces or without, as 702 00 and 70200.
var spacedVariable = lazyregexp.New(`\.(zip|phone|company_id|vat_id|tracking_number)$`)

func newBuilder(variables []rules.Variable, within string) builder {
	b := builder{within: within}
	for _, variable := range variables {
		if isCurrencyVariable(variable.Name) {
			variable.Type = "currency"
		}
		inReach := within == "" || strings.HasPrefix(variable.Name, within+"[]")
		if inReach && !technicalVariable.MatchString(variable.Name) && firstOperator(variable.Type) != "" {
			b.fields = append(b.fields, variable)
		}
	}
	return b
}

func isCurrencyVariable(name string) bool { return strings.HasSuffix(name, ".currency") }

// firstOperator is empty for a type that rows cannot test.
func firstOperator(variableType string) string {
	if i := slices.IndexFunc(operators, func(o operator) bool { return o.suits(variableType) }); i >= 0 {
		return operators[i].name
	}
	return ""
}

func (b builder) typeOf(field string) string {
	if i := slices.IndexFunc(b.fields, func(variable rules.Variable) bool { return variable.Name == field }); i >= 0 {
		return b.fields[i].Type
	}
	return ""
}

var errNeedsValue = domain.Because("condition.needs_value")

// spellTest spells what one row asks of its variable, whichever element that is of.
func (b builder) spellTest(c clause) (string, error) {
	o, variableType, typed := operatorNamed(c.Operator), b.typeOf(c.Field), strings.TrimSpace(c.Value)
	variable := cmp.Or(strings.TrimPrefix(c.Field, c.list()+"[]"), "#")
	spell := func(format, value string) string {
		return strings.NewReplacer("F", variable, "V", value).Replace(format)
	}
	switch {
	case variableType == "":
		return "", domain.Because("condition.foreign_field")
	case !o.suits(variableType):
		return "", domain.Because("condition.wrong_operator")
	case !o.takesValue():
		return spell(o.format, ""), nil
	case typed == "":
		return "", errNeedsValue
	case strings.HasSuffix(c.Field, ".country") && !o.keptOnly:
		code, err := domain.ParseCountry(typed) // a country's name would never match
		return spell(o.format, strconv.Quote(code)), err
	case spacedVariable.MatchString(c.Field):
		return spell(strings.ReplaceAll(o.format, "fold(", "compact("), strconv.Quote(typed)), nil
	case variableType == "text":
		return spell(o.format, strconv.Quote(typed)), nil
	case variableType == "currency" || o.name == "in_currency":
		code, known := domain.ParseCurrency(typed)
		if !known {
			return "", domain.Because("ready.param_currency", typed)
		}
		// Codes have one spelling, so there is nothing to fold.
		return spell(strings.NewReplacer("fold(F)", "F", "fold(V)", "V").Replace(o.format), strconv.Quote(code)), nil
	}
	amount, err := domain.ParseTypedAmount(typed)
	switch {
	case err != nil || amount.Currency == "":
		return spell(o.format, amount.Number), err
	case variableType != "money":
		return "", domain.Because("condition.not_an_amount")
	}
	// 200 € is not 200 Kč, so the row holds only in the currency that was typed.
	return "(" + spell(operatorNamed("in_currency").format, strconv.Quote(amount.Currency)) + " && " + spell(o.format, amount.Number) + ")", nil
}

var joiners = map[bool]string{false: " && ", true: " || "}

// write spells the rows. It leaves out those that spellTest refuses.
func (b builder) write(rows []clause, anyOf bool) string {
	if b.within == "" {
		rows = withWhich(rows, anyOf)
	}
	var parts []string
	for _, group := range groupRows(rows) {
		var tests []string
		for _, row := range group {
			if test, err := b.spellTest(row); err == nil {
				tests = append(tests, test)
			}
		}
		if head := group[0]; len(tests) > 0 && head.Which != "" {
			tests = []string{head.Which + "(" + head.list() + ", " + strings.Join(tests, joiners[false]) + ")"}
		}
		parts = append(parts, tests...)
	}
	return strings.Join(parts, joiners[anyOf])
}

// compose adds the rows' condition to what a ready rule tests of itself.
func compose(ready, own string) string {
	if ready == "" || own == "" {
		return own
	}
	return "(" + ready + ") && (" + own + ")"
}

// rowsOf is the inverse of write. It takes only rows that the builder could spell again with the same meaning.
func (b builder) rowsOf(condition string) (rows []clause, anyOf, ok bool) {
	rows, anyOf, ok = readRows(condition, b.within)
	unfit := func(row clause) bool {
		_, err := b.spellTest(row)
		return err != nil || !survivesForm(row.Value)
	}
	if !ok || len(rows) > maxClauses || slices.ContainsFunc(rows, unfit) {
		return nil, false, false
	}
	return rows, anyOf, true
}
