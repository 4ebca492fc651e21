package deliver

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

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

// Test sends a test message now and says how it went. One that arrives resumes a paused destination, and ends an outage.
func (t Tester) Test(ctx context.Context, shopID, destinationID string, by domain.Actor) (domain.Outcome, error) {
	shop, err := app.Admit(t.Store.View(ctx, shopID), by)
	if err != nil {
		return domain.Outcome{}, err
	}
	to := shop.Destination(destinationID)
	if to == nil {
		return domain.Outcome{}, errNoDestination(shop, destinationID)
	}
	granted, err := t.Quotas.Spend(ctx, app.Quota(t.Store, 10, 10*time.Minute, "test", shopID), app.Quota(t.Store, 100, domain.Day, "test", shopID))
	if !granted {
		return domain.Outcome{}, cmp.Or(err, errTooManyTests)
	}
	outcome, err := t.send(ctx, shop, *to)
	if err != nil {
		return outcome, err
	}
	// What was sent is logged even if the owner has not waited for it, or has lost their access since.
	return outcome, t.record(context.WithoutCancel(ctx), shopID, *to, outcome, by)
}

func (t Tester) record(ctx context.Context, shopID string, to domain.Destination, outcome domain.Outcome, by domain.Actor) error {
	arrived := outcome.Disposition == domain.Accepted
	var waiting []domain.ShopDestination
	if traits := t.Channels.Traits(to); arrived && !traits.Machine {
		// If this fails, the next probe ends the outage.
		_ = t.Endpoints.update(ctx, traits, func(state *domain.EndpointState, _ time.Time) { waiting = state.Recover() })
	}
	return app.Update(ctx, t.Store, shopID, domain.Actor{}, func(view app.View, change *app.Change) error {
		change.Append(domain.Entry{By: by, Fact: domain.DestinationTested{Destination: to.ID, Outcome: outcome}}, nil)
		WakeLater(change, waiting, true)
		if current := change.Shop.Destination(to.ID); !arrived || current == nil || !t.Channels.SameAddress(*current, to) || current.State.Paused == "" {
			return nil
		}
		_, err := app.Admit(view, by)
		if err == nil {
			resume(change, to.ID, by)
		} else if !errors.Is(err, app.ErrNoCredential) {
			return err
		}
		return nil
	})
}

func (t Tester) send(ctx context.Context, shop *domain.Shop, to domain.Destination) (domain.Outcome, error) {
	// Vendors allow a short burst, so only a longer wait holds a test back. An outage does not.
	const burst = 2 * time.Second
	traits, throttled := t.Channels.Traits(to), false
	if len(traits.RateLimits) > 0 {
		err := t.Endpoints.update(ctx, traits, func(state *domain.EndpointState, now time.Time) {
			throttled = state.ReadyAt(traits.RateLimits).After(now.Add(burst))
			if !throttled {
				state.Take(traits.RateLimits, now)
			}
		})
		if err != nil || throttled {
			return domain.Outcome{Disposition: domain.Throttled, Fault: domain.FaultRateLimited}, err
		}
	}
	var msg domain.OutboundMessage
	if traits.Machine {
		msg.EnvelopeID, msg.Event = uuid.NewString(), domain.Event{Name: domain.TestEvent, At: t.Store.Now()}
	} else {
		msg.Message = t.Notifier.Message(shop, domain.Notice{Kind: domain.NoticeTest, About: to.ID}, t.Store.Now())
	}
	// A browser is waiting, and a test is never repeated, so it does not get the minutes that mail otherwise has.
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	recipients := Recipients(shop, to.ID)
	outcome := domain.Outcome{Disposition: domain.Rejected, Fault: to.State.Barred[recipients[0]]}
	for _, recipient := range recipients {
		if to.State.Barred[recipient] != "" {
			continue
		}
		msg.DeliveryID, msg.Recipient, msg.UnsubscribeURL = uuid.NewString(), recipient, t.Links.UnsubscribeURL(shop, recipient)
		outcome = t.Channels.Attempt(ctx, AttemptTimeout, to, msg)
		if outcome.Disposition != domain.Accepted {
			break
		}
	}
	return outcome, nil
}
