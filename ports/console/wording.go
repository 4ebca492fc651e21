package console

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/app/access"

	"github.com/bojanz/currency"

	"notify/app/rules"
	"notify/domain"
)

func (v *request) local(at time.Time) time.Time { return at.In(v.Shop.Zone()) }

// When is a moment on the shop's clock, as short as its distance allows.
func (v *request) When(at time.Time) string { return v.moment(at, "15:04") }

func (v *request) moment(at time.Time, clock string) string {
	at, now := v.local(at), v.local(v.Now)
	day := at.Format(v.t("layout.date"))
	if at.Year() == now.Year() {
		day = at.Format(v.t("layout.day"))
	}
	for offset, key := range map[int]string{-1: "yesterday", 0: "today", 1: "tomorrow"} {
		if domain.AddDays(at, 0).Equal(domain.AddDays(now, offset)) {
			day = v.t("time." + key)
		}
	}
	return day + " " + at.Format(clock)
}

// span words a duration in the largest unit that it is a whole number of.
func (w *words) span(d time.Duration) string {
	switch {
	case d >= 2*domain.Day && d%domain.Day == 0:
		return w.count("time.days", int(d/domain.Day))
	case d >= time.Hour && d%time.Hour == 0:
		return w.count("time.hours", int(d/time.Hour))
	case d >= time.Minute && d%time.Minute == 0:
		return w.count("time.minutes", int(d/time.Minute))
	}
	return w.decimal(strconv.FormatFloat(d.Seconds(), 'f', -1, 64)) + "\u00a0s"
}

func (w *words) decimal(number string) string {
	return strings.Replace(number, ".", w.t("layout.decimal"), 1)
}

func (w *words) money(amount *domain.Money) string {
	if amount == nil {
		return ""
	}
	return amount.Format(currency.NewFormatter(currency.NewLocale(string(w.Language))))
}

// Reason says what a fault means and what fixes it.
func (v *request) Reason(fault domain.Fault) string {
	if fault.Reason() == "" {
		return ""
	}
	return v.use.Rulebook.Reason(fault, v.Language)
}

func (v *request) problemText(fault domain.Fault, detail string) string {
	if detail != "" {
		return v.Reason(fault) + " (" + detail + ")"
	}
	return v.Reason(fault)
}

// explain words a refusal by a use case.
func (v *request) explain(err error) string {
	if unsent, ok := errors.AsType[*access.MailError](err); ok {
		problem, _ := mailProblem(err)
		return v.t("trouble."+problem) + " " + v.Reason(unsent.Fault)
	}
	if problems, ok := errors.AsType[domain.Problems](err); ok {
		texts := make([]string, len(problems))
		for i, problem := range problems {
			texts[i] = v.reason(problem.Reason)
		}
		return strings.Join(slices.Compact(texts), " ")
	}
	return v.reason(domain.ReasonOf(err))
}

func (w *words) eventName(name domain.EventName) string {
	return w.or("event."+string(name), string(name))
}

// TypeName names a type of source or destination.
func (w *words) TypeName(name string) string { return w.or("type."+name, name) }

func (v *request) gallery(template string) (rules.GalleryRule, bool) {
	all := v.use.Rulebook.Gallery(v.Language)
	if i := slices.IndexFunc(all, func(ready rules.GalleryRule) bool { return ready.ID == template }); i >= 0 {
		return all[i], true
	}
	return rules.GalleryRule{}, false
}

// RuleName is the ready rule's name for a rule that is named after it, and otherwise the id.
func (v *request) RuleName(id string) string {
	if rule := v.Shop.Rule(id); rule != nil {
		ready, known := v.gallery(rule.Template)
		if rest, named := strings.CutPrefix(id, ready.ID); known && named && strings.Trim(rest, "-0123456789") == "" {
			return strings.TrimSpace(ready.Name + " " + strings.TrimPrefix(rest, "-"))
		}
	}
	return id
}

// variableName labels a variable by its path or, for what all entities have, by the path within the entity.
func (w *words) variableName(path string) string {
	_, inner, _ := strings.Cut(path, ".")
	return w.or("var."+path, w.or("var."+inner, path))
}

var (
	// expressionPart matches a text first, so that nothing within one is reworded.
	expressionPart  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|!?[a-z_]+(?:\.[a-z_]+)+|[<>=!]=|&&|\|\||\bcontains\b`)
	caseFolding     = regexp.MustCompile(`\b(?:lower|trim)\(([^()]*)\)`)
	evaluatedClause = regexp.MustCompile("(?s)`(.+?)` is (true|false)(?: \\((.*?)\\))?(?:; |$)")
	unsetParam      = regexp.MustCompile(`^params\.\w+ == ""$`)
	seenValue       = regexp.MustCompile(`([a-z_]+(?:\.[a-z_]+)+) is (true|false)?`)
)

// plainly rewords a condition for someone who does not program.
func (w *words) plainly(expression string) string {
	expression = caseFolding.ReplaceAllString(caseFolding.ReplaceAllString(expression, "$1"), "$1")
	signs := map[string]string{">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "&&": w.t("and"), "||": w.t("or"), "contains": w.t("op.contains")}
	return expressionPart.ReplaceAllStringFunc(expression, func(part string) string {
		if path, negated := strings.CutPrefix(part, "!"); negated && signs[part] == "" {
			return w.variableName(path) + " = " + w.t("false")
		}
		if part[0] == '"' {
			// The log hides a text that personal data is compared with.
			return strings.Replace(part, `"…"`, w.t("why.hidden"), 1)
		}
		return cmp.Or(signs[part], w.variableName(part))
	})
}

// why words the reason that the log gives for a rule's verdict.
func (w *words) why(english string) string {
	clauses := evaluatedClause.FindAllStringSubmatch(english, -1)
	if len(clauses) == 0 {
		return w.report(english)
	}
	// That a ready rule's optional setting is empty explains nothing.
	clauses = slices.DeleteFunc(clauses, func(clause []string) bool { return unsetParam.MatchString(clause[1]) })
	if len(clauses) == 0 {
		return w.report("the rule has no condition")
	}
	texts := make([]string, len(clauses))
	for i, clause := range clauses {
		texts[i] = w.t("why."+clause[2], w.plainly(clause[1]))
		if clause[3] != "" {
			texts[i] += " (" + seenValue.ReplaceAllStringFunc(clause[3], func(seen string) string {
				path, truth, _ := strings.Cut(seen, " is ")
				return w.variableName(path) + ": " + w.or(truth, "")
			}) + ")"
		}
	}
	return strings.Join(texts, ". ") + "."
}

// who names an actor.
func (w *words) who(by domain.Actor) string {
	via := w.or("via."+string(by.Via), string(by.Via))
	if by.Name == "" {
		return via
	}
	return by.Name + " · " + via
}

// chip is a short status in a colour: good, warn, bad or idle.
type chip struct{ Tone, Label string }

func (w *words) statusChip(status domain.DeliveryStatus) chip {
	tones := map[domain.DeliveryStatus]string{domain.Delivered: "good", domain.DeadLetter: "bad", domain.Retrying: "warn", domain.Held: "warn"}
	return chip{cmp.Or(tones[status], "idle"), w.t("status." + string(status))}
}

// progressText says why a delivery has not arrived, and when it is tried next.
func (v *request) progressText(progress domain.Progress) string {
	texts := []string{v.or("hold."+string(progress.Hold), ""), v.Reason(progress.Fault)}
	if !progress.NextAt.IsZero() {
		texts = append(texts, v.t("delivery.next", v.When(progress.NextAt)))
	}
	return joined(" ", texts...)
}

// joined leaves out what is empty.
func joined(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// latency words the bound of a class of times. The last class is open.
func (w *words) latency(bound time.Duration) string {
	bounds := domain.LatencyBounds()
	if last := len(bounds) - 1; bound == bounds[last] {
		return w.t("time.over", w.span(bounds[last-1]))
	}
	return w.t("time.within", w.span(bound))
}
