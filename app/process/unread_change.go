package process

import (
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/domain"
)

// notifyOfUnreadChange stands in for the events that an order's change may have been, when its detail cannot be
// had. It goes to whoever would have got those, once a day for each order. An order that is gone needs none.
func (p Processor) notifyOfUnreadChange(view app.View, change *app.Change, cause deliver.Cause, in input) error {
	problem := in.result.problem
	if problem.Fault == domain.FaultEntityNotFound {
		return nil
	}
	notice := domain.Notice{Kind: domain.NoticeUnreadChange, About: cause.Subject, Fault: problem.Fault, Detail: problem.Detail}
	message := p.Notifier.Message(change.Shop, notice, change.Now)
	order, set := app.EntityLane(in.cmd.Source, in.cmd.Signal.Entity), p.Rules.For(change.Shop)
	informed := set.DestinationsOf(in.cmd.Signal.Events) // these get the short message of what the webhook stated
	var drafts, withheld []deliver.Draft
	hidden := hiddenEvents(in.cmd)
	for _, id := range set.DestinationsOf(hidden) {
		draft := deliver.Draft{
			DeliverySpec: domain.DeliverySpec{Destination: id, Thread: order},
			Once:         "unread/" + order + "/" + id + "/" + change.Now.Format(time.DateOnly),
		}
		switch {
		case slices.Contains(informed, id):
		case p.Notifier.IsOutsiders(change.Shop, id): // the order may be nothing to them, so it is the owner who is told
			withheld = append(withheld, askedFor(draft, set, hidden))
		case !p.Rules.Channels.IsMachine(change.Shop, id):
			draft.Notice, draft.Message.Message = notice.Kind, message
			drafts = append(drafts, draft)
		}
	}
	if err := p.Notifier.Outbox.Withhold(view, change, cause, withheld); err != nil {
		return err
	}
	return p.Notifier.Outbox.Queue(view, change, cause, drafts)
}

// askedFor names, in a draft, the rules that send its destination any of the events, and one of those.
func askedFor(draft deliver.Draft, set *rules.Set, events []domain.EventName) deliver.Draft {
	for _, rule := range set.Rules {
		if at := slices.IndexFunc(events, rule.Trigger.Hears); at >= 0 && rule.SendsTo(draft.Destination) {
			draft.Rules, draft.Event = append(draft.Rules, rule.Version()), events[at]
		}
	}
	return draft
}

// hiddenEvents lists what only the order's detail could have told.
func hiddenEvents(cmd domain.ProcessSignal) []domain.EventName {
	switch {
	case slices.Contains(cmd.Signal.Events, domain.OrderCreated):
		return []domain.EventName{domain.OrderPaid} // an order can be created paid
	case len(cmd.Signal.Events) > 0:
		return nil
	case cmd.Recovered:
		return append(domain.OrderChanges(), domain.OrderCreated)
	}
	return domain.OrderChanges()
}
