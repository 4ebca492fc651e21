package shops

import (
	"iter"
	"slices"
	"time"

	"notify/app"
	"notify/app/process"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// recentEvents is how far back two webhooks that nobody listened to are recognised as the same change.
const recentEvents = 4096

// history reads a shop's past as events, for a backtest.
type history struct {
	sources   sources.Types
	view      app.View
	shop      *domain.Shop
	rules     *rules.Set
	from, now time.Time
	// heard are the events that are worth reading.
	heard []domain.EventName
}

type pastEvent struct {
	domain.Event
	entry domain.Entry
}

func (p history) hears(event domain.EventName) bool { return slices.Contains(p.heard, event) }

// events yields those that were raised, and those that webhooks stated when no rule listened.
func (p history) events() iter.Seq2[pastEvent, error] {
	types := domain.TypesOf(domain.EventRaised{}, domain.WebhookIgnored{})
	if slices.ContainsFunc(p.heard, func(event domain.EventName) bool { return event.Kind() == "" }) {
		types = append(types, domain.TypesOf(domain.WebhookReceived{}, domain.WebhookRecovered{})...)
	}
	return func(yield func(pastEvent, error) bool) {
		var recent recentKeys
		for entry, err := range app.Entries(p.view, app.EntryFilter{Page: app.Page{Since: p.from}, Types: types}) {
			var events []domain.Event
			if err == nil {
				events, err = p.eventsOf(entry, &recent)
			}
			if err != nil {
				yield(pastEvent{}, err)
				return
			}
			for _, event := range events {
				if !yield(pastEvent{Event: event, entry: entry}, nil) {
					return
				}
			}
		}
	}
}

func (p history) eventsOf(entry domain.Entry, recent *recentKeys) ([]domain.Event, error) {
	switch fact := entry.Fact.(type) {
	case domain.EventRaised:
		if !fact.Event.InCatalogue() || !p.hears(fact.Event) {
			return nil, nil
		}
		event, err := app.LoggedEvent(p.view, fact.EventRef)
		return []domain.Event{event}, err
	case domain.WebhookIgnored:
		if !slices.ContainsFunc(fact.Events, p.hears) {
			return nil, nil
		}
		return p.unheard(entry, fact, recent)
	}
	arrival := entry.Arrival()
	source := p.shop.Source(arrival.Source)
	if source == nil || arrival.RepeatOf != 0 || !p.hears(domain.NativeEvent(source.Type, arrival.Topic)) {
		return nil, nil
	}
	signals, err := p.signals(source.ID, entry)
	var events []domain.Event
	for _, signal := range signals {
		if p.hears(signal.Native) {
			events = append(events, domain.Event{Name: signal.Native, Source: source.ID, Entity: signal.Entity, At: signal.At})
		}
	}
	return events, err
}

// signals gives none for a webhook that can no longer be read.
func (p history) signals(sourceID string, webhook domain.Entry) ([]domain.Signal, error) {
	source := p.shop.Source(sourceID)
	if source == nil {
		return nil, nil
	}
	signals, err := p.sources.Signals(p.view, *source, webhook)
	if domain.CodeOf(err) == domain.Internal {
		return nil, err
	}
	return signals, nil
}

func (p history) unheard(entry domain.Entry, ignored domain.WebhookIgnored, recent *recentKeys) ([]domain.Event, error) {
	signals, err := p.signals(ignored.Source, domain.Entry{ID: entry.Trace, At: entry.At})
	if len(signals) == 0 {
		signals = []domain.Signal{{Entity: domain.Entity{ID: entry.Subject}, At: entry.At, Events: ignored.Events, Revision: entry.ID.String()}}
	}
	var events []domain.Event
	for _, signal := range signals {
		for _, name := range signal.Events {
			if !p.hears(name) || !recent.add(domain.Occurrence{Name: name, Transition: signal.Revision}.Once(ignored.Source, signal.Entity)) {
				continue
			}
			event := domain.Event{Name: name, Source: ignored.Source, Entity: signal.Entity, At: signal.At, Missing: domain.FaultNotFetched}
			if signal.Detail != nil {
				event = event.With(*signal.Detail)
				event.Missing = ""
			}
			events = append(events, event)
		}
	}
	return events, err
}

// recentKeys remembers between recentEvents and twice as many keys.
type recentKeys struct{ older, newer map[string]bool }

func (r *recentKeys) add(key string) (isNew bool) {
	if r.older[key] || r.newer[key] {
		return false
	}
	if r.newer == nil || len(r.newer) == recentEvents {
		r.older, r.newer = r.newer, map[string]bool{}
	}
	r.newer[key] = true
	return true
}

// scheduled yields the summaries or alarms that a rule would have had in the period.
func (p history) scheduled(rule rules.Rule, zone *time.Location) iter.Seq2[domain.Event, error] {
	return func(yield func(domain.Event, error) bool) {
		if name, schedule := rule.Trigger.Events[0], rule.Trigger.Schedule(); name.Timed() {
			for at := schedule.Next(p.from.In(zone)); !at.After(p.now); at = schedule.Next(at) {
				if !yield(p.report(name, at)) {
					return
				}
			}
			return
		}
		var lastOrder time.Time
		alarmBefore := func(next time.Time) bool {
			quiet := process.Silence{Since: domain.Later(lastOrder, p.from), LastOrder: lastOrder}
			at := quiet.Since.Add(rule.Trigger.Silence)
			return at.After(next) || yield(quiet.Event(at), nil)
		}
		for entry, err := range app.Entries(p.view, app.EntryFilter{Page: app.Page{Since: p.from}, Event: domain.OrderCreated}) {
			if err != nil {
				yield(domain.Event{}, err)
				return
			}
			raised, _ := entry.Fact.(domain.EventRaised)
			if !alarmBefore(raised.Occurred) {
				return
			}
			lastOrder = domain.Later(lastOrder, raised.Occurred)
		}
		alarmBefore(p.now)
	}
}

// report gives a list no detail: which orders were open at a past moment is not kept.
func (p history) report(name domain.EventName, at time.Time) (domain.Event, error) {
	if name == domain.ListOrders {
		return domain.Event{Name: name, At: at, Missing: domain.FaultErased}, nil
	}
	return process.Summarise(p.view, name, at, true)
}
