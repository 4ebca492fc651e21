package process

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Lists makes lists of the recent open orders.
type Lists struct {
	Sources sources.Types
	Rules   *rules.Compiler
	Outbox  deliver.Outbox
}

// madeList is a list with the first of its orders and products, as a message shows it.
type madeList struct {
	domain.Event
	// buyers are the tags by which erasure finds that message.
	buyers []string
}

// stored is the event without anything personal.
func (m madeList) stored() domain.Event {
	m.Detail.List = m.Detail.List.Stored()
	return m.Event
}

// Current is the list that a rule would make of what is known now.
func (l Lists) Current(view app.View, shop *domain.Shop, rule rules.Rule, now time.Time) (domain.Event, error) {
	made, err := l.build(view, shop, rule, now, nil)
	return made.Event, err
}

// build judges every recent open order. behind are the sources that it could not wait for.
func (l Lists) build(view app.View, shop *domain.Shop, rule rules.Rule, now time.Time, behind []string) (madeList, error) {
	now = now.In(shop.Zone())
	list := domain.OrderList{Rule: rule.Version(), Partial: l.Rules.Rulebook.Narrows(rule.Rule), Since: domain.ListStart(now)}
	for c, err := range candidates(view, shop, list.Since) {
		if err == nil {
			err = l.evaluate(view, shop, rule, &list, c, now)
		}
		if err != nil {
			return madeList{}, err
		}
	}
	slices.SortFunc(list.Members, func(a, b domain.ListMember) int {
		return cmp.Or(a.Order.CreatedAt.Compare(b.Order.CreatedAt), cmp.Compare(len(a.Key), len(b.Key)), cmp.Compare(a.Key, b.Key))
	})
	list.Count = min(len(list.Members), domain.MaxListed)
	list.Members, list.LeftOut = list.Members[:list.Count], len(list.Members)-list.Count
	if err := l.noteGaps(view, shop, &list, now, behind); err != nil {
		return madeList{}, err
	}
	event := domain.Event{Name: domain.ListOrders, At: now, Entity: domain.Entity{Kind: domain.KindList, ID: now.Format(time.DateOnly)}}
	event.Detail.List = &list
	return readList(view, l.Outbox.Keys, shop.ID, rule, event, domain.MaxShown)
}

// evaluate adds an order to the list if it belongs there. One that cannot be judged is added, as its message would be sent.
func (l Lists) evaluate(view app.View, shop *domain.Shop, rule rules.Rule, list *domain.OrderList, c candidate, now time.Time) error {
	order, stored, err := c.read(view)
	if err != nil || !order.IsOpen() || !order.CreatedAt.IsZero() && order.CreatedAt.Before(list.Since) {
		return err
	}
	if gone, err := c.vanished(view); gone || err != nil {
		return err
	}
	list.Examined++
	event := domain.Event{Name: domain.ListOrders, Source: c.source.ID, Entity: c.entity, At: now, Detail: domain.Detail{Order: &order}}
	var result domain.Result
	switch {
	case stored != nil || rule.Broken():
		result = rule.Evaluate(event).Result
	case c.State != nil:
		result = rule.Compiled.EvaluateImpersonal(event).Result
	case list.Partial:
		result = domain.Withheld
	default:
		result = domain.Unevaluated
	}
	switch result {
	case domain.Withheld:
		list.Withheld++
	case domain.Unevaluated:
		list.Unjudged++
	}
	if !result.Sends() {
		return nil
	}
	list.Members = append(list.Members, domain.ListMember{Source: c.source.ID, Key: c.entity.Identity(), Detail: c.Detail, Order: order.Impersonal()})
	outdated, err := l.needsFetch(view, shop, c, stored)
	if outdated {
		list.Outdated++
	}
	return err
}

// noteGaps says since when the list is complete, and which sources it may be wrong about.
func (l Lists) noteGaps(view app.View, shop *domain.Shop, list *domain.OrderList, now time.Time, behind []string) error {
	summaries := Summaries{Sources: l.Sources, Rules: l.Rules}
	unheard, err := summaries.unheardSources(view, shop)
	if err != nil {
		return err
	}
	stopped, err := sourcesStopped(view, shop, list.Since)
	if err != nil {
		return err
	}
	unheard = slices.Concat(unheard, behind, slices.Collect(maps.Keys(stopped)))
	for _, source := range shop.Sources {
		since := summaries.sourceFollowedSince(shop, source, domain.OrderCreated, now)
		if l.Sources.HasAPI(source) {
			// Its earlier orders have been read: all, or as far back as was allowed when it was given the API.
			since = domain.Earlier(since, source.State.ListsFrom)
			if !source.Disabled && !answers(source) {
				unheard = append(unheard, source.ID)
			}
		}
		if since.After(list.Since) {
			list.CompleteSince = domain.Later(list.CompleteSince, since)
		}
	}
	pending, err := view.PendingTasks()
	for _, task := range pending {
		if cmd, _ := task.Command.(domain.ProcessSignal); cmd.Failures > 0 && cmd.Signal.Entity.Kind == domain.KindOrder {
			unheard = append(unheard, cmd.Source)
		}
	}
	list.UnheardSources = slices.Compact(slices.Sorted(slices.Values(unheard)))
	return err
}

// answers reports whether a source's latest check reached its API.
func answers(source domain.Source) bool {
	fault := sources.FaultOf(source.State.Problem)
	return fault != domain.FaultSourceDown && fault != domain.FaultTokenRefused
}

// readList adds up a stored list, and gives it so many of its orders and products.
func readList(view app.View, keys app.Hasher, shopID string, rule rules.Rule, event domain.Event, limit int) (madeList, error) {
	list, made := *event.Detail.List.Stored(), madeList{Event: event}
	list.Totals, list.Outstanding, list.WithoutDetail, list.WithoutGoods = nil, nil, 0, 0
	var sums domain.ProductSums
	for member, err := range listed(view, rule, event) {
		if err != nil {
			return made, err
		}
		order := member.order
		list.Totals, list.Outstanding = list.Totals.Add(order.Total), list.Outstanding.Add(order.Outstanding)
		sums.Add(order)
		if len(order.Items) == 0 || order.MoreItems > 0 {
			list.WithoutGoods++
		}
		if !member.detailed {
			list.WithoutDetail++
		}
		if len(list.Orders) < limit {
			list.Orders = append(list.Orders, order)
			made.buyers = append(append(made.buyers, member.buyers...), app.TieTags(keys, shopID, member.tie)...)
		}
	}
	products := sums.Products()
	list.ProductCount, list.Products = len(products), products[:min(len(products), limit)]
	made.Detail.List, made.buyers = &list, slices.Compact(slices.Sorted(slices.Values(made.buyers)))
	return made, nil
}

// listedOrder is a list's member as the rule's readers may see it.
type listedOrder struct {
	order    domain.Order
	detailed bool
	buyers   []string
	tie      domain.Tie
}

// listed reads a list's members one at a time, without whatever has been erased since.
func listed(view app.View, rule rules.Rule, event domain.Event) iter.Seq2[listedOrder, error] {
	return func(yield func(listedOrder, error) bool) {
		list := event.Detail.List
		// A rule that cannot be read any more would not keep one supplier from the others' goods.
		if list.Partial && rule.Broken() && len(list.Members) > 0 {
			yield(listedOrder{}, domain.ErrErased)
			return
		}
		for _, member := range list.Members {
			entity := domain.Entity{Kind: domain.KindOrder, ID: member.Order.ID}.Keyed(member.Key)
			read := listedOrder{order: member.Order, tie: domain.TieTo(member.Source, entity)}
			if member.Detail != 0 {
				payload, err := view.Payload(member.Detail)
				if err != nil && domain.CodeOf(err) != domain.NotFound {
					yield(read, err)
					return
				}
				if payload.Detail != nil && payload.Detail.Order != nil {
					read.order, read.detailed, read.buyers = member.With(*payload.Detail.Order), true, payload.Buyers
				}
			}
			one := domain.Event{Name: event.Name, Source: member.Source, Entity: entity, At: event.At, Detail: domain.Detail{Order: &read.order}}
			one, _ = rule.Compiled.Narrow(one)
			read.order = *one.Detail.Order
			if !yield(read, nil) {
				return
			}
		}
	}
}

// decideList writes a list's message. Not even a broken rule sends an empty one.
func decideList(rule rules.Rule, event domain.Event) rules.Decision {
	if event.Detail.List.Count == 0 {
		return rules.Decision{Rule: rule, Verdict: domain.Verdict{RuleVersion: rule.Version(), Evaluation: rule.Compiled.Evaluate(event)}}
	}
	return rule.Decide(event)
}

// saveList logs a list's members, and returns the entry that holds them.
func saveList(change *app.Change, trace domain.EntryID, stored domain.Event) domain.EntryID {
	entry := domain.Entry{Trace: trace, Fact: domain.DetailRead{Snapshot: domain.Snapshot{Entity: stored.Entity}}}
	return change.Append(entry, &domain.Payload{Detail: &stored.Detail})
}

// announce logs a list as its rule's event, and queues it.
func (l Lists) announce(view app.View, change *app.Change, rule rules.Rule, made madeList, dedupKey string) error {
	stored, decision := made.stored(), decideList(rule, made.Event)
	trace := saveList(change, 0, stored)
	ref := domain.EventRef{Event: stored.Name, Entity: stored.Entity, Occurred: stored.At, Detail: trace}
	raised := change.Append(domain.Entry{Trace: trace, Fact: domain.EventRaised{EventRef: ref, Once: dedupKey, Verdicts: []domain.Verdict{decision.Verdict}}}, nil)
	withheld := decision.Verdict.Result == domain.Withheld
	if !decision.Verdict.Result.Sends() && !withheld {
		return nil
	}
	var forPeople, forPrograms []deliver.Draft
	for _, id := range rule.To {
		draft := deliver.Draft{DeliverySpec: domain.DeliverySpec{
			Destination: id, Rules: []domain.RuleVersion{rule.Version()}, Event: stored.Name, Raised: raised,
			Thread: domain.ListThread(rule.ID), Urgent: rule.Trigger.Urgent, Partial: stored.Detail.List.Partial,
		}}
		if l.Outbox.Channels.IsMachine(change.Shop, id) {
			draft.Message.Event = stored
			forPrograms = append(forPrograms, draft)
		} else {
			draft.Message.Message = decision.Message
			forPeople = append(forPeople, draft)
		}
	}
	if withheld {
		return l.Outbox.Withhold(view, change, deliver.Cause{Trace: trace}, slices.Concat(forPrograms, forPeople))
	}
	if err := l.Outbox.Queue(view, change, deliver.Cause{Trace: trace}, forPrograms); err != nil {
		return err
	}
	return l.Outbox.Queue(view, change, deliver.Cause{Trace: trace, Buyers: made.buyers}, forPeople)
}
