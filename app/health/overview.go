package health

import (
	"context"
	"maps"
	"slices"
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// OverviewDays is how far the overview looks back, today included.
const OverviewDays = 14

// Overview is how a shop fares.
type Overview struct {
	domain.Statistics
	Concerns []Concern
	// LastHeard is when each source last sent a webhook, if it did within the overview's days.
	LastHeard map[string]time.Time
}

// ConcernKind is something that needs an owner's attention.
type ConcernKind string

// The concerns.
const (
	ConcernNoRules     ConcernKind = "no_rules"
	ConcernBrokenRule  ConcernKind = "broken_rule"
	ConcernSource      ConcernKind = "source_trouble"
	ConcernRefused     ConcernKind = "refused_requests"
	ConcernPaused      ConcernKind = "destination_paused"
	ConcernDeadLetters ConcernKind = "dead_letters"
	ConcernSkipped     ConcernKind = "skipped"
	ConcernRetrying    ConcernKind = "retrying"
	ConcernOutage      ConcernKind = "outage"
	ConcernUnreadable  ConcernKind = "unreadable_webhooks"
	ConcernUnconfirmed ConcernKind = "unconfirmed_recipients"
)

// Concern is one thing to fix.
type Concern struct {
	Kind ConcernKind
	// About is the source, destination or rule.
	About  string
	Fault  domain.Fault
	Detail domain.Reason
	Count  int
	// Entry is where to read more.
	Entry domain.EntryID
}

// Counts are the projections that add up what happened.
type Counts interface {
	Tallies(ctx context.Context, shopID string, from, to time.Time) ([]domain.Tally, error)
	// DeliveryCounts counts those that came to a status other than delivered since a time, with the latest last.
	DeliveryCounts(ctx context.Context, shopID string, status domain.DeliveryStatus, since time.Time) ([]app.DeliveryCount, error)
}

// Monitor says how a shop fares.
type Monitor struct {
	Store  app.Store
	Counts Counts
	Rules  *rules.Compiler
}

// Overview reads the tallies and the latest rows, at most those of its days' failures, so it costs the same however long the log is.
func (m Monitor) Overview(ctx context.Context, shop *domain.Shop) (Overview, error) {
	view, now := m.Store.View(ctx, shop.ID), m.Store.Now().In(shop.Zone())
	from := domain.ClockTime(0).On(domain.AddDays(now, 1-OverviewDays))
	tallies, err := m.Counts.Tallies(ctx, shop.ID, from, now.Add(domain.StatisticsPeriod))
	if err != nil {
		return Overview{}, err
	}
	headlines, err := view.Entries(app.EntryFilter{Page: app.Page{Newest: true, Limit: 50}, Headlines: true})
	if err != nil {
		return Overview{}, err
	}
	overview := Overview{Statistics: domain.Summed(tallies, from, OverviewDays), LastHeard: map[string]time.Time{}}
	if !slices.ContainsFunc(shop.Rules, func(rule domain.Rule) bool { return !rule.Disabled }) {
		overview.Concerns = append(overview.Concerns, Concern{Kind: ConcernNoRules})
	}
	for _, rule := range m.Rules.For(shop).Rules {
		if rule.Broken() {
			overview.Concerns = append(overview.Concerns, Concern{Kind: ConcernBrokenRule, About: rule.ID})
		}
	}
	for _, source := range shop.Sources {
		overview.addSource(source, tallies, headlines, now)
	}
	for _, destination := range shop.Destinations {
		if destination.State.Paused != "" && !destination.Disabled {
			overview.Concerns = append(overview.Concerns, Concern{Kind: ConcernPaused, About: destination.ID, Fault: destination.State.Paused})
		}
	}
	for _, status := range []domain.DeliveryStatus{domain.DeadLetter, domain.Skipped, domain.Retrying, domain.Held} {
		counts, err := m.Counts.DeliveryCounts(ctx, shop.ID, status, from)
		if err != nil {
			return overview, err
		}
		for _, destination := range shop.Destinations {
			if concern := concernAbout(destination, status, counts); concern.Count > 0 && !destination.Disabled {
				overview.Concerns = append(overview.Concerns, concern)
			}
		}
	}
	for _, destination := range shop.Destinations {
		waiting := slices.DeleteFunc(slices.Collect(maps.Values(destination.State.Barred)), func(f domain.Fault) bool { return f != domain.FaultUnconfirmed })
		if len(waiting) > 0 && !destination.Disabled {
			overview.Concerns = append(overview.Concerns,
				Concern{Kind: ConcernUnconfirmed, About: destination.ID, Fault: domain.FaultUnconfirmed, Count: len(waiting)})
		}
	}
	return overview, nil
}

func (o *Overview) addSource(source domain.Source, tallies []domain.Tally, headlines []domain.Entry, now time.Time) {
	if problem := sources.Problem(source); problem != nil {
		o.Concerns = append(o.Concerns, Concern{Kind: ConcernSource, About: source.ID, Fault: problem.Fault, Detail: problem.Detail})
	}
	refused := Concern{Kind: ConcernRefused, About: source.ID, Fault: domain.FaultWrongSignature}
	accepted, rejected := domain.MeasureWebhooks(source.ID), domain.MeasureRefused(source.ID)
	for _, tally := range tallies {
		switch {
		case tally.Measure == accepted:
			// Anybody can send a forgery, so refusals matter only while nothing is accepted.
			o.LastHeard[source.ID], refused.Count = tally.Period, 0
		case tally.Measure == rejected && now.Sub(tally.Period) < domain.Day && tally.Period.After(o.LastHeard[source.ID]):
			refused.Count += tally.Count
		}
	}
	unreadable := Concern{Kind: ConcernUnreadable, About: source.ID}
	for _, entry := range slices.Backward(headlines) {
		var from string
		switch fact := entry.Fact.(type) {
		case domain.EventRaised:
			from = fact.Source
		case domain.WebhookIgnored:
			from = fact.Source
		case domain.WebhookUnreadable:
			from = fact.Source
			if from == source.ID && now.Sub(entry.At) < domain.Day {
				unreadable.Count, unreadable.Entry = unreadable.Count+1, entry.ID
			}
		}
		if from == source.ID {
			o.LastHeard[from] = domain.Later(o.LastHeard[from], entry.At)
		}
	}
	for _, concern := range []Concern{refused, unreadable} {
		if concern.Count > 0 && !source.Disabled {
			o.Concerns = append(o.Concerns, concern)
		}
	}
}

var deliveryConcerns = map[domain.DeliveryStatus]ConcernKind{
	domain.DeadLetter: ConcernDeadLetters, domain.Skipped: ConcernSkipped, domain.Retrying: ConcernRetrying, domain.Held: ConcernOutage,
}

// concernAbout adds up a destination's counts, but for deliveries that the owner can or need do nothing about.
func concernAbout(destination domain.Destination, status domain.DeliveryStatus, counts []app.DeliveryCount) Concern {
	concern := Concern{Kind: deliveryConcerns[status], About: destination.ID}
	for _, some := range counts {
		fixed := some.Fault == domain.FaultDisabled || some.Fault == domain.FaultUnconfirmed && len(destination.State.Barred) == 0
		// Quiet hours and digests hold a message without a fault, and a pause is a concern of its own.
		outage := some.Fault != "" && destination.State.Paused == ""
		if some.Destination == destination.ID && (status != domain.Skipped || fixed) && (status != domain.Held || outage) {
			concern.Fault, concern.Entry = some.Fault, some.Latest
			concern.Count += some.Count
		}
	}
	return concern
}
