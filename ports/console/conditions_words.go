package console

import (
	"strings"

	"notify/domain"
	"notify/templates/words"
)

// conditionWords puts a condition, or one clause of it as a verdict quotes it, into words. It fails if rows cannot say it.
func (r *request) conditionWords(when string) (text string, ok bool) { return r.rowsWords(when, "") }

// itemsWords is conditionWords for a rule's `items`.
func (r *request) itemsWords(items string) (text string, ok bool) {
	return r.rowsWords(items, itemsList)
}

func (tr *translator) rowsWords(condition, within string) (text string, ok bool) {
	rows, anyOf, ok := readRows(condition, within)
	joiner := tr.t("and")
	if anyOf {
		joiner = tr.t("or")
	}
	groups := groupRows(rows)
	parts := make([]string, len(groups))
	for i, group := range groups {
		parts[i] = tr.groupWords(group, len(groups) > 1)
	}
	return strings.Join(parts, " "+joiner+" "), ok
}

// groupWords brackets the rows about one element, where others could be taken for more of them.
func (tr *translator) groupWords(group []clause, amongOthers bool) string {
	head := group[0]
	if opposite := operatorNamed(head.Operator).opposite; len(group) == 1 && head.Which == whichEvery && opposite != "" {
		head.Which, head.Operator = whichNone, opposite
		group = []clause{head}
	}
	text := strings.Join(mapped(group, tr.rowWords), " "+tr.t("and")+" ")
	if head.Which == "" {
		return text
	}
	text = tr.whichName(head.Which, head.list()) + ": " + text
	if amongOthers {
		return "(" + text + ")"
	}
	return text
}

func (tr *translator) rowWords(row clause) string {
	o, name := operatorNamed(row.Operator), tr.variableName(row.Field)
	if o.suits("boolean") || o.suits("list") {
		name += ":"
	}
	value := row.Value
	switch {
	case !o.takesValue():
	case o.suits("number"):
		value = tr.numberField(value)
	case o.name != "in_currency" && !isCurrencyVariable(row.Field):
		value = tr.t("quoted", tr.or("code."+value, value))
	}
	return joined(" ", name, tr.t("op."+o.name), value)
}

// whichName words a row's Which for its list, since Czech and Slovak decline it with the noun.
func (tr *translator) whichName(which, list string) string {
	key := "which." + which + "." + list[strings.LastIndex(list, ".")+1:]
	if !words.Has(key) {
		key = "which." + which
	}
	return tr.t(key)
}

// numberField spells a number, which a currency's code may follow, so that domain.ParseTypedAmount takes it back.
func (tr *translator) numberField(amount string) string {
	number, code, _ := strings.Cut(amount, " ")
	if !domain.IsDecimal(number) {
		return amount
	}
	return joined(" ", tr.catalogue.Decimal(domain.Unambiguous(number)), code)
}
