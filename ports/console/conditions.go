package console

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"notify/app/rules"
	"notify/domain"
)

// maxClauses bounds the builder. A longer condition is shown as an expression.
const maxClauses = 20

// clause is one row of the builder: a variable, an operator and a value.
type clause struct{ Field, Operator, Value string }

// operator is a way to test variables of one type. In its format, F is the variable and V the value.
type operator struct{ name, of, format string }

var operators = []operator{
	{"at_least", "number", "F >= V"}, {"more", "number", "F > V"}, {"at_most", "number", "F <= V"}, {"less", "number", "F < V"},
	{"equals", "number", "F == V"}, {"differs", "number", "F != V"},
	{"contains", "text", "lower(F) contains lower(V)"}, {"lacks", "text", "!(lower(F) contains lower(V))"},
	{"is", "text", "F == V"}, {"is_not", "text", "F != V"}, {"filled", "text", `F != ""`}, {"empty", "text", `F == ""`},
	{"yes", "boolean", "F"}, {"no", "boolean", "!F"},
}

func (o operator) takesValue() bool { return strings.Contains(o.format, "V") }

func operatorNamed(name string) operator {
	if i := slices.IndexFunc(operators, func(o operator) bool { return o.name == name }); i >= 0 {
		return operators[i]
	}
	return operator{}
}

// builder turns rows into a condition and back, for the variables of one rule.
type builder struct {
	fields []rules.Variable
}

var technicalVariable = regexp.MustCompile(`(url|\.id|\.order_id|\.invoice_id)$`)

func newBuilder(variables []rules.Variable) builder {
	var b builder
	for _, variable := range variables {
		if variable.Type == "money" {
			variable.Type = "number"
		}
		ofEntity := !strings.HasPrefix(variable.Name, "event.") && !strings.HasPrefix(variable.Name, "shop.")
		if ofEntity && !technicalVariable.MatchString(variable.Name) && slices.ContainsFunc(operators, func(o operator) bool { return o.of == variable.Type }) {
			b.fields = append(b.fields, variable)
		}
	}
	return b
}

func (b builder) typeOf(field string) string {
	if i := slices.IndexFunc(b.fields, func(variable rules.Variable) bool { return variable.Name == field }); i >= 0 {
		return b.fields[i].Type
	}
	return ""
}

// ambiguousNumber matches a number such as 1,000, which is a thousand in English and one in Czech.
var ambiguousNumber = regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`)

// readNumber takes a number as people type it, such as "5 000,50". It fails with the key of the words that say why.
func readNumber(typed string) (number, mistakeKey string) {
	number = strings.Join(strings.FieldsFunc(typed, unicode.IsSpace), "")
	if ambiguousNumber.MatchString(number) {
		return "", "form.ambiguous_number"
	}
	number = strings.Replace(number, ",", ".", 1)
	if !domain.IsDecimal(number) {
		return "", "form.not_number"
	}
	return number, ""
}

// write spells one row. It fails with the key of the words that say why.
func (b builder) write(c clause) (expression, mistakeKey string) {
	o, value := operatorNamed(c.Operator), strings.TrimSpace(c.Value)
	switch {
	case b.typeOf(c.Field) == "":
		return "", "condition.foreign_field"
	case o.of != b.typeOf(c.Field):
		return "", "condition.wrong_operator"
	case !o.takesValue():
	case value == "":
		return "", "condition.needs_value"
	case o.of == "number":
		if value, mistakeKey = readNumber(value); mistakeKey != "" {
			return "", mistakeKey
		}
	default:
		value = strconv.Quote(value)
	}
	list, member, inList := strings.Cut(c.Field, "[]")
	if !inList {
		member = c.Field
	}
	expression = strings.NewReplacer("F", cmp.Or(member, "#"), "V", value).Replace(o.format)
	if inList {
		expression = fmt.Sprintf("any(%s, %s)", list, expression)
	}
	return expression, ""
}

var literal = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?`)

// read is the inverse of write. It takes only what write would spell identically, so the builder never changes a
// condition's meaning.
func (b builder) read(expression string) (clause, bool) {
	value := literal.FindString(expression)
	if unquoted, err := strconv.Unquote(value); err == nil {
		value = unquoted
	}
	for _, field := range b.fields {
		for _, o := range operators {
			row := clause{Field: field.Name, Operator: o.name, Value: value}
			if written, mistake := b.write(row); mistake == "" && written == expression && !strings.ContainsFunc(value, unicode.IsControl) {
				return row, true
			}
		}
	}
	return clause{}, false
}

var joiners = map[bool]string{false: " && ", true: " || "}

// compose adds the rows' expressions to what a ready rule tests of itself.
func compose(ready string, expressions []string, anyOf bool) string {
	own := strings.Join(expressions, joiners[anyOf])
	if ready == "" || own == "" {
		return own
	}
	return "(" + ready + ") && (" + own + ")"
}

// decompose undoes compose, if the condition is one that the builder can show.
func (b builder) decompose(ready, when string) (rows []clause, anyOf, ok bool) {
	when = strings.TrimSpace(when)
	if when == "" || when == ready {
		return nil, false, true
	}
	if ready != "" {
		inner, found := strings.CutPrefix(when, "("+ready+") && (")
		when, ok = strings.CutSuffix(inner, ")")
		if !found || !ok {
			return nil, false, false
		}
	}
	anyOf = strings.Contains(when, joiners[true])
	for expression := range strings.SplitSeq(when, joiners[anyOf]) {
		row, known := b.read(expression)
		if !known || len(rows) == maxClauses {
			return nil, false, false
		}
		rows = append(rows, row)
	}
	return rows, anyOf, true
}
