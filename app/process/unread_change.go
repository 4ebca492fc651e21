package process

import (
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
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
	var drafts []deliver.Draft
	for _, id := range p.Rules.Channels.ReadByPeople(change.Shop, set.DestinationsOf(hiddenEvents(in.cmd))) {
		if !slices.Contains(informed, id) {
			drafts = append(drafts, deliver.Draft{
				DeliverySpec: domain.DeliverySpec{Destination: id, Notice: notice.Kind, Thread: order},
				Message:      domain.OutboundMessage{Message: message},
				Once:         "unread/" + order + "/" + id + "/" + change.Now.Format(time.DateOnly),
			})
		}
	}
	return p.Notifier.Outbox.Queue(view, change, cause, drafts)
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
