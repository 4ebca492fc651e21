package process

import (
	"reflect"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Announcer logs events and queues the messages that rules make of them.
type Announcer struct {
	Sources sources.Types
	Outbox  deliver.Outbox
	Keys    app.Hasher
}

// origin is where in the log an event belongs.
type origin struct {
	deliver.Cause
	// detail is the entry that holds the event's detail.
	detail domain.EntryID
	// evaluated is the entry of a waiting rule's verdict, if the messages follow from one.
	evaluated domain.EntryID
}

func (o origin) ref(event domain.Event) domain.EventRef {
	ref := domain.EventRef{Event: event.Name, Source: event.Source, Entity: event.Entity, Occurred: event.At, Missing: event.Missing}
	if event.Name.Kind() != "" {
		ref.Detail = o.detail
	}
	if order := event.Detail.OrderRef(); order != nil && order.OrderID != event.Order {
		ref.Order = event.Order
	}
	return ref
}

// logDetail logs a detail or its lack, and notes in the origin which entry has it and whose data that is.
func (a Announcer) logDetail(change *app.Change, from *origin, snapshot domain.Snapshot, result fetched, wasFetched bool) {
	switch {
	case result.problem != nil:
		missing := domain.DetailMissing{Source: snapshot.Source, Entity: snapshot.Entity, SourceError: *result.problem, Aliases: snapshot.Aliases}
		change.Append(from.Entry(missing), nil)
	case result.detail != nil:
		snapshot.Amount = result.detail.Amount()
		var fact domain.Fact = domain.DetailRead{Snapshot: snapshot}
		if wasFetched {
			fact = domain.DetailFetched{Snapshot: snapshot}
		}
		from.Buyers = app.BuyerTags(a.Keys, change.ShopID, snapshot.Source, result.detail.Buyer)
		from.detail = change.Append(from.Entry(fact), &domain.Payload{Detail: result.detail, Buyers: from.Buyers})
	}
}

// announce logs an event, unless it was raised before, and queues all that follows from it.
func (a Announcer) announce(view app.View, change *app.Change, from origin, event evaluatedEvent) error {
	if event.dedupKey != "" {
		first, err := view.FirstEntry(event.dedupKey)
		if first != 0 || err != nil {
			change.Append(from.Entry(domain.EventRepeated{Event: event.Name, First: first}), nil)
			return err
		}
	}
	fact := domain.EventRaised{
		EventRef: from.ref(event.Event), Once: event.dedupKey, Test: event.Detail.Test, UID: event.Detail.UID, Imported: event.imported,
	}
	if order := event.Detail.Order; event.Name == domain.OrderCreated && order != nil && event.At.Sub(order.CreatedAt) > time.Hour {
		fact.Placed = order.CreatedAt
	}
	if event.marksOrder {
		fact.Order = event.Order
	}
	for _, made := range event.decisions {
		fact.Verdicts = append(fact.Verdicts, made.Verdict)
	}
	raised := change.Append(from.Entry(fact), nil)
	if event.imported {
		change.Enqueue(importTask(from.Trace, change.Now))
	}
	waits := false
	for _, made := range event.decisions {
		if made.Verdict.Result != domain.Waiting {
			continue
		}
		timer := reminderTask(a.Sources, change.Shop, domain.EvaluateReminder{
			Rule: made.Rule.ID, Event: fact.EventRef, Raised: raised, Trace: from.Trace, Subject: from.Subject,
			Imported: made.Verdict.Imported, Wait: made.Rule.Trigger.Wait,
		})
		timer.Due, timer.Fixed, timer.Priority, waits = made.Verdict.Until, true, from.Priority, true
		change.Enqueue(timer)
	}
	return a.queueMessages(view, change, from, raised, event, waits)
}

// queueMessages queues what the rules that matched ask for. A program gets an event, or the same part of an order, once
// however many rules match, and people get identical messages merged. waits says that some rule has a wait.
func (a Announcer) queueMessages(view app.View, change *app.Change, from origin, raised domain.EntryID, event evaluatedEvent, waits bool) error {
	drafts, withheld := mergedDrafts{index: map[draftKey]int{}}, mergedDrafts{index: map[draftKey]int{}}
	machines := map[string]bool{}
	spec := domain.DeliverySpec{Event: event.Name, Raised: raised, Thread: app.EntityLane(event.Source, event.Thread()), Evaluated: from.evaluated}
	for _, made := range event.decisions {
		if made.Verdict.Result == domain.Withheld {
			for _, id := range made.Rule.To {
				withheld.add(draftKey{destination: id}, deliver.Draft{DeliverySpec: spec}, made.Rule)
			}
		}
		if !made.Verdict.Result.Sends() {
			continue
		}
		shown, _ := made.Rule.Compiled.Narrow(event.Event)
		digests := made.Rule.Trigger.Digest > 0
		if digests && made.Rule.ReadByPeople {
			if err := a.gather(view, change, from.Cause, raised, shown, made); err != nil {
				return err
			}
		}
		wording, part := drafts.wording(made.Message), drafts.part(shown)
		for _, id := range made.Rule.To {
			machine, known := machines[id]
			if !known {
				machine = a.Outbox.Channels.IsMachine(change.Shop, id)
				machines[id] = machine
			}
			draft := deliver.Draft{DeliverySpec: spec}
			draft.Partial = part != wholeOrder
			switch {
			case machine && !event.Name.Scheduled():
				draft.Message.Event, draft.OncePerEvent = shown, waits && !draft.Partial
				drafts.add(draftKey{id, part}, draft, made.Rule)
			case !machine && !digests && made.Rule.ReadByPeople:
				draft.Message.Message = made.Message
				drafts.add(draftKey{id, wording}, draft, made.Rule)
			}
		}
	}
	if err := a.Outbox.Withhold(view, change, from.Cause, withheld.drafts); err != nil {
		return err
	}
	return a.Outbox.Queue(view, change, from.Cause, drafts.drafts)
}

// mergedDrafts merges what several rules ask of one destination.
type mergedDrafts struct {
	drafts   []deliver.Draft
	wordings []domain.Message
	parts    [][]domain.Item
	index    map[draftKey]int
}

type draftKey struct {
	destination string
	// content numbers a wording for people, and a part for a program.
	content int
}

// wording gives identical messages one number.
func (m *mergedDrafts) wording(message domain.Message) int {
	i := slices.IndexFunc(m.wordings, func(other domain.Message) bool {
		return other.Title == message.Title && reflect.DeepEqual(other, message)
	})
	if i < 0 {
		i, m.wordings = len(m.wordings), append(m.wordings, message)
	}
	return i
}

const wholeOrder = -1

// part gives identical parts of an order one number.
func (m *mergedDrafts) part(event domain.Event) int {
	order := event.Detail.Order
	if order == nil || !order.Partial {
		return wholeOrder
	}
	i := slices.IndexFunc(m.parts, func(items []domain.Item) bool { return reflect.DeepEqual(items, order.Items) })
	if i < 0 {
		i, m.parts = len(m.parts), append(m.parts, order.Items)
	}
	return i
}

func (m *mergedDrafts) add(key draftKey, draft deliver.Draft, rule rules.Rule) {
	i, known := m.index[key]
	if !known {
		draft.Destination = key.destination
		i, m.drafts = len(m.drafts), append(m.drafts, draft)
		m.index[key] = i
	}
	merged := &m.drafts[i]
	merged.Rules, merged.Urgent = append(merged.Rules, rule.Version()), merged.Urgent || rule.Trigger.Urgent
}
