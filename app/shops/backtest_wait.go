package shops

import (
	"cmp"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// waitLeeway is how long after it is due a reminder is taken to have been evaluated.
const waitLeeway = time.Minute

// sequel is what the log says of an entity from an event until a wait's end.
type sequel struct {
	// first and latest are snapshots. The latest is from the wait's end if some rule looked at the entity then.
	first, latest domain.Entry
	// superseded says that the entity was deleted, or that the event happened again and began a wait of its own.
	superseded bool
	// unread says that a webhook about it was passed over.
	unread bool
}

// judgeAfterWait judges an event as a rule would have found it after its wait.
func (p history) judgeAfterWait(rule *triedRule, logged pastEvent) (outcome, error) {
	event := logged.Event
	due := rule.Compiled.WaitEnds(event, logged.entry.At)
	if due.After(p.now) {
		return outcome{event: event, result: domain.Waiting}, nil
	}
	after, err := p.sequelOf(logged, due)
	source := p.shop.Source(event.Source)
	switch {
	case err != nil:
		return outcome{}, err
	case after.superseded:
		return outcome{event: event, result: domain.NotMatched}, nil
	case source != nil && !p.sources.HasAPI(*source) && event.Entity.Kind != domain.KindOrder && after.latest.ID == 0:
		return p.judge(rule, event), nil // such a source cannot be asked, so a reminder also has only the webhook
	case after.latest.ID == 0 || after.latest.At.Before(due) && (after.unread || source == nil || !p.showsChanges(rule, *source, logged)):
		return unjudged(event, GapWait), nil
	}
	seen, err := app.LoggedEvent(p.view, domain.EventRef{Event: domain.OrderCreated, Detail: after.latest.ID})
	if err != nil || seen.Missing != "" {
		return unjudged(event, GapDetail), err
	}
	event.Detail, event.Missing = seen.Detail, ""
	if state := after.latest.Snapshot().Order; state != nil && seen.Detail.Order != nil {
		event.Detail.Order = new(state.Refresh(*seen.Detail.Order))
	}
	if set, order := after.first.Snapshot().Order, event.Detail.Order; event.Name == domain.OrderStatusChanged && set != nil && order != nil &&
		cmp.Or(set.StatusID, set.Status) != cmp.Or(order.StatusID, order.Status) {
		return outcome{event: event, result: domain.NotMatched}, nil
	}
	return p.judge(rule, event), nil
}

func (p history) sequelOf(logged pastEvent, due time.Time) (after sequel, err error) {
	entries, err := p.view.Entries(app.EntryFilter{
		Page: app.Page{After: logged.entry.Trace}, Subject: logged.Subject(),
		Types: domain.TypesOf(domain.DetailFetched{}, domain.DetailRead{}, domain.EventRaised{}, domain.WebhookIgnored{}),
	})
	for _, entry := range entries {
		if entry.At.After(due.Add(waitLeeway)) || !after.latest.At.Before(due) {
			break
		}
		meanwhile := entry.ID > logged.entry.ID && entry.At.Before(due)
		switch fact := entry.Fact.(type) {
		case domain.EventRaised:
			same := fact.Source == logged.Source && fact.Entity == logged.Entity
			after.superseded = after.superseded || meanwhile && same && (fact.Event == logged.Name || fact.Event == domain.OrderDeleted)
		case domain.WebhookIgnored:
			after.unread = after.unread || meanwhile && fact.Source == logged.Source && slices.ContainsFunc(fact.Events, isOrderChange)
		default:
			// One without a state is an outdated webhook's, or a reminder's.
			snapshot := entry.Snapshot()
			if snapshot.Source == logged.Source && snapshot.Entity == logged.Entity && (snapshot.Order != nil || !entry.At.Before(due)) {
				after.latest = entry
			}
			if after.first.ID == 0 {
				after.first = after.latest
			}
		}
	}
	return after, err
}

func isOrderChange(event domain.EventName) bool { return slices.Contains(domain.OrderChanges(), event) }

// showsChanges reports whether each change of an order that matters to the rule would be in the log.
func (p history) showsChanges(rule *triedRule, source domain.Source, logged pastEvent) bool {
	// No event tells of a change to these, so a source with an API would have to be asked.
	if p.sources.HasAPI(source) && rule.readsOfOrder("tracking_number", "shop_note", "tags", "attributes") {
		return false
	}
	needed := []domain.EventName{domain.OrderPaid, domain.OrderCancelled}
	if logged.Name == domain.OrderStatusChanged || rule.readsOfOrder("status", "previous_status", "status_since") {
		needed = []domain.EventName{domain.OrderStatusChanged}
		if rule.readsOfOrder("paid", "outstanding", "to_pay") {
			needed = append(needed, domain.OrderPaid)
		}
	}
	return !slices.ContainsFunc(needed, func(event domain.EventName) bool { return !p.follows(source, event, logged.entry.At) })
}
