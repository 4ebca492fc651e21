package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	pathPattern    = `(?:[a-z_]+|#?)(?:\.[a-z_]+)+(?:\[\])?`
	textPattern    = `"(?:[^"\\]|\\.)*"`
	operandPattern = `(` + textPattern + `|-?\d+(?:\.\d+)?|true|false|nil|` + pathPattern + `)`
)

var (
	textOrPath = lazyregexp.New(textPattern + `|` + pathPattern)
	// tidying matches the functions that only make a comparison forgiving.
	tidying = lazyregexp.New(`\b(?:lower|upper|trim|fold|compact)\(` + operandPattern + `\)`)
	// These are reduced to a comparison: a test of a list's elements, a variable with a stand-in, and a negated search.
	someElement = lazyregexp.New(`^any\((` + pathPattern + `), (.*#[) ].*)\)$`)
	standIn     = lazyregexp.New(` \?\? ` + pathPattern)
	notContains = lazyregexp.New(`^not \((.*) contains (.*)\)$`)
	lengthOf    = lazyregexp.New(`^len\((` + pathPattern + `)\)$`)
	flagTest    = lazyregexp.New(`^(!|not )?(` + pathPattern + `)$`)
	comparison  = lazyregexp.New(`^` + operandPattern + ` ([<>]=?|[=!]=|contains|lacks) ` + operandPattern + `$`)
	// comparisonWords are the ids of the words for a comparison's sign.
	comparisonWords = map[string]string{
		">=": "op.at_least", ">": "op.more", "<=": "op.at_most", "<": "op.less", "==": "op.equals", "!=": "op.differs",
		"contains": "op.contains", "lacks": "op.lacks",
	}
)

// variableName labels a variable by its path or, for what all entities have, by the path within the entity.
func (tr *translator) variableName(path string) string {
	_, inner, _ := strings.Cut(path, ".")
	inner = strings.TrimPrefix(inner, "orders[].") // a list's orders have an order's variables
	return tr.or("var."+path, tr.or("var."+inner, path))
}

// pathName is variableName for a path as a condition writes it, which may also be a parameter's or begin within an item.
func (r *request) pathName(path string) string {
	if measured := lengthOf.FindStringSubmatch(path); measured != nil {
		return r.t("condition.length", r.pathName(measured[1]))
	}
	if member, ofItem := strings.CutPrefix(strings.TrimPrefix(path, "#"), "."); ofItem {
		return r.variableName("order.items[]." + member)
	}
	if name, isParam := strings.CutPrefix(path, "params."); isParam {
		return r.or("var."+path, cmp.Or(shortLabel(r.param("", name)), name))
	}
	return r.variableName(path)
}

// conditionText words a rule's `when` or, with ofItem, its `items`. What cannot be put in words is left as its owner wrote it.
func (r *request) conditionText(template, condition string, ofItem bool) string {
	if ready := r.readyCondition(template, ofItem); ready != "" {
		switch own, adds := ownPart(ready, condition); {
		case adds && own == "":
			return r.t("condition.ready")
		case adds:
			return r.t("condition.ready_and", r.conditionText("", own, ofItem))
		}
	}
	if text, ok := r.rowsInWords(condition, ofItem); ok {
		return text
	}
	text, _ := r.comparisonInWords(condition, r.operandText)
	return cmp.Or(text, condition)
}

// rowsInWords is false if the editor's rows cannot express the condition.
func (r *request) rowsInWords(condition string, ofItem bool) (string, bool) {
	if ofItem {
		return r.itemsWords(condition)
	}
	return r.conditionWords(condition)
}

// readyCondition is a template's own `when` or `items`.
func (r *request) readyCondition(template string, ofItem bool) string {
	ready, known := r.gallery(template)
	if !known {
		return ""
	}
	compiled, problems := r.use.Rulebook.Compile(ready.Example(), r.Shop.Locale())
	switch {
	case len(problems) > 0:
		return ""
	case ofItem:
		return compiled.Resolved().Items
	}
	return compiled.Resolved().When
}

// clauseText words one part of a condition, as a verdict quotes it. params has those of a ready rule's values that the log kept.
func (r *request) clauseText(clause string, params map[string]string) string {
	// The log hides a text that personal data is compared with.
	hidden := strings.NewReplacer(r.t("quoted", "…"), r.t("why.hidden"), `"…"`, r.t("why.hidden"))
	ofItem := strings.HasPrefix(strings.TrimPrefix(firstPath(clause), "#"), ".")
	if text, ok := r.rowsInWords(clause, ofItem); ok {
		return hidden.Replace(text)
	}
	operand := func(operand string) string {
		if isParam(operand) {
			return cmp.Or(params[operand], r.t("why.setting"))
		}
		return r.operandText(operand)
	}
	if text, ok := r.comparisonInWords(clause, operand); ok {
		return hidden.Replace(text)
	}
	if !r.isReadyClause(clause) {
		return hidden.Replace(clause)
	}
	var names []string
	for _, path := range pathsIn(clause) {
		if name := r.pathName(path); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return r.t("condition.ready_about", strings.Join(names, ", "))
}

// pathsIn lists the variables that an expression names.
func pathsIn(expression string) []string {
	return slices.DeleteFunc(textOrPath.FindAllString(expression, -1), func(found string) bool { return found[0] == '"' })
}

func firstPath(expression string) string { return append(pathsIn(expression), "")[0] }

// isReadyClause reports whether a clause comes from the gallery, and so is not its reader's own code.
func (r *request) isReadyClause(clause string) bool {
	// A verdict spaces and brackets a clause in its own way, and may hide its texts.
	bare := func(expression string) string {
		return strings.NewReplacer(" ", "", "\n", "", "(", "", ")", "", "#.", ".", "not", "").Replace(quotedText.ReplaceAllString(expression, `""`))
	}
	for _, ready := range r.use.Rulebook.Gallery(r.Language) {
		if strings.Contains(r.readyClauses(ready.ID, bare), bare(clause)) {
			return true
		}
	}
	return false
}

var quotedText = lazyregexp.New(textPattern)

// readyClauses keeps a template's conditions for the rest of the request, since a timeline has many verdicts.
func (r *request) readyClauses(template string, bare func(string) string) string {
	known := r.names()
	if _, found := known.readyClauses[template]; !found {
		known.readyClauses[template] = bare(r.readyCondition(template, false) + "&&" + r.readyCondition(template, true))
	}
	return known.readyClauses[template]
}

func isParam(path string) bool { return strings.HasPrefix(path, "params.") }

// reduced leaves out of a clause what makes no difference to its reader.
func reduced(clause string) string {
	if some := someElement.FindStringSubmatch(clause); some != nil {
		clause = strings.Replace(some[2], "#", some[1]+"[]", 1)
	}
	clause = notContains.ReplaceAllString(standIn.ReplaceAllString(clause, ""), "$1 lacks $2")
	for tidying.MatchString(clause) {
		clause = tidying.ReplaceAllString(clause, "$1")
	}
	return clause
}

func isComparison(clause string) bool { return comparison.MatchString(reduced(clause)) }

// comparisonInWords words what rows cannot, such as a comparison of two variables.
func (r *request) comparisonInWords(clause string, operand func(string) string) (string, bool) {
	clause = reduced(clause)
	if flag := flagTest.FindStringSubmatch(clause); flag != nil {
		return r.pathName(flag[2]) + ": " + r.t(strconv.FormatBool(flag[1] == "")), true
	}
	absent := func(operand string) bool { return operand == `""` || operand == "nil" }
	parts := comparison.FindStringSubmatch(clause)
	switch {
	case parts == nil:
		return "", false
	case absent(parts[3]) && parts[2] == "==":
		return r.operandText(parts[1]) + " " + r.t("op.empty"), true
	case absent(parts[3]) && parts[2] == "!=":
		return r.operandText(parts[1]) + " " + r.t("op.filled"), true
	case isParam(parts[1]) && parts[2] == "lacks":
		return r.t("why.not_among", operand(parts[3]), operand(parts[1])), true
	}
	return operand(parts[1]) + " " + r.t(comparisonWords[parts[2]]) + " " + operand(parts[3]), true
}

func (r *request) operandText(operand string) string {
	text, err := strconv.Unquote(operand)
	switch {
	case err == nil:
		return r.t("quoted", text)
	case operand == "true" || operand == "false":
		return r.t(operand)
	case domain.IsDecimal(operand):
		return r.catalogue.Decimal(operand)
	}
	return r.pathName(operand)
}
