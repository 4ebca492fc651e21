package health

import (
	"cmp"
	"context"
	"time"

	"notify/app"
	"notify/domain"
)

// OverviewDays is how far the overview's figures look back, today included.
const OverviewDays = 14

// Overview is how a shop fares.
type Overview struct {
	domain.Statistics
	Concerns []domain.Concern
	// LastHeard is when each source last sent a webhook, if it did within the overview's days.
	LastHeard map[string]time.Time
}

// Overview reads only tallies, the latest entries and what is undelivered, so it costs the same however long the log is.
func (m Monitor) Overview(ctx context.Context, shop *domain.Shop) (Overview, error) {
	a := m.assess(ctx, shop)
	now := a.now.In(shop.Zone())
	from := domain.ClockTime(0).On(domain.AddDays(now, 1-OverviewDays))
	tallies, err := m.Store.Tallies(ctx, shop.ID, from, now.Add(domain.StatisticsPeriod))
	overview := Overview{Statistics: domain.Summed(tallies, from, OverviewDays), Concerns: a.concerns, LastHeard: map[string]time.Time{}}
	for _, source := range shop.Sources {
		measure := domain.MeasureWebhooks(source.ID)
		for _, tally := range tallies {
			if tally.Measure == measure {
				overview.LastHeard[source.ID] = tally.Period
			}
		}
	}
	// The latest headlines have the exact times.
	for _, entry := range read(a.view.Entries(app.EntryFilter{Page: app.Page{Newest: true, Limit: 50}, Headlines: true}))(a) {
		var source string
		switch fact := entry.Fact.(type) {
		case domain.EventRaised:
			source = fact.Source
		case domain.WebhookIgnored:
			source = fact.Source
		case domain.WebhookUnreadable:
			source = fact.Source
		}
		if shop.Source(source) != nil {
			overview.LastHeard[source] = domain.Later(overview.LastHeard[source], entry.At)
		}
	}
	return overview, cmp.Or(err, a.err)
}
