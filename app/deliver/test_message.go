package deliver

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"notify/app"
	"notify/domain"
)

var errTooManyTests = domain.Fail(domain.TooFrequent, "test.too_many")

// Tester lets an owner try a destination out.
type Tester struct {
	Store     app.Store
	Quotas    app.Quotas
	Channels  Channels
	Endpoints Endpoints
	Notifier  Notifier
	Links     Unsubscriber
}

// Tested is how a test went for each of a destination's Recipients, in their order.
type Tested []RecipientOutcome

// RecipientOutcome is how a test went for one recipient.
type RecipientOutcome struct {
	Recipient string
	domain.Outcome
	// Barred says that nothing was sent, since they have not agreed to get mail.
	Barred bool
}

// Outcome is the first failure of a message that was sent, or else a success. If nobody could be sent one, it says why.
func (t Tested) Outcome() domain.Outcome {
	sent := slices.DeleteFunc(slices.Clone(t), func(one RecipientOutcome) bool { return one.Barred })
	if len(sent) == 0 {
		return t[0].Outcome
	}
	return sent[max(slices.IndexFunc(sent, func(one RecipientOutcome) bool { return one.Disposition != domain.Accepted }), 0)].Outcome
}

// Arrived counts the recipients who got the message.
func (t Tested) Arrived() (count int) {
	for _, one := range t {
		if one.Disposition == domain.Accepted {
			count++
		}
	}
	return count
}

// Test sends a test message now and says how it went. Like any message, one that finds the
// webhook gone pauses the destination. One that arrives resumes it, and ends an outage.
func (t Tester) Test(ctx context.Context, shopID, destinationID string, by domain.Actor) (Tested, error) {
	shop, err := app.Admit(t.Store.View(ctx, shopID), by)
	if err != nil {
		return nil, err
	}
	to := shop.Destination(destinationID)
	if to == nil {
		return nil, errNoDestination(shop, destinationID)
	}
	granted, err := t.Quotas.Spend(ctx, app.Quota(t.Store, 10, 10*time.Minute, "test", shopID), app.Quota(t.Store, 100, domain.Day, "test", shopID))
	if !granted {
		return nil, cmp.Or(err, errTooManyTests)
	}
	tested, err := t.send(ctx, shop, *to)
	if err == nil && tested.Outcome().Moved != nil {
		moved := *tested.Outcome().Moved
		err = app.Update(ctx, t.Store, shopID, domain.Actor{}, func(_ app.View, change *app.Change) error {
			t.Channels.readdress(change, 0, *to, moved)
			return nil
		})
		if err == nil {
			to = new(*to) // the shop's own is shared
			to.Move(moved)
			tested, err = t.send(ctx, shop, *to)
		}
	}
	if err != nil {
		return nil, err
	}
	// What was sent is logged even if the owner has not waited for it, or has lost their access since.
	return tested, t.record(context.WithoutCancel(ctx), shopID, *to, tested, by)
}

func (t Tester) record(ctx context.Context, shopID string, to domain.Destination, tested Tested, by domain.Actor) error {
	outcome, arrived := tested.Outcome(), tested.Arrived() > 0
	gone := outcome.Disposition == domain.Gone
	var waiting []domain.ShopDestination
	if traits := t.Channels.Traits(to); (arrived || gone) && !traits.Machine {
		// If this fails, the next probe ends the outage.
		_ = t.Endpoints.update(ctx, traits, func(state *domain.EndpointState, now time.Time) {
			if arrived {
				waiting = state.Recover()
			} else {
				waiting = state.Record(domain.Candidate{}, outcome, t.Endpoints.RetryDelays, now).Wake
			}
		})
	}
	fact := domain.DestinationTested{Destination: to.ID, Outcome: outcome}
	if arrived && outcome.Disposition != domain.Accepted {
		fact.Arrived = tested.Arrived()
	}
	return app.Update(ctx, t.Store, shopID, domain.Actor{}, func(view app.View, change *app.Change) error {
		entry := change.Append(domain.Entry{By: by, Fact: fact}, nil)
		WakeLater(change, waiting, arrived)
		switch current := change.Shop.Destination(to.ID); {
		case current == nil || !t.Channels.SameAddress(*current, to):
		case gone && !current.Disabled:
			pause(change, entry, to.ID, outcome.Fault)
		case arrived && current.State.Paused != "":
			if _, err := app.Admit(view, by); err == nil {
				resume(change, to.ID, by)
			} else if domain.CodeOf(err) != domain.Forbidden {
				return err
			}
		}
		return nil
	})
}

// mustWait takes a turn within the rate limit, if it can. Vendors allow a short burst, so only a longer wait holds a test back. An outage does not.
func (t Tester) mustWait(ctx context.Context, traits Traits) (throttled bool, err error) {
	const burst = 2 * time.Second
	if len(traits.RateLimits) == 0 {
		return false, nil
	}
	err = t.Endpoints.update(ctx, traits, func(state *domain.EndpointState, now time.Time) {
		throttled = state.ReadyAt(traits.RateLimits).After(now.Add(burst))
		if !throttled {
			state.Take(traits.RateLimits, now)
		}
	})
	return throttled, err
}

func (t Tester) send(ctx context.Context, shop *domain.Shop, to domain.Destination) (Tested, error) {
	traits := t.Channels.Traits(to)
	throttled, err := t.mustWait(ctx, traits)
	if err != nil {
		return nil, err
	}
	var msg domain.OutboundMessage
	if traits.Machine {
		msg.EnvelopeID, msg.Event = uuid.NewString(), domain.Event{Name: domain.TestEvent, At: t.Store.Now()}
	} else {
		msg.Message = t.Notifier.Message(shop, domain.Notice{Kind: domain.NoticeTest, About: to.ID}, t.Store.Now())
		if t.Notifier.IsOutsiders(shop, to.ID) {
			msg.Message.Link = domain.Link{}
		}
	}
	// A browser is waiting, and a test is never repeated, so it does not get the minutes that mail otherwise has.
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	// Two at a time, so that one mailbox that hangs does not use up the time of the others.
	var sending errgroup.Group
	sending.SetLimit(2)
	recipients := Recipients(shop, to.ID)
	tested := make(Tested, len(recipients))
	for i, recipient := range recipients {
		one, msg := &tested[i], msg
		one.Recipient = recipient
		switch bar := to.State.Barred[recipient]; {
		case bar != "":
			one.Outcome, one.Barred = domain.Outcome{Disposition: domain.Rejected, Fault: bar}, true
		case throttled:
			one.Outcome = domain.Outcome{Disposition: domain.Throttled, Fault: domain.FaultRateLimited}
		default:
			msg.DeliveryID, msg.Recipient, msg.UnsubscribeURL = uuid.NewString(), recipient, t.Links.UnsubscribeURL(shop, recipient)
			sending.Go(func() error {
				one.Outcome = t.Channels.Attempt(ctx, AttemptTimeout, to, msg)
				return nil
			})
		}
	}
	return tested, sending.Wait()
}
