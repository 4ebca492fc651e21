package console

import (
	"slices"
	"strconv"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
)

var (
	// paramPresence matches a test of whether a ready rule's optional setting is filled in, which explains nothing.
	paramPresence = lazyregexp.New(`^params\.\w+ [=!]= ""$`)
	seenAmount    = lazyregexp.New(`^(-?[\d.]+) ([A-Z]{3})$`)
)

func isClause(reason domain.Reason) bool {
	return slices.Contains([]string{domain.ClauseTrue, domain.ClauseFalse, domain.ClauseSeen}, reason.Code)
}

// why words the reason for a rule's verdict. A condition's clauses are reworded for someone who does not program.
func (r *request) why(reason domain.Reason) string {
	var texts []string
	for _, part := range reason.Parts() {
		switch {
		case isClause(part):
			texts = append(texts, sentence(r.clauseVerdict(part)))
		case len(part.Parts()) > 1:
			texts = append(texts, r.why(part))
		default:
			texts = append(texts, r.reason(r.withoutCode(part)))
		}
	}
	if text := joined(" ", texts...); text != "" || reason.IsZero() {
		return text
	}
	return r.reason(domain.Because("verdict.no_condition"))
}

// withoutCode rewords the clauses that are quoted within another reason.
func (r *request) withoutCode(reason domain.Reason) domain.Reason {
	switch {
	case isClause(reason):
		return domain.Verbatim(r.clauseVerdict(reason))
	case reason.Code == "clause.failed":
		return domain.Because("why.failed", r.clauseText(reason.Args[0].Text, map[string]string{}), r.withoutCode(reason.Args[1]))
	case reason.Code == "condition.not_supplied":
		return domain.Because("why.not_supplied", r.pathName(reason.Args[0].Text))
	}
	reason.Args = mapped(reason.Args, r.withoutCode)
	return reason
}

// clauseVerdict says whether a clause held, and the values that it saw.
func (r *request) clauseVerdict(clause domain.Reason) string {
	var values []domain.Reason
	if clause.Code == domain.ClauseSeen {
		values, clause = clause.Args[1].Parts(), clause.Args[0]
	}
	expression := clause.Args[0].Text
	if paramPresence.MatchString(expression) {
		return ""
	}
	var seen []string
	params := map[string]string{}
	for _, value := range values {
		path := value.Args[0].Text
		if shown := r.seenValue(path, value.Args[1]); isParam(path) && isComparison(expression) {
			params[path] = shown
		} else {
			seen = append(seen, r.pathName(path)+": "+shown)
		}
	}
	text := r.t("why.false", r.clauseText(expression, params))
	if clause.Code == domain.ClauseTrue {
		text = r.t("why.true", r.clauseText(expression, params))
	}
	if len(seen) > 0 && !flagTest.MatchString(expression) { // a flag's value is in the verdict already
		text += " (" + strings.Join(seen, ", ") + ")"
	}
	return text
}

func (r *request) seenValue(path string, value domain.Reason) string {
	shown := value.Worded(r.catalogue)
	if amount := seenAmount.FindStringSubmatch(shown); amount != nil {
		return r.catalogue.Decimal(amount[1]) + " " + amount[2]
	}
	if code, err := strconv.Unquote(shown); err == nil && strings.HasSuffix(path, "status") {
		return r.t("quoted", r.or("code."+code, code))
	}
	if moment, isTime := r.plainTime(shown); isTime {
		return moment
	}
	if value.Code != "" {
		return shown
	}
	return r.operandText(shown)
}
