package console

import (
	"cmp"
	"errors"
	"slices"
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

func (w *translator) money(amount *domain.Money) string {
	if amount == nil {
		return ""
	}
	return amount.Format(currency.NewFormatter(currency.NewLocale(string(w.Language))))
}

// Reason says what a fault means and what fixes it.
func (w *translator) Reason(fault domain.Fault) string { return fault.Reason().In(w.Language) }

func (w *translator) problemText(fault domain.Fault, detail domain.Reason) string {
	return fault.With(detail).In(w.Language)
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

func (w *translator) eventName(name domain.EventName) string {
	return w.or("event."+string(name), string(name))
}

// TypeName names a type of source or destination.
func (w *translator) TypeName(name string) string { return w.or("type."+name, name) }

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

// who names an actor.
func (w *translator) who(by domain.Actor) string {
	via := w.or("via."+string(by.Via), string(by.Via))
	if by.Name == "" {
		return via
	}
	return by.Name + " · " + via
}

// chip is a short status in a colour: good, warn, bad or idle.
type chip struct{ Tone, Label string }

func (w *translator) statusChip(status domain.DeliveryStatus) chip {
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
func (w *translator) latency(bound time.Duration) string {
	bounds := domain.LatencyBounds()
	if last := len(bounds) - 1; bound == bounds[last] {
		return w.t("time.over", w.catalogue.Span(bounds[last-1]))
	}
	return w.t("time.within", w.catalogue.Span(bound))
}
