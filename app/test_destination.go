package app

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"notify/domain"
)

var errTooManyTests = domain.Errorf(domain.TooFrequent, "too many test messages were sent; try again later")

// TestDestination sends a test message now and tells how it went. One that arrives resumes a paused destination, and ends an outage.
func (h *Hub) TestDestination(ctx context.Context, shopID, destinationID string, by domain.Actor) (domain.Outcome, error) {
	shop, err := h.admittedShop(ctx, shopID)
	if err != nil {
		return domain.Outcome{}, err
	}
	tried, err := h.DestinationParts().Find(shop, destinationID)
	if err != nil {
		return domain.Outcome{}, err
	}
	if granted, err := h.store.Spend(ctx, h.quota(10, 10*time.Minute, "test", shopID), h.quota(100, domain.Day, "test", shopID)); !granted {
		return domain.Outcome{}, cmp.Or(err, errTooManyTests)
	}
	outcome, err := h.sendTest(ctx, shop, *tried)
	if err != nil {
		return outcome, err
	}
	if outcome.Disposition == domain.Accepted {
		h.endOutage(context.WithoutCancel(ctx), h.traits(*tried))
	}
	// What was sent is logged even if the owner has not waited for it, or has lost their access since.
	return outcome, h.store.Write(context.WithoutCancel(ctx), shopID, func(tx Tx) error {
		stored, err := tx.Shop()
		if err != nil {
			return err
		}
		tx.Append(domain.Entry{By: by, Fact: domain.DestinationTested{Destination: destinationID, Outcome: outcome}}, nil)
		current := stored.Destination(destinationID)
		if outcome.Disposition != domain.Accepted || current == nil || !current.SameAddress(*tried) || current.State.Paused == "" {
			return nil
		}
		switch err := admit(ctx, tx); {
		case errors.Is(err, ErrNoCredential):
			return nil
		case err != nil:
			return err
		}
		return updateShop(tx, func(shop *domain.Shop) error {
			resume(tx, shop.Destination(destinationID), by)
			return nil
		})
	})
}

func (h *Hub) sendTest(ctx context.Context, shop *domain.Shop, destination domain.Destination) (domain.Outcome, error) {
	// Vendors allow a short burst, so only a longer wait holds a test back. An outage does not.
	const burst = 2 * time.Second
	traits, throttled := h.traits(destination), false
	if len(traits.RateLimits) > 0 {
		err := h.changeEndpoint(ctx, traits, func(endpoint *domain.EndpointState, now time.Time) {
			if throttled = endpoint.ReadyAt(traits.RateLimits).After(now.Add(burst)); !throttled {
				endpoint.Take(traits.RateLimits, now)
			}
		})
		if err != nil || throttled {
			return domain.Outcome{Disposition: domain.Throttled, Fault: domain.FaultRateLimited}, err
		}
	}
	msg := domain.OutboundMessage{DeliveryID: uuid.NewString()}
	if h.traits(destination).Machine {
		msg.EnvelopeID, msg.Event = uuid.NewString(), domain.Event{Name: domain.TestEvent, At: h.now()}
	} else {
		msg.Message = h.noticeMessage(shop, domain.Notice{Kind: domain.NoticeTest, About: destination.ID}, h.now())
	}
	// A browser is waiting, and a test is never repeated, so it does not get the minutes that mail otherwise has.
	ctx, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	if len(destination.To) == 0 {
		return h.attempt(ctx, destination, msg), nil
	}
	outcome := domain.Outcome{Disposition: domain.Rejected, Fault: destination.State.Barred[destination.To[0]]}
	for _, recipient := range destination.To {
		if destination.State.Barred[recipient] != "" {
			continue
		}
		msg.DeliveryID, msg.Recipient, msg.UnsubscribeURL = uuid.NewString(), recipient, h.unsubscribeURL(shop, recipient)
		if outcome = h.attempt(ctx, destination, msg); outcome.Disposition != domain.Accepted {
			break
		}
	}
	return outcome, nil
}
