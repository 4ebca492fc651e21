package process

import (
	"context"
	"maps"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/domain"
)

const (
	// importQuiet is how long no old order must have come for an import to count as over.
	importQuiet = 10 * time.Second
	// importPause is how long a source that is still busy may go without one, and the least time between two notices.
	importPause = 15 * time.Minute
)

// Imports sends one notice for orders that came into a shop long after they were placed, in place of a message for each.
type Imports struct{ Notifier deliver.Notifier }

// importVerdict is that of a rule that would have told people of an order, had it been new.
func importVerdict(made rules.Decision) domain.Verdict {
	verdict := made.Verdict
	if len(made.Rule.To) == 0 {
		verdict.Result, verdict.Until = domain.NotMatched, time.Time{}
	}
	verdict.Imported, verdict.Why = true, domain.Because("verdict.imported")
	return verdict
}

func importTask(after domain.EntryID, now time.Time) domain.Task {
	return domain.Task{Command: domain.ReportImport{After: after}, Queue: app.TimerQueue, Lane: "import", Key: "import", Due: now.Add(importQuiet)}
}

// Report sends the number of imported orders, once the import is over, to whoever would have been told of them.
func (i Imports) Report(_ context.Context, task app.Task, cmd domain.ReportImport) (*app.Change, error) {
	change := task.Change()
	due, err := importOverAt(task.View, change.Shop, change.Now)
	if due.After(change.Now) || err != nil {
		return change.Again(cmd, due), err
	}
	imports, last, err := countImports(task.View, max(cmd.After, change.Shop.State.ImportReported))
	if len(imports) == 0 || err != nil {
		return change, err
	}
	shop := change.EditShop()
	shop.State.ImportReported, shop.State.ImportReportedAt = last, change.Now
	for _, source := range slices.Sorted(maps.Keys(imports)) {
		notice := domain.Notice{Kind: domain.NoticeImport, About: source, Count: imports[source].orders}
		if err := i.Notifier.Notify(task.View, change, notice, deliver.Audience{Except: imports[source].unconcerned(shop)}); err != nil {
			return nil, err
		}
	}
	return change, nil
}

// importOverAt returns when to look again, or a time that has passed if the notice is due.
func importOverAt(view app.View, shop *domain.Shop, now time.Time) (time.Time, error) {
	if reported := shop.State.ImportReportedAt; !reported.After(now) && now.Sub(reported) < importPause {
		return reported.Add(importPause), nil
	}
	recent, err := view.Entries(app.EntryFilter{Page: app.Page{Since: now.Add(-importPause), Newest: true}, Event: domain.OrderCreated})
	for _, entry := range recent {
		raised, _ := entry.Fact.(domain.EventRaised)
		if !raised.Imported {
			continue
		}
		if age := now.Sub(entry.At); age >= 0 && age < importQuiet {
			return entry.At.Add(importQuiet), nil
		}
		if busy, err := view.QueueBusy(app.SourceQueue(raised.Source)); busy || err != nil {
			return now.Add(importQuiet), err
		}
		break
	}
	return time.Time{}, err
}

// sourceImport is what came into one source.
type sourceImport struct {
	orders int
	// rules are those that held a message back.
	rules map[string]bool
}

func (i *sourceImport) unconcerned(shop *domain.Shop) map[string]bool {
	unconcerned := map[string]bool{}
	for _, destination := range shop.Destinations {
		unconcerned[destination.ID] = !slices.ContainsFunc(shop.Rules, func(rule domain.Rule) bool {
			return i.rules[rule.ID] && slices.Contains(rule.To, destination.ID)
		})
	}
	return unconcerned
}

func countImports(view app.View, after domain.EntryID) (imports map[string]*sourceImport, last domain.EntryID, err error) {
	imports = map[string]*sourceImport{}
	var previous domain.EventRaised
	for entry, err := range app.Entries(view, app.EntryFilter{Page: app.Page{After: after}, Types: domain.TypesOf(domain.EventRaised{}), Headlines: true}) {
		if err != nil {
			return nil, 0, err
		}
		raised, _ := entry.Fact.(domain.EventRaised)
		if !raised.Imported {
			continue
		}
		if imports[raised.Source] == nil {
			imports[raised.Source] = &sourceImport{rules: map[string]bool{}}
		}
		found := imports[raised.Source]
		// An order's events are logged together.
		if raised.Source != previous.Source || raised.Entity != previous.Entity {
			found.orders++
		}
		for _, verdict := range raised.Verdicts {
			found.rules[verdict.Rule] = found.rules[verdict.Rule] || verdict.Imported
		}
		previous, last = raised, entry.ID
	}
	return imports, last, nil
}
