package shops

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/app/query"
	"notify/app/rules"
	"notify/domain"
)

const (
	previewChoices = 8
	// tryTimeout bounds a preview or an estimate, with its wait for the shop's turn.
	tryTimeout = 5 * time.Second
	// EstimatePeriod is how far back an estimate looks, unless the shop has more than query.ScanLimit entries in it.
	EstimatePeriod = 7 * domain.Day
)

// Tried is what an unsaved rule makes of one of the shop's recent events.
type Tried struct {
	RulePreview
	// Entry raised the event. It is zero for a sample, which stands in while the shop has had none.
	Entry domain.EntryID
	// Current says that it is a list of the shop's orders as they are now, which no entry raised.
	Current bool
	// Recent are the events that the rule listens to, newest first.
	Recent []domain.Entry
}

// TryRule previews a rule on the event of the given entry or, if that is zero, on the latest that it matches.
func (b *Backtester) TryRule(ctx context.Context, shop *domain.Shop, rule domain.Rule, chosen domain.EntryID) (_ Tried, err error) {
	ctx, cancel := context.WithTimeout(ctx, tryTimeout)
	defer cancel()
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = app.ErrBusy
		}
	}()
	release, err := b.turns.Take(ctx, shop.ID)
	if err != nil {
		return Tried{}, err
	}
	defer release()
	compiled, problems := b.Rules.Rulebook.Compile(rule, shop.Locale())
	if len(problems) > 0 {
		return Tried{}, problems
	}
	view := b.Store.View(ctx, shop.ID)
	if trigger := compiled.Trigger(); trigger.Hears(domain.ListOrders) {
		return b.tryList(view, shop, rules.Rule{Rule: rule, Compiled: compiled, Trigger: trigger, ReadByPeople: true})
	}
	var tried Tried
	if tried.Recent, err = latestEvents(view, compiled.Trigger().Events, previewChoices); err != nil {
		return tried, err
	}
	candidates := tried.Recent
	if chosen != 0 {
		entry, err := app.EntryByID(view, chosen)
		if err != nil {
			return tried, err
		}
		if raised, _ := entry.Fact.(domain.EventRaised); compiled.Trigger().Hears(raised.Event) {
			candidates = []domain.Entry{entry}
		}
	}
	var shown *domain.Event
	for _, entry := range candidates {
		raised, _ := entry.Fact.(domain.EventRaised)
		event, err := app.LoggedEvent(view, raised.EventRef)
		if err != nil {
			return tried, err
		}
		matches := compiled.Evaluate(event).Result == domain.Matched
		if shown == nil || matches {
			shown, tried.Entry = &event, entry.ID
		}
		if matches {
			break
		}
	}
	tried.RulePreview, err = b.Previewer.PreviewRule(*shop, rule, shown)
	return tried, err
}

// tryList shows the list as it would be now. A logged one has no orders in it.
func (b *Backtester) tryList(view app.View, shop *domain.Shop, draft rules.Rule) (tried Tried, err error) {
	event, err := b.Lists.Current(view, shop, draft, b.Store.Now())
	if err != nil {
		return tried, err
	}
	var shown *domain.Event
	if tried.Current = event.Detail.List.Examined > 0; tried.Current {
		shown = &event
	}
	tried.RulePreview, err = b.Previewer.PreviewRule(*shop, draft.Rule, shown)
	return tried, err
}

func latestEvents(view app.View, names []domain.EventName, limit int) ([]domain.Entry, error) {
	var latest []domain.Entry
	for _, name := range names {
		some, err := view.Entries(app.EntryFilter{Page: app.Page{Newest: true, Limit: limit}, Event: name})
		if err != nil {
			return nil, err
		}
		latest = append(latest, some...)
	}
	slices.SortFunc(latest, func(a, b domain.Entry) int { return cmp.Compare(b.ID, a.ID) })
	return latest[:min(len(latest), limit)], nil
}

// Estimate is how often an unsaved rule would have fired.
type Estimate struct {
	RuleBacktest
	Period time.Duration
}

// EstimateRule backtests one rule over the last week, or as much of it as can be read quickly.
func (b *Backtester) EstimateRule(ctx context.Context, shop *domain.Shop, rule domain.Rule) (Estimate, error) {
	ctx, cancel := context.WithTimeout(ctx, tryTimeout)
	defer cancel()
	release, err := b.turns.Take(ctx, shop.ID)
	if err != nil {
		return Estimate{}, err
	}
	defer release()
	estimate, view := Estimate{Period: EstimatePeriod}, b.Store.View(ctx, shop.ID)
	boundary, err := b.Store.EntryBoundary(ctx, shop.ID, app.Page{Newest: true}, query.ScanLimit)
	if err == nil && boundary != 0 {
		var oldest domain.Entry
		oldest, err = app.EntryByID(view, boundary)
		estimate.Period = min(estimate.Period, b.Store.Now().Sub(oldest.At))
	}
	if err != nil {
		return estimate, err
	}
	// Where it sends, and whether it is on, make no difference to what it matches.
	draft := shop.Clone()
	rule.ID, rule.To, rule.Disabled = cmp.Or(rule.ID, "draft"), []string{"anywhere"}, false
	draft.Rules, draft.Destinations = []domain.Rule{rule}, []domain.Destination{{ID: "anywhere"}}
	results, err := b.Backtest(ctx, draft, estimate.Period, func(float64) {}, rule.ID)
	if ctx.Err() != nil {
		return estimate, app.ErrBusy
	}
	if err != nil {
		return estimate, errorWithin(err, "rules[0]")
	}
	estimate.RuleBacktest = results[0]
	return estimate, nil
}
