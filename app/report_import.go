package app

import (
	"context"
	"maps"
	"slices"
	"time"

	"notify/domain"
)

const (
	// importQuiet is how long no old order must have come for an import to count as over.
	importQuiet = 10 * time.Second
	// importPause is how long a source that is still busy may go without one, and the least time between two notices.
	importPause = 15 * time.Minute
)

// forPrograms returns a rule without the destinations that people read.
func (a Adapters) forPrograms(shop *domain.Shop, rule playRule) playRule {
	rule.To = slices.DeleteFunc(slices.Clone(rule.To), func(id string) bool { return !a.isMachine(shop, id) })
	rule.readByPeople = false
	return rule
}

// importVerdict is that of a rule that would have told people of an order, had it been new.
func importVerdict(made decision) domain.Verdict {
	verdict := made.verdict
	if len(made.rule.To) == 0 {
		verdict.Result, verdict.Until = domain.NotMatched, time.Time{}
	}
	verdict.Imported, verdict.Why = true, "an imported order, over 7 days old and from before the rule, is counted in one notice"
	return verdict
}

func importTask(job domain.ImportJob, due time.Time) domain.Task {
	return domain.Task{Job: domain.Job{ReportImport: &job}, Queue: timerQueue, Lane: "import", Key: "import", Due: due}
}

// reportImport sends one notice with the number of imported orders, to whoever would have been told of them.
func (h *Hub) reportImport(ctx context.Context, t task, job domain.ImportJob) error {
	view := h.store.View(ctx, t.Shop)
	due, err := h.importOverAt(view, t.shop)
	if err != nil {
		return err
	}
	if due.After(h.now()) {
		return h.store.Settle(ctx, t.Lease, func(Tx) (Next, error) { return Next{Again: due, Job: domain.Job{ReportImport: &job}}, nil })
	}
	imports, last, err := countImports(view, max(job.After, t.shop.State.ImportReported))
	if err != nil {
		return err
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		if len(imports) == 0 {
			return Next{}, nil
		}
		return Next{}, updateShop(tx, func(shop *domain.Shop) error {
			shop.State.ImportReported, shop.State.ImportReportedAt = last, tx.Now()
			for _, source := range slices.Sorted(maps.Keys(imports)) {
				notice := domain.Notice{Kind: domain.NoticeImport, About: source, Count: imports[source].orders}
				h.notifyOwner(tx, shop, notice, imports[source].unconcerned(shop))
			}
			return nil
		})
	})
}

// importOverAt returns when to look again, or a time that has passed if the notice is due.
func (h *Hub) importOverAt(view View, shop *domain.Shop) (time.Time, error) {
	now := h.now()
	if reported := shop.State.ImportReportedAt; !reported.After(now) && now.Sub(reported) < importPause {
		return reported.Add(importPause), nil
	}
	recent, err := view.Entries(EntryFilter{Page: Page{Since: now.Add(-importPause), Newest: true}, Event: domain.OrderCreated})
	for _, entry := range recent {
		raised, _ := entry.Fact.(domain.EventRaised)
		if !raised.Imported {
			continue
		}
		if age := now.Sub(entry.At); age >= 0 && age < importQuiet {
			return entry.At.Add(importQuiet), nil
		}
		if busy, err := view.QueueBusy(sourceQueueName(raised.Source)); busy || err != nil {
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

func countImports(view View, after domain.EntryID) (imports map[string]*sourceImport, last domain.EntryID, err error) {
	imports = map[string]*sourceImport{}
	var previous domain.EventRaised
	for entry, err := range entries(view, EntryFilter{Page: Page{After: after}, Types: typesOf(domain.EventRaised{}), Headlines: true}) {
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
