package deliver

import (
	"context"
	"time"

	"notify/app"
	"notify/domain"
)

// maxReaddressed ends a message that the vendor keeps sending on to yet another address.
const maxReaddressed = 3

// readdress stores the settings that the vendor has given a destination, unless its owner has changed its address meanwhile.
// All its other state stays, since the readers are the same.
func (c Channels) readdress(change *app.Change, trace domain.EntryID, tried domain.Destination, moved domain.Settings) {
	if current := change.Shop.Destination(tried.ID); current == nil || !c.SameAddress(*current, tried) {
		return
	}
	old := *change.Shop
	shop := change.EditShop()
	shop.Destination(tried.ID).Move(moved)
	if changes := old.ChangesTo(*shop); len(changes) > 0 {
		shop.State.Version++
		change.Log(trace, domain.ShopChanged{Version: shop.State.Version, Changes: changes})
		change.Wake(app.DestinationQueue(tried.ID))
	}
}

// follows reports whether the vendor has named a new address that the message is to be sent to.
func (a attempt) follows() bool {
	return a.outcome.Moved != nil && a.outcome.Disposition != domain.Accepted && a.send.Readdressed < maxReaddressed
}

// recordMoved stores the new address, and has the message sent there in its present place in the queue. That uses no attempt.
func (s Sender) recordMoved(ctx context.Context, a attempt) *app.Change {
	// An outage of the old address may have chosen the message as its probe.
	_ = s.Endpoints.update(ctx, s.Channels.Traits(a.to), func(state *domain.EndpointState, _ time.Time) { state.Outage.Yield(a.send.ID) })
	change, send := a.task.Change(), a.send
	step := send.Step(domain.Progress{Status: domain.Queued})
	change.Log(send.Trace, domain.DeliveryAttempted{DeliveryStep: step, Outcome: a.outcome, Excused: true})
	s.Channels.readdress(change, send.Trace, a.to, *a.outcome.Moved)
	send.Readdressed++
	return change.Again(send, a.place())
}
