package health

import (
	"cmp"
	"slices"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// maxUnreadable bounds how many unreadable webhooks are counted.
const maxUnreadable = 2000

func (a *assessment) assessSources() {
	if len(a.shop.Sources) == 0 {
		a.add(domain.Concern{Kind: domain.ConcernNoSource, ShownOnly: true, Since: a.changed(domain.PartSource, "", "enabled").At})
	}
	anyLive := slices.ContainsFunc(a.shop.Sources, domain.Source.Live)
	for _, source := range a.shop.Sources {
		if source.Disabled {
			off := a.changed(domain.PartSource, source.ID, "enabled")
			a.add(domain.Concern{Kind: domain.ConcernSourceOff, About: source.ID, Since: off.At, Latest: off, ShownOnly: true, Dismissible: anyLive})
			continue
		}
		if concern, found := a.obstacle(source, anyLive); found {
			concern.About, concern.Topic = source.ID, app.SourceQueue(source.ID)
			a.add(concern)
		}
		a.assessUnreadable(source)
	}
}

// obstacle returns the first thing that keeps a source's orders from coming in. Any later one may be its effect.
func (a *assessment) obstacle(source domain.Source, anyLive bool) (domain.Concern, bool) {
	waiting := a.waitingForSource(source)
	if problem := sources.Problem(source); problem != nil {
		concern := a.sourceProblem(source, problem)
		concern.Orders, concern.First, concern.Dismissible = waiting.Orders, waiting.First, concern.ShownOnly && anyLive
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
		if concern.Count++; concern.Count == 1 || since.Before(concern.Since) {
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
			if a.err = cmp.Or(a.err, err); err != nil || len(entries) == maxUnreadable {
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
		if fact.Source != source.ID || reprocessed[fact.Webhook] > entry.ID {
			continue
		}
		if concern.Count++; concern.Count == 1 {
			concern.Since, concern.First = entry.At, entry.ID
		}
		if entry.Subject != "" {
			orders[entry.Subject] = true
		}
		concern.Detail, concern.Latest = domain.Because("concern.unreadable_why", fact.Why), domain.Mark{Entry: entry.ID, At: entry.At}
	}
	if concern.Orders = len(orders); concern.Count > 0 {
		a.add(concern)
	}
}
