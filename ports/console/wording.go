package console

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/bojanz/currency"

	"notify/app/access"
	"notify/app/rules"
	"notify/domain"
)

func (r *request) local(at time.Time) time.Time { return at.In(r.Shop.Zone()) }

// When is a moment on the shop's clock, as short as its distance allows.
func (r *request) When(at time.Time) string { return r.moment(at, "15:04") }

func (r *request) moment(at time.Time, clock string) string {
	at, now := r.local(at), r.local(r.Now)
	day := at.Format(r.t("layout.date"))
	if at.Year() == now.Year() {
		day = at.Format(r.t("layout.day"))
	}
	for offset, key := range map[int]string{-1: "yesterday", 0: "today", 1: "tomorrow"} {
		if domain.AddDays(at, 0).Equal(domain.AddDays(now, offset)) {
			day = r.t("time." + key)
		}
	}
	return day + " " + at.Format(clock)
}

func (tr *translator) money(amount *domain.Money) string {
	if amount == nil {
		return ""
	}
	return amount.Format(currency.NewFormatter(currency.NewLocale(string(tr.Language))))
}

// Reason says what a fault means and what fixes it.
func (tr *translator) Reason(fault domain.Fault) string { return fault.Reason().Worded(tr.catalogue) }

func (tr *translator) problemText(fault domain.Fault, detail domain.Reason) string {
	return fault.With(detail).Worded(tr.catalogue)
}

// explain words a refusal by a use case.
func (r *request) explain(err error) string {
	if unsent, ok := errors.AsType[*access.MailError](err); ok {
		problem, _ := mailProblem(err)
		return r.t("trouble."+problem) + " " + r.Reason(unsent.Fault)
	}
	if problems, ok := errors.AsType[domain.Problems](err); ok {
		texts := make([]string, len(problems))
		for i, problem := range problems {
			texts[i] = r.reason(problem.Reason)
		}
		return strings.Join(slices.Compact(texts), " ")
	}
	return r.reason(domain.ReasonOf(err))
}

func (tr *translator) eventName(name domain.EventName) string {
	return tr.or("event."+string(name), string(name))
}

// TypeName names a type of source or destination.
func (tr *translator) TypeName(name string) string { return tr.or("type."+name, name) }

func (r *request) gallery(template string) (rules.GalleryRule, bool) {
	all := r.use.Rulebook.Gallery(r.Language)
	if i := slices.IndexFunc(all, func(ready rules.GalleryRule) bool { return ready.ID == template }); i >= 0 {
		return all[i], true
	}
	return rules.GalleryRule{}, false
}

// who names an actor.
func (tr *translator) who(by domain.Actor) string {
	via := tr.or("via."+string(by.Via), string(by.Via))
	if by.Name == "" {
		return via
	}
	return by.Name + " · " + via
}

// chip is a short status in a colour: good, warn, bad or idle.
type chip struct{ Tone, Label string }

func (tr *translator) statusChip(status domain.DeliveryStatus) chip {
	tones := map[domain.DeliveryStatus]string{domain.Delivered: "good", domain.DeadLetter: "bad", domain.Retrying: "warn", domain.Held: "warn"}
	return chip{cmp.Or(tones[status], "idle"), tr.t("status." + string(status))}
}

// progressText says why a delivery has not arrived, and when it is tried next.
func (r *request) progressText(progress domain.Progress) string {
	texts := []string{r.or("hold."+string(progress.Hold), ""), r.Reason(progress.Fault)}
	if !progress.NextAt.IsZero() {
		texts = append(texts, r.t("delivery.next", r.When(progress.NextAt)))
	}
	return joined(" ", texts...)
}

// joined leaves out what is empty.
func joined(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// latency words the bound of a class of times. The last class is open.
func (tr *translator) latency(bound time.Duration) string {
	bounds := domain.LatencyBounds()
	if last := len(bounds) - 1; bound == bounds[last] {
		return tr.t("time.over", tr.catalogue.Span(bounds[last-1]))
	}
	return tr.t("time.within", tr.catalogue.Span(bound))
}
