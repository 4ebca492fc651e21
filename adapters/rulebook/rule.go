package rulebook

import (
	"maps"
	"strings"
	"time"

	"notify/adapters/rulebook/condition"
	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/app/rules"
	"notify/domain"
)

// compiledRule never changes once it is made.
type compiledRule struct {
	book    *Rulebook
	rule    domain.Rule
	locale  domain.Locale
	trigger domain.Trigger
	params  value.Value
	// condition is nil if every event matches.
	condition *condition.Condition
	// items is nil if the rule is about the whole order.
	items *condition.Selection
	// message has the rule's and its template's parts. The rest come from the event's built-in message.
	message layout
	// standsAlone says that the owner wrote the message, so the built-in body and fields would not belong.
	standsAlone bool
	// ready is nil for a rule without a template.
	ready  *readyRule
	effort *domain.Effort
	// elapsed is how long ago the event happened, if the rule is evaluated again after a wait.
	elapsed time.Duration
}

func (r *compiledRule) Within(effort *domain.Effort) rules.CompiledRule {
	limited := *r
	limited.effort = effort
	return &limited
}

func (r *compiledRule) Trigger() domain.Trigger {
	trigger := r.trigger
	trigger.WaitsInStatus = r.ready != nil && r.ready.WaitFrom == "shipment.status_since"
	return trigger
}

// Resolved keeps Template and Params, since the condition and message refer to the
// parameters. The built-in parts are written out if there is only one event to take them from.
func (r *compiledRule) Resolved() domain.Rule {
	rule, message := r.rule, r.message
	if len(r.trigger.Events) == 1 {
		message = r.layoutOver(r.standard(r.trigger.Events[0]))
	}
	rule.Message, rule.Params = message.source(), maps.Clone(rule.Params)
	if r.trigger.Timed() {
		rule.At, rule.Days = new(r.trigger.At), r.trigger.Days
	}
	return rule
}

// prepared adds to an event what the log does not store, since it follows from the rest and from the shop's zone.
func (r *compiledRule) prepared(event domain.Event) domain.Event {
	if order := event.Detail.Order; order != nil {
		event.Detail.Order = new(order.WithOutstanding())
	}
	event.Detail.Invoice, event.Detail.CreditNote = event.Detail.Invoice.DueIn(r.locale.Zone), event.Detail.CreditNote.DueIn(r.locale.Zone)
	return event
}

func (r *compiledRule) scope(event domain.Event) *variables.Scope {
	return &variables.Scope{Event: r.prepared(event), Locale: r.locale, Extra: r.paramsFor(event), Effort: r.effort, Waited: r.waited(event)}
}

func (r *compiledRule) Evaluate(event domain.Event) domain.Evaluation {
	whole := r.evaluateWhole(event)
	if r.items == nil || !whole.Result.Sends() {
		return whole
	}
	if _, part := r.narrow(event); !part.Result.Sends() || r.condition == nil && !part.Why.IsZero() {
		return part
	}
	return whole
}

func (r *compiledRule) evaluateWhole(event domain.Event) domain.Evaluation {
	// A reminder of something that no longer holds is dropped, unless the owner wrote both the
	// condition and the title, and so may be asking for just that.
	if r.elapsed > 0 && undone(event) && (r.condition == nil || isBlank(r.rule.Message.Title)) {
		return domain.Evaluation{Result: domain.NotMatched, Why: domain.Because("verdict.undone")}
	}
	if r.condition == nil {
		return domain.Evaluation{Result: domain.Matched, Why: domain.Because("verdict.no_condition")}
	}
	return r.condition.Evaluate(r.scope(event))
}

func (r *compiledRule) layoutOver(standard *builtIn) layout {
	base := standard.layout()
	if r.standsAlone {
		base.body, base.fields = nil, nil
	}
	message := r.message.over(base)
	if message.label == "" {
		message.label = r.say("phrase.open")
	}
	return message
}

// say words an entry of the catalogue in the shop's language.
func (r *compiledRule) say(code string, args ...any) string {
	return locale.For(r.locale.Language).Text(code, args...)
}

func (r *compiledRule) Render(event domain.Event, result domain.Result) (message domain.Message, fallback domain.Reason) {
	event, _ = r.narrow(event)
	scope, standard := r.scope(event), r.standard(event.Name)
	var err error
	if event.Missing != "" {
		message = r.shortMessage(standard, scope)
	} else if message, err = r.layoutOver(standard).render(scope); err != nil {
		message, fallback = standard.render(scope), domain.ReasonOf(err)
	}

	// A ready rule's title states what its condition found, as in "Big order", so it is wrong if that is unknown.
	unfounded := result == domain.Unevaluated && r.ready != nil && r.ready.When != "" && isBlank(r.rule.Message.Title)
	if message.Title == "" || unfounded {
		message.Title = standard.title(scope)
	}
	// A reminder with a built-in title, such as "New order", would read as a new event.
	builtInTitle := event.Missing != "" || err != nil || result == domain.Unevaluated && isBlank(r.rule.Message.Title)
	if builtInTitle && (r.trigger.Wait > 0 || r.elapsed > 0) {
		message.Title = r.say("phrase.reminder_mark") + " " + message.Title
	}
	if event.Detail.Summary != nil {
		message.Body = tidyBody(r.summaryCaveats(*event.Detail.Summary) + "\n\n" + message.Body)
	}
	if event.Detail.Test {
		message.Title = r.say("phrase.test_mark") + " " + message.Title
	}
	if result == domain.Unevaluated { // first, where no channel cuts it off
		message.Body = tidyBody(r.say("phrase.unjudged") + "\n\n" + message.Body)
	}
	message.Mentions = r.rule.Mentions
	return stamp(message, scope), fallback
}

// shortMessage says what happened to which entity, and why nothing more is known.
func (r *compiledRule) shortMessage(standard *builtIn, scope *variables.Scope) domain.Message {
	reason := scope.Event.Missing.Reason().Worded(r.book.brand.Words(r.locale.Language))
	return domain.Message{
		Title: standard.title(scope),
		Body:  strings.TrimSpace(r.say("phrase.detail_missing") + " " + domain.EscapeMarkdown(reason)),
		Color: colors["grey"],
	}
}
