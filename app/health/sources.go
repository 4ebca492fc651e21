package health

import (
	"cmp"
	"slices"
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// maxUnreadable bounds how many unreadable webhooks are counted.
const maxUnreadable = 2000

func (a *assessment) assessSources() {
	if len(a.shop.Sources) == 0 {
		a.add(domain.Concern{Kind: domain.ConcernNoSource, ShownOnly: true, Since: a.changed(domain.PartSource, "", "enabled").At})
	}
	for _, source := range a.shop.Sources {
		spare := a.dispensable(source)
		if source.Disabled {
			off := a.changed(domain.PartSource, source.ID, "enabled")
			a.add(domain.Concern{
				Kind: domain.ConcernSourceOff, About: source.ID, Since: off.At, Latest: off, Orders: a.ignoredOrders(source, off.Entry),
				ShownOnly: true, Dismissible: spare,
			})
			continue
		}
		if concern, found := a.obstacle(source, spare); found {
			concern.About, concern.Topic = source.ID, app.SourceQueue(source.ID)
			a.add(concern)
		}
		a.assessNotStored(source)
		a.assessUnreadable(source)
	}
}

// dispensable reports whether the shop has a live source, and one for each rule that this source feeds.
func (a *assessment) dispensable(source domain.Source) bool {
	return slices.ContainsFunc(a.shop.Sources, domain.Source.Live) && !slices.ContainsFunc(a.Rules.For(a.shop).Rules, func(rule rules.Rule) bool {
		feeders := a.feeders(rule)
		return slices.ContainsFunc(feeders, func(s domain.Source) bool { return s.ID == source.ID }) && !slices.ContainsFunc(feeders, domain.Source.Live)
	})
}

// ignoredOrders counts the orders in the latest webhooks of a source that is off.
func (a *assessment) ignoredOrders(source domain.Source, after domain.EntryID) int {
	orders := map[string]bool{}
	filter := app.EntryFilter{Page: app.Page{After: after, Newest: true, Limit: maxUnreadable}, Types: domain.TypesOf(domain.WebhookIgnored{})}
	for _, entry := range read(a.view.Entries(filter))(a) {
		if ignored, _ := entry.Fact.(domain.WebhookIgnored); ignored.Source == source.ID && entry.Subject != "" {
			orders[entry.Subject] = true
		}
	}
	return len(orders)
}

// obstacle returns the first thing that keeps a source's orders from coming in. Any later one may be its effect.
func (a *assessment) obstacle(source domain.Source, spare bool) (domain.Concern, bool) {
	waiting := a.waitingForSource(source)
	if problem := sources.Problem(source); problem != nil {
		concern := a.sourceProblem(source, problem)
		concern.Orders, concern.First, concern.Dismissible = waiting.Orders, waiting.First, concern.ShownOnly && spare
		// The trouble is as old as the first order that met it, though a check found it later.
		if waiting.Count > 0 && source.Live() {
			concern.Since = domain.Earlier(cmp.Or(concern.Since, waiting.Since), waiting.Since)
		}
		return concern, true
	}
	if waiting.Count > 0 {
		return waiting, true
	}
	for _, find := range []func(domain.Source) domain.Concern{a.refusals, a.oldSecret, a.silence} {
		if concern := find(source); concern.Kind != "" {
			return concern, true
		}
	}
	return domain.Concern{}, false
}

func (a *assessment) sourceProblem(source domain.Source, problem *domain.SourceError) domain.Concern {
	concern := domain.Concern{Kind: domain.ConcernSource, Fault: problem.Fault, Detail: problem.Detail}
	if !source.Live() {
		concern.ShownOnly, concern.Since = true, source.State.InstallStatusSince
		concern.Latest.At = concern.Since
		return concern
	}
	// A source that has never connected is being set up, and its owner is looking.
	concern.MayPass = !source.State.Connected || problem.Fault != domain.FaultTokenRefused && problem.Fault != domain.FaultMissingRight
	for _, entry := range a.recent(domain.SourceChecked{}) {
		checked, _ := entry.Fact.(domain.SourceChecked)
		if checked.Source != source.ID || checked.CatchingUp != (problem == source.State.CatchUpProblem) {
			continue
		}
		if checked.Problem == nil {
			break
		}
		concern.Since = entry.At
	}
	return concern
}

// waitingForSource counts the webhooks and reminders that wait, if one has failed or a live one has waited for long.
func (a *assessment) waitingForSource(source domain.Source) domain.Concern {
	concern := domain.Concern{Kind: domain.ConcernFetching, MayPass: true}
	orders, stalled := map[string]bool{}, false
	var failed domain.EntryID
	for _, task := range read(a.Store.LaneTasks(a.ctx, a.shop.ID, source.ID+"/"))(a) {
		var since time.Time
		var failures int
		var order string
		switch cmd := task.Command.(type) {
		case domain.ProcessSignal:
			since, failures, order = cmd.Arrived, cmd.Failures, cmd.Signal.OrderID()
		case domain.EvaluateReminder:
			since, failures = domain.Earlier(task.Joined, a.now), cmd.Failures
			if cmd.Event.Entity.Kind == domain.KindOrder {
				order = cmd.Event.Entity.ID
			}
			if failures == 0 {
				continue
			}
		default:
			continue
		}
		trace := domain.TraceOf(task.Command)
		concern.Count++
		if concern.Count == 1 || since.Before(concern.Since) {
			concern.Since, concern.First = since, trace
		}
		if order != "" {
			orders[order] = true
		}
		if failures > 0 {
			failed = max(failed, trace)
		}
		// Mass events and catching up are slow by design.
		stalled = stalled || failures > 0 || task.Priority != domain.Bulk && a.now.Sub(since) >= patience
	}
	concern.Orders, concern.Fault = len(orders), domain.FaultSourceBusy
	if !stalled {
		concern.Count = 0
	}
	if failed != 0 {
		filter := app.EntryFilter{Page: app.Page{Newest: true, Limit: 1}, Trace: failed, Types: domain.TypesOf(domain.DetailDelayed{})}
		concern.Fault = domain.FaultSourceDown
		for _, entry := range read(a.view.Entries(filter))(a) {
			delayed, _ := entry.Fact.(domain.DetailDelayed)
			concern.Fault, concern.Detail = delayed.Fault, delayed.Detail
		}
	}
	return concern
}

// assessUnreadable counts the webhooks that were neither understood nor processed again since.
func (a *assessment) assessUnreadable(source domain.Source) {
	concern := domain.Concern{Kind: domain.ConcernUnreadable, About: source.ID, Dismissible: true}
	newest := func(fact domain.Fact) (entries []domain.Entry) {
		page := app.Page{Newest: true, After: a.shop.State.Dismissed[concern.Key()].Entry}
		for entry, err := range app.Entries(a.view, app.EntryFilter{Page: page, Rare: fact.Type()}) {
			a.err = cmp.Or(a.err, err)
			if err != nil || len(entries) == maxUnreadable {
				break
			}
			entries = append(entries, entry)
		}
		return entries
	}
	unreadable := newest(domain.WebhookUnreadable{})
	if len(unreadable) == 0 {
		return
	}
	reprocessed, orders := map[domain.EntryID]domain.EntryID{}, map[string]bool{}
	for _, entry := range newest(domain.WebhookReprocessed{}) {
		reprocessed[entry.Trace] = max(reprocessed[entry.Trace], entry.ID)
	}
	for _, entry := range slices.Backward(unreadable) {
		fact, _ := entry.Fact.(domain.WebhookUnreadable)
		if fact.Source != source.ID || reprocessed[fact.Webhook] > entry.ID || a.Sources.Restores(source, fact.Why, entry.At) {
			continue
		}
		concern.Count++
		if concern.Count == 1 {
			concern.Since, concern.First = entry.At, entry.ID
		}
		if entry.Subject != "" {
			orders[entry.Subject] = true
		}
		concern.Detail, concern.Latest = domain.Because("concern.unreadable_why", fact.Why), domain.Mark{Entry: entry.ID, At: entry.At}
	}
	concern.Orders = len(orders)
	if concern.Count > 0 {
		a.add(concern)
	}
}
