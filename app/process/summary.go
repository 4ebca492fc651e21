package process

import (
	"slices"
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Summaries works out what a shop's orders add up to, and says what Notify was not there to see.
type Summaries struct {
	Sources sources.Types
	Rules   *rules.Compiler
}

// summary is the summary at a time in the shop's zone. It says what Notify did not see, and compares only like with like.
func (s Summaries) summary(view app.View, shop *domain.Shop, name domain.EventName, at, now time.Time) (domain.Event, error) {
	covered, before := domain.SummaryPeriods(name, at)
	unheard, err := s.unheardSources(view, shop)
	if err != nil {
		return domain.Event{}, err
	}
	stopped, err := sourcesStopped(view, shop, before.From)
	if err != nil {
		return domain.Event{}, err
	}
	for id, stop := range stopped {
		if stop.After(covered.From) {
			unheard = append(unheard, id)
		}
	}
	// Without its cancellations the period before would look better than it was.
	since := s.followedSince(shop, domain.OrderCreated, now)
	compare := len(unheard)+len(stopped) == 0 && !domain.Later(since, s.followedSince(shop, domain.OrderCancelled, now)).After(before.From)
	event, err := Summarise(view, name, at, compare)
	if err != nil {
		return event, err
	}
	summary := event.Detail.Summary
	summary.UnheardSources = slices.Compact(slices.Sorted(slices.Values(unheard)))
	if since.After(covered.From) {
		summary.CountedSince, summary.Unseen = since, !since.Before(covered.To) && summary.Orders == 0
	}
	return event, nil
}

// Summarise sums up the period that a summary at the given time, in the shop's zone, is about.
func Summarise(view app.View, name domain.EventName, at time.Time, compare bool) (domain.Event, error) {
	covered, before := domain.SummaryPeriods(name, at)
	orders, err := view.OrdersPlaced(covered.From, covered.To)
	if err != nil {
		return domain.Event{}, err
	}
	var sales domain.Sales
	for _, order := range orders {
		if !order.Counts() || !order.Earns() {
			continue
		}
		detail, err := app.StoredDetail(view, order.Detail)
		if err != nil {
			return domain.Event{}, err
		}
		if detail == nil || detail.Order == nil {
			sales = domain.Sales{} // a ranking that lacks an order may be the wrong one
			break
		}
		sales.Add(detail.Order.Items)
	}
	summary := domain.Summarise(covered.From, orders, sales)
	summary.LastDay = domain.ClockTime(0).On(domain.Later(covered.From, covered.To.Add(-time.Nanosecond)))
	if compare {
		earlier, err := view.OrdersPlaced(before.From, before.To)
		switch {
		case err != nil:
			return domain.Event{}, err
		case name == domain.MonthlySummary:
			summary.CompareMonths(earlier)
		default:
			summary.Compare(earlier)
		}
	}
	entity := domain.Entity{Kind: domain.KindSummary, ID: covered.From.Format(time.DateOnly)}
	return domain.Event{Name: name, At: at, Entity: entity, Detail: domain.Detail{Summary: &summary}}, nil
}

// followedSince returns the time from which every source that is switched on has been followed for an event.
func (s Summaries) followedSince(shop *domain.Shop, event domain.EventName, now time.Time) time.Time {
	since := trusted(shop.State.CreatedAt, now, shop)
	for _, source := range shop.Sources {
		since = domain.Later(since, s.sourceFollowedSince(shop, source, event, now))
	}
	return since
}

// sourceFollowedSince is zero for a source that is not followed for the event.
func (s Summaries) sourceFollowedSince(shop *domain.Shop, source domain.Source, event domain.EventName, now time.Time) time.Time {
	set := s.Rules.For(shop)
	watermark, followed := source.State.Since[event]
	if !followed || !slices.Contains(set.Needs[source.ID], event) {
		return time.Time{}
	}
	// A source without an API has watermarks whatever the rules, but not all its webhooks are read without one.
	if !s.Sources.HasAPI(source) {
		first := now
		for _, rule := range set.Rules {
			if rule.State.Since.Before(first) && slices.Contains(s.Sources.Needs(source, rule.Trigger), event) {
				first = rule.State.Since
			}
		}
		watermark = domain.Later(watermark, first)
	}
	return trusted(watermark, now, shop)
}

// unheardSources lists the sources that are switched on and may have orders that Notify has not counted.
func (s Summaries) unheardSources(view app.View, shop *domain.Shop) ([]string, error) {
	var ids []string
	for _, source := range shop.Sources {
		remote := s.Sources.HasAPI(source)
		cutOff := source.State.Bar() != "" || remote && !source.State.Connected || source.State.CatchUpProblem != nil
		if cutOff && !source.Disabled && source.State.InstallStatus != domain.Uninstalled {
			ids = append(ids, source.ID)
		}
	}
	pending, err := view.PendingTasks()
	for _, task := range pending {
		if cmd, _ := task.Command.(domain.ProcessSignal); cmd.Signal.States(domain.OrderCreated) && !slices.Contains(ids, cmd.Source) {
			ids = append(ids, cmd.Source)
		}
	}
	return ids, err
}

// sourcesStopped returns when each source was removed, uninstalled or switched off, if that was since a time and it still is.
func sourcesStopped(view app.View, shop *domain.Shop, since time.Time) (map[string]time.Time, error) {
	stopped := map[string]time.Time{}
	for _, source := range shop.Sources {
		if source.State.InstallStatus == domain.Uninstalled && source.State.InstallStatusSince.After(since) {
			stopped[source.ID] = source.State.InstallStatusSince
		}
	}
	for entry, err := range app.Entries(view, app.EntryFilter{Page: app.Page{Since: since}, Acts: true, Types: domain.TypesOf(domain.ShopChanged{})}) {
		if err != nil {
			return nil, err
		}
		changed, _ := entry.Fact.(domain.ShopChanged)
		for _, change := range changed.Changes {
			source := shop.Source(change.ID)
			off := source == nil || source.Disabled
			if change.Part == domain.PartSource && off && (change.Action == domain.Removed || slices.Contains(change.Fields, "enabled")) {
				stopped[change.ID] = entry.At
			}
		}
	}
	return stopped, nil
}
