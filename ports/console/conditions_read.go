package console

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"notify/domain"
	"notify/domain/lazyregexp"
)

// releasedConditions are those that ready rules had earlier, and that stored rules may still begin with.
var releasedConditions = []string{
	`params.status == "" || lower(trim(order.status)) == lower(params.status)`,
	`!order.paid && !order.cancelled`,
}

// ownPart undoes compose: it returns what a rule adds to its template's condition. It fails if the rule replaces that.
func ownPart(template, whole string) (own string, ok bool) {
	whole = strings.TrimSpace(whole)
	if whole == "" || whole == template {
		return "", true
	}
	if template == "" {
		return whole, true
	}
	parts := splitOutside(whole, "&&")
	if len(parts) != 2 {
		return "", false
	}
	first, _ := unbracket(parts[0])
	own, bracketed := unbracket(parts[1])
	return own, bracketed && (first == template || slices.Contains(releasedConditions, first))
}

// readRows reads a condition of the shapes that the builder writes. It knows no variable's type.
// With within, the condition is about one element of that list.
func readRows(condition, within string) (rows []clause, anyOf, ok bool) {
	if strings.TrimSpace(condition) == "" {
		return nil, false, true
	}
	parts := splitOutside(condition, "||", "or")
	anyOf = len(parts) > 1
	if !anyOf {
		parts = splitOutside(condition, "&&", "and")
	}
	for _, part := range parts {
		group, known := readGroup(part, within)
		if !known {
			return nil, false, false
		}
		rows = append(rows, group...)
	}
	return rows, anyOf, true
}

var listCall = lazyregexp.New(`^(any|none|all)\(([a-z_.]+), (.+)\)$`)

func readGroup(text, within string) (group []clause, ok bool) {
	call := listCall.FindStringSubmatch(text)
	if call == nil || within != "" {
		row, known := readRow(text, within)
		return []clause{row}, known
	}
	which := call[1]
	for _, part := range splitOutside(call[3], "&&", "and") {
		row, known := readRow(part, call[2])
		if !known {
			return nil, false
		}
		row.Which, which = which, whichSame
		group = append(group, row)
	}
	return group, true
}

// readRow also takes an amount that is tied to its currency.
func readRow(text, within string) (clause, bool) {
	inner, bracketed := unbracket(text)
	parts := splitOutside(inner, "&&")
	if !bracketed || len(parts) != 2 {
		return readTest(inner, within)
	}
	currency, _ := readTest(parts[0], within)
	row, known := readTest(parts[1], within)
	if !known || currency.Operator != "in_currency" || currency.Field != row.Field || !operatorNamed(row.Operator).suits("number") {
		return clause{}, false
	}
	row.Value += " " + currency.Value
	return row, true
}

// spelling is one way in which an operator is written.
type spelling struct {
	operator string
	pattern  *regexp.Regexp
}

var spellings = sync.OnceValue(func() (all []spelling) {
	add := func(o operator, format string) {
		value := `(` + textPattern + `)`
		if o.suits("number") {
			value = `(-?\d+(?:\.\d+)?)`
		}
		pattern := strings.NewReplacer("F", `(#|[a-z_]*(?:\.[a-z_]+)+)`, "V", value).Replace(regexp.QuoteMeta(format))
		all = append(all, spelling{o.name, regexp.MustCompile("^" + pattern + "$")})
	}
	for _, o := range operators {
		add(o, o.format)
		if strings.Contains(o.format, "fold(") {
			add(o, strings.ReplaceAll(o.format, "fold(", "compact("))
			add(o, strings.ReplaceAll(o.format, "fold(", "lower(")) // the first release's rows minded accents
		}
	}
	return all
})

func readTest(text, within string) (clause, bool) {
	for _, s := range spellings() {
		found := s.pattern.FindStringSubmatch(text)
		if found == nil || strings.Contains(s.pattern.String(), "compact") && !spacedVariable.MatchString(found[1]) {
			continue
		}
		row := clause{Field: found[1], Operator: s.operator}
		ofElement := row.Field[0] == '#' || row.Field[0] == '.'
		if ofElement != (within != "") {
			return clause{}, false
		}
		if ofElement {
			row.Field = within + "[]" + strings.TrimPrefix(row.Field, "#")
		}
		if plain, exact := map[string]string{"exactly": "is", "not_exactly": "is_not"}[s.operator]; exact && isCurrencyVariable(row.Field) {
			row.Operator = plain
		}
		var err error
		if len(found) > 2 {
			row.Value, err = readValue(found[2])
		}
		return row, err == nil
	}
	return clause{}, false
}

func readValue(literal string) (string, error) {
	if literal[0] == '"' {
		return strconv.Unquote(literal)
	}
	return domain.Unambiguous(literal), nil
}

// survivesForm reports whether a one-line field gives a text back as it is.
func survivesForm(text string) bool {
	return text == strings.TrimSpace(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// splitOutside splits at the given words where they are neither in brackets nor in quotes.
func splitOutside(text string, words ...string) (parts []string) {
	start := 0
	for i := range outside(text) {
		for _, word := range words {
			if i >= start && strings.HasPrefix(text[i:], " "+word+" ") {
				parts, start = append(parts, strings.TrimSpace(text[start:i])), i+len(word)+2
			}
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// unbracket removes one pair of brackets that is around the whole text.
func unbracket(text string) (inner string, bracketed bool) {
	if !strings.HasPrefix(text, "(") || !strings.HasSuffix(text, ")") {
		return text, false
	}
	for i := range outside(text) {
		if i != len(text)-1 {
			return text, false
		}
	}
	return text[1 : len(text)-1], true
}

// outside yields the positions after which no bracket or quote is open.
func outside(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		depth, quoted := 0, false
		for i := 0; i < len(text); i++ {
			switch c := text[i]; {
			case quoted && c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case !quoted && c == '(':
				depth++
			case !quoted && c == ')':
				depth--
			}
			if depth == 0 && !quoted && !yield(i) {
				return
			}
		}
	}
}
