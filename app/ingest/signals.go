package ingest

import (
	"slices"

	"notify/app"
	"notify/app/process"
	"notify/app/sources"
	"notify/domain"
)

// applyEraseOrInstall carries out what a signal demands whatever the rules say, and reports whether that was anything.
func (r Router) applyEraseOrInstall(view app.View, change *app.Change, entry domain.Entry, signal domain.Signal) (bool, error) {
	sourceID := entry.Arrival().Source
	if signal.Erase != "" {
		buyers := app.BuyerTags(r.Store, entry.Shop, sourceID, signal.Buyer)
		erase := domain.Erase{Scope: signal.Erase, Source: sourceID, Trace: entry.ID, Buyers: buyers}
		for _, id := range signal.EraseOrders {
			order := domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: id}}
			ties, err := sources.NewIdentifier(view, change.Shop, *change.Shop.Source(sourceID), signal.Instance).Ties(order, nil, entry.At)
			if err != nil {
				return false, err
			}
			erase.Ties = append(erase.Ties, ties.Firm...)
		}
		change.Enqueue(domain.Task{Queue: app.TimerQueue, Command: erase})
	}
	if signal.InstallStatus != "" {
		return r.Sources.SetStatus(view, change, sourceID, signal.InstallStatus, signal.At, entry.ID)
	}
	return signal.Erase != "", nil
}

// wanted cuts a signal down to what some rule needs, so that nothing else is fetched.
func (r Router) wanted(source domain.Source, needs []domain.EventName, signal domain.Signal, recovered bool) (domain.Signal, bool) {
	if source.Disabled || source.State.InstallStatus == domain.Uninstalled {
		return signal, false
	}
	needed := func(event domain.EventName) bool { return slices.Contains(needs, event) }
	if !needed(signal.Native) {
		signal.Native = ""
	}
	if r.needsEvents(source, needed, signal, recovered) {
		return signal, true
	}
	signal.Events, signal.Derive, signal.Measured, signal.Fetch, signal.Detail = nil, false, false, false, nil
	return signal, signal.Native != ""
}

// needsEvents reports whether the catalogue events that a signal may amount to have to be found.
func (r Router) needsEvents(source domain.Source, needed func(domain.EventName) bool, signal domain.Signal, recovered bool) bool {
	switch {
	case slices.ContainsFunc(signal.Events, needed):
		return true
	case signal.Derive && !signal.Fetch:
		return true // comparing costs no call, and a rule that is added later finds the order's state ready
	case signal.Derive && slices.ContainsFunc(domain.OrderChanges(), needed):
		return true
	case signal.Derive && recovered && needed(domain.OrderCreated):
		return true // the order's creation may have been missed too
	case signal.Measured && slices.ContainsFunc(domain.StockEvents(), needed):
		return true
	}
	// A source that cannot be asked tells only this once that an order is gone.
	return signal.States(domain.OrderDeleted) && !r.Sources.HasAPI(source)
}

// byOrder groups signals so that each order can be logged, and found, under its own number. Other entities share a group.
func byOrder(signals []domain.Signal) (groups [][]domain.Signal) {
	places := map[string]int{}
	for _, signal := range signals {
		order := orderOf(signal)
		if _, known := places[order]; !known {
			places[order], groups = len(groups), append(groups, nil)
		}
		groups[places[order]] = append(groups[places[order]], signal)
	}
	return groups
}

func orderOf(signal domain.Signal) string {
	if signal.OrderID() == "" {
		return ""
	}
	return process.Subject(signal, signal.Detail)
}

// ignored is the entry that says why a webhook led to nothing.
func ignored(webhook domain.Entry, source domain.Source, signals []domain.Signal) domain.Entry {
	fact, subject := domain.WebhookIgnored{Source: source.ID}, ""
	for _, signal := range signals {
		fact.Why = fact.Why.Or(signal.Remark)
		for _, event := range signal.Events {
			if !slices.Contains(fact.Events, event) {
				fact.Events = append(fact.Events, event)
			}
		}
	}
	switch {
	case source.Disabled:
		fact.Why = domain.Because("webhook.source_off")
	case source.State.InstallStatus == domain.Uninstalled:
		fact.Why = domain.Because("webhook.uninstalled")
	case len(signals) == 1 && signals[0].InstallStatus != "":
		fact.Why = domain.Because("webhook.install_status_known", signals[0].InstallStatus)
	}
	oneEntity := !slices.ContainsFunc(signals, func(signal domain.Signal) bool { return signal.Entity.ID != signals[0].Entity.ID })
	if oneEntity || orderOf(signals[0]) != "" {
		subject = process.Subject(signals[0], signals[0].Detail)
	}
	return domain.Entry{Trace: webhook.ID, Subject: subject, Fact: fact}
}
