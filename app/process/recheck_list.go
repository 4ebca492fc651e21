package process

import (
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// listFreshFor is how long a list is sent as it was made. It lets all recipients of an ordinary one get the same.
const listFreshFor = 5 * time.Minute

// rewriteList makes a list again that has waited, as for quiet hours, or gives nil if it can go as it is.
func (r Rechecker) rewriteList(view app.View, change *app.Change, send domain.SendMessage, delivery domain.DeliverySpec) (*deliver.Rewritten, error) {
	// A program gets the list of the time that its envelope names.
	if r.Outbox.Channels.IsMachine(change.Shop, send.Destination) {
		return nil, nil
	}
	entry, err := listingOf(view, send.Queued, send.Outbound)
	if err != nil || change.Now.Sub(entry.At) <= listFreshFor {
		return nil, err
	}
	rule, err := r.Rules.AsItWas(view, change.Shop, delivery.Rule())
	if err != nil || rule.Broken() {
		return nil, err
	}
	made, err := Lists{Sources: r.Sources, Rules: r.Rules, Outbox: r.Outbox}.build(view, change.Shop, rule, change.Now, nil)
	if err != nil {
		return nil, err
	}
	decision := decideList(rule, made.Event)
	saveList(change, send.Trace, made.stored())
	if decision.Verdict.Result == domain.Withheld {
		return &deliver.Rewritten{Fault: domain.FaultItemsUnknown}, nil
	}
	return &deliver.Rewritten{Holds: decision.Verdict.Result.Sends(), Message: decision.Message, Buyers: made.buyers}, nil
}
